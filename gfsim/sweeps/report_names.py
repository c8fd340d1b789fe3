"""The names that a figure or a table may use, checked before there is anything to draw."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from gfsim.crypto.curves import curve_label
from gfsim.model.quantities import PARSERS
from gfsim.model.record import CacheStatistics, PredictorStatistics, Sizes
from gfsim.model.report_spec import RELATIVE_METRICS, FigureSpec, ReportSpec, TableSpec
from gfsim.support.errors import InputError, choose
from gfsim.support.files import parse_size

POINT_AXES = ("label", "workload", "curve", "isa", "preset", "machine", "engine", "seed")

_MEASURED = (
    *("cycles", "instructions", "cpi", "cycles_per_byte", "repetitions"),
    *("seconds", "energy", "area"),
    *(f"{c}cache.{name}" for c in "id" for name in (*CacheStatistics.model_fields, "miss_rate")),
    *(f"predictor.{name}" for name in PredictorStatistics.model_fields),
    *(f"sizes.{name}" for name in Sizes.model_fields),
)
# Only a run shows which names follow these.
_FAMILIES = ("mix.", "mnemonics.", "stalls.")
# A function's name follows these. Each stands for a field of its profile.
FUNCTION_FAMILIES = {"functions.": "cycles", "inclusive.": "inclusive_cycles"}

# The values of each axis of a sweep.
Swept = Mapping[str, Collection[str]]


def spell_value(axis: str, value: str, values: Collection[str]) -> str:
    """The one of `values` that `value` stands for."""
    if value in values:
        return value
    with suppress(InputError, ValueError):
        if axis == "curve":
            value = curve_label(value)
        elif axis.startswith("machine."):
            value = str(PARSERS.get(axis.rpartition(".")[2], parse_size)(value))
    return choose(axis, value, values)


def function_metric(metric: str) -> tuple[str, str] | None:
    """The family and the function, whose letter case counts."""
    family, dot, name = (part.strip() for part in metric.partition("."))
    family = family.lower() + dot
    return (family, name) if family in FUNCTION_FAMILIES and name else None


def refuse_repeats(axes: list[str]) -> None:
    if twice := [axis for axis in axes if axes.count(axis) > 1]:
        raise InputError(f"the axis {twice[0]!r} is used twice. Give each axis one role.")


def check_report(report: ReportSpec, swept: Swept) -> None:
    """Refuse an axis, a value or a metric that the sweep will not have."""
    swept = {**dict.fromkeys(POINT_AXES, ()), **swept}
    key = "baseline"
    try:
        _check_values({axis: [value] for axis, value in (report.baseline or {}).items()}, swept)
        wanted: dict[str, Sequence[FigureSpec | TableSpec]]
        wanted = {"figure": report.figure, "table": report.table}
        for kind, specs in wanted.items():
            for number, spec in enumerate(specs, 1):
                key = f"{kind} {spec.name or number}"
                _check_selection(spec, swept)
    except InputError as error:
        raise InputError(f"report: {key}: {error}") from error


def _check_selection(spec: FigureSpec | TableSpec, swept: Swept) -> None:
    if isinstance(spec, TableSpec):
        metrics, shown = spec.metric, [*spec.rows, *spec.columns]
    elif spec.kind == "pareto":
        metrics, shown = [spec.metric, *spec.x], [*spec.series, *spec.panels]
    else:
        metrics, shown = [spec.metric], [*spec.x, *spec.series, *spec.panels]
    metrics = [_metric(metric, (*RELATIVE_METRICS, *_MEASURED)) for metric in metrics]
    _metric(spec.of, _MEASURED)
    choices = [*swept, *(["baseline"] if set(metrics) & set(RELATIVE_METRICS) else [])]
    mean = [choose("axis", axis, swept) for axis in spec.mean]
    refuse_repeats([*mean, *(choose("axis", axis, choices) for axis in shown)])
    _check_values(spec.where, swept)
    _check_values({axis: [value] for axis, value in (spec.baseline or {}).items()}, swept)


def _metric(name: str, choices: Collection[str]) -> str:
    if name.strip().lower().startswith(_FAMILIES) or function_metric(name):
        return name
    families = (f"{family}NAME" for family in (*_FAMILIES, *FUNCTION_FAMILIES))
    return choose("metric", name, [*choices, *families])


def _check_values(wanted: Mapping[str, list[str]], swept: Swept) -> None:
    for typed, values in wanted.items():
        axis = choose("axis", typed, swept)
        # The empty value selects the points that leave the axis unset.
        for value in filter(None, values):
            spell_value(axis, value, swept[axis])
