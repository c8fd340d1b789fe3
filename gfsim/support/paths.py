"""Where gfsim's own files and its cache live."""

import hashlib
import os
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parents[1]


@cache
def resource(*parts: str) -> Path:
    """A shipped file or folder, named as in the repository: `resource("configs", "machines")`."""
    return PACKAGE.joinpath("data", *parts).resolve()


@cache
def shipped_names(folder: str) -> tuple[str, ...]:
    """The names of the TOML files in `configs/<folder>`."""
    return tuple(sorted(path.stem for path in resource("configs", folder).glob("*.toml")))


def at_home(path: str | Path) -> Path:
    """With a leading ~ expanded. Path.expanduser would raise on that of an unknown user."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def cache_folder(*parts: str) -> Path:
    """A folder of the cache, which this call creates."""
    root = at_home(os.environ.get("GFSIM_CACHE") or user_cache_path("gfsim"))
    folder = root.absolute().joinpath(*parts)
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def digest(*parts: str | bytes) -> str:
    """A short name for some content."""
    state = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="surrogateescape")
        state.update(len(data).to_bytes(8, "little") + data)
    return state.hexdigest()[:24]


@cache
def tree_digest(root: Path, pattern: str = "*") -> str:
    """A name for the content of a shipped folder, wherever it is installed."""
    files = sorted(path for path in root.rglob(pattern) if path.is_file() and path.suffix != ".pyc")
    return digest(*(digest(str(path.relative_to(root)), path.read_bytes()) for path in files))


def own_modules() -> str:
    """A name for gfsim's Python, which writes the generated headers."""
    return tree_digest(PACKAGE, "*.py")
