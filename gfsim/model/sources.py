"""The description of a program to build."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class TranslationUnit:
    """One translation unit: a C or assembly file."""

    source: Path
    # Generated files that the source includes, by name.
    headers: Mapping[str, str] = field(default_factory=dict)
    # These come after the toolchain's defaults and before the user's `cflags`.
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    # The toolchain's generated headers that come before the source.
    prelude: tuple[str, ...] = ()
