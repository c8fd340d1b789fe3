"""A unit's assembly, with the instructions that have a `replaces` put into it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from gfsim.build.substitution import REPLACED
from gfsim.build.substitution.blocks import Block, find_blocks
from gfsim.build.substitution.flow import STRIDE, Step, Value
from gfsim.build.substitution.proof import are_equivalent
from gfsim.build.substitution.rewriting import Rewriting
from gfsim.build.substitution.statements import Dialect
from gfsim.model.isa.pattern import Pattern
from gfsim.support.errors import RunError


@dataclass(frozen=True)
class Listing:
    lines: tuple[str, ...]
    dialect: Dialect
    reserved: frozenset[str] = frozenset()

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def blocks(self) -> list[Block]:
        return find_blocks(self.lines, self.dialect, self.reserved)

    def changed(self, lines: Mapping[int, str]) -> "Listing":
        """With these lines, by index, in place of its own."""
        text = "\n".join(lines.get(number, line) for number, line in enumerate(self.lines))
        return Listing(tuple(text.split("\n")), self.dialect, self.reserved)

    def substituted(self, patterns: Mapping[str, Pattern]) -> "Listing":
        lines: dict[int, str] = {}
        for block in self.blocks() if patterns else ():
            operations = {statement.operation for _, statement in block.statements}
            if any(each.computations[0].operation in operations for each in patterns.values()):
                rewriting = Rewriting(block)
                if sum(len(rewriting.substitute(*each)) for each in patterns.items()):
                    lines |= self._lines(block, rewriting, patterns)
        return self.changed(lines)

    def _lines(
        self, block: Block, rewriting: Rewriting, patterns: Mapping[str, Pattern]
    ) -> dict[int, str]:
        texts, new = defaultdict(list), []
        for step in rewriting.flow.in_order():
            number, _ = block.statements[(step.time - 1) // STRIDE]
            text = self._text(step, rewriting.allocation.registers)
            # The proof is of the text, as the assembler will get it.
            new.append(self.dialect.read(text))
            label = "" if step.statement else f"{REPLACED}{number}.{step.operation}:"
            texts[number].append(f"{label}\t{text}")
        old = [statement for _, statement in block.statements]
        if (
            not are_equivalent(old, list(filter(None, new)), block.live_after, patterns)
            or None in new
        ):
            raise RunError(
                f"gfsim could not prove its own substitution of {', '.join(patterns)} right, and "
                "so built nothing. This is a fault in gfsim. Please report it with your program."
            )
        return {number: "\n".join(texts[number]) for number, _ in block.statements}

    def _text(self, step: Step, registers: Mapping[Value, str]) -> str:
        arguments = [registers[a] if isinstance(a, Value) else a for a in step.arguments]
        statement = step.statement or self.dialect.custom_statement(step.operation, arguments)
        names = ("zero" if each == 0 else each for each in arguments)
        return statement.template.format(*(registers[each] for each in step.results), *names)
