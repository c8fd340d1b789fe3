"""The Verilog between isa-ext/cores/sequencer.sv and the modules of an ISA's own instructions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from gfsim.model.isa import CustomInstruction, Isa
from gfsim.model.isa.definition import Verilog
from gfsim.model.isa.table import Immediate, Register
from gfsim.model.machine import Machine
from gfsim.support.errors import Inapplicable, InputError, unknown

# A module's port for each register that an instruction may read, and may write.
INPUTS = {"rs1": "rs1", "rs2": "rs2", "rs3": "rs3", "rd": "old_rd", "rd2": "old_rd2"}
OUTPUTS = ("rd", "rd2")

_HEAD = """\
module gfsim_instructions (
    input clock,
    input start,
    input [31:0] word,
    input [3:0][31:0] operands,
    output is_custom,
    output reads_twice,
    output writes_twice,
    output [`GFSIM_STEP_BITS-1:0] latency,
    output [3:0][4:0] sources,
    output [1:0][4:0] destinations,
    output [1:0][31:0] results
);"""


def require_module(instruction: CustomInstruction) -> None:
    """Refuse an instruction that the sequencer cannot run."""
    if (
        not instruction.is_pure
        or instruction.assigns_latency
        or not instruction.writes
        or any(each.name not in INPUTS for each in instruction.reads)
        or any(each.name not in OUTPUTS for each in instruction.writes)
    ):
        raise Inapplicable(
            f"{instruction.mnemonic} cannot run on the RTL, where an instruction takes registers "
            "and an immediate, and writes rd, rd2 or both. It has no state, access or "
            "latency of its own."
        )
    if instruction.verilog is None:
        raise Inapplicable(
            f"{instruction.file}: {instruction.mnemonic} needs a module to run on the RTL. "
            'Name its file with verilog = "unit.v".'
        )
    _refuse_unknown_ports(instruction, instruction.verilog)


def _refuse_unknown_ports(instruction: CustomInstruction, file: Verilog) -> None:
    """The tools would blame a generated file. Anything but a plain list is left to them."""
    header = re.search(rf"\bmodule\s+{module_name(file)}\s*\(([^()`=]*)\)", _code(file))
    ports = re.findall(r"(\w+)\s*,", re.sub(r"\[.*?\]", " ", f"{header[1]},")) if header else []
    known = (*INPUTS.values(), "imm", *OUTPUTS, "clock", "start", f"is_{instruction.identifier}")
    for port in ports:
        # Another instruction may share the module.
        if port not in known and not port.startswith("is_"):
            raise InputError(f"{file.path}: {unknown('port', port, known)}")


def cycles_held(instruction: CustomInstruction, machine: Machine) -> int:
    """For which nothing else executes."""
    second_accesses = (len(instruction.reads) > 2) + (len(instruction.writes) > 1)
    return _latency(instruction, machine) + second_accesses


def module_files(isa: Isa) -> list[Verilog]:
    return list(dict.fromkeys(each.verilog for each in isa.instructions if each.verilog))


def instructions_module(isa: Isa, machine: Machine) -> str:
    """Instructions that name one file share one instance of its module."""
    every = isa.instructions
    files = module_files(isa)
    units = {each: f"unit_{files.index(each.verilog)}" for each in every if each.verilog}
    outputs = {
        "is_custom": [(each, "1'b1") for each in every],
        "reads_twice": [(each, "1'b1") for each in every if len(each.reads) > 2],
        "writes_twice": [(each, "1'b1") for each in every if len(each.writes) > 1],
        "latency": [(each, str(_latency(each, machine))) for each in every],
        "sources": [(each, _joined(map(_field, each.reads))) for each in every],
        "destinations": [(each, _joined(map(_field, each.writes))) for each in every],
        "results": [
            (each, _joined(f"{units[each]}_{result.name}" for result in each.writes))
            for each in every
        ],
    }
    lines = [f"wire is_{each.identifier}_word = {_decoded(each)};" for each in every]
    for number, file in enumerate(files):
        lines += _instance(f"unit_{number}", file, [each for each in every if each.verilog == file])
    lines += [f"assign {name} = {_selected(choices)};" for name, choices in outputs.items()]
    return "\n  ".join([_HEAD, *lines]) + "\nendmodule\n"


def _instance(name: str, file: Verilog, served: Sequence[CustomInstruction]) -> Iterator[str]:
    """With `.*`, a module has only the ports that it needs."""
    yield f"wire [31:0] {name}_rd, {name}_rd2;"
    yield f"wire {name}_start = start && ({_selected([(each, '1') for each in served])});"
    yield f"if (1) begin : {name}"
    yield f"  wire start = {name}_start;"
    for each in served:
        yield f"  wire is_{each.identifier} = is_{each.identifier}_word;"
    for register, port in INPUTS.items():
        choices = [
            (each, f"operands[{place}]")
            for each in served
            for place, source in enumerate(each.reads)
            if source.name == register
        ]
        yield f"  wire [31:0] {port} = {_selected(choices)};"
    immediates = [(each, _immediate(each.immediate)) for each in served if each.immediate]
    yield f"  wire [31:0] imm = {_selected(immediates)};"
    yield "  wire [31:0] rd, rd2;"
    yield f"  {module_name(file)} module_of_file (.*);"
    yield f"  assign {{{name}_rd2, {name}_rd}} = {{rd2, rd}};"
    yield "end"


def module_name(file: Verilog) -> str:
    names: list[str] = re.findall(r"\bmodule\s+(\w+)", _code(file))
    stem = PurePath(file.name).stem
    if stem not in names and len(names) != 1:
        raise InputError(f"{file.path} must hold one module, or else one that is called {stem}.")
    return stem if stem in names else names[0]


def _code(file: Verilog) -> str:
    return re.sub(r"//.*|/\*[\s\S]*?\*/", " ", file.text)


def _latency(instruction: CustomInstruction, machine: Machine) -> int:
    return machine.units[instruction.unit].latency


def _decoded(instruction: CustomInstruction) -> str:
    """Two results for one register make an illegal instruction, as on Spike."""
    matches = f"(word & 32'h{instruction.mask:x}) == 32'h{instruction.match:x}"
    if len(instruction.writes) < 2:
        return matches
    return f"{matches} && {' != '.join(map(_field, instruction.writes))}"


def _selected(choices: Sequence[tuple[CustomInstruction, str]]) -> str:
    """Zero under any other instruction, so that a unit then rests."""
    return " | ".join(f"(is_{each.identifier}_word ? {v} : '0)" for each, v in choices) or "'0"


def _joined(parts: Iterable[str]) -> str:
    """The first is lowest."""
    return "{" + (", ".join(reversed(list(parts))) or "1'b0") + "}"


def _field(register: Register) -> str:
    return f"word[{register.lowest_bit}+:5]"


def _immediate(immediate: Immediate) -> str:
    terms = [f"32'(word[{low}+:{length}]) << {to}" for low, length, to in immediate.pieces]
    if immediate.signed:
        low, length, to = max(immediate.pieces, key=lambda piece: piece[2])
        terms.append(f"{{32{{word[{low + length - 1}]}}}} << {to + length}")
    return f"({' | '.join(terms)})"
