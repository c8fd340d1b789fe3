"""Whether a gem5 has what gfsim sets, from its binary or, before it is built, from its source."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from gfsim.engines.gem5.assembly import Guest, assemble
from gfsim.engines.gem5.parts import OP_CLASS, Offer, lacking
from gfsim.engines.gem5.system import describe
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.support.files import read_bytes

# Between them, these use every part.
_MACHINES = ("dual-issue", "out-of-order")
_DECLARATION = re.compile(r"\w*Param\.\w+|\w*Port")


def unmet_needs(offer: Offer) -> list[str]:
    isa = load_isa("mlagf+zbc+d")
    specs = (describe(load_machine(name), isa, patched=True).spec for name in _MACHINES)
    return sorted(lacking([assemble(spec, offer, Guest()) for spec in specs], offer))


def checkout_offer(checkout: Path) -> Offer:
    """What a binary built from `checkout` will offer. The source is read, and never run."""
    own: defaultdict[str, set[str]] = defaultdict(set)
    bases: defaultdict[str, set[str]] = defaultdict(set)
    for definition in _classes(checkout / "src"):
        own[definition.name].update(_declared(definition))
        bases[definition.name].update(map(ast.unparse, definition.bases))

    def inherited(name: str, heirs: frozenset[str]) -> set[str]:
        parents = (bases[name] & own.keys()) - heirs
        return own[name].union(*(inherited(parent, heirs | {parent}) for parent in parents))

    return {name: inherited(name, frozenset([name])) for name in own}


def _classes(source: Path) -> Iterator[ast.ClassDef]:
    for path in source.rglob("*.py"):
        # gem5's library reuses the names of SimObjects, and defines none.
        if path.is_relative_to(source / "python") or not path.is_file():
            continue
        try:
            module = ast.parse(read_bytes(path))
        except SyntaxError:
            # If it held something that gfsim needs, that is reported as missing.
            continue
        yield from (each for each in module.body if isinstance(each, ast.ClassDef))


def _declared(definition: ast.ClassDef) -> Iterator[str]:
    for statement in definition.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(function)):
                if _DECLARATION.fullmatch(ast.unparse(function)):
                    yield name
            case ast.Assign([ast.Name("vals")], ast.List(values)) if definition.name == OP_CLASS:
                yield from (str(each.value) for each in values if isinstance(each, ast.Constant))
