"""Custom instructions as C++ for Spike and gem5, in the form of isa-ext/extension_table.h."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from gfsim.model.isa import reading
from gfsim.model.isa.definition import CustomInstruction, Extension, State, states_of
from gfsim.model.isa.table import Immediate, Register
from gfsim.support.errors import InputError
from gfsim.support.paths import digest, resource

# The first includes the others.
HEADERS = tuple(
    resource("isa-ext", name) for name in ("extension_table.h", "state_types.h", "carryless.h")
)
_STATE_ALIGNMENT = 16


def table_source(name: str, instructions: Sequence[CustomInstruction], located: bool) -> str:
    """With `located`, the compiler reports an error at its line in the extension file."""
    offsets, size = {}, 0
    for state in states_of(instructions):
        offsets[state] = size
        size += -(-state_bytes(state) // _STATE_ALIGNMENT) * _STATE_ALIGNMENT
    lines = [
        f'#include "{HEADERS[0].name}"',
        "namespace {",
        *(_function(each, located) for each in instructions),
        "}",
        f'const char *const gfsim::extension_name = "{name}";',
        f"const size_t gfsim::instruction_count = {len(instructions)};",
        f"const size_t gfsim::state_bytes = {size};",
        "const gfsim::CustomInstruction gfsim::instructions[] = {",
        *(_row(each, offsets) for each in instructions),
        "};",
    ]
    return "\n".join(lines) + "\n"


def instruction_digest(instruction: CustomInstruction) -> str:
    """Names the encoding and the semantics. A new unit needs no new build, and does not count."""
    encoding = (instruction.mnemonic, instruction.match, instruction.mask, instruction.states)
    return digest(repr(encoding), _function(instruction, located=False))


def state_bytes(state: State) -> int:
    """As the host holds it."""
    return max(1, (1 << (state.bits - 1).bit_length()) // 8) * (state.count or 1)


def refuse_hidden_state(extension: Extension, table: Path) -> None:
    """Look in the compiled table for variables that outlast an execution, however declared.

    The timing model would not see them, and gem5 would change them on mispredicted paths.
    """
    from elftools.elf.constants import SH_FLAGS
    from elftools.elf.elffile import ELFFile

    with table.open("rb") as file:
        # With -fdata-sections, a section is named after its variable, and that after its function.
        variables = [
            section.name
            for section in ELFFile(file).iter_sections()
            if section["sh_flags"] & SH_FLAGS.SHF_WRITE
            and not section.name.startswith(".data.rel.ro")
        ]
    for each in extension.instructions:
        function = f"execute_{each.identifier}"
        if any(f"{len(function)}{function}" in name for name in variables):
            raise InputError(
                f"{each.file}:{each.line}: the semantics of {each.mnemonic} keep a static variable "
                "from one execution to the next, which no engine could time. Declare it as "
                "[[state]], or make a table `static constexpr`."
            )


def _function(instruction: CustomInstruction, located: bool) -> str:
    # JSON's escapes are also C++'s.
    file = json.dumps(str(instruction.file), ensure_ascii=False)
    place = f"#line {instruction.line} {file}\n" if located else ""
    # The lambda lets the semantics return early. An unclosed statement shows at its last line.
    last_line = instruction.line + instruction.semantics.rstrip().count("\n")
    end = f"#line {last_line}\n" if located else ""
    kind = instruction.access.kind if instruction.access else None
    scope = {None: "Scope", "load": "LoadScope", "store": "StoreScope"}[kind]
    return (
        f"{place}{_immediate_reader(instruction.identifier, instruction.immediate)}"
        f"template <typename Word, unsigned XLEN> struct execute_{instruction.identifier} : "
        f"gfsim::{scope} {{ void operator()() {{ {' '.join(_declarations(instruction))}\n"
        f"{place}[&]() -> void {{\n{place}{instruction.semantics.rstrip()}\n"
        f"{end}}}(); {' '.join(_effects(instruction))} }} }};\n{end}"
    )


def _immediate_reader(identifier: str, immediate: Immediate | None) -> str:
    if not immediate:
        return ""
    value = " | ".join(
        f"(word >> {lowest_bit} & {(1 << length) - 1}) << {place}"
        for lowest_bit, length, place in immediate.pieces
    )
    sign = -immediate.values[0]
    return (
        f"int64_t immediate_{identifier}(uint32_t word) "
        f"{{ return (int64_t({value}) ^ {sign}) - {sign}; }} "
    )


def _declarations(instruction: CustomInstruction) -> Iterator[str]:
    """Only the operands that the file declares exist, and only those written can change."""
    sources = {each: f"Word(execution.sources[{k}])" for k, each in enumerate(instruction.reads)}
    for each in instruction.operands:
        constant = "" if each in instruction.writes else "const "
        yield f"{constant}Word {each.name} = {sources.get(each, 0)};"
    if instruction.immediate:
        kind = "std::make_signed_t<Word>" if instruction.immediate.signed else "Word"
        yield f"const {kind} imm = immediate_{instruction.identifier}(execution.word);"
    for k, state in enumerate(instruction.states):
        kind = f"gfsim::Unsigned<{state.bits}>"
        kind = f"gfsim::Array<{kind}, {state.count}>" if state.count else kind
        value = f"execution.state_at<{kind}>({k})" if state in instruction.state_reads else "{}"
        declared = kind if state in instruction.state_writes else f"const {kind} &"
        yield f"{declared} {state.name} = {value};"
    if instruction.assigns_latency:
        yield "gfsim::Latency latency;"


def _effects(instruction: CustomInstruction) -> Iterator[str]:
    """Those that can fail come first, so that a failure changes nothing."""
    if instruction.assigns_latency:
        yield "execution.footprint->latency = latency.checked();"
    if instruction.access and instruction.access.kind == "store":
        yield "execution.memory->write(*execution.footprint);"
    for k, state in enumerate(instruction.states):
        if state in instruction.state_writes:
            yield f"execution.set_state({k}, {state.name});"
    for k, each in enumerate(instruction.writes):
        yield f"execution.results[{k}] = gfsim::sign_extended({each.name});"


def _row(instruction: CustomInstruction, offsets: Mapping[State, int]) -> str:
    function = f"gfsim::run<execute_{instruction.identifier}"
    texts = (instruction.mnemonic, instruction_digest(instruction), instruction.unit)
    uses = (
        f"{{{list(offsets).index(each)}, {offsets[each]}, {state_bytes(each)}, "
        f"{int(each in instruction.state_reads)}, {int(each in instruction.state_writes)}}}"
        for each in instruction.states
    )
    columns = [
        *map(json.dumps, texts),
        *map(hex, (instruction.match, instruction.mask)),
        *map(_fields, (instruction.reads, instruction.writes, instruction.operands)),
        f"immediate_{instruction.identifier}" if instruction.immediate else "nullptr",
        f"{len(instruction.states)}, {{{', '.join(uses)}}}",
        *map(str, reading.most_accesses(instruction.semantics) if instruction.access else (0, 0)),
        f"{function}<uint32_t, 32>>",
        f"{function}<uint64_t, 64>>",
    ]
    return f"{{{', '.join(columns)}}},"


def _fields(registers: Sequence[Register]) -> str:
    return f"{{{len(registers)}, {{{', '.join(str(each.lowest_bit) for each in registers)}}}}}"
