"""Finding the point that each point is fairly compared with."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from gfsim.analysis.display_names import titled_names
from gfsim.analysis.labels import describe
from gfsim.analysis.results import Results
from gfsim.model.machine import BASE_UNITS, Machine
from gfsim.model.options import SLOW_PRESETS
from gfsim.sweeps.report_names import POINT_AXES

BEST_SOFTWARE = "best software"
# Settings that change the task or the tools rather than the algorithm.
_CONDITIONS = (
    *("machine.", "compiler", "cflags", "count_ops", "threads", "inlined"),
    *("message", "hash", "nonce", "level"),
)

_Key = tuple[str, ...]


@dataclass(frozen=True)
class Pairing:
    """For each point that has one, the row of its baseline."""

    name: str
    rows: Mapping[Hashable, Hashable]
    # What figures and captions call it.
    title: str


def pair_named(results: Results, baseline: Mapping[str, str]) -> Pairing:
    """Pair each point with the one that has `baseline`'s values and is otherwise the same.

    Where no baseline sets a kernel option alike, one that leaves it to the preset will do. None
    stands in for a baseline that failed.
    """
    named = _with_implied(results, baseline)
    candidates = results.where(named)
    software = "isa" in named and candidates.values("isa") == ["base"]
    free = [axis for axis in results.axes if axis not in named]
    if results.isa_is_implied and results.program_settings & set(named):
        free = [axis for axis in free if axis != "isa"]
    strict = [axis for axis in free if _is_condition(results, axis, software)]
    # These change no baseline's result. An equal one is still the first choice.
    idle = [axis for axis in free if axis == "label" or (software and _of_added_unit(axis))]
    loose = [axis for axis in free if axis not in (*strict, *idle)]

    by_settings: dict[tuple[str, ...], dict[_Key, dict[_Key, Hashable | None]]] = {}
    for index, row in (*_rows(candidates, results.axes), *_failed_rows(results, named)):
        axes = (*strict, *(axis for axis in loose if row[axis] != ""))
        equals = by_settings.setdefault(axes, {}).setdefault(_key(row, axes), {})
        equals.setdefault(_key(row, idle), index)

    most_specific_first = sorted(by_settings, key=len, reverse=True)
    rows = {}
    for index, row in _rows(results, results.axes):
        for axes in most_specific_first:
            if equals := by_settings[axes].get(_key(row, axes), {}):
                if (found := equals.get(_key(row, idle), next(iter(equals.values())))) is not None:
                    rows[index] = found
                break
    return Pairing(describe(baseline), rows, titled_names(baseline, results.titles))


def pair_best_software(results: Results) -> Pairing:
    """Pair each point with the fastest `base` point for the same task on the same machine.

    A slow preset never counts as best. A constant-time point gets a constant-time baseline,
    unless its preset is `fastest`, which promises nothing and so must meet every rival.
    """
    axes = [axis for axis in results.axes if _is_condition(results, axis, software=True)]
    axes = [axis for axis in axes if axis not in ("isa", "preset")]
    columns = [*axes, "isa", "preset", "cycles", "constant_time"]
    points = _rows(results, columns)
    best: dict[tuple[bool, _Key], Hashable] = {}
    for index, row in sorted(points, key=lambda point: point[1]["cycles"]):
        if row["isa"] == "base" and row["preset"] not in SLOW_PRESETS:
            for constant_time in {False, row["constant_time"] is True}:
                best.setdefault((constant_time, _key(row, axes)), index)
    wanted = {
        index: (row["constant_time"] is True and row["preset"] != "fastest", _key(row, axes))
        for index, row in points
    }
    rows = {index: best[key] for index, key in wanted.items() if key in best}
    return Pairing(BEST_SOFTWARE, rows, BEST_SOFTWARE)


def fair_pairings(
    results: Results, shown: pd.Index, baseline: Mapping[str, str]
) -> tuple[list[Pairing], list[str]]:
    """The named baseline, then those that must stand beside it, and warnings of any that lack.

    A gain over software that is slow, or unlike in timing safety, does not stand alone.
    """
    named = pair_named(results, baseline)
    points = [index for index in shown if index in named.rows]
    software = _with_implied(results, baseline).get("isa") == "base"
    if not software or not {"preset", "constant_time"} <= set(results.frame):
        return [named], []
    ours = results.frame.loc[points]
    theirs = results.frame.loc[[named.rows[index] for index in points]]
    slow = [name for name in SLOW_PRESETS if theirs["preset"].eq(name).any()]
    unlike = (
        ours["constant_time"].eq(True).to_numpy() & theirs["constant_time"].eq(False).to_numpy()
    ).any()
    if not (slow or unlike):
        return [named], []

    if "preset" not in _with_implied(results, baseline):
        named = Pairing(f"{named.name}, same preset", named.rows, f"{named.title}, same preset")
    pairings, warnings = [named], []
    for pairing, remedy in (
        (pair_best_software(results), "isa = base in the presets fastest and constant-time"),
        (pair_named(results, {"isa": "zbc"}), "isa = zbc"),
    ):
        if any(index in pairing.rows for index in points):
            pairings.append(pairing)
        else:
            warnings.append(f"Not compared with {pairing.name}: add {remedy} to the sweep.")
    if slow and warnings:
        warnings.insert(0, f"The baseline is the slow software of the {' or '.join(slow)} preset.")
    return pairings, warnings


def _with_implied(results: Results, baseline: Mapping[str, str]) -> dict[str, str]:
    """A label stands for its block's ISA, preset and kernel options, where it has just one."""
    implied = {}
    if "label" in baseline:
        block = results.where(baseline)
        for axis in results.axes:
            chosen = axis in ("isa", "preset") or not _is_condition(results, axis, software=False)
            if chosen and len(values := block.values(axis)) == 1:
                implied[axis] = values[0]
    return {**implied, **baseline}


def _is_condition(results: Results, axis: str, software: bool) -> bool:
    if axis == "label" or (software and _of_added_unit(axis)):
        return False
    return axis in (*POINT_AXES, *results.program_settings) or axis.startswith(_CONDITIONS)


def _of_added_unit(axis: str) -> bool:
    """Software never uses such a unit, so one run serves for all of its settings."""
    table, _, field = axis.partition(".")
    others = ("", *Machine.model_fields, *BASE_UNITS)
    return table == "machine" and field.partition(".")[0] not in others


def _failed_rows(results: Results, wanted: Mapping[str, str]) -> list[tuple[None, dict[str, str]]]:
    blank = dict.fromkeys(results.axes, "")
    rows = (blank | point.axes for point in results.summary.failed)
    return [(None, row) for row in rows if len(row) == len(blank) and wanted.items() <= row.items()]


def _rows(results: Results, columns: Sequence[str]) -> list[tuple[Hashable, dict[Any, Any]]]:
    return list(results.frame[list(columns)].to_dict("index").items())


def _key(row: Mapping[str, Any], axes: Sequence[str]) -> _Key:
    return tuple(str(row[axis]) for axis in axes)
