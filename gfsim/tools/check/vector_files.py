"""Reading known-answer files. In JSON Lines, a case's fields say what kind it is."""

import json
from collections.abc import Iterator
from pathlib import Path

from gfsim.support.errors import InputError, spelling
from gfsim.support.files import read_text, validate
from gfsim.tools.check.cases import KINDS, Case
from gfsim.tools.check.response_files import KemCase, is_response_file, read_responses


def read_cases(path: Path) -> Iterator[tuple[str, Case | KemCase]]:
    """Each case, after its place in the file."""
    text = read_text(path)
    return read_responses(path, text) if is_response_file(path, text) else _read_lines(path, text)


def _read_lines(path: Path, text: str) -> Iterator[tuple[str, Case]]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        place = f"{path}:{number}"
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            raise InputError(f"{place} is not JSON ({cause}). Write one case a line.") from error
        if not isinstance(fields, dict):
            raise InputError(f"{place} is not a JSON object. Write one case a line.")
        yield place, validate(_nearest_kind(set(map(spelling, fields))), fields, place)


def _nearest_kind(names: set[str]) -> type[Case]:
    """Validation then names whatever is missing or misspelt."""

    def distance(kind: type[Case]) -> tuple[int, int]:
        missing = {key for key, field in kind.model_fields.items() if field.is_required()} - names
        unknown = names - set(kind.model_fields)
        return len(missing) + 2 * len(unknown), abs(len(missing) - len(unknown))

    return min(KINDS, key=distance)
