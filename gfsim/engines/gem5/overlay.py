"""The files that the patch adds to a gem5 checkout."""

from dataclasses import replace
from pathlib import Path

from gfsim.model.isa import Instruction, Isa, load_isa
from gfsim.support.paths import digest, resource, tree_digest


def overlay_digest() -> str:
    """Names the part of the patch that is the same for every ISA."""
    return tree_digest(resource("gem5-patches"))


def instruction_digest(instruction: Instruction) -> str:
    """Names what is compiled into gem5. The unit is not: the system script chooses it."""
    return digest(repr(replace(instruction, unit="", file=Path(), line=0)))


def patched_instructions(isa: Isa) -> list[Instruction]:
    """Those of `isa`, and MULGF and MLAGF unless it takes their names or encodings.

    One build of gem5 then serves both sides of a comparison.
    """
    shipped = [
        each
        for each in load_isa("mlagf").instructions
        if not any(
            each.overlaps(own) or each.identifier == own.identifier for own in isa.instructions
        )
    ]
    return sorted([*shipped, *isa.instructions], key=lambda each: each.mnemonic)


def overlay_files(isa: Isa) -> dict[str, bytes]:
    """The content of each file, by its name."""
    from jinja2 import StrictUndefined, Template

    folder = resource("gem5-patches")
    template = Template(
        (folder / "definitions.hh.j2").read_text(encoding="utf-8"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    definitions = template.render(
        instructions=patched_instructions(isa), overlay=overlay_digest(), digest=instruction_digest
    )
    files = {path.name: path.read_bytes() for path in sorted(folder.glob("*.hh"))}
    return files | {"definitions.hh": definitions.encode()}
