"""A function's cost by source line."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from gfsim.build.dwarf import Place
from gfsim.engines.builtin.results import Line
from gfsim.support.errors import InputError
from gfsim.support.files import read_bytes

NOWHERE = Place("???", 0)

_SOURCE_LIMIT = 64 << 20


def by_source_line(
    lines: Iterable[Line], places: Mapping[int, Place]
) -> dict[str, dict[int, list[Line]]]:
    """The instructions of each line of each file. The costliest file is first."""
    files: dict[str, dict[int, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        place = places.get(line.pc, NOWHERE)
        files[place.file][place.line].append(line)

    def cycles(file: str) -> int:
        return sum(line.cycles for own in files[file].values() for line in own)

    return {
        file: dict(sorted(files[file].items())) for file in sorted(files, key=cycles, reverse=True)
    }


def source_text(file: str) -> dict[int, str]:
    """By line number. It is empty where the file is not on this machine, as a library's is not."""
    try:
        data = read_bytes(Path(file), _SOURCE_LIMIT) if Path(file).is_file() else b""
    except (InputError, OSError):
        return {}
    # As bytes, since a compiler ends no line at a form feed.
    lines = (line.decode("utf-8-sig", "replace").expandtabs(4) for line in data.splitlines())
    return {n: "".join(filter(str.isprintable, line)) for n, line in enumerate(lines, 1)}
