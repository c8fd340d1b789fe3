"""The connected parts of hot blocks that one instruction could compute.

The effort is counted in steps and not in seconds, so every host finds the same.
"""

import heapq
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple

from gfsim.build.substitution.flow import Flow, Step, Value
from gfsim.build.substitution.regrouping import regroupings
from gfsim.tools.suggest.profile import HotBlock

# The parts that are looked at: in all, and at least and at most from one instruction.
_EFFORT, _LEAST_EFFORT, _MOST_EFFORT = 120_000, 24, 1500
# Colder blocks, by their share of the cycles, cannot matter.
_COLDEST = 0.0005
_PARTNERS = 4


@dataclass(frozen=True)
class Limits:
    inputs: int
    outputs: int
    instructions: int
    operations: int
    # In gates.
    depth: int


class Part(NamedTuple):
    # In order of time.
    members: tuple[Step, ...]
    outputs: tuple[Value, ...]


def parts_of(
    blocks: Sequence[HotBlock], usable: Set[str], limits: Limits
) -> Iterator[tuple[HotBlock, Part]]:
    """The hotter an instruction, the more of the effort it gets."""
    blocks = [each for each in blocks if each.weight * len(each.block.statements) >= _COLDEST]
    flows = {each: Flow(each.block) for each in sorted(blocks, key=lambda each: -each.weight)}
    roots = {
        hot: [step.time for step in flow.in_order() if step.operation in usable]
        for hot, flow in flows.items()
    }
    total = sum(hot.weight * len(times) for hot, times in roots.items())
    left = 3 * _EFFORT
    for hot, flow in flows.items():
        for time in roots[hot]:
            effort = min(max(int(_EFFORT * hot.weight / total), _LEAST_EFFORT), _MOST_EFFORT)
            for part in _ending_in(flow, flow.steps[time], usable, limits, effort):
                left -= 1
                if part:
                    yield hot, part
            if left < 0:
                return


def _ending_in(
    flow: Flow, root: Step, usable: Set[str], limits: Limits, effort: int
) -> Iterator[Part | None]:
    yield from islice(_grown((root,), usable, limits), effort)
    for partner in _partners(root, usable) if limits.outputs > 1 else ():
        yield from islice(_grown((partner, root), usable, limits), effort // 3)
    for old, new, pair in regroupings(root):
        makers = [each.maker for each in pair.sources if each.maker]
        if len(makers) == 2 and all(each.operation in usable - {root.operation} for each in makers):
            flow.exchange(old, new)
            for part in islice(_grown((pair,), usable, limits), effort // 3):
                yield part if part and all(each in part.members for each in makers) else None
            flow.exchange(new, old)


def _partners(root: Step, usable: Set[str]) -> list[Step]:
    """Earlier steps that share some work or an input with `root`, and could be a second result."""
    parents = [each.maker for each in root.sources if each.maker and each.maker.operation in usable]
    shared = [
        *(value for step in parents for value in step.results),
        *root.sources,
        *(value for step in parents for value in step.sources),
    ]
    found: dict[Step, None] = {}
    for value in shared:
        earlier = (u for u in value.users if u.time < root.time and u.operation in usable)
        nearest = heapq.nlargest(_PARTNERS, earlier, key=lambda step: step.time)
        found |= dict.fromkeys(each for each in nearest if each not in parents)
    return list(found)[:_PARTNERS]


def _grown(start: tuple[Step, ...], usable: Set[str], limits: Limits) -> Iterator[Part | None]:
    """Each part that ends in `start`, once, with None for each that is beyond the limits.

    A part grows backwards in time, so a step that it has passed over stays an input. Those with
    the fewest such inputs come first.
    """
    order = count()
    waiting = [(0, next(order), start, start[-1].time)]
    while waiting:
        _, _, members, horizon = heapq.heappop(waiting)
        inputs = dict.fromkeys(v for s in members for v in s.sources if v.maker not in members)
        outputs = tuple(
            value
            for step in members
            for value in step.results
            if value.outlives_block or any(user not in members for user in value.users)
        )
        if len(outputs) > limits.outputs:
            yield None
            continue
        part = Part(members, outputs)
        is_fit = len(members) > 1 and 0 < len(inputs) <= limits.inputs and outputs
        yield part if is_fit and _has_a_place(part, list(inputs)) else None
        makers = [
            m for v in inputs if (m := v.maker) and m.time < horizon and m.operation in usable
        ]
        settled = len(inputs) - len(makers)
        for maker in sorted(dict.fromkeys(makers), key=lambda step: -step.time):
            if settled <= limits.inputs and len(members) < limits.operations:
                grown = tuple(sorted((*members, maker), key=lambda step: step.time))
                heapq.heappush(waiting, (settled, next(order), grown, maker.time))
            settled += makers.count(maker)


def _has_a_place(part: Part, inputs: Sequence[Value]) -> bool:
    """Whether all of its inputs are made before any of its results is used."""
    made = max((each.maker.time for each in inputs if each.maker), default=0)
    users = (user for each in part.outputs for user in each.users if user not in part.members)
    return all(user.time > made for user in users)
