"""Bringing two terms of a sum together, as `(c ^ a) ^ b` becomes `c ^ (a ^ b)`.

A compiler adds terms in any order, so the two that a pattern joins are often apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gfsim.build.substitution.flow import Step, Value
from gfsim.model.isa.vocabulary import ASSOCIATIVE

# The steps of the sum that may lie between the two terms.
_REACH = 3


class Regrouping(NamedTuple):
    old: list[Step]
    new: list[Step]
    # The new step that joins the two terms. It is only there to be replaced.
    pair: Step


def regroupings(last: Step) -> Iterator[Regrouping]:
    """Each pairs a term of `last` with an earlier term of the same sum."""
    if last.operation in ASSOCIATIVE and len(last.sources) == 2:
        for partial_sum, term in (last.sources, last.sources[::-1]):
            for path in _paths(partial_sum, last.operation, _REACH):
                for earlier, rest in (path[0].sources, path[0].sources[::-1]):
                    yield _regrouped([*path, last], earlier, rest, term)


def _paths(value: Value, operation: str, reach: int) -> Iterator[list[Step]]:
    """The chains of steps that lead to `value`, and to nothing else."""
    step = value.maker
    is_private = len(value.users) == 1 and not value.outlives_block
    if reach and is_private and step and step.operation == operation and len(step.sources) == 2:
        yield [step]
        for source in step.sources:
            yield from ([*path, step] for path in _paths(source, operation, reach - 1))


def _regrouped(path: Sequence[Step], earlier: Value, rest: Value, term: Value) -> Regrouping:
    first, *others = path
    joined = Value()
    pair = replace(path[-1], time=path[-1].time - 1, results=(joined,), arguments=(earlier, term))
    new = [replace(step) for step in others]
    new[-1].arguments = (path[-2].results[0], joined)
    new[0].arguments = tuple(rest if a is first.results[0] else a for a in new[0].arguments)
    return Regrouping(list(path), [*new, pair], pair)
