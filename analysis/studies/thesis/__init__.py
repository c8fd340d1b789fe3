"""Branović's chapters 5 and 6: each claim beside our measurement, and why they differ."""

from statistics import fmean

from gfsim.analysis.labels import number
from gfsim.analysis.report import Section
from gfsim.analysis.results import Results
from gfsim.analysis.studies.thesis import causes, figures
from gfsim.analysis.studies.thesis.claims import CLAIMS, MLAGF_CLAIMS
from gfsim.analysis.studies.thesis.runs import (
    BENCHMARKS,
    CONDITIONS,
    MULGF,
    PRODUCTS,
    SHIPPED,
    SOFTWARE,
    Runs,
    Variant,
    fall,
)
from gfsim.analysis.tables import Table
from gfsim.support.errors import InputError

# MULGF for products alone on B-233 (section 6.1), then for squares too on average (conclusion).
_PUBLISHED_SAVINGS = ("55", "17", "17", "39", "35", "37")


def sections(results: Results) -> list[Section]:
    runs = {label: Runs(results, label) for label in results.values("label")}
    if missing := {*CONDITIONS, "MLAGF", "best software", "Zbc"} - set(runs):
        raise InputError(f"no point has the label {min(missing)!r}.")
    return [
        Section("Savings", [_savings(runs)]),
        Section("Claims", [_claims(runs)]),
        Section("Why they differ", causes.explanations(results, runs)),
        Section("Chapter 5", figures.chapter_5(results)),
        Section("Chapter 6", figures.chapter_6(results)),
    ]


def _savings(runs: dict[str, Runs]) -> Table:
    def saving(workload: str, curve: str, variant: Variant, label: str) -> float:
        like = {SHIPPED: SOFTWARE, "Zbc": {"sqr": variant["sqr"]}}.get(label, {})
        baseline = runs[label].task(workload, curve)[like]
        return fall(baseline.cycles, runs[SHIPPED].task(workload, curve)[variant].cycles)

    cases = {f"{name}, B-233": ([runs[SHIPPED].task(name)], PRODUCTS) for name in BENCHMARKS}
    cases["mean of all, squares too"] = (runs[SHIPPED].tasks(), MULGF)
    rows = []
    for (name, (tasks, variant)), published in zip(cases.items(), _PUBLISHED_SAVINGS, strict=True):
        ours = (
            fmean(saving(task.workload, task.curve, variant, label) for task in tasks)
            for label in (SHIPPED, "best software", "Zbc")
        )
        rows.append([name, published, *(number(value, "saving") for value in ours)])
    header = ["Benchmark", "Thesis", "gfsim", "over best software", "over Zbc"]
    caption = (
        "MULGF serves for products alone, except in the last row. The first two columns are over "
        "the thesis's slow software. Best software is the fastest preset on base. Zbc serves "
        "just as MULGF does. A negative saving is a loss."
    )
    return Table("savings", "Cycles that MULGF saves (%)", header, rows, 1, caption, print=True)


def _claims(runs: dict[str, Runs]) -> Table:
    columns = [runs[label] for label in CONDITIONS]
    measured = {claim: [claim.ours(each) for each in columns] for claim in CLAIMS}
    for claim in MLAGF_CLAIMS:
        measured[claim] = [claim.ours(runs["MLAGF"]), *"–" * (len(columns) - 1)]
    rows = [[c.section, c.text, c.cause, c.published, *ours] for c, ours in measured.items()]
    caption = (
        "A row that names no benchmark is the arithmetic mean of the five. The column gfsim is the "
        "thesis preset as shipped, on three curves (MLAGF: on B-233). Each later column changes "
        "one condition, on B-233. Field products are on B-163. The letters name the paragraphs "
        "that explain a difference."
    )
    header = ["§", "Claim", "See", "Thesis", "gfsim", *CONDITIONS[1:]]
    return Table("claims", "The thesis's claims", header, rows, 3, caption)
