"""A user's own program as a workload: a C file, an assembly file or a static ELF file."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from gfsim.model.isa.intrinsics import HEADER
from gfsim.model.options import Context, Layer, Option, Options, paths_of
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial, Workload
from gfsim.support.errors import Inapplicable, InputError
from gfsim.support.files import read_bytes, read_text

_SOURCE_SUFFIXES = (".c", ".S", ".s")
_STDIN_LIMIT = 256 << 20


def _parse_arguments(arguments: str) -> str:
    if "\0" in arguments:
        raise InputError("args cannot hold a zero byte.")
    try:
        return shlex.join(shlex.split(arguments))
    except ValueError as error:
        raise InputError(f"cannot split args {arguments!r} into words: {error}.") from error


class UserProgram(Workload[None], Layer):
    summary = "your own .c, .S or static ELF file"
    uses_kernels = False
    hosted = True
    options = (
        Option("args", "your program's arguments, quoted as in a shell", parse=_parse_arguments),
        Option("files", "the files that your program may read", names_files=True),
        Option("stdin", "a file for your program's standard input", names_file=True),
        Option("expect", "a file with the output that your program must give", names_file=True),
        Option("sources", "further .c and .S files of your program", names_files=True),
    )

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(
                f"cannot find the program {path}. A workload is one of those in `gfsim list`, "
                "or your own .c, .S or static ELF file."
            )
        self.path = path
        self.name = path.name
        self.executable = None if path.suffix in _SOURCE_SUFFIXES else path

    def parameters(self, curve: str | None) -> None:
        """A user's program has none, and ignores the curves of a sweep that it joins."""

    def layers(self, parameters: None) -> Sequence[Layer]:
        return [self]

    def preset(self, name: str, context: Context) -> Options:
        return {option.name: "" for option in self.options}

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        prelude = () if context.target.native else (HEADER,)
        units = []
        for source in (self.path, *paths_of(options["sources"])):
            if source.suffix not in _SOURCE_SUFFIXES:
                raise InputError(f"sources takes .c and .S files, not {source}.")
            language = () if source.suffix == ".c" else ("-x", "assembler-with-cpp")
            # `assert` would put the folder into the program, and so into its cycle count.
            anywhere = f"-fmacro-prefix-map={source.parent}/="
            flags = (anywhere, "-Xassembler", f"-I{source.parent}", *language)
            units.append(TranslationUnit(source, flags=flags, link_flags=("-lm",), prelude=prelude))
        return units

    def trial(self, options: Options, context: Context, seed: int) -> Trial:
        if self.executable:
            self._check_executable(options, context)
        stdin, expect = options["stdin"], options["expect"]
        return Trial(
            stdin=read_bytes(Path(stdin), _STDIN_LIMIT) if stdin else b"",
            expected=read_text(Path(expect)) if expect else None,
            arguments=tuple(shlex.split(options["args"])),
            files=paths_of(options["files"]),
            seeded=False,
        )

    def _check_executable(self, options: Options, context: Context) -> None:
        from gfsim.build.elf import read_program

        if context.target.native:
            raise Inapplicable("the native engine compiles a program itself. Give its .c file.")
        if options["sources"]:
            raise Inapplicable(f"{self.name} is already linked, so it takes no further sources.")
        read_program(self.path, context.target.word_bits)
