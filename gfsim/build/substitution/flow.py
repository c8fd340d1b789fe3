"""A basic block as values that flow between steps, whichever registers hold them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gfsim.build.substitution.blocks import Block
from gfsim.build.substitution.statements import Statement
from gfsim.model.isa.vocabulary import Ties

# The time between two of the compiler's instructions, which leaves room for moves.
STRIDE = 4


@dataclass(eq=False)
class Value:
    # None where it comes from before the block.
    maker: "Step | None" = None
    users: list["Step"] = field(default_factory=list)
    # The register that code outside the block has it in, or looks for it in.
    pin: str | None = None
    outlives_block: bool = False


@dataclass(eq=False)
class Step:
    time: int
    operation: str
    results: tuple[Value, ...]
    arguments: tuple[Value | int, ...]
    ties: Ties = ()
    # None for an instruction that has replaced others.
    statement: Statement | None = None

    @property
    def sources(self) -> list[Value]:
        return [each for each in self.arguments if isinstance(each, Value)]


class Flow:
    def __init__(self, block: Block) -> None:
        self.steps: dict[int, Step] = {}
        # As the compiler chose them.
        self.registers: dict[Value, str] = {}
        held: dict[str, Value] = {}
        for index, (_, statement) in enumerate(block.statements, 1):
            for name in statement.arguments:
                if isinstance(name, str) and name not in held:
                    held[name] = Value(pin=name)
                    self.registers[held[name]] = name
            arguments = tuple(held[a] if isinstance(a, str) else a for a in statement.arguments)
            results = tuple(Value() for _ in statement.results)
            held.update(zip(statement.results, results, strict=True))
            self.registers.update(zip(results, statement.results, strict=True))
            time = index * STRIDE
            step = Step(time, statement.operation, results, arguments, statement.ties, statement)
            self.exchange((), [step])
        for name, value in held.items():
            # GCC's callers keep values in any register that they know a function not to write.
            if name in block.live_after or not value.maker:
                value.pin, value.outlives_block = name, True

    def in_order(self) -> list[Step]:
        return [self.steps[time] for time in sorted(self.steps)]

    def has(self, value: Value) -> bool:
        return not value.maker or self.steps.get(value.maker.time) is value.maker

    def exchange(self, old: Iterable[Step], new: Iterable[Step]) -> None:
        for step in old:
            del self.steps[step.time]
            for value in step.sources:
                value.users.remove(step)
        for step in new:
            self.steps[step.time] = step
            for value in step.sources:
                value.users.append(step)
            for value in step.results:
                value.maker = step
