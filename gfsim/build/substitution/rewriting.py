"""Putting instructions into one block, in place of the computations that they replace.

The new instruction stands where one of the old ones stood, and nothing else moves.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from gfsim.build.substitution.allocation import Allocation
from gfsim.build.substitution.blocks import Block
from gfsim.build.substitution.flow import STRIDE, Flow, Step, Value
from gfsim.build.substitution.matching import Match, Matcher
from gfsim.build.substitution.regrouping import regroupings
from gfsim.build.substitution.statements import MOVE
from gfsim.model.isa.pattern import Pattern
from gfsim.model.isa.vocabulary import Ties

_MATCHES_TRIED = 4


class Place(NamedTuple):
    # The times of the steps that went.
    members: frozenset[int]
    # How many operands had to be copied first, since the instruction overwrites them.
    moves: int


class Rewriting:
    def __init__(self, block: Block) -> None:
        self.flow = Flow(block)
        self.allocation = Allocation(self.flow.registers)

    def substitute(self, mnemonic: str, pattern: Pattern) -> list[Place]:
        matcher = Matcher(pattern)
        places = []
        for attempt in (self._as_it_stands, self._regrouped):
            for last in self.flow.in_order():
                is_wanted = last.operation == pattern.computations[-1].operation
                if is_wanted and self.flow.steps.get(last.time) is last:
                    places.append(attempt(mnemonic, matcher, last))
        return [each for each in places if each]

    def _regrouped(self, mnemonic: str, matcher: Matcher, last: Step) -> Place | None:
        for old, new, pair in regroupings(last):
            if matcher.could_join(pair) and pair.time not in self.flow.steps:
                self.flow.exchange(old, new)
                if place := self._as_it_stands(mnemonic, matcher, pair, old):
                    return place
                self.flow.exchange(new, old)
        return None

    def _as_it_stands(
        self, mnemonic: str, matcher: Matcher, last: Step, regrouped: Sequence[Step] = ()
    ) -> Place | None:
        """`regrouped` has the steps that have just left the flow, and still have registers."""
        matches = list(islice(matcher.ending_in(last), _MATCHES_TRIED))
        ties = matcher.pattern.ties
        for moves in range(len(ties) + 1):
            for match in matches:
                if moves and moves + 1 >= len(match.members):
                    return None
                for time, copied in product(self._times(match), combinations(ties, moves)):
                    if self._exchange(
                        match, _steps(mnemonic, match, time, ties, copied), regrouped
                    ):
                        return Place(frozenset(step.time for step in match.members), moves)
        return None

    def _times(self, match: Match) -> Iterator[int]:
        """After its inputs are made and before its results are used, the best first."""
        makers = [each.maker for each in match.arguments if isinstance(each, Value) and each.maker]
        users = (user for each in match.results for user in each.users if user not in match.members)
        after = max((step.time for step in makers), default=0)
        before = min((step.time for step in users), default=float("inf"))
        own = sorted(step.time for step in match.members)
        times = [time for time in own if after < time < before and time % STRIDE == 0]
        # An early place hides the instruction's own latency, unless it then waits for a load.
        settled = after
        if any(step.time == after and not step.operation for step in makers):
            others = range(after + STRIDE, own[-1], STRIDE)
            settled = next((t for t in others if t in self.flow.steps and t not in own), after)
        early = [time for time in times if time > settled][:1]
        return iter(dict.fromkeys([*early, *times[-1:], *times[:1]]))

    def _exchange(self, match: Match, steps: Sequence[Step], regrouped: Sequence[Step]) -> bool:
        if any(step.time in self.flow.steps for step in steps[:-1]):
            return False
        gone, registers = (*match.members, *regrouped), self.allocation.registers
        made = [value for step in gone for value in step.results if value in registers]
        read = [value for step in gone for value in step.sources]
        allocation, lifted = self.allocation.without(made + read)
        self.flow.exchange(match.members, steps)
        values = dict.fromkeys([*lifted, *(value for step in steps for value in step.results)])
        if allocation.take(filter(self.flow.has, values), [registers[value] for value in made]):
            self.allocation = allocation
            return True
        self.flow.exchange(steps, match.members)
        return False


def _steps(mnemonic: str, match: Match, time: int, ties: Ties, copied: Ties) -> list[Step]:
    """A move for each operand in `copied`, and then the instruction."""
    arguments, moves = list(match.arguments), []
    for distance, (index, _) in enumerate(copied, 1):
        copy = Value()
        moves.append(
            Step(time - distance, MOVE.operation, (copy,), (arguments[index], 0), (), MOVE)
        )
        arguments[index] = copy
    return [*moves, Step(time, mnemonic, match.results, tuple(arguments), ties)]
