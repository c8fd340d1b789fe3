"""The gem5 engine beside the builtin one. These need gem5, and most a patched one."""

import shutil
from dataclasses import replace
from itertools import product

import pytest

import gfsim
from gfsim.engines import load_engine
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.support.errors import InputError, RunError
from support import guest
from support.gem5 import DEMO, assembly_job, fixed_job, gem5_for

BUILTIN, GEM5 = load_engine("builtin"), load_engine("gem5")
CORES = ["xscale", "out-of-order"]
# Writes no bytes.
CALL = "li a7, 64; li a0, 1; mv a1, sp; li a2, 0; ecall"
USES_ITS_SURROUNDINGS = r"""
    #include <stdio.h>
    #include <stdlib.h>
    int main(int argc, char **argv) {
        gfsim_region_begin();
        char *word = malloc(100000);
        FILE *given = fopen(argv[1], "r"), *made = fopen("made.txt", "w");
        fseek(given, 4, SEEK_SET);
        fscanf(given, "%s", word);
        printf("%d %s %c\n", argc, word, getchar());
        fputs(argv[2], made);
        fclose(made);
        gfsim_region_end();
        return 3;
    }
"""


def counts(result):
    functions = {each.name: each.instructions for each in result.functions if each.instructions}
    return result.stdout, result.exit_code, result.instructions, result.mnemonics, functions


def on_core(job, machine):
    return replace(job, machine=load_machine(machine))


@pytest.mark.parametrize(
    ("isa", "machine"),
    [*product(["base", "zbc+zbkb", "mlagf"], CORES), ("mulgf", "rv64"), ("mulgf", "mcu")],
)
def test_a_workload_has_the_builtin_engines_output_and_instructions(isa, machine):
    gem5_for(isa)
    point = {"curve": "B-163", "isa": isa}
    record = gfsim.run("field-inv", **point, machine=machine, engine="gem5")
    builtin = gfsim.run("field-inv", **point, machine=machine.replace("out-of-order", "xscale"))
    assert record.checked
    assert (counts(record), record.mix) == (counts(builtin), builtin.mix)
    assert sum(each.cycles for each in record.functions) == pytest.approx(record.cycles)


@pytest.mark.parametrize("machine", CORES)
def test_a_users_instruction_gives_equal_results(machine):
    gem5_for(DEMO)
    program = r"""
        #include <stdio.h>
        int main(void) {
            unsigned long x = 1;
            gfsim_region_begin();
            for (unsigned long i = 0; i < 500; i++)
                x = gfsim_select(gfsim_xorsh(x, x + i), ~x, x * 2654435761u);
            gfsim_region_end();
            printf("%lx\n", x);
        }
    """
    job = guest.job(program, DEMO)
    expected = BUILTIN.execute(job)
    assert expected.mnemonics["xorsh"] == expected.mnemonics["select"] == 500
    assert counts(GEM5.execute(on_core(job, machine))) == counts(expected)


@pytest.mark.parametrize("machine", [*CORES, "rv64"])
def test_arguments_input_files_and_the_heap(machine, tmp_path):
    gem5_for("base")
    (tmp_path / "given.txt").write_text("one two three")
    job = guest.job(
        USES_ITS_SURROUNDINGS,
        machine=machine.replace("out-of-order", "xscale"),
        arguments=("given.txt", "a b"),
        stdin=b"x",
        files=(tmp_path / "given.txt",),
    )
    result = GEM5.execute(replace(on_core(job, machine), artifacts=tmp_path / "kept"))
    assert (result.stdout, result.exit_code) == ("3 two x\n", 3)
    assert counts(result) == counts(BUILTIN.execute(job))
    assert (tmp_path / "kept" / "made.txt").read_text() == "a b"
    assert "simInsts" in (tmp_path / "kept" / "stats.txt").read_text()
    assert "[system.cpu]" in (tmp_path / "kept" / "config.ini").read_text()


@pytest.mark.parametrize("machine", CORES)
@pytest.mark.parametrize(
    "main",
    [
        "nop; nop",
        "gfsim_region_begin; gfsim_region_end",
        "nop; gfsim_region_begin; nop; gfsim_region_end; nop; gfsim_region_begin; mul a0, a0, a0",
        "gfsim_region_begin; .option rvc; c.li a0, 1; c.add a0, a0; c.nop; gfsim_region_end",
        f"{CALL}; {CALL}; gfsim_region_begin; {CALL}; nop; {CALL}; ecall; gfsim_region_end",
        f"{CALL}; .rept 3; gfsim_region_begin; {CALL}; gfsim_region_end; {CALL}; .endr",
    ],
    ids=["none", "empty", "second left open", "compressed", "system calls", "calls between"],
)
def test_regions_count_the_same_instructions(main, machine):
    gem5_for("base")
    job = assembly_job(main, "base")
    result = GEM5.execute(on_core(job, machine))
    assert counts(result) == counts(BUILTIN.execute(job))
    assert sum(each.cycles for each in result.functions) == result.cycles


@pytest.mark.parametrize("machine", [*CORES, "rv64"])
def test_instret_reads_as_on_the_builtin_engine(machine):
    gem5_for("base")
    main = f"""
        .option arch, +zicsr
        {CALL}; gfsim_region_begin; li t0, 20000; sub t0, sp, t0; sw t0, 0(t0); gfsim_region_end
        {CALL}; gfsim_region_begin; {CALL}; rdinstret a0; li a7, 93; ecall
    """
    job = assembly_job(main, "base", machine.replace("out-of-order", "xscale"))
    assert GEM5.execute(on_core(job, machine)).exit_code == BUILTIN.execute(job).exit_code % 256


@pytest.mark.parametrize("machine", [*CORES, "rv64"])
def test_time_reads_as_cycles_and_no_region_resets_it(machine):
    gem5_for("base")
    upper = "rdcycleh t0; rdtimeh t1; rdinstreth t2; or a0, t0, t1; or a0, a0, t2"
    main = f"""
        .option arch, +zicsr
        li t0, 1000; 1: addi t0, t0, -1; bnez t0, 1b
        rdcycle s0; gfsim_region_begin; rdtime s1; gfsim_region_end; rdcycle s2; rdtime zero
        {"li a0, 0" if machine == "rv64" else upper}
        sltu t0, s0, s1; sltu t1, s1, s2; add a0, a0, t0; add a0, a0, t1; li a7, 93; ecall
    """
    job = assembly_job(main, "base", machine.replace("out-of-order", "xscale"))
    assert GEM5.execute(on_core(job, machine)).exit_code == BUILTIN.execute(job).exit_code == 2


def test_a_region_without_misses_has_none():
    gem5_for("base", patched=False)
    result = GEM5.execute(assembly_job("gfsim_region_begin; nop; gfsim_region_end", "base"))
    assert result.dcache.misses == 0


@pytest.mark.parametrize("machine", ["xscale-1k", "out-of-order"])
def test_no_path_or_variable_changes_the_cycles(machine, tmp_path, monkeypatch):
    gem5_for("base", patched=False)
    # It keeps the loader's stack, and takes longer or shorter wherever that lies.
    text = f"andi t0, sp, 2047; 1: sb t0, -1(sp); addi t0, t0, -1; bgez t0, 1b; {guest.EXIT}"
    job = guest.job(text, machine=machine)
    here = GEM5.execute(job)
    elsewhere = tmp_path / ("a long name " * 12)
    elsewhere.mkdir()
    monkeypatch.chdir(elsewhere)
    monkeypatch.setattr("tempfile.tempdir", str(elsewhere))
    monkeypatch.setenv("PADDING", 300 * "x")
    moved = elsewhere / "another name.elf"
    shutil.copy(job.executable, moved)
    assert GEM5.execute(replace(job, executable=moved)) == here


def test_a_guests_fault_is_named_as_on_the_builtin_engine():
    gem5_for("base", patched=False)
    with pytest.raises(RunError, match=r"stopped at pc .* in main"):
        GEM5.execute(assembly_job("lw a0, 0(x0)", "base"))


@pytest.mark.parametrize("machine", CORES)
def test_a_stock_gem5_runs_base_and_nothing_else(machine):
    if gem5_for("base", patched=False).patched:
        pytest.skip("this needs a stock gem5")
    job = replace(fixed_job("bit_serial", "xscale"), isa=load_isa("base"))
    result, builtin = GEM5.execute(on_core(job, machine)), BUILTIN.execute(job)
    assert (result.instructions, result.functions) == (builtin.instructions, None)
    if machine == "xscale":
        assert result.cycles == pytest.approx(builtin.cycles, rel=0.01)
    with pytest.raises(InputError, match="is a stock gem5"):
        GEM5.execute(fixed_job("schoolbook", machine))
