"""Bluhm and Gueron's Tables 5 to 11 for this host, beside the published values."""

import math
from collections.abc import Mapping

from gfsim.analysis.labels import number
from gfsim.analysis.report import Section
from gfsim.analysis.results import Results
from gfsim.analysis.tables import Table

# Published cycles, on Haswell and then on Ivy Bridge. A field goes by one of its curves.
# Table 5: square, product, inversion.
_FIELD = {
    "K-163": ((21, 21), (34, 71), (4_271, 4_811)),
    "sect193r1": ((17, 19), (37, 98), (4_122, 4_788)),
    "K-233": ((18, 21), (38, 87), (6_074, 6_956)),
    "sect239k1": ((49, 44), (67, 100), (15_349, 14_777)),
    "K-283": ((27, 30), (53, 121), (11_688, 9_677)),
    "K-409": ((28, 31), (97, 227), (15_182, 15_648)),
    "K-571": ((61, 68), (158, 335), (37_118, 42_595)),
}
# Table 6: by shifts, by products.
_NONE = (math.nan, math.nan)
_REDUCTION = {
    "K-163": ((15, 18), (12, 31)),
    "sect193r1": ((11, 13), _NONE),
    "K-233": ((12, 15), _NONE),
    "sect239k1": ((42, 41), _NONE),
    "K-283": ((21, 25), (13, 57)),
    "K-409": ((15, 20), _NONE),
    "K-571": ((37, 48), (23, 81)),
}
# Tables 7 and 9: OpenSSL 1.0.1e and the authors' code on Haswell, then the same on Ivy Bridge.
_POINT_MUL = {
    "K-163": (543_097, 45_642, 624_949, 66_378),
    "sect163r1": (563_928, 49_869, 643_236, 76_534),
    "B-163": (567_854, 50_127, 646_374, 77_238),
    "sect193r1": (572_307, 73_296, 801_932, 121_127),
    "sect193r2": (567_929, 73_442, 818_985, 121_163),
    "K-233": (681_347, 81_133, 993_195, 128_474),
    "B-233": (712_864, 91_372, 1_030_043, 148_230),
    "sect239k1": (718_156, 144_816, 1_027_541, 185_629),
    "K-283": (1_258_711, 118_120, 1_892_016, 217_192),
    "B-283": (1_341_366, 134_571, 2_019_134, 254_163),
    "K-409": (1_984_879, 286_090, 3_315_895, 510_787),
    "B-409": (2_142_064, 325_279, 3_655_279, 599_002),
    "K-571": (4_764_870, 566_257, 7_659_288, 1_094_765),
    "B-571": (5_222_559, 659_528, 8_432_393, 1_270_666),
}
_SIGN = {
    "K-163": (680_085, 157_761, 929_081, 181_832),
    "sect163r1": (698_430, 160_901, 955_187, 190_778),
    "B-163": (702_585, 163_610, 959_119, 193_299),
    "sect193r1": (730_894, 198_160, 1_004_362, 248_191),
    "sect193r2": (732_172, 197_911, 1_007_317, 248_683),
    "K-233": (841_066, 213_628, 1_161_852, 262_615),
    "B-233": (875_737, 223_396, 1_197_683, 289_039),
    "sect239k1": (869_989, 278_374, 1_194_324, 321_347),
    "K-283": (1_440_771, 266_409, 2_097_257, 366_470),
    "B-283": (1_517_952, 283_443, 2_227_001, 404_091),
    "K-409": (2_201_747, 480_983, 3_505_242, 702_767),
    "B-409": (2_353_768, 524_003, 3_776_632, 793_073),
    "K-571": (5_091_193, 833_567, 8_018_930, 1_365_881),
    "B-571": (5_478_258, 914_464, 8_745_813, 1_542_300),
}
_VERIFY = {
    "K-163": (1_215_819, 173_166, 1_667_026, 215_389),
    "sect163r1": (1_256_375, 180_300, 1_743_232, 238_232),
    "B-163": (1_246_757, 182_937, 1_734_078, 236_150),
    "sect193r1": (1_302_676, 234_577, 1_806_773, 335_012),
    "sect193r2": (1_306_010, 236_197, 1_816_476, 334_215),
    "K-233": (1_530_004, 264_756, 2_125_398, 362_315),
    "B-233": (1_585_333, 285_478, 2_226_927, 405_330),
    "sect239k1": (1_582_703, 402_386, 2_210_181, 482_566),
    "K-283": (2_724_199, 355_636, 4_006_091, 557_568),
    "B-283": (2_882_340, 386_729, 4_241_617, 628_606),
    "K-409": (4_230_856, 738_817, 6_801_755, 1_181_176),
    "B-409": (4_524_217, 822_021, 7_322_093, 1_359_816),
    "K-571": (9_885_973, 1_384_070, 15_635_228, 2_461_485),
    "B-571": (10_727_383, 1_552_640, 17_133_137, 2_816_402),
}

# Tables 10 and 11, in operations a second: OpenSSL 1.0.1e and the authors' code on Haswell, then
# the same on Ivy Bridge.
_SIGN_RATE = {
    "K-163": (6_465.3, 36_872.6, 3_749.9, 17_721.8),
    "B-163": (6_487.3, 35_110.0, 3_766.5, 16_203.5),
    "K-233": (3_259.2, 22_998.4, 1_881.7, 10_359.0),
    "B-233": (3_279.2, 21_468.8, 1_893.1, 9_386.5),
    "K-283": (2_204.7, 16_884.9, 1_267.5, 6_688.9),
    "B-283": (2_196.4, 15_602.7, 1_265.7, 5_962.3),
    "K-409": (977.0, 8_150.0, 542.2, 3_140.9),
    "B-409": (976.3, 7_423.1, 539.3, 2_763.4),
    "K-571": (466.4, 4_424.1, 257.6, 1_556.0),
    "B-571": (466.6, 3_977.0, 257.2, 1_354.8),
}
_VERIFY_RATE = {
    "K-163": (3_159.5, 26_508.4, 1_578.6, 11_688.1),
    "B-163": (3_043.9, 24_904.8, 1_514.5, 10_453.8),
    "K-233": (2_419.8, 15_557.1, 1_211.6, 6_439.4),
    "B-233": (2_348.0, 14_095.6, 1_150.4, 5_711.9),
    "K-283": (1_355.7, 11_003.2, 639.3, 3_951.1),
    "B-283": (1_283.5, 9_888.5, 594.2, 3_445.5),
    "K-409": (839.1, 4_845.0, 361.9, 1_757.1),
    "B-409": (786.9, 4_361.9, 344.2, 1_522.4),
    "K-571": (368.3, 2_533.6, 159.9, 834.6),
    "B-571": (341.0, 2_251.6, 145.7, 724.9),
}
_ECDH_RATE = {
    "K-163": (6_586.9, 67_029.6, 4_129.0, 34_739.0),
    "B-163": (6_382.5, 60_729.6, 3_217.6, 24_237.2),
    "K-233": (5_121.9, 39_441.3, 2_628.4, 17_013.4),
    "B-233": (4_881.9, 35_230.4, 2_443.5, 13_114.3),
    "K-283": (2_825.7, 27_718.5, 1_338.5, 9_017.6),
    "B-283": (2_651.6, 24_456.4, 1_244.3, 7_711.6),
    "K-409": (1_745.8, 11_634.2, 836.3, 3_884.0),
    "B-409": (1_640.3, 10_228.6, 723.4, 3_382.3),
    "K-571": (763.2, 5_930.9, 406.5, 1_824.1),
    "B-571": (693.8, 5_172.1, 368.3, 1_943.5),
}
# Table 8, on Haswell and then on Ivy Bridge: the level of security where gfsim has a prime curve.
_AGAINST_P256 = {
    "P-256": (6_489.0, 3_891.5),
    "K-283": (27_586.5, 9_026.5),
    "B-283": (24_320.7, 7_754.4),
}

_HOSTS = "HSW and IVB are the published figures for Haswell and Ivy Bridge."


def sections(results: Results) -> list[Section]:
    parts = {
        "Square": {"workload": "field-sqr"},
        "Product": {"workload": "field-mul"},
        "Inversion": {"workload": "field-inv"},
    }
    reductions = {
        "Shifts": {"workload": "field-reduce", "reduce": "shift"},
        "Products": {"workload": "field-reduce", "reduce": "clmul"},
    }
    return [
        Section(
            "Field arithmetic",
            [
                "This host's figures are ticks of its time-stamp counter, the least of many warm "
                "passes and three seeds. The counter's rate is fixed, so a core that runs above "
                "its base clock fits more than one cycle into a tick. Squares and products each "
                "wait for the one before, which gives their latency; reductions and inversions are "
                "independent. Other work on the host slows the longest operations most, which are "
                "OpenSSL's, so measure on a quiet one.",
                _field_table(results, "table-5", "Table 5: field operations", parts, _FIELD),
                _field_table(results, "table-6", "Table 6: reduction", reductions, _REDUCTION),
            ],
        ),
        Section(
            "Point multiplication and ECDSA",
            [
                "The authors patched OpenSSL 1.0.1e, and kept its arithmetic modulo the order and "
                "its ladder for every multiplication. gfsim has its own of both, and tables for "
                "the generator, so ECDSA gains more than the host alone explains. Here gfsim also "
                "hashes one block, and is given its nonce, where OpenSSL draws one. `gfsim bench` "
                "makes the stricter comparison, in one process.",
                _curve_table(results, "table-7", "Table 7: kP", "point-mul", _POINT_MUL),
                _curve_table(results, "table-9-sign", "Table 9: signing", "ecdsa-sign", _SIGN),
                _curve_table(
                    results, "table-9-verify", "Table 9: verification", "ecdsa-verify", _VERIFY
                ),
            ],
        ),
        Section(
            "Operations a second",
            [
                "This host's figures are one second over the quickest pass, so they are a little "
                "above what a long run sustains. The paper's are means from `openssl speed`, at "
                "3.4 GHz on Haswell and 2.5 GHz on Ivy Bridge. One kP stands for ECDH here.",
                _against_p256(results),
                *(
                    _curve_table(results, name, title, workload, published, per_second=True)
                    for name, title, workload, published in (
                        ("table-10-sign", "Table 10: signatures", "ecdsa-sign", _SIGN_RATE),
                        (
                            "table-10-verify",
                            "Table 10: verifications",
                            "ecdsa-verify",
                            _VERIFY_RATE,
                        ),
                        ("table-11", "Table 11: ECDH derivations", "point-mul", _ECDH_RATE),
                    )
                ),
            ],
        ),
    ]


def _ticks(results: Results, **point: str) -> float:
    """Not a number where the point is missing, as `reduce=clmul` is without a multiplier."""
    return float(results.where(point).frame["cycles"].min())


def _rate(results: Results, **point: str) -> float:
    """Operations a second. Not a number for records that lack the counter's rate."""
    if not results.has("counters.ticks_per_second"):
        return math.nan
    return float(results.frame["counters.ticks_per_second"].median()) / _ticks(results, **point)


def _against_p256(results: Results) -> Table:
    def rates(curve: str) -> tuple[float, ...]:
        workload = "openssl-point-mul" if curve == "P-256" else "point-mul"
        return _rate(results, curve=curve, workload=workload), *_AGAINST_P256[curve]

    rows = []
    for curve in _AGAINST_P256:
        row = [curve]
        for own, prime in zip(rates(curve), rates("P-256"), strict=True):
            row += [number(own), number(own / prime, "speedup")]
        rows.append(row)
    return Table(
        "table-8",
        "Table 8: ECDH derivations a second, beside OpenSSL's P-256",
        ["Curve", "This host", "×", "HSW", "×", "IVB", "×"],
        rows,
        caption="× is the speedup over P-256 in the OpenSSL of the same host. gfsim lacks the "
        "paper's other prime curves, and Table 11 has its other binary ones.",
        print=True,
    )


def _field_table(
    results: Results,
    name: str,
    title: str,
    columns: Mapping[str, Mapping[str, str]],
    published: Mapping[str, tuple[tuple[float, float], ...]],
) -> Table:
    rows = []
    for curve, pairs in published.items():
        row = ["".join(filter(str.isdigit, curve))[:3]]
        for point, pair in zip(columns.values(), pairs, strict=True):
            row += map(number, (_ticks(results, curve=curve, **point), *pair))
        rows.append(row)
    header = ["m", *(text for column in columns for text in (column, "HSW", "IVB"))]
    return Table(name, title, header, rows, caption=_HOSTS, print=True)


def _curve_table(
    results: Results,
    name: str,
    title: str,
    workload: str,
    published: Mapping[str, tuple[float, ...]],
    per_second: bool = False,
) -> Table:
    measure = _rate if per_second else _ticks
    rows = []
    for curve, figures in published.items():
        here = [
            measure(results, curve=curve, workload=w) for w in (f"openssl-{workload}", workload)
        ]
        row = [curve]
        for openssl, own in (here, figures[:2], figures[2:]):
            speedup = own / openssl if per_second else openssl / own
            row += [number(openssl), number(own), number(speedup, "speedup")]
        rows.append(row)
    header = ["Curve", "OpenSSL", "gfsim", "×"]
    header += [
        text for host in ("HSW", "IVB") for text in (f"{host} OpenSSL", f"{host} paper", "×")
    ]
    caption = f"{_HOSTS} × is the speedup over the OpenSSL of the same host."
    title += " a second" * per_second
    return Table(name, title, header, rows, caption=caption, print=True)
