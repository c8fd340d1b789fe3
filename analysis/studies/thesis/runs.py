"""The points of the thesis experiment for one kind of software, by the part that each plays."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from gfsim.analysis.results import Results
from gfsim.model.record import Record
from gfsim.support.errors import InputError

BEST_SOFTWARE = "best software"
# Stored sweeps can have "as shipped" for the unlabelled blocks.
_LABELS = ("", "as shipped", "MLAGF", "Zbc")
BENCHMARKS = ("ecdh", "ecdsa-sign", "ecdsa-verify", "elgamal-encrypt", "elgamal-decrypt")
METHODS = ("karatsuba", "schoolbook", "montgomery", "comb")
WORD_PRODUCT = "gf_word_mul"

# A variant is the axes that set it apart.
Variant = dict[str, str]
SOFTWARE = {"isa": "base", "sqr": "table", "coords": "jacobian", "machine": "xscale"}
PRODUCTS = SOFTWARE | {"isa": "mulgf"}
MULGF = PRODUCTS | {"sqr": "clmul"}
AFFINE = {"coords": "affine"}
SMALL_CACHES = {"machine": "xscale-1k"}


class NotRun(InputError):
    """The sweep has no such point."""


@dataclass(frozen=True)
class Task:
    """One workload on one curve."""

    records: list[Record]
    workload: str
    curve: str

    def __getitem__(self, variant: Variant) -> Record:
        for record in self.records:
            axes: dict[str, Any] = vars(record) | record.settings
            if all(axes.get(axis) == value for axis, value in variant.items()):
                return record
        raise NotRun(f"no point of {self.workload} on {self.curve} has {variant}.")

    def with_options(self, options: Variant) -> Record:
        for record in self.records:
            if options.items() <= record.options.items():
                return record
        raise NotRun(f"no baseline of {self.workload} on {self.curve} has {options}.")

    @property
    def generic(self) -> bool:
        """The generic library's functions have other names than the kernels'."""
        return self[SOFTWARE].preset == "generic"

    def saving(self, after: Variant, before: Variant = SOFTWARE, of: str = "cycles") -> float:
        return fall(getattr(self[before], of), getattr(self[after], of))

    def share(self, *functions: str, variant: Variant = SOFTWARE) -> float:
        """The percentage of cycles in these functions and what they call."""
        record = self[variant]
        return 100 * sum(profile(record, f, "inclusive_cycles") for f in functions) / record.cycles


@dataclass(frozen=True)
class Runs:
    records: list[Record]

    def labelled(self, label: str) -> "Runs":
        return Runs([record for record in self.records if record.label == label])

    def task(self, workload: str = "ecdh", curve: str = "B-233") -> Task:
        found = [r for r in self.records if (r.workload, r.curve) == (workload, curve)]
        return Task(found, workload, curve)

    def tasks(self, workloads: Iterable[str] = BENCHMARKS) -> list[Task]:
        curves = dict.fromkeys(str(r.curve) for r in self.records if r.workload in BENCHMARKS)
        if not curves:
            raise NotRun("no benchmark has run.")
        return [self.task(workload, curve) for workload in workloads for curve in curves]

    def mean(
        self, measure: Callable[[Task], float], workloads: Iterable[str] = BENCHMARKS
    ) -> float:
        """Arithmetic, as the thesis's averages of percentages are."""
        return fmean(map(measure, self.tasks(workloads)))

    def method(self, mul: str, isa: str) -> float:
        """The cycles of a field product."""
        return self.task("field-mul", "B-163")[{"mul": mul, "isa": isa}].cycles


def by_software(results: Results) -> Results:
    """The points that the claims read, each labelled with its preset and compiler flags."""
    frame = results.where({"label": _LABELS}).frame
    if frame.empty:
        raise NotRun("it reads the points that have no label, and there are none.")
    names = (frame["preset"] + " " + frame.get("cflags", "")).str.strip()
    order = {**results.summary.order, "label": sorted(set(names))}
    summary = results.summary.model_copy(update={"order": order})
    return replace(results, frame=frame.assign(label=names), summary=summary)


def fall(before: float, after: float) -> float:
    return 100 * (1 - after / before)


def profile(record: Record, function: str, figure: str) -> float:
    found = [f for f in record.functions or [] if f.name.partition(".")[0] == function]
    if not found:
        raise InputError(f"the profile of {record.workload} has no function {function}.")
    return float(sum(getattr(each, figure) for each in found))


def per_call(record: Record, function: str, figure: str = "inclusive_cycles") -> float:
    return profile(record, function, figure) / profile(record, function, "calls")


def mix_share(record: Record, *classes: str) -> float:
    mix = record.mix or {}
    return 100 * sum(mix.get(name, 0) for name in classes) / sum(mix.values())


def cpi(record: Record) -> float:
    assert record.instructions
    return record.cycles / record.instructions


def misses(record: Record, cache: str) -> float:
    return float(getattr(record, cache).misses)


def miss_rate(record: Record, cache: str) -> float:
    return 100 * misses(record, cache) / float(getattr(record, cache).accesses)
