"""Branović's chapters 5 and 6: each claim beside our measurement, for each kind of software."""

from collections.abc import Mapping
from statistics import fmean

from gfsim.analysis.labels import number
from gfsim.analysis.report import Item, Section
from gfsim.analysis.results import Results
from gfsim.analysis.studies.thesis import figures
from gfsim.analysis.studies.thesis.claims import CLAIMS
from gfsim.analysis.studies.thesis.runs import (
    BENCHMARKS,
    BEST_SOFTWARE,
    MULGF,
    PRODUCTS,
    Runs,
    Task,
    Variant,
    by_software,
    fall,
)
from gfsim.analysis.tables import Table

# MULGF for products alone on B-233 (section 6.1), and then the means of section 6.1 and the
# conclusion.
_PUBLISHED = dict(zip(BENCHMARKS, ("55", "17", "17", "39", "35"), strict=True))
_MEANS = (("mean", "33", PRODUCTS), ("mean, squares too", "37", MULGF))


def sections(results: Results) -> list[Section]:
    points = by_software(results)
    runs = {name: Runs(list(points.where(label=name).records())) for name in points.values("label")}
    best = Runs(list(results.where(label=BEST_SOFTWARE).records()))
    savings: list[Item] = [_savings(runs), _baselines(runs, best)]
    if "generic" not in runs:
        savings.append(
            "This sweep has no point of the preset generic, with which Branović's savings "
            "reproduce. `gfsim sweep thesis` runs it."
        )
    if unread := len(results.frame) - len(points.frame) - len(best.records):
        savings.append(f"{unread} points have other labels. They are in results.csv, and not here.")
    return [
        Section("Savings", savings),
        Section("Claims", [_claims(runs)]),
        Section("Chapter 5", figures.chapter_5(points)),
        Section("Chapter 6", figures.chapter_6(points)),
    ]


def _savings(runs: Mapping[str, Runs]) -> Table:
    rows = []
    for task in next(iter(runs.values())).tasks():
        published = _PUBLISHED[task.workload] if task.curve == "B-233" else "–"
        ours = (each.task(task.workload, task.curve).saving(PRODUCTS) for each in runs.values())
        rows.append([task.workload, task.curve, published, *map(_percent, ours)])
    for name, published, variant in _MEANS:
        ours = (fmean(task.saving(variant) for task in each.tasks()) for each in runs.values())
        rows.append([name, "all", published, *map(_percent, ours)])
    caption = (
        "Each saving is over the same software without MULGF. MULGF serves for products alone, "
        "except in the last row. The means are arithmetic."
    )
    header = ["Benchmark", "Curve", "Branović", *runs]
    return Table("savings", "Cycles that MULGF saves (%)", header, rows, 2, caption, print=True)


def _baselines(runs: Mapping[str, Runs], best: Runs) -> Table:
    def over_best(task: Task, variant: Variant) -> float:
        ours = task[variant]
        message = {name: value for name, value in ours.options.items() if name == "message_bytes"}
        return fall(best.task(task.workload, task.curve).with_options(message).cycles, ours.cycles)

    def over_zbc(task: Task, variant: Variant) -> float:
        return task.saving(variant, {"isa": "zbc", "sqr": variant["sqr"]})

    rows = []
    for baseline, saving in ((BEST_SOFTWARE, over_best), ("Zbc", over_zbc)):
        for name in BENCHMARKS:
            ours = (saving(each.task(name), PRODUCTS) for each in runs.values())
            rows.append([baseline, f"{name}, B-233", *map(_percent, ours)])
        ours = (fmean(saving(task, MULGF) for task in each.tasks()) for each in runs.values())
        rows.append([baseline, "mean of all, squares too", *map(_percent, ours)])
    caption = (
        "MULGF serves for products alone, except in the means. Best software is the preset fastest "
        "on base, with a message of the same length that lies in memory. Zbc serves the same "
        "software just as MULGF does. A negative saving is a loss: -100 is twice the cycles."
    )
    title = "Cycles that MULGF saves over other baselines (%)"
    return Table("baselines", title, ["Over", "Benchmark", *runs], rows, 2, caption, print=True)


def _claims(runs: Mapping[str, Runs]) -> Table:
    rows = [[c.section, c.text, c.published, *map(c.ours, runs.values())] for c in CLAIMS]
    caption = (
        "A row that names no benchmark is the arithmetic mean of all, on every curve. One that "
        "names a benchmark is on B-233, except with 1 KiB caches. Field products are on B-163. The "
        "preset thesis has its message in memory, and so reads none."
    )
    return Table("claims", "Branović's claims", ["§", "Claim", "Branović", *runs], rows, 2, caption)


def _percent(saving: float) -> str:
    return number(saving, "saving")
