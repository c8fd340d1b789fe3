"""Finding the user's files that a point names."""

import os
import stat
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from gfsim.model.options import PATH_SEPARATOR, Option
from gfsim.support.errors import InputError


@dataclass
class UserFiles:
    """Turns paths as typed into absolute ones, and remembers those that it takes."""

    folder: Path
    found: list[Path] = field(default_factory=list)

    def locate(self, typed: str) -> Path:
        return Path(os.path.abspath(self.folder / os.path.expanduser(typed)))  # noqa: PTH100, PTH111

    def has(self, typed: str) -> bool:
        return _kind(self.locate(typed)) == stat.S_IFREG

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

    def option_value(self, option: Option, typed: str) -> str:
        if option.names_files:
            paths = (self.take(each.strip()) for each in typed.split(",") if each.strip())
            return PATH_SEPARATOR.join(map(str, paths))
        return str(self.take(typed)) if option.names_file and typed else typed


def _kind(path: Path) -> int | None:
    """None where the path leads nowhere. Whoever reads it says why."""
    try:
        return stat.S_IFMT(path.stat().st_mode)
    except OSError:
        return None
