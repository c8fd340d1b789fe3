"""Chapter 4: the carry-less multiplier, and one product on two cores."""

import math
from collections.abc import Iterable, Mapping, Sequence

from gfsim.analysis.labels import number
from gfsim.analysis.results import Results
from gfsim.analysis.studies.aranha import published
from gfsim.analysis.studies.aranha.ticks import ticks
from gfsim.analysis.tables import Table

# Each field by its curve, with its polynomial.
_FIELDS = {"B-233": "x^233+x^74+1", "curve2251": "x^251+x^7+x^4+x^2+1", "B-409": "x^409+x^87+1"}
_WORKLOADS = {
    "Product": "field-mul",
    "Square root": "field-sqrt",
    "Square": "field-sqr",
    "Half-trace": "field-half-trace",
    "Inversion": "field-inv",
    "Doubling": "point-double",
    "Mixed addition": "point-add-mixed",
    "Addition": "point-add",
    "Halving": "point-halve",
}
# The options `scalar` and `threads`.
_METHODS = {
    "Double and add": ("window", "1"),
    "Halve and add": ("halving", "1"),
    "Double beside halve": ("halving", "2"),
    "τ-NAF": ("tnaf", "1"),
    "τ-NAF, right to left": ("tnaf-right", "1"),
    "(τ, τ)": ("tnaf", "2"),
    "(τ, 1/τ)": ("tnaf-inverse", "2"),
}
_FAMILIES = {"B": published.RANDOM, "K": published.KOBLITZ}
_DEGREES = (233, 409)


def tables(results: Results) -> list[Table]:
    return [
        _operations(
            results,
            "4.2",
            "field operations",
            published.FIELD,
            list(_FIELDS),
            "gfsim has no workload for his rows on multi-squaring and recoding.",
        ),
        _operations(
            results,
            "4.3",
            "operations on points",
            published.POINTS,
            ["B-233", "B-409"],
            "gfsim lacks Kim and Kim's mixed addition, which he finds 3 to 5% quicker.",
        ),
        _methods(results),
    ]


def thread_tables(results: Results) -> list[Table]:
    return [_his_speedups(results), _best_speedups(results)]


def _operation_ticks(results: Results, operation: str, curve: str) -> float:
    if operation in _WORKLOADS:
        return ticks(results, label="multiplier", workload=_WORKLOADS[operation], curve=curve)
    return ticks(results, label="shuffles", workload="field-mul", mul="comb", curve=_FIELDS[curve])


def _operations(
    results: Results,
    table: str,
    subject: str,
    figures: Mapping[str, Sequence[int]],
    curves: Sequence[str],
    remark: str,
) -> Table:
    his_products = dict(zip(_FIELDS, published.FIELD["Product"], strict=True))
    rows = []
    for operation, cycles in figures.items():
        row = [operation]
        for curve, his in zip(curves, cycles, strict=True):
            ours, product = (_operation_ticks(results, op, curve) for op in (operation, "Product"))
            row += [number(ours), number(ours / product, "ratio")]
            row += [number(his), number(his / his_products[curve], "ratio")]
        rows.append(row)
    return Table(
        f"table-{table.replace('.', '-')}",
        f"Table {table}: {subject}",
        ["Operation", *(text for curve in curves for text in (curve, "M", "Aranha", "M"))],
        rows,
        caption=f"M is the cost in field products. {remark}",
        print=True,
    )


def _method_thousands(results: Results, curve: str, method: str, width: int) -> float:
    scalar, threads = _METHODS[method]
    point = {"curve": curve, "scalar": scalar, "threads": threads, "width": str(width)}
    return ticks(results, label="multiplier", **point) / 1000


def _methods(results: Results) -> Table:
    rows = []
    for family, methods in _FAMILIES.items():
        for method, widths in methods.items():
            for width, figures in widths.items():
                row = [family, method, _METHODS[method][1], str(width)]
                for m, his in zip(_DEGREES, figures, strict=True):
                    ours = _method_thousands(results, f"{family}-{m}", method, width)
                    row += [number(ours), number(his)]
                rows.append(row)
    ladder = ticks(results, label="multiplier", workload="point-mul", curve="curve2251") / 1000
    return Table(
        "table-4-4",
        "Table 4.4: kP, in thousands",
        ["Curves", "Method", "Threads", "Width", "m = 233", "Aranha", "m = 409", "Aranha"],
        rows,
        text_columns=2,
        caption=f"The ladder on curve2251 takes {number(ladder)} here, and "
        f"{published.CURVE2251_LADDER} in Aranha's thesis.",
        print=True,
    )


def _least(values: Iterable[float]) -> float:
    return min((value for value in values if not math.isnan(value)), default=math.nan)


def _his_speedups(results: Results) -> Table:
    rows = []
    for family, methods in _FAMILIES.items():
        for column, m in enumerate(_DEGREES):
            curve, ours, his = f"{family}-{m}", [], []
            for threads in "12":
                variants = [
                    (method, width)
                    for method, widths in methods.items()
                    for width in widths
                    if _METHODS[method][1] == threads
                ]
                ours.append(_least(_method_thousands(results, curve, *each) for each in variants))
                his.append(min(methods[method][width][column] for method, width in variants))
            speedups = (number(one / two, "speedup") for one, two in (ours, his))
            rows.append([curve, *map(number, ours), *speedups])
    return Table(
        "threads-his-methods",
        "The best of Table 4.4 on one thread and on two, in thousands of ticks",
        ["Curve", "One thread", "Two threads", "Speedup", "Aranha's"],
        rows,
        print=True,
    )


def _best_speedups(results: Results) -> Table:
    best = results.where(label="best")
    rows = []
    for curve in sorted(best.values("curve")):
        one, two = (ticks(best, curve=curve, threads=count) / 1000 for count in "12")
        serial = best.where(curve=curve, threads="1").records()
        method = next((record.options["scalar"] for record in serial), "–")
        rows.append([curve, method, number(one), number(two), number(one / two, "speedup")])
    return Table(
        "threads-fastest",
        "The fastest preset on one thread and on two, in thousands of ticks",
        ["Curve", "Serial method", "One thread", "Two threads", "Speedup"],
        rows,
        text_columns=2,
        caption="This has the host's best back end. Below 1, the second core loses.",
        print=True,
    )
