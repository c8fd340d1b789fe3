"""Writes build/compile_commands.json, where clangd looks, for all the C and C++ of a checkout.

Most kernel files parse only with the headers that some options generate. Each file gets those of
the first point that compiles it, and the default point comes first.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gfsim.build.compiling import include_flags, included_files
from gfsim.build.database import FILE_NAME, Database
from gfsim.build.folder import write_folder
from gfsim.crypto.generic.workload import SERVED
from gfsim.engines.builtin.spike import find_spike
from gfsim.model.options import PRESETS, declared_options
from gfsim.model.point import Point
from gfsim.model.sources import TranslationUnit
from gfsim.runs.catalog import WORKLOADS
from gfsim.runs.plan import Plan, resolve
from gfsim.support.errors import GfsimError, Inapplicable
from gfsim.support.process import run_tool
from gfsim.sweeps.experiment import load_experiment

ROOT = Path(__file__).resolve().parent.parent

NATIVE = Point("ecdh", engine="native")
# Here the preprocessor brings in other files, so every unit is looked into.
TARGETS = (
    Point("ecdh"),
    NATIVE,
    *(Point("field-mul", isa=isa) for isa in ("zbc", "zbkb", "mulgf", "mlagf")),
    replace(NATIVE, preset="fastest", settings={"backend": "ssse3"}),
    replace(NATIVE, curve="curve13318"),
    replace(NATIVE, curve="K-163", settings={"threads": "2"}),
    Point("point-mul", "curve2251", "mlagf"),
    Point("ecdh", "P-256"),
    Point("ecdsa-sign", isa="b+zbkb+zknh", preset="fastest"),
    *(Point(name, isa=isa) for name in ("ring-mul", "ghash", "crc32") for isa in ("zbc", "mlagf")),
    *(Point(name, isa="b+zbkb") for name in ("hqc-decaps", "ghash", "crc32")),
    *(replace(NATIVE, workload=name) for name in ("hqc-decaps", "ghash", "crc32")),
    *(Point(name, preset="generic") for name in SERVED),
    *(
        Point("ecdh", isa="mlagf", preset="generic", settings={"mul": mul, "coords": "affine"})
        for mul in ("schoolbook", "montgomery", "comb")
    ),
)
# Tests and benchmarks have files that borrow the generated headers of one of these.
LENDERS = (NATIVE, Point("ecdh"), Point("x25519"), Point("pairing-ate"), Point("hqc-keygen"))


def tracked(*patterns: str) -> set[Path]:
    listing = run_tool(["git", "-C", ROOT, "ls-files", "-z", *patterns], "listing files")
    paths = {ROOT / name for name in listing.decode().split("\0") if name}
    # What users of a release wrote stays as it is, whatever a later linter thinks of it.
    return {path for path in paths if not path.is_relative_to(ROOT / "tests" / "release")}


def variants() -> Iterator[Point]:
    """Each workload and preset, each value of each option, and the examples' points."""
    varied: set[str] = set()
    for name, workload in WORKLOADS.items():
        options = declared_options(workload.layers(workload.parameters(None)))
        settings = [
            {option.name: choice.value}
            for option in options.values()
            if option.name not in varied
            for choice in option.choices
        ]
        varied |= set(options)
        for point in (Point(name), Point(name, "K-163"), Point(name, engine="native")):
            yield from (replace(point, preset=preset) for preset in (PRESETS if settings else ()))
            yield from (replace(point, settings=each) for each in ({}, *settings))
    # These methods take two options to reach.
    for method in ("store", "store-shared", "jump"):
        yield Point("pairing-eta", settings={"parts": "2", "partition": method})
    for delayed in ("on", "off"):
        yield Point("pairing-ate", settings={"parts": "2", "delayed_sqr": delayed})
    for path in sorted(tracked("examples/*/experiment.toml")):
        yield from load_experiment(path).points()


def plans(points: Iterable[Point]) -> Iterator[Plan]:
    for point in points:
        with suppress(Inapplicable):
            yield resolve(point)


class Cover:
    """Adds commands to a database until they reach all the wanted files."""

    def __init__(self, wanted: set[Path], database: Database) -> None:
        self.missing, self._database = set(wanted), database
        self._tried: set[object] = set()

    def look_into(self, unit: TranslationUnit, plan: Plan) -> None:
        if unit.source.suffix == ".S" or not self.missing:
            return
        reached = {path.resolve() for path in included_files(unit, plan.toolchain)}
        if reached & self.missing:
            self.missing -= reached
            self._database.add(unit, plan.toolchain, plan.context.target)

    def look_if_promising(self, unit: TranslationUnit, plan: Plan) -> None:
        """Where the source is still wanted, or a file that the generated headers name."""
        generated = "".join(unit.headers.values())
        named = frozenset(path for path in self.missing if _included_as(path) in generated)
        attempt = (unit.source, plan.context.target, named)
        own = not _is_kernel(unit.source)
        if (named or own or unit.source in self.missing) and attempt not in self._tried:
            self._tried.add(attempt)
            self.look_into(unit, plan)

    def lend_headers(self, source: Path, plan: Plan) -> None:
        headers = {name: text for unit in plan.units for name, text in unit.headers.items()}
        flags = tuple(dict.fromkeys(flag for unit in plan.units for flag in unit.flags))
        unit, toolchain = TranslationUnit(source, headers, flags), plan.toolchain
        command = [toolchain.compiler, *toolchain.flags(unit), *include_flags(unit, toolchain)]
        with suppress(GfsimError):
            run_tool([*command, "-fsyntax-only", "-Werror", source], "parsing")
            self.look_into(unit, plan)


def _is_kernel(path: Path) -> bool:
    return path.is_relative_to(ROOT / "kernels")


def _included_as(path: Path) -> str:
    return f'{path.parent.name}/{path.name}"'


def fill(database: Database, folders: Iterable[Path] = (ROOT,)) -> set[Path]:
    """Adds commands for the files under `folders`, and returns those that no command reaches."""

    def chosen(paths: set[Path]) -> set[Path]:
        return {path for path in paths if any(map(path.is_relative_to, folders))}

    # gem5-patches/*.hh compile only inside gem5, and the C++ headers through their .cc files.
    for path in sorted(chosen(tracked("*.cc"))):
        database.add_command(path, list(map(str, find_spike().compile_flags())), ROOT)
    cover = Cover(chosen(tracked("*.c", "*.h") - tracked("timing", "isa-ext")), database)
    for look, points in ((cover.look_into, TARGETS), (cover.look_if_promising, variants())):
        for plan in plans(points):
            if not cover.missing:
                return set()
            for unit in plan.units:
                look(unit, plan)
    lenders = list(plans(LENDERS))
    for source in sorted(cover.missing, key=lambda path: (path.suffix, path)):
        for plan in () if _is_kernel(source) else lenders:
            # Some kernel headers have no user but these files, and only on some targets.
            if source in cover.missing or any(map(_is_kernel, cover.missing)):
                cover.lend_headers(source, plan)
    return cover.missing


def main() -> None:
    database = Database(ROOT / "build")
    for path in sorted(fill(database)):
        print(f"{path.relative_to(ROOT)}: no point compiles this file.")
    write_folder(database.folder, database.files(), "build")
    print(f"Wrote build/{FILE_NAME}, with {len(database.entries)} commands.")


if __name__ == "__main__":
    try:
        main()
    except GfsimError as error:
        sys.exit(str(error))
