"""Aranha's timings and sizes on the ATmega128, beside ours in software."""

from gfsim.analysis.labels import number, short_number
from gfsim.analysis.report import Section
from gfsim.analysis.results import Results
from gfsim.analysis.tables import Table
from gfsim.support.errors import InputError

_CLOCK = 7_372_800
_CURVES = ("K-163", "B-163", "K-233", "B-233")
# His C code, in seconds for each of _CURVES: Tables 2.7, 2.10 and 2.11.
_SECONDS = {
    "point-mul-base": (0.56, 0.77, 1.26, 1.94),
    "point-mul": (0.67, 1.55, 1.48, 3.90),
    "point-mul-add": (1.24, 2.21, 2.81, 5.35),
    "ecdh": (0.74, 1.62, 1.55, 3.97),
    "ecdsa-sign": (0.67, 0.87, 1.46, 2.09),
    "ecdsa-verify": (1.23, 2.17, 2.76, 5.25),
}
# Table 2.9, for kP in C: bytes of ROM, static RAM and stack.
_BYTES = {"K-163": (22_092, 1_028, 1_207), "B-163": (12_848, 881, 682)}
_SIZES = ("sizes.code", "sizes.static_data", "sizes.peak_stack")


def sections(results: Results) -> list[Section]:
    points = results.where(label="Aranha")
    return [Section("Beside the ATmega128", [_timings(points), _sizes(points)])]


def _mean(points: Results, column: str, **wanted: str) -> float:
    values = points.where(wanted).frame[column]
    if values.empty:
        raise InputError(f"no point has {wanted}.")
    return float(values.mean())


def _timings(points: Results) -> Table:
    rows = []
    for workload, timings in _SECONDS.items():
        for curve, seconds in zip(_CURVES, timings, strict=True):
            base, mlagf = (
                _mean(points, "cycles", workload=workload, curve=curve, isa=isa)
                for isa in ("base", "mlagf")
            )
            theirs = seconds * _CLOCK
            cycles = map(short_number, (theirs, base, mlagf))
            rows.append([workload, curve, *cycles, number(theirs / base, "ratio")])
    caption = (
        f"Aranha's figures are for his C code, from seconds at {_CLOCK / 1e6} MHz. His ECDH is the "
        f"derivation alone, and ours adds a key generation. Ours are means of "
        f"{len(points.values('seed'))} seeds."
    )
    header = ["Workload", "Curve", "ATmega128", "base", "MLAGF", "ATmega128 / base"]
    return Table("aranha-cycles", "Cycles", header, rows, 2, caption, print=True)


def _sizes(points: Results) -> Table:
    rows = []
    for curve, theirs in _BYTES.items():
        ours = (_mean(points, s, workload="point-mul", curve=curve, isa="base") for s in _SIZES)
        rows += [[curve, "ATmega128", *map(number, theirs)], [curve, "base", *map(number, ours)]]
    caption = "Aranha counts constant tables with the code, and gfsim with the static data."
    header = ["Curve", "Core", "Code", "Static data", "Peak stack"]
    return Table("aranha-sizes", "Bytes for kP", header, rows, 2, caption, print=True)
