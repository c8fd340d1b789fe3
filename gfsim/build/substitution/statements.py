"""Single lines of a compiler's assembly: what each reads and writes, and how to write it again."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gfsim.model.isa import CustomInstruction, Isa, markers
from gfsim.model.isa.table import REGISTERS
from gfsim.model.isa.vocabulary import Ties

NAMES = (
    *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
    *(f"a{n}" for n in range(8)),
    *(f"s{n}" for n in range(2, 12)),
    *(f"t{n}" for n in range(3, 7)),
)
# From every spelling to the usual one.
SPELLINGS = {"fp": "s0"} | {key: name for n, name in enumerate(NAMES) for key in (name, f"x{n}")}

_NUMBER = re.compile(r"-?(0x[0-9a-fA-F]+|0|[1-9]\d*)")
_ADDRESS = re.compile(r"([^{}]*)\((\w+)\)")
_FLOAT_OPERAND = re.compile(r"f[tsa]?\d+|r(ne|tz|dn|up|mm)|dyn")
_SYMBOL = re.compile(r"[^{};]+")


class Statement(NamedTuple):
    """An instruction whose registers are all in view, so that they can be renamed."""

    # Empty unless its results follow from its arguments, and are all that it changes.
    operation: str
    results: tuple[str, ...]
    # Registers and constants.
    arguments: tuple[str | int, ...]
    # For str.format, with the results and then the arguments.
    template: str
    ties: Ties = ()


MOVE = Statement("add", ("",), ("", 0), "mv {0},{1}")


def split(line: str) -> tuple[str, list[str]]:
    mnemonic, *rest = line.split(None, 1)
    return mnemonic, [each.strip() for each in rest[0].split(",")] if rest else []


class Dialect:
    """The assembly of one ISA. Whatever it does not know for certain, it does not read."""

    def __init__(self, isa: Isa, xlen: int) -> None:
        self.xlen = xlen
        self.forms = isa.forms(xlen)
        self.custom = {each.mnemonic: each for each in isa.instructions}
        self.beyond_base = {
            line.mnemonic for line in isa.lines(xlen) if not line.is_in({"m"})
        } | self.custom.keys()
        # On RV32, ld and sd name a pair of registers.
        wide = xlen == 64
        self._loads = {"lb", "lbu", "lh", "lhu", "lw", *(("lwu", "ld") if wide else ())}
        self._stores = {"sb", "sh", "sw", *(("sd",) if wide else ())}

    def read(self, line: str) -> Statement | None:
        if ";" in line:
            return None
        mnemonic, operands = split(line)
        if mnemonic == ".insn":
            return self._decoded(_word(operands))
        return self._computation(mnemonic, operands) or self._fixed(mnemonic, operands)

    def is_marker(self, line: str) -> bool:
        mnemonic, operands = split(line)
        return mnemonic == ".insn" and _word(operands) in (markers.BEGIN, markers.END)

    def custom_statement(self, mnemonic: str, arguments: Sequence[str | int]) -> Statement:
        """Its results are left blank. It is spelt with `.insn`, since few units have the macros."""
        row = self.custom[mnemonic]
        word = row.match
        for low, length, to in row.immediate.pieces if row.immediate else ():
            word |= (int(arguments[-1]) >> to) % (1 << length) << low
        fields = {name: f"x{REGISTERS[name].number(word)}" for name in ("rd", "rs1", "rs2")}
        for place, register in enumerate(row.writes + row.reads):
            fields[register.name] = f"{{{place}}}"
        kind, function = ("r4", word >> 25 & 3) if len(fields) > 3 else ("r", word >> 25)
        codes = f"{kind} {word & 0x7F:#04x}, {word >> 12 & 7}, {function}"
        template = f".insn {codes}, {', '.join(fields.values())}"
        blank = ("",) * len(row.writes)
        return Statement(mnemonic, blank, tuple(arguments), template, self.forms[mnemonic].ties)

    def _decoded(self, word: int | None) -> Statement | None:
        for row in self.custom.values() if word else ():
            if word and word & row.mask == row.match:
                operands = [NAMES[each.number(word)] for each in row.operands]
                return self._computation(row.mnemonic, operands + _immediate(row, word))
        return None

    def _computation(self, mnemonic: str, operands: Sequence[str]) -> Statement | None:
        form = self.forms.get(mnemonic)
        if not form or len(operands) != form.operand_count:
            return None
        registers = operands[:-1] if form.constants else operands
        if not all(each in SPELLINGS for each in registers):
            return None
        parsed: list[str | int] = [0 if SPELLINGS[r] == "zero" else SPELLINGS[r] for r in registers]
        if form.constants:
            if not _NUMBER.fullmatch(operands[-1]) or int(operands[-1], 0) not in form.constants:
                return None
            parsed.append(int(operands[-1], 0))
        results = tuple(SPELLINGS[operands[place]] for place in form.results)
        arguments = tuple(int(a) if isinstance(a, str) else parsed[a] for a in form.arguments)
        if mnemonic in self.custom:
            return self.custom_statement(mnemonic, arguments)._replace(results=results)
        slots = list(operands)
        for index, place in enumerate(form.results + form.arguments):
            if isinstance(place, int) and isinstance(parsed[place], str):
                slots[place] = f"{{{index}}}"
        return Statement(form.operation, results, arguments, f"{mnemonic} {','.join(slots)}")

    def _fixed(self, mnemonic: str, operands: Sequence[str]) -> Statement | None:
        """Accesses, addresses and constants, which no pattern holds."""
        is_float = mnemonic[0] == "f" and not mnemonic.startswith("fence")
        if is_float and operands and all(map(_FLOAT_OPERAND.fullmatch, operands)):
            return Statement("", (), (), f"{mnemonic} {','.join(operands)}")
        if len(operands) < 2 or not _SYMBOL.fullmatch(last := operands[-1]):
            return None
        first = SPELLINGS.get(operands[0])
        if mnemonic == "addi" and len(operands) == 3 and re.match(r"%(pcrel_|tprel_)?lo\(", last):
            base = SPELLINGS.get(operands[1])
            if first and base:
                return Statement("", (first,), (base,), f"addi {{0}},{{1}},{last}")
        if len(operands) != 2:
            return None
        if first and mnemonic in ("li", "lui", "auipc", "la", "lla"):
            return Statement("", (first,), (), f"{mnemonic} {{0}},{last}")
        address = _ADDRESS.fullmatch(last)
        if not address or address[2] not in SPELLINGS:
            return None
        offset, base = address[1], SPELLINGS[address[2]]
        if first and mnemonic in self._loads:
            return Statement("", (first,), (base,), f"{mnemonic} {{0}},{offset}({{1}})")
        if first and mnemonic in self._stores:
            return Statement("", (), (first, base), f"{mnemonic} {{0}},{offset}({{1}})")
        if re.fullmatch(r"f[ls][hwdq]", mnemonic) and _FLOAT_OPERAND.fullmatch(operands[0]):
            return Statement("", (), (base,), f"{mnemonic} {operands[0]},{offset}({{0}})")
        return None


def _immediate(row: CustomInstruction, word: int) -> list[str]:
    if not row.immediate:
        return []
    bits = sum((word >> low) % (1 << length) << to for low, length, to in row.immediate.pieces)
    sign = -row.immediate.values[0]
    return [str((bits ^ sign) - sign)]


def _word(operands: Sequence[str]) -> int | None:
    """That of `.insn r` or `.insn r4`."""
    kind, *opcode = operands[0].split() if operands else ("",)
    codes, registers = [*opcode, *operands[1:3]], operands[3:]
    if (kind, len(codes), len(registers)) not in (("r", 3, 3), ("r4", 3, 4)):
        return None
    if not all(map(_NUMBER.fullmatch, codes)) or not all(each in SPELLINGS for each in registers):
        return None
    numbers = [*(int(each, 0) for each in codes), *(NAMES.index(SPELLINGS[r]) for r in registers)]
    return sum(n << low for n, low in zip(numbers, (0, 12, 25, 7, 15, 20, 27), strict=False))
