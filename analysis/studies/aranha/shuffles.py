"""Chapter 3: vector arithmetic without a carry-less multiplier."""

from collections.abc import Iterable

from gfsim.analysis.labels import number
from gfsim.analysis.results import Results
from gfsim.analysis.studies.aranha import published
from gfsim.analysis.studies.aranha.ticks import ticks
from gfsim.analysis.tables import Table
from gfsim.crypto.binary.field import Field
from gfsim.crypto.curves.moduli import read_polynomial

_OPERATIONS = {
    "Square": {"workload": "field-sqr"},
    "López-Dahab": {"workload": "field-mul", "mul": "comb"},
    "By shuffles": {"workload": "field-mul", "mul": "shuffle"},
    "Inversion": {"workload": "field-inv"},
}
_PRODUCTS = {"kP": "point-mul", "kG": "point-mul-base", "kG + lQ": "point-mul-add"}


def tables(results: Results) -> list[Table]:
    own = results.where(label="shuffles")
    return [_roots(own), _fields(own), _mpfq(own), _curves(own)]


def _beside(ours: Iterable[float], his: Iterable[float]) -> list[str]:
    return [number(value) for pair in zip(ours, his, strict=True) for value in pair]


def _paired_header(first: str, columns: Iterable[str]) -> list[str]:
    return [first, *(text for column in columns for text in (column, "Aranha"))]


def _degree(polynomial: str) -> str:
    return str(read_polynomial(polynomial)[0])


def _roots(results: Results) -> Table:
    rows = []
    for polynomial, his in published.ROOTS.items():
        terms = Field(read_polynomial(polynomial)).root_of_x.bit_count()
        time = ticks(results, workload="field-sqrt", curve=polynomial)
        rows.append([polynomial, *_beside((terms, time), his)])
    header = _paired_header("Polynomial", ["Terms of the root of x", "Square root"])
    caption = "Where the root of x has many terms, a square root takes a whole product."
    title = "Tables 3.2 and 3.3: polynomials and square roots"
    return Table("table-3-2", title, header, rows, caption=caption, print=True)


def _fields(results: Results) -> Table:
    rows = []
    for polynomial, his in published.SHUFFLE_FIELDS.items():
        ours = (ticks(results, curve=polynomial, **point) for point in _OPERATIONS.values())
        rows.append([_degree(polynomial), *_beside(ours, his)])
    header = _paired_header("m", _OPERATIONS)
    caption = "López-Dahab and By shuffles are the two products, on the standard polynomials."
    return Table(
        "table-3-3", "Table 3.3: field operations", header, rows, caption=caption, print=True
    )


def _mpfq(results: Results) -> Table:
    rows = []
    for polynomial, theirs in published.MPFQ.items():
        square, product, _, inversion = published.SHUFFLE_FIELDS[polynomial]
        parts = {
            "Square": (_OPERATIONS["Square"], square),
            "Square root": ({"workload": "field-sqrt"}, published.ROOTS[polynomial][1]),
            "Product": (_OPERATIONS["López-Dahab"], product),
            "Inversion": (_OPERATIONS["Inversion"], inversion),
        }
        for (name, (point, his)), library in zip(parts.items(), theirs, strict=True):
            ours = ticks(results, curve=polynomial, **point)
            rows.append([_degree(polynomial), name, *map(number, (ours, his, library))])
    header = ["m", "Operation", "gfsim", "Aranha", "mpFq"]
    return Table("table-3-4", "Table 3.4: beside the library mpFq", header, rows, 2, print=True)


def _curves(results: Results) -> Table:
    rows = []
    for curve, his in published.SHUFFLE_CURVES.items():
        ours = (ticks(results, curve=curve, workload=each) / 1000 for each in _PRODUCTS.values())
        rows.append([curve, *_beside(ours, his)])
    return Table(
        "table-3-5",
        "Table 3.5: scalar multiplication, in thousands",
        _paired_header("Curve", _PRODUCTS),
        rows,
        caption="The methods are his, but in kG + lQ gfsim gives G the wide stored table of kG.",
        print=True,
    )
