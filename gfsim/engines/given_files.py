"""A program's files, on an engine where it opens them through the host."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

# Where the program runs. It is deep, so that a few `../` stay within our own folder.
WORKING_FOLDER = Path(*8 * ["guest"])


def offer_files(files: Sequence[Path], folder: Path) -> None:
    """As on the builtin engine, a file answers to any ending of its path, even after `../`."""
    (folder / WORKING_FOLDER).mkdir(parents=True)
    for number, file in enumerate(files):
        copy, parts = shutil.copyfile(file, folder / f"given-{number}"), file.absolute().parts
        for parent in (WORKING_FOLDER, *WORKING_FOLDER.parents[:-1]):
            for start in range(1, len(parts)):
                link = folder.joinpath(parent, *parts[start:])
                # Where two files share an ending, the first keeps it.
                with suppress(FileExistsError, NotADirectoryError):
                    link.parent.mkdir(parents=True, exist_ok=True)
                    link.symlink_to(copy)
