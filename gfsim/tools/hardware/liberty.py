"""Cell libraries in the Liberty format: what each cell computes, and what it costs."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path

import numpy as np

from gfsim.support.errors import InputError
from gfsim.support.files import read_text
from gfsim.support.paths import digest

_DEBIAN_LIBERTY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
_SIZE_LIMIT = 512 << 20
_TOKEN = re.compile(r'/\*.*?\*/|//[^\n]*|\\\s*\n|("[^"]*"|[(){}:;\n]|[^\s(){}:;,"\\]+)', re.DOTALL)
_SCALES = {"": 1.0, "m": 1e-3, "n": 1e-9, "p": 1e-12, "f": 1e-15}
# From the loosest binding to the tightest. Two terms side by side are also a product.
_OPERATORS: tuple[tuple[str, Callable[[int, int], int]], ...] = (
    ("+|", operator.or_),
    ("&*", operator.and_),
    ("^", operator.xor),
)


@dataclass
class Group:
    """Such as `pin (A) { direction : input; }`."""

    kind: str
    names: list[str]
    attributes: dict[str, list[str]] = field(default_factory=dict)
    groups: list["Group"] = field(default_factory=list)

    def all(self, *kinds: str) -> list["Group"]:
        return [group for group in self.groups if group.kind in kinds]

    def text(self, name: str, default: str = "") -> str:
        return " ".join(self.attributes.get(name, [default]))

    def numbers(self, name: str) -> list[float]:
        return [float(each) for each in re.findall(r"[^\s,\\]+", self.text(name))]


@dataclass(frozen=True)
class Library:
    name: str
    path: Path
    digest: str
    cells: Mapping[str, Group]
    templates: Mapping[str, Group]
    # The supply, in the library's own unit.
    voltage: float
    # What the library's units come to. That of energy is capacitance × voltage².
    nanoseconds: float
    picojoules: float

    def smallest_buffer(self) -> str:
        buffers = [
            (float(cell.text("area")), name)
            for name, cell in self.cells.items()
            if len(pins := cell.all("pin")) == 2 and cell.text("dont_use") != "true"
            if any(a.text("function").strip("()") in b.names for a, b in (pins, pins[::-1]))
        ]
        if not buffers:
            raise InputError(f"{self.path} has no buffer, which synthesis needs.")
        return min(buffers)[1]

    def look_up(self, table: Group, load: float, slew: float) -> float:
        """Linear between the table's points. Beyond them it is that of the nearest."""
        template = self.templates.get(table.names[0], table)
        values = np.array(table.numbers("values"))
        for axis in "12":
            if index := table.numbers(f"index_{axis}") or template.numbers(f"index_{axis}"):
                wanted = load if "capacitance" in template.text(f"variable_{axis}") else slew
                columns = values.reshape(len(index), -1).T
                values = np.array([np.interp(wanted, index, column) for column in columns])
        return float(values[0])


def default_liberty() -> Path:
    if not _DEBIAN_LIBERTY.is_file():
        raise InputError(
            "there is no cell library. Name one with --liberty, or install OSU's for 0.18 µm "
            "(Debian and Ubuntu: qflow-tech-osu018)."
        )
    return _DEBIAN_LIBERTY


def load_library(path: Path) -> Library:
    text = read_text(path, _SIZE_LIMIT)
    try:
        (library,) = _parse(text).all("library")
        cells = {cell.names[0]: cell for cell in library.all("cell")}
        templates = library.all("lu_table_template", "power_lut_template")
        volts = _unit(library.text("voltage_unit", "1V"))
        return Library(
            name=library.names[0],
            path=path.resolve(),
            digest=digest(text),
            cells=cells,
            templates={template.names[0]: template for template in templates},
            voltage=float(library.text("nom_voltage")),
            nanoseconds=_unit(library.text("time_unit", "1ns")) * 1e9,
            picojoules=_unit(library.text("capacitive_load_unit")) * volts**2 * 1e12,
        )
    except (ValueError, LookupError) as error:
        raise InputError(
            f"{path} is not a whole Liberty library with nom_voltage and capacitive_load_unit. "
            "Name a .lib file, as text."
        ) from error


def _unit(text: str) -> float:
    """Of "1ns", or "1 pf"."""
    ((number, prefix),) = re.findall(r"^([\d.]+)\s*([mnpf]?)[svf]$", text.lower())
    return float(number) * _SCALES[prefix]


def _parse(text: str) -> Group:
    tokens = (token for token in _TOKEN.findall(text) if token)
    open_groups = [Group("", [])]
    name, values = "", list[str]()
    for token in tokens:
        if token == "{":
            del open_groups[-1].attributes[name]
            open_groups[-1].groups.append(Group(name, values))
            open_groups.append(open_groups[-1].groups[-1])
        elif token == "}":
            open_groups.pop()
        elif token in "(:":
            values = list(_until(tokens, ")" if token == "(" else ";\n"))
            open_groups[-1].attributes[name] = values
        elif token not in ";\n":
            name = token
    (top,) = open_groups
    return top


def _until(tokens: Iterator[str], ends: str) -> Iterator[str]:
    for token in tokens:
        if token in ends:
            return
        if token != "\n":
            yield token.strip('"')


def truth_table(function: str, inputs: Sequence[str]) -> int:
    """Bit n is the function's value where input k is bit k of n."""
    rows = range(1 << len(inputs))
    ones = (1 << len(rows)) - 1
    columns = {name: sum((n >> k & 1) << n for n in rows) for k, name in enumerate(inputs)}
    columns |= {"0": 0, "1": ones}
    tokens = [*re.findall(r"\w+|\S", function), ")"]

    def expression(level: int) -> int:
        if level == len(_OPERATORS):
            return factor()
        signs, combine = _OPERATORS[level]
        terms = [expression(level + 1)]
        while tokens[0] in signs or ("&" in signs and tokens[0] not in ")+|"):
            if tokens[0] in signs:
                tokens.pop(0)
            terms.append(expression(level + 1))
        return reduce(combine, terms)

    def factor() -> int:
        token = tokens.pop(0)
        if token == "!":
            return ones ^ factor()
        value = expression(0) if token == "(" else columns[token]
        if token == "(":
            tokens.pop(0)
        while tokens[0] == "'":
            tokens.pop(0)
            value ^= ones
        return value

    return expression(0)
