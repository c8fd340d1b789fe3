"""Finding the user's files that a point names."""

import glob
import os
import stat
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from gfsim.model.options import PATH_SEPARATOR, Option
from gfsim.model.sources import SOURCE_SUFFIXES
from gfsim.support.errors import InputError
from gfsim.support.paths import at_home

_MOST_FILES = 10_000


@dataclass
class UserFiles:
    """Turns paths as typed into absolute ones, and remembers those that it takes."""

    folder: Path
    found: list[Path] = field(default_factory=list)

    def locate(self, typed: str) -> Path:
        return Path(os.path.abspath(self.folder / at_home(typed)))  # noqa: PTH100

    def has(self, typed: str) -> bool:
        return _kind(self.locate(typed)) == stat.S_IFREG

    def has_folder(self, typed: str) -> bool:
        return _kind(self.locate(typed)) == stat.S_IFDIR

    def take(self, typed: str) -> Path:
        path = self.locate(typed)
        # A file is read more than once, and a pipe would be empty the second time.
        if _kind(path) in (stat.S_IFIFO, stat.S_IFSOCK, stat.S_IFCHR) and str(path) != os.devnull:
            raise InputError(f"{typed} is a pipe or a device. Save its content in a file.")
        self.found.append(path)
        return path

    def name_or_path(self, typed: str, find: Callable[[str], Path]) -> str:
        """Shipped names have no dot and no slash, and stay as they are."""
        return str(find(typed)) if "." in typed or "/" in typed else typed

    def take_all(self, patterns: Iterable[str], only_sources: bool = False) -> list[Path]:
        """Files, globs, and folders that stand for the files directly in them."""
        paths = [path for each in patterns for path in self._expand(each, only_sources)]
        return [self.take(str(path)) for path in dict.fromkeys(paths)]

    def _expand(self, typed: str, only_sources: bool) -> list[Path]:
        path = self.locate(typed)
        if _kind(path) == stat.S_IFDIR:
            found = [each for each in path.iterdir() if not each.name.startswith(".")]
        elif _kind(path) is None and glob.has_magic(typed):
            names = glob.iglob(os.path.expanduser(typed), root_dir=self.folder, recursive=True)  # noqa: PTH111, PTH207
            found = [self.locate(name) for name in islice(names, _MOST_FILES + 1)]
        else:
            return [path]
        if len(found) > _MOST_FILES:
            raise InputError(f"{typed} stands for more than {_MOST_FILES:,} files. Narrow it.")
        files = [each for each in found if _kind(each) == stat.S_IFREG]
        if only_sources:
            files = [each for each in files if each.suffix in SOURCE_SUFFIXES]
        if not files:
            what = "C, C++ or assembly file" if only_sources else "file"
            raise InputError(f"{typed} has no {what}, starting from {self.locate('.')}.")
        # The order of linking decides addresses, and so cycles.
        return sorted(files)

    def option_value(self, option: Option, typed: str) -> str:
        if option.names_files:
            patterns = [each.strip() for each in typed.split(",") if each.strip()]
            paths = self.take_all(patterns, only_sources=option.name == "sources")
            return PATH_SEPARATOR.join(map(str, paths))
        return str(self.take(typed)) if option.names_file and typed else typed


def _kind(path: Path) -> int | None:
    """None where the path leads nowhere. Whoever reads it says why."""
    try:
        return stat.S_IFMT(path.stat().st_mode)
    except OSError:
        return None
