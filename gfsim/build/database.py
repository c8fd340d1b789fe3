"""compile_commands.json, with the generated headers that its commands include.

Its readers are clangd and clang-tidy, so the commands are Clang's, whichever compiler gfsim runs.
"""

import json
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypedDict

from gfsim.build.compiling import SHIPPED_HEADERS
from gfsim.build.toolchain import Toolchain
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.process import run_tool

FILE_NAME = "compile_commands.json"

# Clang refuses many of GCC's -f flags. These few change what a source means, and it has them.
_MEANINGFUL = re.compile(r"-f(freestanding|(un)?signed-char|short-enums|(no-)?(exceptions|rtti))")


class Entry(TypedDict):
    directory: str
    file: str
    arguments: list[str]


class Database:
    """The files of a folder, which need not exist yet."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.entries: list[Entry] = []
        self._headers: dict[str, str] = {}

    def add(self, unit: TranslationUnit, toolchain: Toolchain, target: Target) -> None:
        headers = {**toolchain.headers, **unit.headers}
        generated = self.folder / self._place(headers)
        flags = [
            *(flag for name in unit.prelude for flag in ("-include", str(generated / name))),
            *_for_clang(toolchain.flags(unit)),
            *(f"-I{folder}" for folder in (generated, *SHIPPED_HEADERS)),
        ]
        if not target.native:
            library = _library_headers(toolchain.compiler, toolchain.compile_flags)
            flags += [f"--target=riscv{target.word_bits}-unknown-elf", f"-isystem{library}"]
        self.add_command(unit.source, flags, toolchain.folder)

    def add_command(self, source: Path, flags: Sequence[str], directory: Path) -> None:
        file = str(source.absolute())
        arguments = ["clang", *flags, "-c", file]
        self.entries.append({"directory": str(directory), "file": file, "arguments": arguments})

    def files(self) -> dict[str, bytes]:
        """By their paths from the folder."""
        texts = {**self._headers, FILE_NAME: json.dumps(self.entries, indent=2, ensure_ascii=False)}
        return {name: os.fsencode(text) for name, text in texts.items()}

    def _place(self, headers: dict[str, str]) -> str:
        """Units share a folder, unless they need two texts under one name."""
        number = 1
        while True:
            folder = f"include-{number}" if number > 1 else "include"
            placed = {f"{folder}/{name}": text for name, text in headers.items()}
            if all(self._headers.get(path, text) == text for path, text in placed.items()):
                self._headers |= placed
                return folder
            number += 1


def _for_clang(flags: Sequence[str]) -> Iterator[str]:
    words = iter(flags)
    for flag in words:
        if flag in ("-Xassembler", "--param", "-specs", "--specs"):
            next(words, None)
        elif flag.startswith("-march=rv"):
            # Older versions of Clang count these as part of the base, and refuse their names.
            yield re.sub(r"_(zicsr|zifencei)(\d+p\d+)?", "", flag)
        elif _MEANINGFUL.fullmatch(flag) or not re.match(r"-f|-Wa,|--?specs=|--param=", flag):
            yield flag


@cache
def _library_headers(compiler: str, flags: tuple[str, ...]) -> Path:
    command = [compiler, *flags, "-H", "-fsyntax-only", "-xc", "-"]
    listing = run_tool(
        command, "finding the C library", stdin=b"#include <stdio.h>", with_stderr=True
    )
    return Path(re.findall(r"(?m)^\. (.*)$", os.fsdecode(listing))[0]).parent
