"""The patterns of all hot blocks, merged, and each as an instruction that can be encoded."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gfsim.model.isa import Isa, encoding
from gfsim.model.isa.pattern import Argument, Pattern, Varying, in_connected_order
from gfsim.model.isa.table import Immediate
from gfsim.support.paths import resource
from gfsim.tools.suggest.costs import Costs
from gfsim.tools.suggest.operations import OPERATIONS
from gfsim.tools.suggest.profile import HotBlock
from gfsim.tools.suggest.search import Limits, parts_of
from gfsim.tools.suggest.shapes import Shape, canonical, renamed, shape_of, with_immediate

_WRITTEN = ("rd", "rd2")


class Occurrence(NamedTuple):
    hot: HotBlock
    # The times of its steps.
    members: frozenset[int]
    moves: int = 0


@dataclass(eq=False)
class Candidate:
    shape: Shape
    reads: tuple[str, ...]
    immediate: Immediate | None
    # Cycles for each execution.
    saving: float
    # As the search found them. They may overlap, and some may lack the registers.
    occurrences: list[Occurrence]

    @property
    def writes(self) -> tuple[str, ...]:
        return _WRITTEN[: len(self.shape.outputs)]

    @cached_property
    def pattern(self) -> Pattern:
        """Its values are called rs1 and so on, or else t0, t1 and so on."""
        tied = [name for name in self.reads if name in self.writes]
        inputs, names = self.shape.inputs, {}
        for name in tied:
            output = self.shape.outputs[self.writes.index(name)]
            names[_accumulator(self.shape, output, [i for i in inputs if i not in names])] = name
        names |= dict(zip([each for each in inputs if each not in names], self.reads, strict=False))
        made = [name for each in self.shape.computations for name in each.results]
        made.sort(key=lambda name: name in self.shape.outputs)
        names |= {name: f"t{number}" for number, name in enumerate(made)}
        return Pattern(
            tuple(renamed(self.shape, names)),
            self.reads,
            tuple(names[each] for each in self.shape.outputs),
            tuple((self.reads.index(name), self.writes.index(name)) for name in tied),
            self.immediate.values if self.immediate else None,
        )


def find_candidates(
    blocks: Sequence[HotBlock], isa: Isa, costs: Costs, limits: Limits
) -> list[Candidate]:
    xlen = costs.machine.xlen
    as_written: defaultdict[Shape, list[Occurrence]] = defaultdict(list)
    for hot, part in parts_of(blocks, _usable(isa, xlen), limits):
        as_written[shape_of(part)].append(Occurrence(hot, frozenset(s.time for s in part.members)))
    exact: defaultdict[Shape, list[Occurrence]] = defaultdict(list)
    for shape, occurrences in as_written.items():
        exact[canonical(shape)] += occurrences

    candidates: list[Candidate] = []
    general: defaultdict[Shape, dict[int, list[Occurrence]]] = defaultdict(dict)
    for shape, occurrences in exact.items():
        if found := _candidate(shape, (), occurrences, costs):
            candidates.append(found)
            for wider, value in with_immediate(shape, xlen):
                general[canonical(wider)].setdefault(value, []).extend(occurrences)
    for shape, by_value in general.items():
        occurrences = [each for group in by_value.values() for each in group]
        if len(by_value) > 1 and (found := _candidate(shape, by_value, occurrences, costs)):
            candidates.append(found)
    return candidates


def _usable(isa: Isa, xlen: int) -> set[str]:
    """A user's own instruction may have any name, and gfsim has no Verilog to fuse it with."""
    own = {each.mnemonic for each in isa.instructions if each.file.parent != resource("isa-ext")}
    return (OPERATIONS.keys() & isa.forms(xlen).keys()) - own


def _candidate(
    shape: Shape, values: Collection[int], occurrences: list[Occurrence], costs: Costs
) -> Candidate | None:
    saving = costs.saving(shape)
    if saving <= 0 or len(in_connected_order(shape.computations)) < len(shape.computations):
        return None
    bits, signed = _width(shape, values, costs.machine.xlen)
    for reads in _layouts(len(shape.inputs), len(shape.outputs)):
        free = encoding.free_bits({*reads, *_WRITTEN[: len(shape.outputs)]}, ["funct3"])
        if bits <= len(free):
            immediate = encoding.immediate_in(free[:bits], signed) if bits else None
            return Candidate(shape, reads, immediate, saving, occurrences)
    return None


def _width(shape: Shape, values: Collection[int], xlen: int) -> tuple[int, bool]:
    """The bits of its immediate, and whether that is signed. A distance gets all it can use."""
    if not values:
        return 0, False
    user = next(c for c in shape.computations if isinstance(c.arguments[-1], Varying)).operation
    if OPERATIONS[user].shifts:
        return 5 if user.endswith("w") or xlen == 32 else 6, False
    signed = min(values) < 0
    return max(max(each, ~each).bit_length() for each in values) + signed, signed


def _layouts(inputs: int, outputs: int) -> Iterator[tuple[str, ...]]:
    """What it can read. The fewest results that overwrite an input come first."""
    separate = ("rs1", "rs2", "rs3")[: 4 - outputs]
    for tied in range(min(inputs, outputs) + 1):
        if inputs - tied <= len(separate):
            yield (*separate[: inputs - tied], *_WRITTEN[:tied])


def _accumulator(shape: Shape, output: str, inputs: Sequence[str]) -> str:
    """The input for `output` to overwrite: the one that joins it last."""
    distances: dict[Argument, int] = {output: 0}
    for each in reversed(shape.computations):
        if reached := [distances[name] for name in each.results if name in distances]:
            for argument in each.arguments:
                distances[argument] = max(distances.get(argument, 0), max(reached) + 1)
    return min(inputs, key=lambda name: distances.get(name, len(distances)))
