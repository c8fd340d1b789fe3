"""The README's figures follow from the results pages, and those from today's simulator."""

import os
import re
from statistics import geometric_mean

import pytest

import gfsim
from support.manual import DOCS, ROOT, rows_with

README = " ".join((ROOT / "README.md").read_text().split())
ISAS = ("base", "Zbc", "MULGF", "MLAGF")
CORE = rows_with(DOCS / "results" / "core.md", "Workload", "Curve", *ISAS)
IBEX = {
    row["ISA"]: row
    for row in rows_with(DOCS / "results" / "real-cores.md", "Core", "Cycles")
    if row["Core"] == "ibex"
}
# Every workload and every curve is among these.
SAMPLE = CORE if os.environ.get("GFSIM_EXHAUSTIVE") else [CORE[i] for i in (1, 3, 8, 9, 12)]


def number(cell):
    return float(cell.replace(",", "").rstrip("%"))


def simulated_cycles(workload, **point):
    record = gfsim.run(workload, **point)
    if not re.search(r"\b12\.2\.", record.provenance.compiler):
        pytest.skip("the manual's cycles are those of GCC 12.2")
    return record.cycles


def test_the_speedups_are_the_means_of_the_cycles():
    assert len(CORE) == 15
    mean = {
        isa: f"{geometric_mean(number(row['base']) / number(row[isa]) for row in CORE):.2f}"
        for isa in ISAS
    }
    assert f"{mean['MULGF']} times as fast with MULGF" in README
    assert f"{mean['MLAGF']} times with MLAGF" in README
    assert f"Zbc already gives {mean['Zbc']}." in README


@pytest.mark.parametrize("isa", ["Zbc", "MLAGF"])
def test_the_savings_on_ibex_are_those_of_the_table(isa):
    row = IBEX[isa]
    cycles = 100 * (1 - number(row["Cycles"]) / number(IBEX["base"]["Cycles"]))
    quoted = re.search(rf"{isa} saves (\d+)%\D+(\d+)%\D+(\d+)% more area", README).groups()
    figures = (cycles, number(row["Energy saved"]), number(row["Area added"]))
    assert quoted == tuple(f"{figure:.0f}" for figure in figures)


def test_the_agreement_with_ibex_is_that_of_the_table():
    rows = rows_with(DOCS / "results" / "accuracy.md", "", "Points")
    [ibex] = [row for row in rows if row[""] == "ibex"]
    bound, points = re.search(r"within ([\d.]+)% of that RTL on all (\d+) points", README).groups()
    assert number(ibex["worst"]) < float(bound)
    assert ibex["Points"] == points


@pytest.mark.parametrize("row", SAMPLE, ids=lambda row: f"{row['Workload']}-{row['Curve']}")
def test_the_cycles_on_xscale_are_current(row):
    measured = [simulated_cycles(row["Workload"], curve=row["Curve"], isa=isa) for isa in ISAS]
    assert measured == [number(row[isa]) for isa in ISAS], "run scripts/manual_tables.py core"


@pytest.mark.parametrize("isa", ISAS)
def test_the_cycles_on_ibex_are_current(isa):
    """The page has the RTL's, from which the model differs by a cycle at most."""
    cycles = simulated_cycles("ecdh", curve="B-233", isa=isa, machine="ibex")
    assert abs(cycles - number(IBEX[isa]["Cycles"])) <= 1
