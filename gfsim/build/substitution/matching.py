"""Finding a pattern's data flow in a block, in any order and with anything between."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gfsim.build.substitution.flow import Step, Value
from gfsim.model.isa.pattern import Argument, Computation, Pattern, Varying, in_connected_order
from gfsim.model.isa.vocabulary import COMMUTATIVE

# Comparisons for each step that a search starts from. Symmetric patterns would take for ever.
_EFFORT = 400
_NEAREST_USERS = 16
_IMMEDIATE = "imm"

_Bindings = dict[str, Value | int]


class Match(NamedTuple):
    members: tuple[Step, ...]
    # The new instruction's, with any immediate last.
    arguments: tuple[Value | int, ...]
    results: tuple[Value, ...]


@dataclass
class Matcher:
    pattern: Pattern

    def __post_init__(self) -> None:
        self._order = in_connected_order(self.pattern.computations)
        self._effort = 0
        self._commuting = COMMUTATIVE.difference(self.pattern.custom)
        makers: dict[Argument, str] = {
            name: each.operation for each in self._order for name in each.results
        }
        self._joined = sorted(makers.get(each, "an input") for each in self._order[0].arguments)

    def could_join(self, step: Step) -> bool:
        """Whether the pattern computes both terms of its last line, as those of `step` are."""
        return self._joined == sorted(each.maker.operation for each in step.sources if each.maker)

    def ending_in(self, last: Step) -> Iterator[Match]:
        """Those with `last` for the pattern's last line, and with no intermediate value in use."""
        self._effort = _EFFORT
        for members, bound in self._extended((), {}, [last]):
            results = tuple(
                v for name in self.pattern.outputs if isinstance(v := bound[name], Value)
            )
            names = (*self.pattern.inputs, *([_IMMEDIATE] if self.pattern.immediates else []))
            match = Match(members, tuple(bound[name] for name in names), results)
            if _is_separable(match):
                yield match

    def _extended(
        self, members: tuple[Step, ...], bound: _Bindings, candidates: Sequence[Step]
    ) -> Iterator[tuple[tuple[Step, ...], _Bindings]]:
        wanted = self._order[len(members)]
        for step in candidates:
            if step.operation != wanted.operation or step in members:
                continue
            commutes = step.operation in self._commuting
            for arguments in [step.arguments, step.arguments[::-1]][: 1 + commutes]:
                self._effort -= 1
                if self._effort < 0:
                    return
                if (more := self._bound(wanted, step, arguments, bound)) is None:
                    continue
                if len(found := (*members, step)) == len(self._order):
                    yield found, more
                else:
                    following = _candidates(self._order[len(found)], more, step.time)
                    yield from self._extended(found, more, following)

    def _bound(
        self, wanted: Computation, step: Step, arguments: Sequence[Value | int], bound: _Bindings
    ) -> _Bindings | None:
        more = dict(bound)
        pairs = zip((*wanted.results, *wanted.arguments), (*step.results, *arguments), strict=True)
        for ours, theirs in pairs:
            if isinstance(ours, str):
                fits = isinstance(theirs, Value) and more.setdefault(ours, theirs) is theirs
            elif isinstance(ours, Varying) and isinstance(theirs, int):
                imm = ours.solved(theirs)
                fits = more.setdefault(_IMMEDIATE, imm) == imm
                fits &= imm in (self.pattern.immediates or ())
            else:
                fits = ours == theirs
            if not fits:
                return None
        return more


def _candidates(wanted: Computation, bound: _Bindings, near: int) -> list[Step]:
    for name in wanted.results:
        if isinstance(value := bound.get(name), Value):
            return [value.maker] if value.maker else []
    known = (value for name in wanted.values if isinstance(value := bound.get(name), Value))
    users = min((value.users for value in known), key=len)
    alike = (step for step in dict.fromkeys(users) if step.operation == wanted.operation)
    return sorted(alike, key=lambda step: (abs(step.time - near), step.time))[:_NEAREST_USERS]


def _is_separable(match: Match) -> bool:
    made = [value for step in match.members for value in step.results]
    return not any(value in match.arguments for value in made) and all(
        not value.outlives_block and all(user in match.members for user in value.users)
        for value in made
        if value not in match.results
    )
