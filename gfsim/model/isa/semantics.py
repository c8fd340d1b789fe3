"""An extension's semantics as C++, in the form that isa-ext/extension_table.h describes."""

import json
from pathlib import Path

from gfsim.model.isa.definition import FIELDS, Extension, Instruction, Operand
from gfsim.support.errors import InputError

_SLOTS: dict[Operand, str] = {
    "rs1": "rs1",
    "rs2": "rs2",
    "rs3": "upper",
    "rd": "rd",
    "rd2": "upper",
}


def table_source(extension: Extension, located: bool = True) -> str:
    """With `located`, the compiler reports an error at its line in the extension file."""
    instructions = extension.instructions
    lines = [
        '#include "extension_table.h"',
        "namespace {",
        *(_function(each, located) for each in instructions),
        "}",
        f'const char *const gfsim::extension_name = "{extension.name}";',
        f"const size_t gfsim::instruction_count = {len(instructions)};",
        "const gfsim::CustomInstruction gfsim::instructions[] = {",
        *map(_row, instructions),
        "};",
    ]
    return "\n".join(lines) + "\n"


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


def _function(instruction: Instruction, located: bool) -> str:
    """Only the operands that the file declares exist, and only those written can change."""
    declarations = " ".join(
        f"{'' if name in instruction.writes else 'const '}Word {name} = "
        f"{f'operands.{_SLOTS[name]}' if name in instruction.reads else 0};"
        for name in instruction.operands
    )
    results = " ".join(f"operands.{_SLOTS[name]} = {name};" for name in instruction.writes)
    # JSON's escapes are also C++'s.
    file = json.dumps(str(instruction.file), ensure_ascii=False)
    place = f"#line {instruction.line} {file}\n" if located else ""
    # The lambda lets the semantics return early. An unclosed statement shows at its last line.
    last_line = instruction.line + instruction.semantics.rstrip().count("\n")
    end = f"#line {last_line}\n" if located else ""
    return (
        f"{place}template <typename Word, unsigned XLEN> "
        f"void execute_{instruction.identifier}(gfsim::Operands &operands) {{ {declarations}\n"
        f"{place}[&]() -> void {{\n{place}{instruction.semantics.rstrip()}\n"
        f"{end}}}(); {results} }}\n{end}"
    )


def _row(instruction: Instruction) -> str:
    fields = ", ".join(str(FIELDS[name]) for name in instruction.operands)
    writes = ", ".join(str(name in instruction.writes).lower() for name in ("rd", "rd2"))
    function = f"execute_{instruction.identifier}"
    return (
        f'{{"{instruction.mnemonic}", {instruction.match:#x}, {instruction.mask:#x}, {{{fields}}}, '
        f"{writes}, {function}<uint32_t, 32>, {function}<uint64_t, 64>}},"
    )
