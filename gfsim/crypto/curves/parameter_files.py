"""What a parameter file says, in either of its forms."""

import re
from pathlib import Path

from gfsim.support.errors import InputError
from gfsim.support.files import FileModel, HexNumber, read_text, read_toml, validate

_SIZE_LIMIT = 64 << 10


class Parameters(FileModel):
    name: str | None = None
    nist: str | None = None
    m: int | None = None
    poly: tuple[int, ...]
    a: HexNumber | None = None
    b: HexNumber
    gx: HexNumber
    gy: HexNumber
    n: HexNumber
    h: int | None = None


# The rows of Table 4.2 in Branović's thesis, in order, and then two that it lacks.
_LABELS = {
    "poly": r"degrees(?: of the)?(?: irreducible)?(?: polynomial)?|(?:irreducible )?polynomial",
    "b": r"(?:curve )?term b|b(?= ?[(:=])",
    "gx": r"(?:base point )?(?:coordinate )?x",
    "gy": r"(?:base point )?(?:coordinate )?y",
    "n": r"(?:base point )?order",
    "a": r"(?:curve )?term a|a(?= ?[(:=])",
    "h": r"cofactor",
}
_ROW = re.compile(
    r"(?:the )?(?:" + "|".join(f"(?P<{key}>{label})" for key, label in _LABELS.items()) + r")\b"
    r" ?(?P<hex>\(hex\))?(?:\(dec(?:imal)?\))? ?[:=]?"
)
# A table may come from a paper, from Markdown or from a spreadsheet.
_CELL_BORDERS = re.compile(r'[\s|;,"]+')
_UNLABELLED_ROWS = list(_LABELS)[:5]


def read_parameters(path: Path) -> Parameters:
    text = read_text(path, _SIZE_LIMIT)
    is_toml = path.suffix.lower() == ".toml" or re.search(r"^\s*poly\s*=", text, re.MULTILINE)
    return validate(Parameters, read_toml(path) if is_toml else _table(text, path), path)


def _table(text: str, path: Path) -> dict[str, object]:
    """Labelled values may wrap over lines. Without labels, each of the five takes one line."""
    values: dict[str, str] = {}
    in_hex, key, unlabelled = set(), "", []
    for number, typed in enumerate(text.splitlines(), 1):
        line = _CELL_BORDERS.sub(" ", typed.partition("#")[0].lower()).strip()
        if not line.strip("-: "):
            continue
        if row := _ROW.match(line):
            previous, key = key, next(name for name in _LABELS if row[name])
            # The first row's label wraps too.
            if key in values and not (key == previous == "poly"):
                raise InputError(f"{path}:{number}: {row[key]!r} is given twice.")
            if row["hex"]:
                in_hex.add(key)
            line = line[row.end() :]
        if not re.fullmatch(r"[0-9a-fx ]*", line):
            raise InputError(
                f"{path}:{number}: cannot read {typed.strip()[:60]!r}. A row is a number after one "
                "of the labels: degrees, term a, term b, x, y, order, cofactor."
            )
        if key:
            values[key] = f"{values.get(key, '')} {line}"
        else:
            unlabelled.append(line)
    if unlabelled and (values or len(unlabelled) != len(_UNLABELLED_ROWS)):
        raise InputError(
            f"{path} has {len(unlabelled)} lines without a label. Label every value, or give just "
            "five lines: the polynomial's degrees, b, x and y in hex, and the order in decimal."
        )
    values |= zip(_UNLABELLED_ROWS, unlabelled, strict=False)
    return {key: _typed(key, value, key in in_hex) for key, value in values.items()}


def _typed(key: str, value: str, in_hex: bool) -> object:
    if key == "poly":
        return value.split()
    digits = value.replace(" ", "")
    if key in ("n", "h") and not in_hex and re.fullmatch(r"\d{1,4000}", digits):
        return int(digits)
    return int(digits, 16) if re.fullmatch(r"(0x)?[0-9a-f]+", digits) else value.strip()
