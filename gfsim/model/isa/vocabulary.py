"""The instructions of an ISA that only compute, and how assembly spells them.

An operation is named after its form on registers, so `slli` is `sll` with a constant argument.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gfsim.model.isa import encoding
from gfsim.model.isa.definition import CustomInstruction
from gfsim.model.isa.table import Instruction

ASSOCIATIVE = frozenset({"add", "and", "or", "xor"})
COMMUTATIVE = ASSOCIATIVE | frozenset(
    {"addw", "xnor", "min", "max", "minu", "maxu"}
    | {"mul", "mulw", "mulh", "mulhu", "clmul", "clmulh", "clmulr"}
)
_WITH_NUMBER = {name: f"{name}i" for name in ("add", "and", "or", "xor", "slt")}
_WITH_NUMBER |= {"sltu": "sltiu", "addw": "addiw"}
_WITH_DISTANCE = {n: f"{n}i" for n in ("sll", "srl", "sra", "ror", "bclr", "bext", "binv", "bset")}
_WITH_SHORT_DISTANCE = {f"{name}w": f"{name}iw" for name in ("sll", "srl", "sra", "ror")}
WITH_CONSTANT = _WITH_NUMBER | _WITH_DISTANCE | _WITH_SHORT_DISTANCE

# Each argument is the position of an operand, or the text of a constant.
_ALIASES: dict[str, tuple[str, int | str, int | str]] = {
    "mv": ("add", 1, "0"),
    "not": ("xor", 1, "-1"),
    "neg": ("sub", "0", 1),
    "negw": ("subw", "0", 1),
    "seqz": ("sltu", 1, "1"),
    "snez": ("sltu", "0", 1),
    "sltz": ("slt", 1, "0"),
    "sgtz": ("slt", "0", 1),
    "sgt": ("slt", 2, 1),
    "sgtu": ("sltu", 2, 1),
    "sext.w": ("addw", 1, "0"),
    "zext.b": ("and", 1, "255"),
    "zext.w": ("add.uw", 1, "0"),
}

# Pairs of an argument's and a result's index, which one operand names.
Ties = tuple[tuple[int, int], ...]


class Form(NamedTuple):
    """What the operands of a mnemonic mean, by their positions."""

    operation: str
    results: tuple[int, ...]
    # As in _ALIASES.
    arguments: tuple[int | str, ...]
    # Where the last operand is an immediate, what that can be.
    constants: range | None = None
    is_custom: bool = False

    @property
    def operand_count(self) -> int:
        return 1 + max(each for each in self.results + self.arguments if isinstance(each, int))

    @property
    def ties(self) -> Ties:
        shared = (place for place in self.results if place in self.arguments)
        return tuple((self.arguments.index(each), self.results.index(each)) for each in shared)


def forms_of(table: Iterable[Instruction], xlen: int) -> dict[str, Form]:
    """By mnemonic."""
    forms = {}
    for row in table:
        if isinstance(row, CustomInstruction):
            if row.only_computes:
                forms[row.mnemonic] = _custom_form(row)
        elif _is_on_registers_alone(row):
            name = row.mnemonic
            forms[name] = Form(name, (0,), (1, 2)[: len(row.reads)])
            if name in WITH_CONSTANT:
                distances = range(32 if name in _WITH_SHORT_DISTANCE else xlen)
                constants = range(-2048, 2048) if name in _WITH_NUMBER else distances
                forms[WITH_CONSTANT[name]] = Form(name, (0,), (1, 2), constants)
    for alias, (operation, first, second) in _ALIASES.items():
        if operation in forms:
            forms.setdefault(alias, Form(operation, (0,), (first, second)))
    return forms


def mnemonic_for(operation: str, arguments: Sequence[object]) -> str:
    """An argument that is no string is a constant."""
    return operation if isinstance(arguments[-1], str) else WITH_CONSTANT.get(operation, operation)


def _custom_form(row: CustomInstruction) -> Form:
    arguments = [row.operands.index(each) for each in row.reads]
    return Form(
        row.mnemonic,
        tuple(row.operands.index(each) for each in row.writes),
        (*arguments, len(row.operands)) if row.immediate else tuple(arguments),
        row.immediate.values if row.immediate else None,
        is_custom=True,
    )


def _is_on_registers_alone(row: Instruction) -> bool:
    operands = row.writes + row.reads
    return (
        [each.name for each in operands] in (["rd", "rs1"], ["rd", "rs1", "rs2"])
        and len(row.writes) == 1
        # A bit beside these would belong to an immediate or a rounding mode.
        and row.mask | sum(each.field for each in operands) == encoding.WORD
        and not (row.access or row.transfer or row.mix_class == "system")
        and not row.mnemonic.startswith("f")
    )
