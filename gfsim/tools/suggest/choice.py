"""Choosing a set of candidates, of which no two are credited with the same code."""

import heapq
from collections.abc import Iterable, Mapping, Sequence

from gfsim.build.substitution.rewriting import Rewriting
from gfsim.tools.suggest.candidates import Candidate, Occurrence
from gfsim.tools.suggest.costs import Costs
from gfsim.tools.suggest.profile import HotBlock

# The share of the cycles that an instruction must save.
WORTHWHILE = 0.005
# Substitutions that are tried out: for one pick, and in instructions for all picks together.
_TRIALS, _TRIED_INSTRUCTIONS = 12, 150_000
_PASSES = 2

# For each step that goes, the occurrence that it goes with, and what that gains.
_Owners = Mapping[tuple[HotBlock, int], tuple[Occurrence, float]]


def estimate(
    candidates: Sequence[Candidate], blocks: Iterable[HotBlock], costs: Costs
) -> dict[Candidate, list[tuple[Occurrence, float]]]:
    """Substitute them in order, as a build would. Each place has the share of cycles it saves."""
    found: dict[Candidate, list[tuple[Occurrence, float]]] = {each: [] for each in candidates}
    for hot in blocks:
        rewriting = Rewriting(hot.block)
        for each in candidates:
            places = [Occurrence(hot, *p) for p in rewriting.substitute("new", each.pattern)]
            found[each] += [(place, _gain(each, place, costs)) for place in places]
    return found


def choose(
    candidates: Sequence[Candidate], most: int, costs: Costs, workloads: int
) -> list[Candidate]:
    """In the order in which to substitute them."""
    chooser = _Chooser(candidates, costs, WORTHWHILE * workloads)
    chosen: list[Candidate] = []
    for _ in range(_PASSES):
        while len(chosen) < most and (best := chooser.best_beside(chosen)):
            chosen.append(best)
        # A small pattern that occurs everywhere wins at first, and the larger ones that come
        # after it may leave it little.
        for each in list(chosen):
            others = [other for other in chosen if other is not each]
            best = chooser.best_beside(others)
            if best is None:
                chosen = others
            elif chooser.total([*others, best]) > chooser.total(chosen):
                chosen = [*others, best]
    return _in_order(chosen)


def _in_order(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.saving)


def _gain(candidate: Candidate, occurrence: Occurrence, costs: Costs) -> float:
    return (candidate.saving - occurrence.moves * costs.move) * occurrence.hot.weight


class _Chooser:
    def __init__(self, candidates: Sequence[Candidate], costs: Costs, least: float) -> None:
        self._costs, self._least = costs, least
        self._places: dict[Candidate, list[Occurrence]] = {}
        self._effort = _TRIED_INSTRUCTIONS
        alone = {each: self._added(each, {}) for each in candidates}
        # Of equals, the one that asks least of the hardware comes first.
        self._alone = {
            each: alone[each]
            for each in sorted(alone, key=lambda c: (bool(c.immediate), len(c.reads + c.writes)))
            if alone[each] >= least
        }

    def total(self, chosen: Iterable[Candidate]) -> float:
        return round(sum(gain for _, gain in dict.fromkeys(self._owners(chosen).values())), 12)

    def best_beside(self, chosen: Sequence[Candidate]) -> Candidate | None:
        """Each figure is a bound that is tightened only when it comes to the top."""
        owners, trials = self._owners(chosen), _TRIALS
        heap = [(-gain, n, False, each) for n, (each, gain) in enumerate(self._alone.items())]
        heapq.heapify(heap)
        while heap and -heap[0][0] >= self._least:
            _, rank, is_current, each = heapq.heappop(heap)
            if is_current and each in self._places:
                if self.total([*chosen, each]) - self.total(chosen) >= self._least:
                    return each
                continue
            if is_current and trials > 0:
                trials = trials - 1 if self._effort > 0 else 0
                self._try_out(each)
            elif is_current or each in chosen:
                continue
            heapq.heappush(heap, (-self._added(each, owners), rank, True, each))
        return None

    def _try_out(self, candidate: Candidate) -> None:
        blocks = dict.fromkeys(each.hot for each in candidate.occurrences)
        self._effort -= sum(len(each.block.statements) for each in blocks)
        found = estimate([candidate], blocks, self._costs)[candidate]
        self._places[candidate] = [place for place, gain in found if gain > 0]
        self._alone[candidate] = self._added(candidate, {})

    def _owners(self, chosen: Iterable[Candidate]) -> _Owners:
        owners: dict[tuple[HotBlock, int], tuple[Occurrence, float]] = {}
        for each in _in_order(chosen):
            for place in self._places[each]:
                steps = [(place.hot, time) for time in place.members]
                if not any(step in owners for step in steps):
                    owners |= dict.fromkeys(steps, (place, _gain(each, place, self._costs)))
        return owners

    def _added(self, candidate: Candidate, owners: _Owners) -> float:
        """What it gains, less what it takes from the owners of the same code."""
        total = 0.0
        taken: set[tuple[HotBlock, int]] = set()
        for place in self._places.get(candidate, candidate.occurrences):
            steps = [(place.hot, time) for time in place.members]
            if taken.isdisjoint(steps):
                rivals = dict.fromkeys(owners[step] for step in steps if step in owners)
                net = _gain(candidate, place, self._costs) - sum(gain for _, gain in rivals)
                if net > 0:
                    total += net
                    taken.update(steps)
        return round(total, 12)
