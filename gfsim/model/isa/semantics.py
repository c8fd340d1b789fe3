"""Custom instructions as C++ for Spike and gem5, in the form of isa-ext/extension_table.h."""

import json
from collections.abc import Sequence
from pathlib import Path

from gfsim.model.isa.definition import CustomInstruction, Extension
from gfsim.model.isa.table import Register
from gfsim.support.errors import InputError
from gfsim.support.paths import digest

HEADER = "extension_table.h"


def table_source(name: str, instructions: Sequence[CustomInstruction], located: bool) -> str:
    """With `located`, the compiler reports an error at its line in the extension file."""
    lines = [
        f'#include "{HEADER}"',
        "namespace {",
        *(_function(each, located) for each in instructions),
        "}",
        f'const char *const gfsim::extension_name = "{name}";',
        f"const size_t gfsim::instruction_count = {len(instructions)};",
        "const gfsim::CustomInstruction gfsim::instructions[] = {",
        *map(_row, instructions),
        "};",
    ]
    return "\n".join(lines) + "\n"


def instruction_digest(instruction: CustomInstruction) -> str:
    """Names the encoding and the semantics. A new unit needs no new build, and does not count."""
    encoding = (instruction.mnemonic, instruction.match, instruction.mask)
    return digest(repr(encoding), _function(instruction, located=False))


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
                "from one execution to the next, which no engine could time. Pass the value in a "
                "register, or make a table `static constexpr`."
            )


def _function(instruction: CustomInstruction, located: bool) -> str:
    """Only the operands that the file declares exist, and only those written can change."""
    sources = {each: f"Word(execution.sources[{k}])" for k, each in enumerate(instruction.reads)}
    declarations = " ".join(
        f"{'' if each in instruction.writes else 'const '}Word {each.name} = "
        f"{sources.get(each, 0)};"
        for each in instruction.operands
    )
    results = " ".join(
        f"execution.results[{k}] = gfsim::sign_extended({each.name});"
        for k, each in enumerate(instruction.writes)
    )
    # JSON's escapes are also C++'s.
    file = json.dumps(str(instruction.file), ensure_ascii=False)
    place = f"#line {instruction.line} {file}\n" if located else ""
    # The lambda lets the semantics return early. An unclosed statement shows at its last line.
    last_line = instruction.line + instruction.semantics.rstrip().count("\n")
    end = f"#line {last_line}\n" if located else ""
    return (
        f"{place}template <typename Word, unsigned XLEN> "
        f"void execute_{instruction.identifier}(gfsim::Execution &execution) {{ {declarations}\n"
        f"{place}[&]() -> void {{\n{place}{instruction.semantics.rstrip()}\n"
        f"{end}}}(); {results} }}\n{end}"
    )


def _row(instruction: CustomInstruction) -> str:
    function = f"execute_{instruction.identifier}"
    texts = (instruction.mnemonic, instruction_digest(instruction), instruction.unit)
    columns = [
        *map(json.dumps, texts),
        *map(hex, (instruction.match, instruction.mask)),
        *map(_fields, (instruction.reads, instruction.writes, instruction.operands)),
        f"{function}<uint32_t, 32>",
        f"{function}<uint64_t, 64>",
    ]
    return f"{{{', '.join(columns)}}},"


def _fields(registers: Sequence[Register]) -> str:
    return f"{{{len(registers)}, {{{', '.join(str(each.lowest_bit) for each in registers)}}}}}"
