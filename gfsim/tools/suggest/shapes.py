"""One spelling for all parts that compute alike, whatever their registers and their order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gfsim.build.substitution.flow import Value
from gfsim.model.isa.pattern import Argument, Computation, Varying
from gfsim.model.isa.vocabulary import COMMUTATIVE, WITH_CONSTANT
from gfsim.tools.suggest.operations import OPERATIONS
from gfsim.tools.suggest.search import Part


class Shape(NamedTuple):
    computations: tuple[Computation, ...]
    outputs: tuple[str, ...]

    @property
    def inputs(self) -> list[str]:
        made = {name for each in self.computations for name in each.results}
        names = (name for each in self.computations for name in each.values)
        return [name for name in dict.fromkeys(names) if name not in made]


def shape_of(part: Part) -> Shape:
    """In the block's own order. That is quick, and already the same for most copies of a line."""
    names: dict[Value, str] = {}

    def name(value: Value) -> str:
        return names.setdefault(value, f"v{len(names)}")

    computations = tuple(
        Computation(
            step.operation,
            tuple(map(name, step.results)),
            tuple(name(each) if isinstance(each, Value) else each for each in step.arguments),
        )
        for step in part.members
    )
    return Shape(computations, tuple(map(name, part.outputs)))


def canonical(shape: Shape) -> Shape:
    uses = Counter(name for each in shape.computations for name in each.values)
    looks: dict[Argument, str] = {}
    makers: dict[Argument, Computation] = {}

    def look(argument: Argument) -> str:
        # Constants sort last, where assembly has them.
        usual = f"#{uses[argument]}" if isinstance(argument, str) else f"~{argument}"
        return looks.get(argument, usual)

    for each in shape.computations:
        if each.operation in COMMUTATIVE:
            each = each._replace(arguments=tuple(sorted(each.arguments, key=look)))
        text = f"{each.operation}({','.join(map(look, each.arguments))})"
        for index, result in enumerate(each.results):
            # Cut short, since shared values would double it at each level.
            looks[result], makers[result] = f"{index}{text}"[:200], each

    names: dict[str, str] = {}
    computations: list[Computation] = []

    def visit(value: str) -> str:
        if value not in names and value in makers:
            operation, results, given = makers[value]
            arguments = tuple(visit(each) if isinstance(each, str) else each for each in given)
            renamed = tuple(names.setdefault(each, f"v{len(names)}") for each in results)
            computations.append(Computation(operation, renamed, arguments))
        return names.setdefault(value, f"v{len(names)}")

    outputs = tuple(map(visit, sorted(shape.outputs, key=look)))
    return Shape(tuple(computations), outputs)


def with_immediate(shape: Shape, xlen: int) -> Iterator[tuple[Shape, int]]:
    """The shape with each of its constants as an immediate, and that one's value.

    A shift to the left goes with one to the right whose distance makes up the word.
    """
    constants = [_constant(each) for each in shape.computations]
    seen: list[tuple[str, int] | None] = [None]
    for constant in sorted(filter(None, constants), key=lambda each: each[0] != "right"):
        if constant in seen:
            continue
        kind, value = constant
        varying = {constant: Varying(0, 1)}
        if kind == "right":
            is_short = shape.computations[constants.index(constant)].operation.endswith("w")
            width = 32 if is_short else xlen
            varying["left", width - value] = Varying(width, -1)
        seen += varying
        computations = (
            each._replace(arguments=(*each.arguments[:-1], varying[own]))
            if own in varying
            else each
            for each, own in zip(shape.computations, constants, strict=True)
        )
        yield Shape(tuple(computations), shape.outputs), value


def _constant(computation: Computation) -> tuple[str, int] | None:
    operation, last = computation.operation, computation.arguments[-1]
    if not isinstance(last, int) or operation not in WITH_CONSTANT:
        return None
    if not OPERATIONS[operation].shifts:
        return "number", last
    return "left" if operation.startswith("sll") else "right", last


def renamed(shape: Shape, names: dict[str, str]) -> Sequence[Computation]:
    return [
        Computation(
            operation,
            tuple(names[each] for each in results),
            tuple(names[each] if isinstance(each, str) else each for each in arguments),
        )
        for operation, results, arguments in shape.computations
    ]
