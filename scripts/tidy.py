"""Runs clang-tidy on the C and C++ files, or on those under the given paths.

Most kernel files compile only with the headers that some options generate. So this goes through
many points, and lints each unit that reaches a file which no earlier one did.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from gfsim.build.compiling import include_flags, included_files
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
TARGETS = (
    Point("", engine="native"),
    *(Point("", engine="native", settings={"backend": name}) for name in ("pclmul", "ssse3")),
    *(Point("", isa=isa) for isa in ("base", "zbc+zbkb", "mulgf", "mlagf")),
    Point("", machine="rv64"),
)
FLAGS_THAT_CLANG_SHARES = ("-D", "-I", "-std", "-m", "-ffreestanding", "-pthread")

Command = list[str | Path]


def tracked(*patterns: str) -> set[Path]:
    listing = run_tool(["git", "-C", ROOT, "ls-files", "-z", *patterns], "listing files")
    paths = {ROOT / name for name in listing.decode().split("\0") if name}
    # What users of a release wrote stays as it is, whatever a later linter thinks of it.
    return {path for path in paths if not path.is_relative_to(ROOT / "tests" / "release")}


def points() -> Iterator[Point]:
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
        for target in TARGETS:
            for curve in (None, "K-233"):
                point = replace(target, workload=name, curve=curve)
                yield from (replace(point, preset=preset) for preset in PRESETS)
                yield from (
                    replace(point, settings={**target.settings, **each}) for each in settings
                )
    for path in sorted(tracked("*.toml")):
        if "[sweep]" in path.read_text():
            yield from load_experiment(path).points()


def plans() -> Iterator[Plan]:
    for point in points():
        with suppress(Inapplicable):
            yield resolve(point)


@cache
def library_folder(compiler: str, flags: tuple[str, ...]) -> Path:
    command = [compiler, *flags, "-M", "-xc", "-"]
    rule = run_tool(command, "finding the C library", stdin=b"#include <stdio.h>")
    return Path(rule.decode().replace("\\\n", " ").split()[1]).parent


def c_command(unit: TranslationUnit, plan: Plan) -> Command:
    toolchain, target = plan.toolchain, plan.context.target
    flags = [*toolchain.compile_flags, *unit.flags, *toolchain.cflags]
    flags = [flag for flag in flags if flag.startswith(FLAGS_THAT_CLANG_SHARES)]
    if not target.native:
        library = library_folder(toolchain.compiler, toolchain.compile_flags)
        flags += [f"--target=riscv{target.word_bits}", f"-isystem{library}"]
    return [unit.source, "--", *flags, *include_flags(unit, toolchain)]


def check_syntax(unit: TranslationUnit, plan: Plan) -> None:
    toolchain = plan.toolchain
    flags = [*toolchain.compile_flags, *unit.flags, *include_flags(unit, toolchain)]
    run_tool([toolchain.compiler, *flags, "-fsyntax-only", "-Werror", unit.source], "parsing")


class Cover:
    """Commands that together reach the wanted files."""

    def __init__(self, wanted: set[Path]) -> None:
        self.missing = set(wanted)
        self.commands: list[Command] = []
        self.tried: set[object] = set()

    def consider(self, unit: TranslationUnit, plan: Plan) -> None:
        generated = "".join(unit.headers.values())
        selected = frozenset(path for path in self.missing if f'{path.name}"' in generated)
        attempt = (unit.source, unit.flags, plan.context.target, selected)
        if unit.source.suffix == ".S" or attempt in self.tried:
            return
        self.tried.add(attempt)
        reached = {path.resolve() for path in included_files(unit, plan.toolchain)}
        if reached & self.missing:
            self.missing -= reached
            self.commands.append(c_command(unit, plan))

    def consider_drivers(self, sources: list[Path], plan: Plan) -> None:
        """Tests and benchmarks have files that borrow a point's generated headers."""
        headers = {name: text for unit in plan.units for name, text in unit.headers.items()}
        flags = tuple(dict.fromkeys(flag for unit in plan.units for flag in unit.flags))
        for source in sources:
            unit = TranslationUnit(source, headers, flags)
            with suppress(GfsimError):
                check_syntax(unit, plan)
                self.consider(unit, plan)


def c_commands(wanted: set[Path]) -> Cover:
    cover = Cover(wanted)
    samples: dict[object, Plan] = {}
    for plan in plans():
        if not cover.missing:
            break
        samples.setdefault((plan.workload.name, plan.context.target), plan)
        for unit in plan.units:
            cover.consider(unit, plan)
    drivers = sorted(cover.missing, key=lambda path: (path.suffix, path))
    for plan in samples.values():
        if cover.missing:
            cover.tried.clear()
            cover.consider_drivers(drivers, plan)
    return cover


def passes(command: Command) -> bool:
    done = subprocess.run(["clang-tidy", "--quiet", *command, "-Wall"], capture_output=True)
    if done.returncode:
        print((done.stdout or done.stderr).decode(), flush=True)
    return not done.returncode


def main() -> int:
    chosen = [Path(name).resolve() for name in sys.argv[1:]] or [ROOT]

    def among_chosen(paths: set[Path]) -> set[Path]:
        return {path for path in paths if any(map(path.is_relative_to, chosen))}

    # gem5-patches/*.hh compile only inside gem5, and the C++ headers through their .cc files.
    cover = c_commands(among_chosen(tracked("*.c", "*.h") - tracked("timing", "isa-ext")))
    spike_flags = find_spike().compile_flags()
    cxx: list[Command] = [[path, "--", *spike_flags] for path in among_chosen(tracked("*.cc"))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, cxx + cover.commands))
    for path in sorted(cover.missing):
        print(f"{path.relative_to(ROOT)}: no point compiles this file, so it was not linted.")
    print(f"clang-tidy: {sum(results)} of {len(results)} units pass")
    return not all(results) or bool(cover.missing)


if __name__ == "__main__":
    sys.exit(main())
