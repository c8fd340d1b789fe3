"""A user's own program as a workload: source files, a project or a static ELF file."""

import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path

from gfsim.build.compiling import SHIPPED_HEADERS
from gfsim.model.isa.intrinsics import HEADER
from gfsim.model.options import Choice, Context, Layer, Option, Options, paths_of
from gfsim.model.point import Point
from gfsim.model.sources import ASSEMBLY_SUFFIXES, SOURCE_SUFFIXES, TranslationUnit
from gfsim.model.workload import Trial, Workload
from gfsim.runs.project import SEED, Project, load_project, project_file
from gfsim.runs.user_files import UserFiles
from gfsim.support.errors import Inapplicable, InputError
from gfsim.support.files import read_bytes, read_text

_STDIN_LIMIT = 256 << 20
# A reference is built for another ISA.
_FLAGS_OF_AN_ISA = ("-march=rv", "-mabi=ilp32", "-mabi=lp64", "-mcmodel=med")


def _parse_arguments(arguments: str) -> str:
    if "\0" in arguments:
        raise InputError("args cannot hold a zero byte.")
    try:
        return shlex.join(shlex.split(arguments))
    except ValueError as error:
        raise InputError(f"cannot split args {arguments!r} into words: {error}.") from error


PROGRAM_OPTIONS = (
    Option("args", "your program's arguments, quoted as in a shell", parse=_parse_arguments),
    Option("files", "the files that your program may read", names_files=True),
    Option("stdin", "a file for your program's standard input", names_file=True),
    Option("expect", "a file with the output that your program must give", names_file=True),
    Option("sources", "further files, folders and globs of your program's", names_files=True),
    Option("region", "the function to measure, in a program without markers"),
    Option(
        "check",
        "what your program's output must equal, where there is no expect file",
        (
            Choice("none", "nothing"),
            Choice("native", "its output on this host"),
            Choice("base", "its output when built for the base ISA"),
        ),
    ),
)


def load_user_program(point: Point, files: UserFiles) -> "UserProgram":
    path = files.locate(point.workload)
    if described := project_file(path):
        project = load_project(files.take(str(described)), point.settings, files.found)
    elif path.is_dir():
        project = Project(path.name, tuple(files.take_all([str(path)], only_sources=True)))
    elif files.take(point.workload).is_file():
        project = Project(path.name, (path,))
    else:
        raise InputError(
            f"cannot find the program {path}. A workload is one of those in `gfsim list`, or your "
            "own source file, folder, workload.toml or static ELF file."
        )
    return UserProgram(project, point.seed)


class UserProgram(Workload[None], Layer):
    summary = "your own source file, project or static ELF file"
    uses_kernels = False
    hosted = True

    def __init__(self, project: Project, seed: int, is_reference: bool = False) -> None:
        self.project, self.seed, self.is_reference = project, seed, is_reference
        self.name, self.titles, self.folder = project.name, project.titles, project.folder
        self.options = (*PROGRAM_OPTIONS, *project.options)
        is_linked = not project.folder and project.sources[0].suffix not in SOURCE_SUFFIXES
        self.executable = project.sources[0] if is_linked else None

    def parameters(self, curve: str | None) -> None:
        """A user's program has none, and ignores the curves of a sweep that it joins."""

    def layers(self, parameters: None) -> Sequence[Layer]:
        return [self]

    def preset(self, name: str, context: Context) -> Options:
        plain = {option.name: "" for option in PROGRAM_OPTIONS} | {"check": "none"}
        return {**plain, **self.project.defaults}

    def unused(self, options: Options, context: Context) -> Iterable[str]:
        return [*self.project.idle, *(["check"] if self._expect(options) else [])]

    def cflags(self, typed: Sequence[str], native: bool) -> list[str]:
        own, given = (self._seeded(words) for words in (self.project.cflags, typed))
        # The host's compiler knows none of RISC-V's machine flags.
        foreign = ("-m",) if native else _FLAGS_OF_AN_ISA
        if native or self.is_reference:
            own = [flag for flag in own if not flag.startswith(foreign)]
        if self.is_reference:
            given = [flag for flag in given if not flag.startswith(foreign)]
        return [*own, *given]

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        prelude = () if context.target.native else (HEADER,)
        sources = list(dict.fromkeys((*self.project.sources, *paths_of(options["sources"]))))
        search = [f"-I{folder}" for folder in self.project.include]
        # A header beside another of the program's files is found too, where nothing else has it.
        search += dict.fromkeys(f"-idirafter{source.parent}" for source in sources)
        # Naming gfsim's own folders again moves them behind the program's.
        search += (f"-idirafter{folder}" for folder in SHIPPED_HEADERS)
        units = []
        for source in sources:
            if source.suffix not in SOURCE_SUFFIXES:
                raise InputError(f"sources takes C, C++ and assembly files, not {source}.")
            language = ("-x", "assembler-with-cpp") if source.suffix in ASSEMBLY_SUFFIXES else ()
            # `assert` would put the folder into the program, and so into its cycle count.
            anywhere = [f"-fmacro-prefix-map={f}/=" for f in (*self.project.include, source.parent)]
            flags = (*anywhere, *search, "-Xassembler", f"-I{source.parent}", *language)
            units.append(TranslationUnit(source, flags=flags, link_flags=("-lm",), prelude=prelude))
        return units

    def trial(self, options: Options, context: Context, seed: int) -> Trial:
        if self.executable:
            self._check_executable(self.executable, options, context)
        if options["region"] and context.target.native:
            raise Inapplicable("natively, only gfsim_guest.h's markers can bound a region.")
        stdin = Path(options["stdin"]) if options["stdin"] else self.project.stdin
        expect = self._expect(options)
        texts = (options["args"], options.get("cflags", ""), *self.project.cflags)
        return Trial(
            stdin=read_bytes(stdin, _STDIN_LIMIT) if stdin else b"",
            expected=read_text(expect) if expect else None,
            arguments=tuple(self._seeded(shlex.split(options["args"]))),
            files=(*paths_of(options["files"]), *self.project.files),
            seeded=any(SEED in text for text in texts),
            region=options["region"],
        )

    def _expect(self, options: Options) -> Path | None:
        return Path(options["expect"]) if options["expect"] else self.project.expect

    def _seeded(self, words: Sequence[str]) -> list[str]:
        return [word.replace(SEED, str(self.seed)) for word in words]

    def _check_executable(self, path: Path, options: Options, context: Context) -> None:
        from gfsim.build.elf import read_program

        if context.target.native:
            raise Inapplicable("the native engine compiles a program itself. Give its sources.")
        if options["sources"]:
            raise Inapplicable(f"{self.name} is already linked, so it takes no further sources.")
        if options["check"] != "none":
            raise Inapplicable(
                f"check builds a program a second time, and {self.name} is already linked. "
                "Give its output with --set expect=FILE."
            )
        read_program(path, context.target.word_bits)
