"""Functions in figures and tables: one function's cycles as a metric, and shorter names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import pandas as pd

from gfsim.analysis.results import Results
from gfsim.model.function_names import find_function, unknown_function
from gfsim.support.errors import InputError
from gfsim.sweeps.report_names import FUNCTION_FAMILIES, function_metric

ELLIPSIS = "…"
_LONG_PREFIX = 12


def with_functions(results: Results, metrics: Iterable[str]) -> Results:
    """With a column for each of `metrics` that names a function, and for no other function."""
    wanted = {metric: parts for metric in metrics if (parts := function_metric(metric))}
    columns: dict[str, list[float | None]] = {metric: [] for metric in wanted}
    seen: dict[str, None] = {}
    for record in results.records() if wanted else ():
        profiles = {each.name: each for each in record.functions or ()}
        seen |= dict.fromkeys(profiles)
        for metric, (family, typed) in wanted.items():
            name = find_function(typed, profiles)
            figure = None if name is None else getattr(profiles[name], FUNCTION_FAMILIES[family])
            columns[metric].append(figure)
    for metric, (_, typed) in wanted.items():
        # This also refuses a short name that stands for different functions at different points.
        if find_function(typed, seen) is None:
            raise InputError(
                f"no profile has {typed}. If it was inlined, sweep with inlined = true. "
                f"Otherwise: {unknown_function(typed, seen)}"
            )
        if all(figure is None for figure in columns[metric]):
            raise InputError(
                f"no point has {metric}. Only the builtin engine follows calls, and not those "
                "of an inlined function."
            )
    index = results.frame.index
    return results.assign(**{m: pd.Series(v, index, dtype=float) for m, v in columns.items()})


def common_prefix(names: Sequence[str]) -> str:
    """The long run of whole words that is most worth leaving out of these names, or nothing."""
    shared = Counter(
        name[: end.end()]
        for name in names
        for end in re.finditer(r"(_|::)(?=[^\W_])", re.split(r"[(<@]", name)[0])
    )
    long = [prefix for prefix, count in shared.items() if count > 1 and len(prefix) >= _LONG_PREFIX]
    return max(long, key=lambda prefix: (shared[prefix], len(prefix)), default="")


def shortened(names: Sequence[str]) -> list[str]:
    prefix = common_prefix(names)
    return [ELLIPSIS + n[len(prefix) :] if prefix and n.startswith(prefix) else n for n in names]
