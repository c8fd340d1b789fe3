"""Instruction sets: RV32IM or RV64IM, with ratified and custom extensions."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from gfsim.model.isa import intrinsics
from gfsim.model.isa.definition import Extension, Instruction, load_extension
from gfsim.support import paths
from gfsim.support.errors import InputError, unknown

__all__ = ["ISA_NAMES", "Extension", "Instruction", "Isa", "load_isa"]

ISA_NAMES = {
    "base": "RV32IM or RV64IM",
    "zbc": "the ratified clmul, clmulh and clmulr",
    "mulgf": "MULGF, a carry-less product with both halves",
    "mlagf": "MULGF and its accumulating form MLAGF",
    "zbkb": "the ratified bit manipulation for cryptography",
}
_RATIFIED = ("zbc", "zbkb")
# The shipped ISAs that are a selection from a definition file.
_SELECTIONS = {"mulgf": ("xgf.toml", {"mulgf"}), "mlagf": ("xgf.toml", {"mulgf", "mlagf"})}


@dataclass(frozen=True)
class Isa:
    name: str
    ratified: tuple[str, ...]
    extensions: tuple[Extension, ...]

    @property
    def instructions(self) -> tuple[Instruction, ...]:
        """The custom ones."""
        return tuple(each for extension in self.extensions for each in extension.instructions)

    @property
    def features(self) -> frozenset[str]:
        return frozenset((*self.ratified, *(each.mnemonic for each in self.instructions)))

    @property
    def units(self) -> dict[str, str]:
        """The functional unit of each instruction that needs more than the base ISA does."""
        ratified = {"clmul": "gf"} if "zbc" in self.ratified else {}
        return ratified | {each.mnemonic: each.unit for each in self.instructions}

    def march(self, xlen: int) -> str:
        return "_".join((f"rv{xlen}im", *self.ratified))

    @property
    def headers(self) -> dict[str, str]:
        """The generated headers by name. Being written in `unsigned long`, they fit any XLEN."""
        return {intrinsics.HEADER: intrinsics.header(self.instructions)}


def load_isa(spec: str, locate: Callable[[str], Path] = Path) -> Isa:
    """The ISA that `spec` names: shipped names and extension files, joined by `+`."""
    parts = _split(spec, locate)
    named = {part.lower() for part in parts} & set(ISA_NAMES)
    if "mlagf" in named:
        named.discard("mulgf")
    extensions = [_selection(*_SELECTIONS[name]) for name in _SELECTIONS if name in named]
    files = [_file(part, locate) for part in parts if part.lower() not in ISA_NAMES]
    own = [load_extension(path) for path in {path.resolve(): path for path in files}.values()]
    _check_distinct(extensions + own)
    for extension in own:
        if extension.name in ISA_NAMES:
            raise InputError(f"{extension.file}: name: {extension.name!r} is a shipped ISA's name.")
    names = [name for name in ISA_NAMES if name in named - {"base"}] + [each.name for each in own]
    ratified = tuple(name for name in _RATIFIED if name in named)
    return Isa("+".join(names) or "base", ratified, tuple(extensions + own))


def _split(spec: str, locate: Callable[[str], Path]) -> list[str]:
    """A `+` inside a path, as in c++/mine.toml, joins nothing."""
    parts: list[str] = []
    rest = spec
    while True:
        name, plus, after = rest.partition("+")
        path = re.match(r"(.*?\.toml)\s*(?:(\+)|$)(.*)", rest, re.IGNORECASE)
        if path and name.strip().lower() not in ISA_NAMES and _is_file(locate(path[1].strip())):
            name, plus, after = path.groups("")
        parts.append(name.strip())
        if not plus:
            return parts
        rest = after


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _file(part: str, locate: Callable[[str], Path]) -> Path:
    if _is_file(locate(part)):
        return locate(part)
    if part.lower().endswith(".toml") or "/" in part:
        raise InputError(f"cannot find the extension file {part}.")
    raise InputError(
        f"{unknown('ISA', part, ISA_NAMES)} An extension file's path is valid too, and + combines."
    )


def _selection(file: str, mnemonics: set[str]) -> Extension:
    extension = load_extension(paths.resource("isa-ext", file))
    chosen = tuple(each for each in extension.instructions if each.mnemonic in mnemonics)
    return replace(extension, instructions=chosen)


def _check_distinct(extensions: list[Extension]) -> None:
    instructions = [each for extension in extensions for each in extension.instructions]
    for first, second in combinations(instructions, 2):
        if first.identifier == second.identifier:
            raise InputError(
                f"{second.file}: {second.mnemonic} is already defined in {first.file}. "
                "Choose another mnemonic."
            )
        if first.overlaps(second):
            raise InputError(
                f"{second.file}: the encoding of {second.mnemonic} overlaps that of "
                f"{first.mnemonic} in {first.file}. Change its opcode, funct3, funct7 or funct2."
            )
    for one, other in combinations(extensions, 2):
        if one.name == other.name:
            raise InputError(f"{other.file}: name: {one.file} is also called {one.name!r}.")
