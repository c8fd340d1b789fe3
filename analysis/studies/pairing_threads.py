"""The parallel pairings beside chapter 7 of Aranha's thesis: measured on two threads, and estimated
on more from the simulated cycles of their parts."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from gfsim.analysis.figures import Chart, make_chart
from gfsim.analysis.labels import number
from gfsim.analysis.report import Section
from gfsim.analysis.results import Results
from gfsim.analysis.tables import Table
from gfsim.model.record import Record
from gfsim.model.report_spec import FigureSpec

_COUNTS = (1, 2, 4, 8)
_MACHINE = "rv64"
_ESTIMATED_SPEEDUP = "Estimated speedup (×)"
# As kernels/pairing/parts.h names them, with any suffix that a compiler adds.
_PART = re.compile(r"(\w+)_part_\d(\W.*)?")
# Setting one of these changes no method.
_DEFAULTS = {"lazy": "on", "compressed_sqr": "on", "delayed_sqr": "on", "partition": "walk"}
_HOW = (
    "These are estimates, not measurements. One simulated core runs the parts in turn, and of each "
    "stage only the slowest part counts. That leaves out synchronisation, and the parts share "
    "their caches."
)


@dataclass(frozen=True)
class Method:
    name: str
    workload: str
    settings: Mapping[str, str] = field(default_factory=dict)
    # Tables 7.1 and 7.2, on the Core i7: the speedup measured with two threads, and those
    # estimated from counts of operations with two, four and eight.
    measured: float = math.nan
    estimated: Sequence[float] = (math.nan,)

    @property
    def serial_settings(self) -> dict[str, str]:
        return {key: value for key, value in self.settings.items() if key == "multisqr"}

    @property
    def baseline(self) -> str:
        """The workload whose serial run its speedups are over."""
        return "pairing-eta" if self.workload == "pairing-eta" else "pairing-ate"


_BN = (
    Method("Optimal ate", "pairing-ate", {"delayed_sqr": "off"}, 1.21, (1.24, 1.40, 1.48)),
    Method("Ate, delayed squaring", "pairing-ate", {}, 1.24, (1.27, 1.47, 1.58)),
    Method("α Weil", "pairing-alpha", estimated=(0.80, 1.33, 1.84)),
    Method("β Weil", "pairing-beta", estimated=(0.86, 1.48, 2.05)),
)
_JUMP = {"partition": "jump", "multisqr": "table"}
_ETA = (
    Method("η_T, walk", "pairing-eta", {}, 1.84, (1.87, 3.29, 5.26)),
    Method("η_T, store", "pairing-eta", {"partition": "store"}),
    Method("η_T, store-shared", "pairing-eta", {"partition": "store-shared"}),
    Method("η_T, jump with tables", "pairing-eta", _JUMP, 1.92, (1.94, 3.67, 6.54)),
)
METHODS = (*_BN, *_ETA)


def critical_path(record: Record) -> float:
    """The cycles of a run in parts, less those of all but the slowest part of each stage."""
    stages: dict[str, list[float]] = {}
    for function in record.functions or ():
        if found := _PART.fullmatch(function.name):
            stages.setdefault(found[1], []).append(function.inclusive_cycles or math.nan)
    if not stages and _parts(record) > 1:
        return math.nan
    return record.cycles - sum(sum(parts) - max(parts) for parts in stages.values())


def lacked_processors(notes: Sequence[str]) -> bool:
    return any("idle host" in note for note in notes)


def threads_table(cycles: Mapping[str, Sequence[float]], caption: str = "") -> Table:
    """From each method's ticks: its baseline's, and its own with one thread and with two."""
    rows = [
        [each.name, number(one), number(two), *(_ratio(x) for x in (baseline / two, each.measured))]
        for each in METHODS
        for baseline, one, two in [cycles[each.name]]
    ]
    header = ["Method", "One thread", "Two threads", "Speedup (×)", "Aranha (×)"]
    title = "TSC ticks measured on the host"
    return Table("two-threads", title, header, rows, caption=caption, print=True)


def sections(results: Results) -> list[Section]:
    records = list(results.where(preset="constant-time").records())
    items: list[Table | Chart] = [_on_the_host(_Runs(records, "host", "native"))]
    for name, subject, methods, isa in (
        ("bn", "the pairings on the BN curve", _BN, "base"),
        ("eta", "the η_T pairing with MLAGF", _ETA, "mlagf"),
    ):
        runs = _Runs(records, _MACHINE, isa)
        speedups = {method.name: runs.speedups(method) for method in methods}
        if any(not math.isnan(found[-1]) for found in speedups.values()):
            title = f"Estimated speedup of {subject} on {_MACHINE}"
            items += [
                _estimates(f"estimates-{name}", title, methods, speedups),
                _chart(results, f"estimates-{name}", title, speedups),
            ]
    baselines = (
        "Speedups on the BN curve are over the serial ate pairing, and those of η_T over its own "
        "serial run with the same stored maps."
    )
    return [Section("Pairings on several threads", [baselines, *items])]


def _parts(record: Record) -> int:
    return int(record.settings.get("parts") or record.settings.get("threads") or 1)


class _Runs:
    """The cycles on one platform with a thread for each part, or not a number."""

    def __init__(self, records: Sequence[Record], machine: str, isa: str) -> None:
        self.records = [each for each in records if (each.machine, each.isa) == (machine, isa)]

    def cycles(self, workload: str, settings: Mapping[str, str], parts: int) -> float:
        found = []
        for record in self.records:
            own = dict(record.settings.items() - _DEFAULTS.items())
            own.pop("parts", None)
            threads = int(own.pop("threads", 1))
            if (record.workload, own, _parts(record)) != (workload, settings, parts):
                continue
            if record.engine != "native":
                found.append(critical_path(record))
            elif threads == parts and not lacked_processors(record.notes):
                found.append(record.cycles)
        return min(found, default=math.nan)

    def own(self, method: Method, parts: int) -> float:
        settings = method.settings if parts > 1 else method.serial_settings
        return self.cycles(method.workload, settings, parts)

    def baseline(self, method: Method) -> float:
        return self.cycles(method.baseline, method.serial_settings, 1)

    def speedups(self, method: Method) -> list[float]:
        return [self.baseline(method) / self.own(method, parts) for parts in _COUNTS]


def _on_the_host(runs: _Runs) -> Table:
    caption = "Each is from one short run, which other work on the host disturbs."
    if any(lacked_processors(record.notes) for record in runs.records):
        caption += " The host was too busy for two threads: delete their records and sweep again."
    cycles = {m.name: (runs.baseline(m), runs.own(m, 1), runs.own(m, 2)) for m in METHODS}
    return threads_table(cycles, caption)


def _ratio(value: float) -> str:
    return number(value, "speedup")


def _estimates(
    name: str, title: str, methods: Sequence[Method], speedups: Mapping[str, Sequence[float]]
) -> Table:
    header = [
        "Method",
        "1 thread",
        *(f"{count} (estimate)" for count in _COUNTS[1:]),
        "Aranha's estimates",
    ]
    rows = [
        [each.name, *map(_ratio, speedups[each.name]), ", ".join(map(_ratio, each.estimated))]
        for each in methods
    ]
    return Table(name, title, header, rows, caption=_HOW, print=True)


def _chart(
    results: Results, name: str, title: str, speedups: Mapping[str, Sequence[float]]
) -> Chart:
    rows = [
        {"label": method, "threads": str(count), "seed": 1, _ESTIMATED_SPEEDUP: speedup}
        for method, found in speedups.items()
        for count, speedup in zip(_COUNTS, found, strict=True)
    ]
    summary = results.summary.model_copy(update={"order": {"label": list(speedups)}})
    points = Results(
        pd.DataFrame(rows).assign(engine="builtin"), ["label", "threads", "engine", "seed"], summary
    )
    spec = FigureSpec(
        name=name,
        title=title,
        kind="line",
        metric=_ESTIMATED_SPEEDUP,
        x=["threads"],
        series=["label"],
    )
    return replace(make_chart(points, spec), caption=_HOW)
