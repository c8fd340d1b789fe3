"""The description of a program to build."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

CXX_SUFFIXES = (".cc", ".cpp", ".cxx", ".c++", ".C")
ASSEMBLY_SUFFIXES = (".S", ".s")
SOURCE_SUFFIXES = (".c", *CXX_SUFFIXES, *ASSEMBLY_SUFFIXES)


@dataclass(frozen=True)
class TranslationUnit:
    """One translation unit: a C, C++ or assembly file."""

    source: Path
    # Generated files that the source includes, by name.
    headers: Mapping[str, str] = field(default_factory=dict)
    # These come after the toolchain's defaults and before the user's `cflags`.
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    # The toolchain's generated headers that come before the source.
    prelude: tuple[str, ...] = ()
    # A platform's own file, whose language and warnings the user's flags do not change.
    is_runtime: bool = False

    @property
    def is_cxx(self) -> bool:
        return self.source.suffix in CXX_SUFFIXES

    @property
    def is_open_to_substitution(self) -> bool:
        """Assembly stays as its author wrote it, and the runtime counts as a library."""
        is_compiled = self.source.suffix == ".c" or self.is_cxx
        return is_compiled and not self.is_runtime
