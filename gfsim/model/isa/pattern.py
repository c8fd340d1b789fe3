"""An instruction's `replaces`: from its text to the data flow that it describes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gfsim.model.isa import standard
from gfsim.model.isa.definition import CustomInstruction
from gfsim.model.isa.vocabulary import Form, Ties
from gfsim.support.errors import Inapplicable, InputError, unknown

MAX_OPERATIONS = 64
_TERM = r"imm|xlen|0x[0-9a-f]{1,16}|0b[01]{1,64}|0|[1-9]\d{0,19}"


class Varying(NamedTuple):
    """The constant `offset + sign * imm`."""

    offset: int
    sign: int

    def at(self, imm: int) -> int:
        return self.offset + self.sign * imm

    def solved(self, constant: int) -> int:
        """The immediate that gives `constant`."""
        return (constant - self.offset) * self.sign

    def __str__(self) -> str:
        if self.sign < 0:
            return f"{self.offset} - imm"
        return f"imm + {self.offset}" if self.offset else "imm"


# A string names a value.
Argument = str | int | Varying


class Computation(NamedTuple):
    operation: str
    results: tuple[str, ...]
    arguments: tuple[Argument, ...]

    @property
    def values(self) -> tuple[str, ...]:
        return (*self.results, *(each for each in self.arguments if isinstance(each, str)))


@dataclass(frozen=True)
class Pattern:
    """No two of its values have one name."""

    computations: tuple[Computation, ...]
    # In the order of the instruction's `reads` and `writes`.
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    ties: Ties = ()
    # The values of the immediate for which every line is valid assembly.
    immediates: range | None = None
    # The custom operations in it. One that is called `max`, say, need not commute as Zbb's does.
    custom: tuple[str, ...] = ()


def read_patterns(
    instructions: Sequence[CustomInstruction], forms: Mapping[str, Form], xlen: int
) -> dict[str, Pattern]:
    """By mnemonic. Each may use the instructions before its own, so that none is circular."""
    patterns = {}
    for number, each in enumerate(instructions):
        if each.replaces is not None:
            later = {other.mnemonic for other in instructions[number:]}
            usable = {name: form for name, form in forms.items() if name not in later}
            try:
                patterns[each.mnemonic] = _read(each, usable, xlen, forms[each.mnemonic].ties)
            except InputError as error:
                raise type(error)(f"{each.file}: {each.mnemonic}: replaces: {error}") from error
    return patterns


def in_connected_order(computations: Sequence[Computation]) -> list[Computation]:
    """From the last, each next to an earlier one. What shares no value with them is left out."""
    *rest, last = computations
    ordered, known = [last], set(last.values)
    made = {name for each in computations for name in each.results}
    while neighbours := [each for each in reversed(rest) if known.intersection(each.values)]:
        # A value has one maker, an intermediate value few users, and an input any number.
        makers = [each for each in neighbours if known.intersection(each.results)]
        users = [each for each in neighbours if (known & made).intersection(each.values)]
        ordered.append((makers or users or neighbours)[0])
        rest.remove(ordered[-1])
        known.update(ordered[-1].values)
    return ordered


def _read(row: CustomInstruction, forms: Mapping[str, Form], xlen: int, ties: Ties) -> Pattern:
    lines = list(_lines(row.replaces or ""))
    if not 1 <= len(lines) <= MAX_OPERATIONS:
        raise InputError(f"it takes 1 to {MAX_OPERATIONS} instructions, not {len(lines)}.")
    inputs = tuple(each.name for each in row.reads)
    reader = _Reader(forms, xlen, dict(zip(inputs, inputs, strict=True)))
    reader.immediates = row.immediate.values if row.immediate else None
    computations: dict[Computation, str] = {}
    for number, line in enumerate(lines):
        try:
            if computation := reader.computation(line, number):
                computations[computation] = line
        except InputError as error:
            raise type(error)(f"{line!r:.80}: {error}") from error
    outputs = tuple(reader.latest.get(each.name, "") for each in row.writes)
    for register, value in zip(row.writes, outputs, strict=True):
        if value in ("", *inputs) or outputs.count(value) > 1:
            raise InputError(f"no line computes {register.name}.")
    arguments = [argument for each in computations for argument in each.arguments]
    for name in inputs:
        if name not in arguments:
            raise InputError(f"no line reads {name}, so nothing would say which register that is.")
    if row.immediate and not any(isinstance(each, Varying) for each in arguments):
        raise InputError("no line uses imm, so nothing would say what value that has.")
    connected = in_connected_order(list(computations))
    for each, line in computations.items():
        if not any(name in arguments or name in outputs for name in each.results):
            raise InputError(f"{line!r:.80}: nothing uses its result.")
        if each not in connected:
            raise InputError(f"{line!r:.80}: it shares no value with the last line's computation.")
    custom = tuple(each.operation for each in computations if forms[each.operation].is_custom)
    return Pattern(tuple(computations), inputs, outputs, ties, reader.immediates, custom)


def _lines(text: str) -> Iterator[str]:
    code = re.sub(r"(#|//).*", "", text.lower())
    return filter(None, (" ".join(line.split()) for line in re.split(r"[;\n]", code)))


@dataclass
class _Reader:
    forms: Mapping[str, Form]
    xlen: int
    # The value that each name of the text now stands for.
    latest: dict[str, str]
    immediates: range | None = None

    def computation(self, line: str, number: int) -> Computation | None:
        """None for `mv`, which only gives a value another name."""
        mnemonic, _, rest = line.partition(" ")
        form = self._form(mnemonic)
        operands = [each.strip() for each in rest.split(",")]
        if len(operands) != form.operand_count:
            raise InputError(f"{mnemonic} takes {form.operand_count} operands, between commas.")
        arguments: list[Argument] = []
        for place in form.arguments:
            if isinstance(place, str):
                arguments.append(int(place))
            elif form.constants and place == len(operands) - 1:
                arguments.append(self._constant(operands[place], form.constants))
            else:
                arguments.append(self._source(operands[place]))
        names = [operands[place] for place in form.results]
        for name in names:
            if not re.fullmatch(r"(?!(zero|x0|imm|xlen)$)[a-z_]\w*", name) or names.count(name) > 1:
                raise InputError(f"{name!r:.40} cannot take this result. Name a temporary, as t0.")
            self.latest[name] = f"{name}@{number}"
        if mnemonic == "mv" and isinstance(arguments[0], str):
            self.latest[names[0]] = arguments[0]
            return None
        return Computation(
            form.operation, tuple(map(self.latest.__getitem__, names)), (*arguments,)
        )

    def _form(self, mnemonic: str) -> Form:
        if mnemonic in self.forms:
            return self.forms[mnemonic]
        rule = "Each line computes on registers, with an instruction that the ISA already has."
        if any(line.mnemonic == mnemonic and line.effect == "-" for line in standard.lines()):
            raise Inapplicable(f"{mnemonic} cannot be used with this ISA at RV{self.xlen}. {rule}")
        raise InputError(f"{unknown('instruction', mnemonic[:40], self.forms)} {rule}")

    def _source(self, name: str) -> str | int:
        if name in ("zero", "x0"):
            return 0
        if name not in self.latest:
            raise InputError(f"{name!r:.40} is not in reads, and no earlier line writes it.")
        return self.latest[name]

    def _constant(self, text: str, allowed: range) -> int | Varying:
        text = re.sub(r" ?([+-]) ?", r"\1", re.sub(r"^\((.*)\)$", r"\1", text))
        if text.count("imm") > 1 or not re.fullmatch(rf"-?({_TERM})([+-]({_TERM}))*", text):
            raise InputError("a constant is a number, imm, or a sum such as XLEN - imm.")
        offset = sign = 0
        for minus, term in re.findall(r"(-?)(\w+)", text):
            factor = -1 if minus else 1
            if term == "imm":
                sign = factor
            else:
                offset += factor * (self.xlen if term == "xlen" else int(term, 0))
        outside = f"the constant must be from {allowed[0]} to {allowed[-1]} at RV{self.xlen}."
        if not sign:
            if offset not in allowed:
                raise Inapplicable(outside)
            return offset
        if self.immediates is None:
            raise InputError("the instruction has no immediate.")
        varying = Varying(offset, sign)
        low, high = sorted(map(varying.solved, (allowed[0], allowed[-1])))
        self.immediates = range(max(low, self.immediates[0]), min(high, self.immediates[-1]) + 1)
        if not self.immediates:
            raise Inapplicable(f"{outside} No value of imm gives that.")
        return varying
