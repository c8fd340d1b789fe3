"""Extension files: reading them, and the encodings that they define."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, field_validator, model_validator

from gfsim.model.isa.table import REGISTERS, Instruction, Register
from gfsim.support.errors import InputError, choose
from gfsim.support.files import FileModel, read_text, read_toml, validate

Operand = Literal["rs1", "rs2", "rs3", "rd", "rd2"]

OPCODES = {"custom-0": 0x0B, "custom-1": 0x2B, "custom-2": 0x5B}
_ASSEMBLER_ORDER = ("rd", "rd2", "rs1", "rs2", "rs3")
# In one file. Spike's adapter is compiled for this many.
MAX_INSTRUCTIONS = 64

# A macro of one of these names would capture what the compiler writes, or a class of the mix.
_RESERVED = re.compile(
    r"(add|sub|sll|srl|sra|mul|divu?|remu?|neg|rol|ror)i?w?|(and|x?or)i?|slti?u?|mulh(s?u)?|lui"
    r"|auipc|[ls][bhwd]u?|jalr?|jr?|b(eq|ne|lt|ge|gt|le)[uz]?|s(eq|ne|lt|gt)[uz]?|ret|call|tail"
    r"|li|l?la|mv|not|nop|[sz]ext\..*|c\..*|fence.*|ecall|ebreak|unimp|csr[rwsc]+i?|clmul[hr]?"
    r"|(and|or)n|xnor|pack[hw]?|b?rev8|(un)?zip|zbc|zbkb|alu|load|store|branch|jump|system"
)


def _lowered(name: object) -> object:
    return name.strip().lower() if isinstance(name, str) else name


def _number(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"\s*0[xb][0-9a-f]+\s*", value.lower()):
        return int(value, 0)
    return value


Name = Annotated[str, BeforeValidator(_lowered)]
Number = Annotated[int, BeforeValidator(_number)]


class _InstructionTable(FileModel):
    mnemonic: Name
    opcode: Literal["custom-0", "custom-1", "custom-2"]
    funct3: Number
    funct7: Number | None = None
    funct2: Number | None = None
    reads: tuple[Operand, ...]
    writes: tuple[Operand, ...]
    unit: Name
    semantics: str = Field(min_length=1)
    verilog: str | None = Field(default=None, min_length=1)

    @field_validator("reads", "writes", mode="before")
    @classmethod
    def _in_port_order(cls, names: object) -> object:
        listed = names if isinstance(names, list) else [names]
        try:
            chosen = {choose("operand", str(name), get_args(Operand)) for name in listed}
        except InputError as error:
            raise ValueError(str(error)) from error
        return tuple(operand for operand in get_args(Operand) if operand in chosen)

    @model_validator(mode="after")
    def _check(self) -> Self:
        fault = self._fault()
        if fault:
            raise ValueError(f"{self.mnemonic}: {fault}")
        return self

    def _fault(self) -> str | None:
        if not re.fullmatch(r"[a-z][a-z0-9_.]{0,31}(?<![.])", self.mnemonic):
            return "a mnemonic is a letter, then up to 31 of a to z, 0 to 9, _ and inner dots."
        if _RESERVED.fullmatch(self.mnemonic):
            return "a standard instruction or class has this name. Choose another mnemonic."
        if re.search(r"^\s*#\s*include\b", self.semantics, re.MULTILINE):
            return "semantics cannot #include a file. Write its text in place."
        if not self.writes or not set(self.writes) <= {"rd", "rd2"}:
            return "writes must name rd, rd2 or both."
        upper = {"rs3", "rd2"} & {*self.reads, *self.writes}
        if len(upper) > 1:
            return "rs3 and rd2 share bits 31:27. Use one of them."
        if upper and (self.funct2 is None or self.funct7 is not None):
            return f"bits 31:27 name {upper.pop()}, so give funct2 and no funct7."
        if not upper and (self.funct7 is None or self.funct2 is not None):
            return "give funct7. funct2 takes its place only with the operand rs3 or rd2."
        for key, bits in (("funct3", 3), ("funct7", 7), ("funct2", 2)):
            value = getattr(self, key)
            if value is not None and not 0 <= value < 1 << bits:
                return f"{key} = {value} is out of range. Use 0 to {(1 << bits) - 1}."
        return None


class _ExtensionFile(FileModel):
    name: Name
    instruction: list[_InstructionTable] = Field(min_length=1, max_length=MAX_INSTRUCTIONS)

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        if not re.fullmatch(r"[a-z][a-z0-9_-]{0,31}", name):
            raise ValueError("a name is a letter, then up to 31 of a to z, 0 to 9, - and _.")
        return name


@dataclass(frozen=True)
class Verilog:
    """The file of an instruction's module. Where it lies is no part of what it is."""

    name: str
    text: str
    path: Path = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class CustomInstruction(Instruction):
    semantics: str
    verilog: Verilog | None = None
    # Where the semantics begin.
    file: Path
    line: int

    @property
    def operands(self) -> tuple[Register, ...]:
        """In the assembler's order."""
        registers = (REGISTERS[name] for name in _ASSEMBLER_ORDER)
        return tuple(each for each in registers if each in self.reads + self.writes)

    @property
    def identifier(self) -> str:
        return self.mnemonic.replace(".", "_")


@dataclass(frozen=True)
class Extension:
    name: str
    file: Path
    instructions: tuple[CustomInstruction, ...]


def load_extension(path: Path) -> Extension:
    content = validate(_ExtensionFile, read_toml(path), path)
    lines = iter(_semantics_lines(read_text(path)))
    instructions = tuple(_row(table, path, next(lines, 1)) for table in content.instruction)
    return Extension(content.name, path, instructions)


def _row(table: _InstructionTable, file: Path, line: int) -> CustomInstruction:
    funct = table.funct7 or table.funct2 or 0
    return CustomInstruction(
        mnemonic=table.mnemonic,
        match=OPCODES[table.opcode] | table.funct3 << 12 | funct << 25,
        # The field of an unused register must be zero.
        mask=0xFFFFFFFF ^ sum(REGISTERS[name].field for name in {*table.reads, *table.writes}),
        unit=table.unit,
        mix_class=table.mnemonic,
        reads=tuple(REGISTERS[name] for name in table.reads),
        writes=tuple(REGISTERS[name] for name in table.writes),
        semantics=table.semantics,
        verilog=_verilog(table.verilog, file) if table.verilog else None,
        file=file,
        line=line,
    )


def _verilog(name: str, file: Path) -> Verilog:
    path = file.parent / Path(name).expanduser()
    try:
        return Verilog(path.name, read_text(path), path)
    except InputError as error:
        raise InputError(f"{file}: verilog: {error}") from error


def _semantics_lines(text: str) -> list[int]:
    """The line on which each `semantics` string begins, which tomllib does not tell."""
    # TOML drops a line break that directly follows the opening quotes.
    starts = re.finditer(
        r"""^(?:[^#\n]*[{,])?[ \t]*["']?semantics["']?[ \t]*=[ \t]*(?:["']{3}\r?\n)?""",
        text,
        re.IGNORECASE | re.MULTILINE,
    )
    return [text.count("\n", 0, start.end()) + 1 for start in starts]
