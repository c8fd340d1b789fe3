"""Binary curves against prime ones, and the prime ones beside the ratios of Sprenkels's thesis."""

from gfsim.analysis.labels import number, value_label
from gfsim.analysis.report import Section
from gfsim.analysis.results import Results
from gfsim.analysis.tables import Table
from gfsim.model.record import Record
from gfsim.model.report_spec import FigureSpec

_BINARY = ("K-283", "B-283")
_PRIME = ("x25519", "curve13318", "P-256")
_SIMULATED = ("xscale", "rv64")
_MACHINES = (*_SIMULATED, "host")
_PROTOCOLS = ("ecdh", "ecdsa-sign", "ecdsa-verify")

# Thousands of cycles on Sandy Bridge: Table 7.2, and the incomplete formulas of section 7.3.2.
_PUBLISHED_X25519, _PUBLISHED_COMPLETE, _PUBLISHED_INCOMPLETE = 159, 390, 278
# Section 7.1.1 quotes this from Renes, Costello and Batina.
_PUBLISHED_ON_P256 = 1.38
# Table 7.3: cycles on Ivy Bridge.
_PUBLISHED_PARTS = {
    "Point doubling": 275_732,
    "Point addition": 61_940,
    "Precomputation": 19_412,
    "Inversion": 14_144,
    "Scanning the table": 10_088,
    "Other": 1_522,
}
_WINDOW_BITS = 5

_TICKS = "The host's cycles are TSC ticks, the least over the seeds."


def sections(results: Results) -> list[Section]:
    point_mul = {"workload": ["point-mul"], "label": [""], "engine": ["builtin"]}
    cycles = FigureSpec(
        name="point-mul",
        title="Cycles of one variable-base multiplication",
        x=["curve", "isa"],
        series=["machine"],
        where=point_mul,
        width="ieee-double",
    )
    profile = FigureSpec(
        name="profile",
        title="Function profile of the prime curves' multiplication",
        kind="profile",
        x=["machine", "curve"],
        where={**point_mul, "curve": list(_PRIME)},
        width="ieee-double",
    )
    return [
        Section("Binary against prime", [_against_primes(results), cycles, _protocols(results)]),
        Section(
            "The prime curves",
            [
                "Sprenkels sets the vector code against other authors' programs, and takes the "
                "cost of completeness from a different curve. Here both sides of each ratio share "
                "their field arithmetic and inversion, and both kinds of formula run on one curve. "
                "The host's figures are for 64-bit words, but for the row that names AVX2.",
                _thesis_ratios(results),
                breakdown(results),
                profile,
            ],
        ),
    ]


def _cycles(results: Results, workload: str = "point-mul", label: str = "", **point: str) -> float:
    """Not a number where the point is missing, as the lanes are on a host without AVX2."""
    return float(results.where(point, workload=workload, label=label).frame["cycles"].min())


def _binary_points(results: Results) -> list[dict[str, str]]:
    return [
        {"machine": machine, "curve": curve, "isa": isa}
        for machine in _MACHINES
        for curve in _BINARY
        for isa in results.where(machine=machine, curve=curve).values("isa")
    ]


def _names(point: dict[str, str]) -> list[str]:
    return [value_label(axis, value) for axis, value in point.items()]


def _against_primes(results: Results) -> Table:
    rows = []
    for point in _binary_points(results):
        own = _cycles(results, **point)
        rivals = (_cycles(results, machine=point["machine"], curve=curve) for curve in _PRIME)
        rows.append([*_names(point), number(own), *(number(r / own, "speedup") for r in rivals)])
    return Table(
        "binary-vs-prime",
        "One variable-base multiplication: the binary curve's speedup over each prime curve",
        ["Machine", "Curve", "ISA", "Cycles", *_PRIME],
        rows,
        text_columns=3,
        caption=f"Above 1, the binary curve is the faster. {_TICKS}",
        print=True,
    )


def _protocols(results: Results) -> Table:
    pairs = [("ecdh", "x25519"), *((workload, "P-256") for workload in _PROTOCOLS)]
    rows = []
    for point in _binary_points(results):
        speedups = (
            _cycles(results, workload, machine=point["machine"], curve=rival)
            / _cycles(results, workload, **point)
            for workload, rival in pairs
        )
        rows.append([*_names(point), *(number(each, "speedup") for each in speedups)])
    return Table(
        "protocols",
        "Whole protocols: the binary curve's speedup over a prime curve",
        ["Machine", "Curve", "ISA", *(f"{workload}, {rival}" for workload, rival in pairs)],
        rows,
        text_columns=3,
        caption="ECDSA hashes 1 KiB. P-256's comb pays for complete formulas, and its verification "
        "reuses the constant-time methods, so these columns favour the binary curves somewhat.",
    )


def _thesis_ratios(results: Results) -> Table:
    def of_x25519(label: str) -> list[float]:
        return [
            _cycles(results, label=label, machine=machine, curve="curve13318")
            / _cycles(results, machine=machine, curve="x25519")
            for machine in _MACHINES
        ]

    def completeness(curve: str) -> list[float]:
        return [
            _cycles(results, label="formulas", machine=machine, curve=curve, formulas="complete")
            / _cycles(
                results, label="formulas", machine=machine, curve=curve, formulas="incomplete"
            )
            for machine in _MACHINES
        ]

    against_x25519 = _PUBLISHED_COMPLETE / _PUBLISHED_X25519
    ratios = {
        "Curve13318 ÷ X25519": (against_x25519, *of_x25519("")),
        "Curve13318 with AVX2 ÷ X25519": (against_x25519, *of_x25519("lanes")),
        "Complete ÷ incomplete, Curve13318": (
            _PUBLISHED_COMPLETE / _PUBLISHED_INCOMPLETE,
            *completeness("curve13318"),
        ),
        "Complete ÷ incomplete, P-256": (_PUBLISHED_ON_P256, *completeness("P-256")),
    }
    return Table(
        "thesis-ratios",
        "Ratios of cycles, beside Sprenkels's",
        ["Ratio", "Published", *_MACHINES],
        [[name, *(number(each, "ratio") for each in row)] for name, row in ratios.items()],
        caption="Sprenkels rounds the ratios to 2.5 and 1.4, and quotes the one for P-256 from "
        "Renes, Costello and Batina.",
        print=True,
    )


def _parts(record: Record) -> list[float]:
    """Cycles in the order of _PUBLISHED_PARTS."""
    calls = {each.name: each.calls or 0 for each in record.functions or ()}
    cycles = {each.name: each.inclusive_cycles or 0 for each in record.functions or ()}
    # Every window but the first has its doublings and one addition. The other calls fill the table.
    windows = calls["window_lookup"] - 1
    doubling = cycles["complete_double"] * _WINDOW_BITS * windows / calls["complete_double"]
    addition = cycles["complete_add"] * windows / calls["complete_add"]
    table = cycles["complete_double"] + cycles["complete_add"] - doubling - addition
    named = [doubling, addition, table, cycles["fp_inv"], cycles["window_lookup"]]
    return [*named, record.cycles - sum(named)]


def breakdown(results: Results) -> Table:
    point = {"workload": "point-mul", "label": "", "curve": "curve13318", "engine": "builtin"}
    columns: dict[str, list[float]] = {"Published": list(_PUBLISHED_PARTS.values())}
    columns |= {record.machine: _parts(record) for record in results.where(point).records()}
    rows = [[name] for name in _PUBLISHED_PARTS]
    for parts in columns.values():
        for row, part in zip(rows, parts, strict=True):
            row += [number(part), number(100 * part / sum(parts), "saving")]
    return Table(
        "breakdown",
        "The parts of a multiplication on Curve13318, beside Sprenkels's Table 7.3",
        ["Part", *(text for name in columns for text in (name, "%"))],
        rows,
        caption="The published cycles are for AVX on Ivy Bridge. Here the doublings and additions "
        "that fill the table count as precomputation, at the mean cost of a call.",
        print=True,
    )
