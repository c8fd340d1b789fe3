"""Each claim of Branović's chapters 5 and 6, and how it is measured here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gfsim.analysis.labels import number
from gfsim.analysis.studies.thesis.runs import (
    AFFINE,
    BENCHMARKS,
    METHODS,
    MULGF,
    PRODUCTS,
    SMALL_CACHES,
    SOFTWARE,
    WORD_PRODUCT,
    NotRun,
    Runs,
    Task,
    Variant,
    cpi,
    fall,
    miss_rate,
    misses,
    mix_share,
    per_call,
)

_ECDH, _SIGN, _VERIFY, _ENCRYPT, _DECRYPT = BENCHMARKS
_SMALL_BEFORE, _SMALL_AFTER = SOFTWARE | SMALL_CACHES, MULGF | SMALL_CACHES

Measure = Callable[[Task], float]


@dataclass(frozen=True)
class Claim:
    section: str
    text: str
    published: str
    measure: Callable[[Runs], float | str]
    unit: str = "%"

    def ours(self, runs: Runs) -> str:
        try:
            value = self.measure(runs)
        except NotRun:
            return "–"
        if isinstance(value, str):
            return value
        return number(value, "saving" if self.unit == "%" else "ratio") + self.unit


def _mean(measure: Measure, *workloads: str) -> Callable[[Runs], float]:
    return lambda runs: runs.mean(measure, workloads or BENCHMARKS)


def _on(workload: str, measure: Measure) -> Callable[[Runs], float]:
    return lambda runs: measure(runs.task(workload))


def _saving(after: Variant, before: Variant = SOFTWARE, of: str = "cycles") -> Measure:
    return lambda task: task.saving(after, before, of)


def _share(*functions: str, variant: Variant = SOFTWARE) -> Measure:
    return lambda task: task.share(*functions, variant=variant)


def _mix(*classes: str) -> Measure:
    return lambda task: mix_share(task[SOFTWARE], *classes)


def _word_product(figure: str) -> Measure:
    return lambda task: per_call(task[SOFTWARE], WORD_PRODUCT, figure)


def _reading(task: Task) -> float:
    if not task.generic:
        raise NotRun("the message lies in memory.")
    return task.share("fgetc")


def _hashing(task: Task) -> float:
    return (
        task.share("read_digest") - _reading(task) if task.generic else task.share("gfsim_digest")
    )


def _word_squaring(task: Task) -> float:
    return task.share("gf_word_sqr" if task.generic else "gf_poly_sqr")


def _spread_over_curves(measure: Measure, runs: Runs) -> float:
    values = [list(map(measure, runs.tasks([workload]))) for workload in BENCHMARKS]
    if len(values[0]) < 2:
        raise NotRun("one curve has no spread.")
    return max(max(each) - min(each) for each in values)


def _left_of_word_product(task: Task) -> float:
    record = task[PRODUCTS]
    assert record.mix and record.provenance.machine
    latency: int = record.provenance.machine["units"]["gf"]["latency"]
    return 100 * latency * record.mix["mulgf"] / task[SOFTWARE].cycles


def _squaring_gain(of: str) -> Measure:
    return lambda task: task.saving(MULGF, of=of) - task.saving(PRODUCTS, of=of)


def _worst_miss_rate(runs: Runs) -> str:
    records = [task[variant] for task in runs.tasks() for variant in (SOFTWARE, MULGF)]
    return f"{max(miss_rate(r, cache) for r in records for cache in ('icache', 'dcache')):.2f}%"


def _cpi_fall(task: Task) -> float:
    return fall(cpi(task[_SMALL_BEFORE]), cpi(task[_SMALL_AFTER]))


def _after_over_before(figure: Callable[..., float], cache: str) -> Measure:
    return lambda task: figure(task[_SMALL_AFTER], cache) / figure(task[_SMALL_BEFORE], cache)


def _ratio(slow: Variant, fast: Variant, of: str = "cycles") -> Measure:
    return lambda task: float(getattr(task[slow], of) / getattr(task[fast], of))


def _method_saving(mul: str, runs: Runs) -> float:
    return fall(runs.method(mul, "base"), runs.method(mul, "mulgf"))


def _extreme_method(pick: Callable[..., str], isa: str, runs: Runs) -> str:
    return pick(METHODS, key=lambda mul: runs.method(mul, isa))


def _comb_over_karatsuba(runs: Runs) -> float:
    return runs.method("comb", "base") / runs.method("karatsuba", "base")


def _mlagf_saving(mul: str, runs: Runs) -> float:
    saving = _saving({"mul": mul, "isa": "mlagf"}, {"mul": mul, "isa": "mulgf"})
    return runs.labelled("MLAGF").mean(saving)


def _savings(name: str, workloads: tuple[str, ...], instructions: str, cycles: str) -> list[Claim]:
    def measure(of: str, runs: Runs) -> float:
        savings = [runs.task(workload).saving(PRODUCTS, of=of) for workload in workloads]
        return sum(savings) / len(savings)

    return [
        Claim("6.1", f"{name} on B-233: {of} saved", published, partial(measure, of))
        for of, published in (("instructions", instructions), ("cycles", cycles))
    ]


_WORD = _share(WORD_PRODUCT)
_OTHER_FIELD_OPERATIONS = _share("gf_add", "gf_poly_sqr", "gf_reduce", "gf_inv")
_MEMORY = _mix("load", "store")
_AFFINE_BEFORE, _AFFINE_AFTER = SOFTWARE | AFFINE, MULGF | AFFINE
_COUNT = "instructions"

# fmt: off
CLAIMS = (
    Claim("5.1", "Integer instructions", "40%", _mean(_mix("alu", "mul", "div"))),
    Claim("5.1", "Loads and stores", "50%", _mean(_MEMORY)),
    Claim("5.1", "Their range over key lengths", "none", partial(_spread_over_curves, _MEMORY)),
    Claim("5.2", "Word product: instructions", "400", _on(_ECDH, _word_product(_COUNT)), ""),
    Claim("5.2", "Word product: cycles", "500", _on(_ECDH, _word_product("inclusive_cycles")), ""),
    Claim("5.2", "Its share of the cycles", "35%", _mean(_WORD)),
    Claim("5.2", "Its share in ECDH", "55%", _on(_ECDH, _WORD)),
    Claim("5.2", "Its share in signing", "18%", _on(_SIGN, _WORD)),
    Claim("5.2", "Its share in verifying", "18%", _on(_VERIFY, _WORD)),
    Claim("5.2", "Its range over key lengths", "none", partial(_spread_over_curves, _WORD)),
    Claim("5.2", "Hashing, in signing", "45%", _on(_SIGN, _hashing)),
    Claim("5.2", "Reading the message", "18%", _on(_SIGN, _reading)),
    Claim("5.2", "Other field operations in ECDH", "≤ 20%", _on(_ECDH, _OTHER_FIELD_OPERATIONS)),
    Claim("5.2", "Inversion in ECDH", "unnoticeable", _on(_ECDH, _share("gf_inv"))),
    Claim("5.3", "Word squaring", "5%", _mean(_word_squaring)),
    Claim("5.4", "The most that a squaring unit could save", "minimal",
          _mean(_share("gf_poly_sqr", variant=MULGF))),
    Claim("6.1", "MULGF for products: instructions saved", "33%",
          _mean(_saving(PRODUCTS, of=_COUNT))),
    Claim("6.1", "MULGF for products: cycles saved", "33%", _mean(_saving(PRODUCTS))),
    *_savings("ECDH", (_ECDH,), "54%", "55%"),
    *_savings("Encryption", (_ENCRYPT,), "48%", "39%"),
    *_savings("Decryption", (_DECRYPT,), "37%", "35%"),
    *_savings("ECDSA", (_SIGN, _VERIFY), "19%", "17%"),
    Claim("6.1", "MULGF's latency, of the former cycles", "< 0.5%", _mean(_left_of_word_product)),
    Claim("6.1", "Squares too: further instructions saved", "5%", _mean(_squaring_gain(_COUNT))),
    Claim("6.1", "Squares too: further cycles saved", "5%", _mean(_squaring_gain("cycles"))),
    Claim("6.1", "MULGF for both: instructions saved", "37%", _mean(_saving(MULGF, of=_COUNT))),
    Claim("6.1", "MULGF for both: cycles saved", "37%", _mean(_saving(MULGF))),
    Claim("6.2", "32 KiB: the worst miss rate", "negligible", _worst_miss_rate),
    Claim("6.2", "1 KiB: cycles over those with 32 KiB", "about 1×",
          _mean(_ratio(_SMALL_BEFORE, SOFTWARE)), "×"),
    Claim("6.2", "1 KiB: the same with MULGF", "about 1×", _mean(_ratio(_SMALL_AFTER, MULGF)), "×"),
    Claim("6.2", "1 KiB: MULGF lowers the CPI by", "27%", _mean(_cpi_fall)),
    Claim("6.2", "1 KiB: in signing", "37%", _mean(_cpi_fall, _SIGN)),
    Claim("6.2", "1 KiB: in verifying", "44%", _mean(_cpi_fall, _VERIFY)),
    Claim("6.2", "1 KiB: I-cache miss rate, after over before", "< 1×",
          _mean(_after_over_before(miss_rate, "icache")), "×"),
    Claim("6.2", "1 KiB: D-cache miss rate, after over before", "> 1×",
          _mean(_after_over_before(miss_rate, "dcache")), "×"),
    Claim("6.2", "1 KiB: D-cache misses, after over before", "1×",
          _mean(_after_over_before(misses, "dcache")), "×"),
    Claim("6.3", "Affine: instructions saved", "13%",
          _mean(_saving(_AFFINE_AFTER, _AFFINE_BEFORE, _COUNT))),
    Claim("6.3", "Affine: cycles saved", "13%", _mean(_saving(_AFFINE_AFTER, _AFFINE_BEFORE))),
    Claim("6.3", "Affine over projective, in software", "> 1×",
          _mean(_ratio(_AFFINE_BEFORE, SOFTWARE)), "×"),
    Claim("6.3", "Affine over projective, with MULGF", "> 1×",
          _mean(_ratio(_AFFINE_AFTER, MULGF)), "×"),
    Claim("6.3", "Affine software over projective MULGF", "4×",
          _mean(_ratio(_AFFINE_BEFORE, MULGF)), "×"),
    *(Claim("6.3", f"Field product, {mul}: cycles saved", "0%" if mul == "comb" else "30%",
            partial(_method_saving, mul)) for mul in METHODS),
    Claim("6.3", "The fastest with MULGF", "karatsuba", partial(_extreme_method, min, "mulgf")),
    Claim("6.3", "The slowest in software", "montgomery", partial(_extreme_method, max, "base")),
    Claim("6.3", "Comb over Karatsuba, in software", "> 1×", _comb_over_karatsuba, "×"),
    *(Claim("6.4", f"MLAGF over MULGF, {mul}: cycles saved", "0.2%", partial(_mlagf_saving, mul))
      for mul in ("schoolbook", "montgomery")),
)
# fmt: on
