"""Reading gem5's stats.txt."""

import re
from collections import Counter
from collections.abc import Collection

from gfsim.model.record import PredictorStatistics
from gfsim.support.errors import RunError

_BEGIN = "Begin Simulation Statistics"
_END = "End Simulation Statistics"
_LINE = re.compile(r"^(\S+) +(\S+)", re.MULTILINE)


class Counts:
    """Each whole-numbered statistic, summed over the blocks, of which each region leaves one.

    `omitted_at_zero` names the statistics that the running gem5 said it has, but prints only when
    they are not zero. Any other that is absent has been renamed or removed.
    """

    def __init__(self, text: str, omitted_at_zero: Collection[str]) -> None:
        if not text.count(_BEGIN) == text.count(_END) > 0:
            raise RunError("gem5's stats.txt is empty or cut short. Is the disk full?")
        lines = _LINE.findall(text)
        fractions = {name for name, value in lines if not value.isdecimal()}
        self._sums: Counter[str] = Counter()
        for name, value in lines:
            if name not in fractions:
                self._sums[name] += int(value)
        self._zero = set(omitted_at_zero) - {_statistic(name) for name, _ in lines}

    def __getitem__(self, name: str) -> int:
        if name not in self._sums and _statistic(name) not in self._zero:
            raise RunError(
                f"this gem5 has no count named {name} in its stats.txt, so gfsim cannot report "
                "the run. docs/gem5.md lists the versions that gfsim knows."
            )
        return self._sums[name]


def _statistic(name: str) -> str:
    """The statistic of which a line shows one element, or the total."""
    return name.partition("::")[0]


def cache_misses(counts: Counts, name: str) -> int:
    """The lines that a cache fetched: accesses that wait for the same line count once."""
    return counts[f"system.{name}.demandMshrMisses::total"]


def predictor_statistics(counts: Counts) -> PredictorStatistics:
    def transfers(statistic: str) -> int:
        # Minor also shows its predictor the system calls.
        prefix = f"system.cpu.branchPred.{statistic}_0"
        return counts[f"{prefix}::total"] - counts[f"{prefix}::NoBranch"]

    return PredictorStatistics(
        branches=transfers("committed"), mispredictions=transfers("mispredicted")
    )
