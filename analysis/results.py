"""A sweep's records as one tidy table."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd

from gfsim.model.record import FORMAT, Record, SweepSummary
from gfsim.support.errors import InputError, choose
from gfsim.support.files import Model, flatten, read_bytes, validate
from gfsim.sweeps.report_names import POINT_AXES

_USUAL_ORDER = ("base", "zbc", "mulgf", "mlagf", "generic", "thesis", "constant-time", "fastest")


@dataclass(frozen=True)
class Results:
    """`frame` has a row a point. Its `axes` say which point; the other columns are measured.

    Axes hold text, except `seed`. A setting that a point leaves to its preset or machine is "".
    """

    frame: pd.DataFrame
    axes: Sequence[str]
    summary: SweepSummary = field(default_factory=lambda: SweepSummary(name=""))
    folder: Path = Path()
    # Every field of each simulated machine, and the versions of each tool.
    machines: Mapping[str, Mapping[str, set[str]]] = field(default_factory=dict)
    versions: Mapping[str, set[str]] = field(default_factory=dict)
    notes: Sequence[str] = ()
    # What projects call their axes, and the values of axes under "axis=value".
    titles: Mapping[str, str] = field(default_factory=dict)
    # Those that say what a user's program does. gfsim cannot know that two values are one task.
    program_settings: Set[str] = frozenset()

    def axis(self, name: str) -> str:
        return choose("axis", name, self.axes)

    def values(self, axis: str) -> list[str]:
        """The values of an axis, in the order of the experiment file."""
        rank = {v: i for i, v in enumerate(self.summary.order.get(axis) or _USUAL_ORDER)}
        present = map(str, self.frame[axis].unique())
        return sorted(present, key=lambda v: (v != "", rank.get(v, len(rank)), _natural(v)))

    def varying(self) -> list[str]:
        return [axis for axis in self.axes if axis != "seed" and self.frame[axis].nunique() > 1]

    @property
    def isa_is_implied(self) -> bool:
        """Whether users' programs and their settings, such as a -march, decide each point's ISA."""
        if not self.program_settings:
            return False
        deciding = [axis for axis in self.axes if axis in ("workload", *self.program_settings)]
        return bool(self.frame.groupby(deciding)["isa"].nunique().max() == 1)

    def has(self, column: str) -> bool:
        return column in self.frame and bool(self.frame[column].notna().any())

    def where(self, wanted: Mapping[str, str | Sequence[str]] | None = None, **more: str) -> Self:
        """The points that have one of the given values on each given axis. There may be none."""
        keep = pd.Series(True, index=self.frame.index)
        for axis, values in {**(wanted or {}), **more}.items():
            listed = [values] if isinstance(values, str) else values
            keep &= self.frame[self.axis(axis)].astype(str).isin(listed)
        return replace(self, frame=self.frame[keep])

    def one(self, wanted: Mapping[str, str] | None = None, **more: str) -> "pd.Series[Any]":
        """The row of the only point with these values."""
        found = self.where(wanted, **more).frame
        if len(found) != 1:
            raise InputError(
                f"{len(found)} points, and not one, have {dict(wanted or {}, **more)}."
            )
        return found.iloc[0]

    def assign(self, **columns: Any) -> Self:
        """With further measured columns, which figures can then use as metrics."""
        return replace(self, frame=self.frame.assign(**columns))

    def records(self) -> Iterable[Record]:
        """The whole record of each row, read one at a time so that memory stays flat."""
        return (read_json(Record, self.folder / "records" / name) for name in self.frame["record"])


def load_results(folder: Path) -> Results:
    """Read the records that a sweep left in `folder`."""
    summary_file = folder / "sweep.json"
    if not (summary_file.exists() or (folder / "records").is_dir()):
        raise InputError(f"{folder} holds no records. Make them with `gfsim sweep ... -o DIR`.")
    summary = SweepSummary(name=folder.resolve().name)
    if summary_file.exists():
        summary = read_json(SweepSummary, summary_file)

    rows: dict[tuple[object, ...], dict[str, object]] = {}
    settings: set[str] = set()
    own: set[str] = set()
    machines: dict[str, dict[str, set[str]]] = {}
    versions: dict[str, set[str]] = {}
    notes: Counter[str] = Counter()
    titles: dict[str, set[str]] = {}
    for path in sorted(folder.glob("records/*.json"), key=lambda path: path.stat().st_mtime_ns):
        record = read_json(Record, path)
        point = (*(getattr(record, axis) for axis in POINT_AXES), *sorted(record.settings.items()))
        if point in rows:
            notes["An older record of the same point was ignored."] += 1
        rows[point] = _row(record) | {"record": path.name}
        settings.update(record.settings)
        if record.curve is None and record.constant_time is None:
            own.update(set(record.settings) - {"sources", "expect", "check"})
        notes.update(record.notes)
        for name, title in record.titles.items():
            key = f"workload={record.workload}" if name == "workload" else name
            titles.setdefault(key, set()).add(title)
        for name, value in flatten(record.provenance.machine or {}).items():
            if value is not None:
                machines.setdefault(record.machine, {}).setdefault(name, set()).add(str(value))
        for tool, version in record.provenance.model_dump(exclude={"machine"}).items():
            versions.setdefault(tool, set()).add(version)

    axes = [*POINT_AXES, *sorted(settings - set(POINT_AXES))]
    frame = pd.DataFrame(list(rows.values()))
    first = [*axes, "cycles", "instructions", "cpi", "constant_time"]
    frame = frame.reindex(columns=[*first, *sorted(set(frame.columns) - set(first))])
    unset = [axis for axis in axes if frame[axis].isna().all()]
    frame = frame.astype(dict.fromkeys(unset, object)).fillna(dict.fromkeys(axes, ""))
    counted = [f"{note} ({count} of the records)" for note, count in sorted(notes.items())]
    agreed = {key: min(found) for key, found in titles.items() if len(found) == 1}
    results = Results(frame, axes, summary, folder, machines, versions, counted, agreed, own)
    return replace(results, frame=in_order(frame, {axis: results.values(axis) for axis in axes}))


def in_order(frame: pd.DataFrame, order: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """`frame` sorted by the given columns, each by the position of its value in `order`."""

    def position(column: "pd.Series[Any]") -> "pd.Series[Any]":
        return column.astype(str).map({v: i for i, v in enumerate(order[str(column.name)])})

    # The copy joins the columns in memory. With many ISAs, pandas would warn that they are apart.
    return frame.sort_values(list(order), key=position, ignore_index=True).copy()


def read_json(model: type[Model], path: Path) -> Model:
    try:
        data = json.loads(read_bytes(path, limit=1 << 28))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}. Delete it and sweep again.") from error
    if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
        raise InputError(f"{path} has format {data['format']}; this gfsim reads format {FORMAT}.")
    return validate(model, data, path)


def _row(record: Record) -> dict[str, object]:
    whole = {"functions", "settings", "provenance", "stdout", "exit_code", "notes", "format"}
    whole.add("titles")
    row = {**record.settings, **flatten(record.model_dump(exclude=whole, exclude_none=True))}
    if record.instructions:
        row["cpi"] = record.cycles / record.instructions
    outer = (record.outer_caches or {}).items()
    for name, cache in (("icache", record.icache), ("dcache", record.dcache), *outer):
        if cache and cache.accesses:
            row[f"{name}.miss_rate"] = 100 * cache.misses / cache.accesses
    return row


def _natural(text: str) -> list[str | int]:
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d{1,18})", text))]
