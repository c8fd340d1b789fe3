"""The files that the patch adds to a gem5 checkout."""

from gfsim.engines.gem5.units import require_fixed_latency
from gfsim.model.isa import CustomInstruction, Isa, load_isa, semantics
from gfsim.support.paths import digest, resource, tree_digest


def overlay_digest() -> str:
    """Names the part of the patch that is the same for every ISA."""
    shared = (header.read_bytes() for header in semantics.HEADERS)
    return digest(tree_digest(resource("gem5-patches")), *shared)


def patched_instructions(isa: Isa) -> list[CustomInstruction]:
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

    for each in isa.instructions:
        require_fixed_latency(each)
    folder = resource("gem5-patches")
    template = Template(
        (folder / "definitions.hh.j2").read_text(encoding="utf-8"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    definitions = template.render(
        custom=semantics.table_source("gem5", patched_instructions(isa), located=False),
        carryless=[each for each in load_isa("zbc").table(64) if each.unit == "gf"],
        overlay=overlay_digest(),
    )
    headers = [*semantics.HEADERS, *sorted(folder.glob("*.hh"))]
    files = {path.name: path.read_bytes() for path in headers}
    return files | {"definitions.hh": definitions.encode()}
