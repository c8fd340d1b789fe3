"""A core's Verilog: the files of its package, some with insertions, and our own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from gfsim.support.cache import cached_file
from gfsim.support.errors import InputError
from gfsim.support.paths import cache_folder, digest, resource

OWN_FOLDER = resource("isa-ext", "cores")
INSTALL_PACKAGES = (
    'Install gfsim\'s extra rtl: `make setup-rtl` in a checkout, or else pip install ".[rtl]".'
)


@dataclass(frozen=True)
class Design:
    """What a simulator or a synthesis tool needs. All is SystemVerilog, to be read in order."""

    top: str
    sources: tuple[Path, ...]
    include_folders: tuple[Path, ...]
    defines: tuple[str, ...] = ()
    parameters: Mapping[str, int] = field(default_factory=dict)
    # For messages: the user's file that a source is a copy of.
    originals: Mapping[Path, Path] = field(default_factory=dict)


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    folder: Path


def find_package(name: str) -> Package:
    try:
        found = distribution(f"pythondata-cpu-{name}")
    except PackageNotFoundError as error:
        raise InputError(f"the RTL of {name} is not installed. {INSTALL_PACKAGES}") from error
    folder = Path(str(found.locate_file(f"pythondata_cpu_{name}/system_verilog")))
    return Package(name, found.version, folder)


def cached_text(name: str, text: bytes) -> Path:
    """A file of the cache with this name and content."""
    return cached_file(cache_folder("rtl", digest(text)) / name, lambda new: new.write_bytes(text))


def with_insertions(source: Path, insertions: Mapping[str, str]) -> Path:
    """A cached copy of `source`, with each text after the one place that its pattern matches."""
    text = source.read_text(encoding="utf-8")
    for pattern, inserted in insertions.items():
        places = [match.end() for match in re.finditer(pattern, text)]
        if len(places) != 1:
            raise InputError(f"{source} is not the version that gfsim knows. {INSTALL_PACKAGES}")
        text = text[: places[0]] + inserted + text[places[0] :]
    return cached_text(source.name, text.encode())
