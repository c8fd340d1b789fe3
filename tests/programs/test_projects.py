"""A code base of the user's, with its workload.toml."""

import pytest

import gfsim
from gfsim.analysis.figures import make_chart
from gfsim.analysis.results import load_results
from gfsim.analysis.tables import make_table
from gfsim.model.report_spec import FigureSpec, TableSpec
from support.sweeps import records_in, sweep_without_report

FILES = {
    "src/main.c": r"""
        #include <stdio.h>
        #include <stdlib.h>
        #include <sum.h>
        int main(int argc, char **argv) { printf("%u", sum(atoi(argv[1]) * ROUNDS)); }
    """,
    "src/notes.txt": "not a source",
    "include/sum.h": "unsigned sum(unsigned n);",
    "loop/sum.c": "unsigned sum(unsigned n) { unsigned s = 0; while (n) s += n--; return s; }",
    "closed/deep/sum.c": """
        unsigned sum(unsigned n) {
        #ifdef GFSIM_HAS_MULGF
            n++;
        #endif
            return n * (n + 1) / 2;
        }
    """,
    "workload.toml": """
        title = "Gauß & co"
        sources = ["src", "{method}/**/*.c"]
        include = "include"
        cflags = "-DROUNDS={rounds} -march=rv32imc"
        args = "{seed}"
        check = "native"

        [option.rounds]
        title = "Terms a seed"
        default = 10

        [option.method]
        values = { loop = "One by one", closed = "Closed form" }
    """,
}


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "mes [sommes], 2"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_a_folder_runs_with_its_defaults_and_the_seed_and_is_checked(project):
    record = gfsim.run(project, seed=2)
    assert (record.workload, record.stdout) == (project.name, "210")
    assert (record.checked, record.seeded, record.settings) == (True, True, {})
    assert (record.options["method"], record.options["rounds"]) == ("loop", "10")


@pytest.mark.parametrize("check", ["native", "base"])
def test_an_output_that_differs_from_the_references_fails(project, check):
    settings = {"method": "Closed", "check": check}
    assert gfsim.run(project, isa="zbc", settings=settings).checked
    with pytest.raises(gfsim.RunError, match=r"wrong result.\s+reference: 55\s+output: +66"):
        gfsim.run(project, isa="mulgf", settings=settings)


def test_a_run_is_not_checked_against_itself(project):
    assert not gfsim.run(project, engine="native").checked
    (project / "p.c").write_text("int main(void) {}")
    assert not gfsim.run(project / "p.c", machine="mcu", settings={"check": "base"}).checked


def test_a_sweep_varies_the_options_and_figures_use_their_titles(project, tmp_path):
    (tmp_path / "other.c").write_text("int main(void) {}")
    (tmp_path / "e.toml").write_text(
        f'[sweep]\nworkload = ["{project.name}/workload.toml", "other.c"]\nseed = [1, 2]\n'
        'method = ["loop", "closed"]\nRounds = [3, 4]\n[[exclude]]\nmethod = "closed"\nrounds = 4'
    )
    assert not sweep_without_report(tmp_path / "e.toml", tmp_path / "out").failed
    outputs = sorted(each["stdout"] for each in records_in(tmp_path / "out").values())
    assert outputs == ["", "", "10", "21", "21", "36", "6", "6"]
    results = load_results(tmp_path / "out")
    table = make_table(results, TableSpec(rows=["workload", "method", "rounds"]))
    assert table.header[:3] == ["Workload", "method", "Terms a seed"]
    assert table.rows[0][:3] == ["Gauß & co", "One by one", "3"]
    chart = make_chart(results, FigureSpec(x=["method"], where={"rounds": ["3"]}))
    assert "Mean of 2 seeds" in chart.caption
    assert "Closed form" in {text.get_text() for text in chart.figure().axes[0].get_xticklabels()}


def test_sources_takes_folders_and_globs(project):
    settings = {"sources": "loop, s*/m*.c", "cflags": "-DROUNDS={seed} -Iinclude", "args": "2"}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project)
        record = gfsim.run("src/main.c", seed=2, settings=settings)
    assert (record.stdout, record.seeded) == ("10", True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{rounds}", "{round} -DX={rounds}", "{round}: unknown option 'round'. Did you mean"),
        ("{rounds}", "1", "option.rounds: nothing uses it"),
        ("option.rounds", "option.seed", "its own use for the name 'seed'"),
        ("option.rounds", "option.energy", "its own use for the name 'energy'"),
        ("default = 10", "values = [false, true]", "Write 1 and 0"),
        ("default = 10", "default = true", "Write 1 and 0"),
        ("default = 10", "", "option.rounds: give its values, or a default"),
        ("default = 10", "default = 10\nvalues = [1, 2]", "unknown default '10'"),
        ('"Closed form"', '"One by one"', "two values have one title"),
        ('"src",', '"include",', r"include has no C, C\+\+ or assembly file"),
        ('"src",', '"scr/*.c",', r"scr/\*.c has no C"),
        ('include = "include"', 'include = "inc"', "inc is not a folder"),
        ('"{seed}"', '"\'{seed}"', "args: No closing quotation"),
    ],
)
def test_a_faulty_file_is_named_with_its_cause(project, old, new, message):
    (project / "workload.toml").write_text(FILES["workload.toml"].replace(old, new))
    with pytest.raises(gfsim.InputError, match=f"workload.toml: .*{message}"):
        gfsim.run(project)


def edit(project, old, new):
    (project / "workload.toml").write_text(FILES["workload.toml"].replace(old, new))


def test_a_truth_value_does_not_reach_the_compiler_as_a_word(project):
    with pytest.raises(gfsim.InputError, match=r"rounds: .*Write 1 and 0"):
        gfsim.run(project, settings={"rounds": True})


def test_an_option_whose_only_use_is_replaced_gets_a_note(project):
    edit(project, '{rounds} -march=rv32imc"\n        args = "{seed}', '2"\nargs = "{rounds}')
    record = gfsim.run(project, settings={"rounds": 3, "args": "1"})
    assert record.stdout == "3"
    assert any("rounds has no effect" in note for note in record.notes)
    assert not gfsim.run(project, settings={"rounds": 3}).notes


def test_a_reference_that_prints_nothing_checks_nothing(project):
    (project / "src/main.c").write_text("int main(void) {}")
    record = gfsim.run(project)
    assert not record.checked
    assert any("printed nothing" in note for note in record.notes)


def test_the_native_reference_gets_its_files_and_none_of_the_machine_flags(project):
    edit(project, '-march=rv32imc"', '-mno-relax -mstrict-align {more}"\nfiles = "src/notes.txt"')
    with (project / "workload.toml").open("a") as file:
        file.write('[option.more]\ndefault = ""')
    (project / "src/main.c").write_text(
        '#include <stdio.h>\nint main(void) { putchar(fgetc(fopen("src/notes.txt", "r"))); }'
    )
    record = gfsim.run(project)
    assert (record.stdout, record.checked) == ("n", True)


@pytest.mark.parametrize("compiler", ["riscv64-unknown-elf-gcc", "clang"])
def test_a_header_of_the_projects_comes_before_one_of_gfsims(project, compiler):
    (project / "loop/word.h").write_text("#define OWN 7")
    (project / "src/main.c").write_text(
        '#include <stdio.h>\n#include "word.h"\nint main(void) { printf("%d", OWN); }'
    )
    assert gfsim.run(project, settings={"compiler": compiler}).stdout == "7"


@pytest.mark.parametrize(
    ("march", "message"), [("native", "is no RISC-V ISA"), ("rv64gc", "the machine is RV32")]
)
def test_a_march_for_another_machine_is_named(project, march, message):
    edit(project, "rv32imc", march)
    with pytest.raises(gfsim.InputError, match=f"-march={march} .*{message}"):
        gfsim.run(project)


def test_flags_that_choose_the_isa_are_compared_with_each_other(project, tmp_path):
    flags = [f"-march=rv32{letters}" for letters in ("im", "imac", "imc")]
    (tmp_path / "e.toml").write_text(f'[sweep]\nworkload = "{project.name}"\ncflags = {flags}')
    assert not sweep_without_report(tmp_path / "e.toml", tmp_path / "out").failed
    results = load_results(tmp_path / "out")
    assert len(make_table(results, TableSpec(metric=["speedup"], rows=["cflags"])).rows) == 3
    noted = [r.settings["cflags"] for r in results.records() if "called base" in str(r.notes)]
    assert noted == ["-march=rv32imc"]
