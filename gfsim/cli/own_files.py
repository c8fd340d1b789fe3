"""Files that a command writes where the user says, and never over one of the user's own."""

from pathlib import Path

from gfsim.support.errors import InputError


def require_replaceable(path: Path, flag: str, first_line: str, kind: str) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{flag} takes a file in a folder that exists, not {path}.")
    if path.exists():
        with path.open(errors="replace") as earlier:
            if not first_line.startswith(earlier.read(len(first_line))):
                raise InputError(f"this would replace {path}, which is not {kind}.")


def figure_stem(output: Path, default: str) -> Path:
    """A stem names four files, and may well be that of the user's paper or data."""
    from gfsim.analysis.figures import FORMATS

    if output.is_dir():
        output /= default
    stem = output.with_suffix("") if output.suffix[1:].lower() in FORMATS else output
    paths = [stem.with_name(f"{stem.name}.{suffix}") for suffix in FORMATS]
    taken = [path for path in paths if path.exists()]
    if taken and not (paths[0].is_file() and b"/Creator (Matplotlib" in paths[0].read_bytes()):
        raise InputError(f"this would replace {taken[0]}, which is no earlier figure. Change -o.")
    return stem
