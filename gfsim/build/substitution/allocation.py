"""Registers for a block's values, after a substitution has changed how long they live.

Only registers that the block already writes are used, so no other code can tell.
"""

import copy
import sys
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple, Self

from gfsim.build.substitution.flow import Value

# These bound the time that one hopeless place can take.
_MOST_RENAMED = 24
_REGISTERS_TO_CLEAR = 6
_START, _END = attrgetter("start"), attrgetter("end")


class _Span(NamedTuple):
    """Values that follow one another in one register. A step reads at 2t, and writes at 2t + 1."""

    start: int
    end: int
    pin: str | None
    values: tuple[Value, ...]


class Allocation:
    def __init__(self, registers: Mapping[Value, str]) -> None:
        self.registers = dict(registers)
        self._free_to_use = sorted({name for value, name in registers.items() if value.maker})
        # In order of time.
        self._spans: dict[str, list[_Span]] = {name: [] for name in registers.values()}
        for chain in _chains(registers):
            # Only a value that is tied from the block's start to its end has two pins, alike.
            span = _span(chain)
            assert span is not None
            insort(self._spans[registers[chain[0]]], span, key=_START)

    def without(self, values: Iterable[Value]) -> tuple[Self, list[Value]]:
        """A copy that holds none of `values`, and all that left their registers with them."""
        other = self._copy()
        lifted: list[Value] = []
        for value in values:
            if value not in lifted:
                name, start = self.registers[value], _start(value)
                lifted += other._spans[name].pop(other._during(name, start, start).start).values
        return other, lifted

    def take(self, values: Iterable[Value], hints: Sequence[str]) -> bool:
        """Give each a register. After a failure, this allocation is of no further use."""
        spans = [_span(chain) for chain in _chains(values)]
        possible = [each for each in spans if each]
        possible.sort(key=lambda each: (not each.pin, each.start - each.end))
        return len(possible) == len(spans) and all(self._place(each, hints) for each in possible)

    def _copy(self) -> Self:
        other = copy.copy(self)
        other.registers = dict(self.registers)
        other._spans = {name: list(spans) for name, spans in self._spans.items()}
        return other

    def _place(self, span: _Span, hints: Sequence[str]) -> bool:
        before = [self.registers[value] for value in span.values if value in self.registers]
        wished = dict.fromkeys([*before, *hints, *self._free_to_use])
        names = [span.pin] if span.pin else [each for each in wished if each in self._free_to_use]
        name = next((each for each in names if not self._rivals(each, span)), None) or next(
            (each for each in names[:_REGISTERS_TO_CLEAR] if self._clear(each, span)), None
        )
        if name:
            insort(self._spans[name], span, key=_START)
            self.registers.update(dict.fromkeys(span.values, name))
        return name is not None

    def _during(self, name: str, start: int, end: int) -> slice:
        spans = self._spans[name]
        return slice(bisect_left(spans, start, key=_END), bisect_right(spans, end, key=_START))

    def _rivals(self, name: str, span: _Span) -> list[_Span]:
        return self._spans[name][self._during(name, span.start, span.end)]

    def _clear(self, name: str, span: _Span) -> bool:
        while rivals := self._rivals(name, span):
            others = (each for each in self._free_to_use if each != name)
            if len(rivals) > _MOST_RENAMED or any(each.pin for each in rivals):
                return False
            if not any(self._swap(name, other, rivals[0], span) for other in others):
                return False
        return True

    def _swap(self, name: str, other: str, rival: _Span, newcomer: _Span) -> bool:
        """Exchange two registers over the shortest stretch around `rival` that no value crosses."""
        stretch, wider = None, (rival.start, rival.end)
        while wider != stretch:
            stretch = wider
            here, there = self._during(name, *stretch), self._during(other, *stretch)
            leaving, coming = self._spans[name][here], self._spans[other][there]
            both = leaving + coming
            if len(both) > _MOST_RENAMED or any(each.pin for each in both):
                return False
            if any(each.start <= newcomer.end and newcomer.start <= each.end for each in coming):
                return False
            wider = min(map(_START, both)), max(map(_END, both))
        self._spans[name][here], self._spans[other][there] = coming, leaving
        for register, spans in ((name, coming), (other, leaving)):
            self.registers.update((value, register) for span in spans for value in span.values)
        return True


def _start(value: Value) -> int:
    return 2 * value.maker.time + 1 if value.maker else 0


def _end(value: Value) -> int:
    if value.outlives_block:
        return sys.maxsize
    return max((2 * user.time for user in value.users), default=_start(value))


def _successors(value: Value) -> list[Value]:
    """The results that take its register, since one operand names both."""
    users = dict.fromkeys(user for user in value.users if user.ties)
    return [
        u.results[result] for u in users for read, result in u.ties if u.arguments[read] is value
    ]


def _chains(values: Iterable[Value]) -> Iterator[list[Value]]:
    values = list(values)
    following = {value: _successors(value) for value in values}
    tied = {each for successors in following.values() for each in successors}
    for value in values:
        if value not in tied:
            chain = [value]
            for each in chain:
                chain += following[each]
            yield chain


def _span(chain: Sequence[Value]) -> _Span | None:
    """None where the values cannot share a register."""
    pins = {value.pin for value in chain if value.pin}
    if len(pins) > 1 or any(_end(a) >= _start(b) for a, b in pairwise(chain)):
        return None
    return _Span(_start(chain[0]), _end(chain[-1]), min(pins, default=None), tuple(chain))
