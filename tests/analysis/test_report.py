import csv
import re
import shutil
import subprocess

import pytest

from gfsim.analysis.report import write_report
from gfsim.analysis.tables import Table
from gfsim.support.errors import InputError
from support.command import gfsim
from support.records import grid, record, write_sweep

AWKWARD = "=<b>50% & $x_1^2$ \\input{a} #~|é"
ONE_FIGURE = {"figure": [{"name": "cycles"}], "table": [{"name": "cycles"}]}


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_an_experiment_with_no_report_table_gets_figures_for_its_axes(tmp_path):
    write_sweep(tmp_path, grid(isa=["base", "mulgf"], **{"machine.gf.latency": ["1", "3"]}))
    done = gfsim("report", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Speedup over base" in done.stdout
    names = ("cycles", "speedup", "machine.gf.latency", "mix", "profile", "cpi")
    assert {path.name for path in tmp_path.glob("figures/[!.]*")} == {
        f"{name}.{suffix}" for name in names for suffix in ("pdf", "svg", "png", "csv")
    }
    assert [row["cycles"] for row in rows(tmp_path / "results.csv")][:1] == ["112840000"]
    page = (tmp_path / "report.html").read_text()
    assert "cc 12" in page
    assert not re.findall(r'(?:src|href)="(?!data:|#)', page)


def test_a_label_stays_text_everywhere(tmp_path):
    records = [record(label=AWKWARD), record(label="_other")]
    failed = [{"point": AWKWARD, "reason": "<script>"}]
    write_sweep(tmp_path, records, report=ONE_FIGURE | {"title": AWKWARD}, failed=failed)
    write_report(tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "=&lt;b&gt;50% &amp; $x_1^2$" in page
    assert "<b>50" not in page
    assert "<script>" not in page
    for path in (tmp_path / "results.csv", tmp_path / "figures/cycles.csv"):
        assert rows(path)[0]["label"] == "'" + AWKWARD
    assert r"=\<b\>50% \& \$x\_1^2\$" in (tmp_path / "tables/cycles.md").read_text()
    escaped = r"50\% \& \$x\_1\textasciicircum{}2\$ \textbackslash{}input\{a\} \#"
    assert escaped in (tmp_path / "tables/cycles.tex").read_text()


def test_latex_keeps_a_flags_two_hyphens():
    assert "-{}-param" in Table("table", "", ["--param"], []).latex()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_accepts_any_table(tmp_path):
    cells = [["[1]", AWKWARD], ["*", "†1.0 × τ – `a`"]]
    Table("table", "two\nlines", ["a_b", "50%"], cells).save(tmp_path)
    page = (
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{table}\end{document}"
    )
    (tmp_path / "page.tex").write_text(page)
    command = ["pdflatex", "-halt-on-error", "page.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout


def test_only_what_changed_is_redrawn_and_only_our_own_files_are_removed(tmp_path):
    picture = tmp_path / "figures/cycles.png"
    write_report(write_sweep(tmp_path, [record()], report=ONE_FIGURE))
    first = picture.stat().st_ino, picture.read_bytes()
    write_report(tmp_path)
    assert (picture.stat().st_ino, picture.read_bytes()) == first

    write_report(write_sweep(tmp_path, [record(isa="zbc")], report=ONE_FIGURE))
    assert picture.read_bytes() != first[1]

    (tmp_path / "figures/mine.png").touch()
    write_report(write_sweep(tmp_path, [], report={"figure": [{"name": "renamed"}]}))
    assert sorted(path.stem for path in tmp_path.glob("figures/*.png")) == ["mine", "renamed"]


def test_there_is_a_report_even_if_every_point_failed(tmp_path):
    failed = [{"point": "ecdh B-233", "reason": "wrong output"}]
    left_out = [{"point": "ecdh B-163", "reason": "needs a Koblitz curve"}]
    write_report(write_sweep(tmp_path, [], failed=failed, left_out=left_out, report=ONE_FIGURE))
    page = (tmp_path / "report.html").read_text()
    assert all(text in page for text in ("wrong output", "needs a Koblitz curve", "ecdh B-163"))
    assert rows(tmp_path / "results.csv") == []


def test_a_faulty_figure_is_named_and_the_rest_is_written(tmp_path):
    report = {"figure": [{"name": "typo", "x": "curv"}], "table": [{"name": "fine"}]}
    with pytest.raises(InputError, match="typo: unknown axis 'curv'"):
        write_report(write_sweep(tmp_path, [record()], report=report))
    assert (tmp_path / "tables/fine.tex").exists()


@pytest.mark.parametrize(("text", "message"), [("{", "damaged"), ('{"format": 99}', "format 99")])
def test_an_unreadable_record_is_named(tmp_path, text, message):
    write_sweep(tmp_path, [])
    (tmp_path / "records/bad.json").write_text(text)
    with pytest.raises(InputError, match=rf"bad\.json.*{message}"):
        write_report(tmp_path)


def test_plot_draws_the_chosen_points(tmp_path):
    write_sweep(tmp_path, grid(isa=["base", "zbc", "mulgf"], curve=["B-163", "B-233"]))
    choices = "--metric speedup --baseline isa=zbc --where isa=base,MULGF --mean curve"
    done = gfsim("plot", tmp_path, *choices.split(), "-o", tmp_path / "out/mine.pdf")
    assert done.returncode == 0, done.stderr
    speedups = {row["isa"]: float(row["speedup"]) for row in rows(tmp_path / "out/mine.csv")}
    assert speedups == pytest.approx({"base": 1 / 3, "mulgf": 4 / 3})


def test_greek_in_a_table_needs_no_package():
    assert r"$\alpha$ $\Delta$t $\omega$ \\" in Table("", "", ["α Δt ω"], []).latex()


def test_the_page_opens_with_its_main_figure_and_folds_long_tables(tmp_path):
    points = grid(isa=["base", "mulgf"], **{"machine.gf.latency": list(map(str, range(1, 14)))})
    figures = [{"name": "cycles"}, {"name": "speedup", "metric": "speedup"}]
    write_sweep(tmp_path, points, report={"table": [{"name": "cycles"}], "figure": figures})
    write_report(tmp_path)
    page = (tmp_path / "report.html").read_text()
    parts = ('id="figure-speedup"', "Contents", "Show the 13 rows", "<table>", 'id="figure-cycles"')
    places = [page.index(part) for part in parts]
    assert places == sorted(places)
    assert page.count("<img") == 2
