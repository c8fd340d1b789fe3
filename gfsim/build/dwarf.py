"""What an ELF file's DWARF says of some addresses: their functions and their source lines.

Only the compilation units that hold those addresses are read.
"""

import io
import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from elftools.dwarf.ranges import BaseAddressEntry
from elftools.elf.elffile import ELFFile

from gfsim.build.elf import FILE_LIMIT, read_program
from gfsim.support.errors import InputError
from gfsim.support.files import read_bytes

_SCOPES = ("DW_TAG_namespace", "DW_TAG_class_type", "DW_TAG_structure_type", "DW_TAG_union_type")

Found = TypeVar("Found")


class Place(NamedTuple):
    file: str
    line: int


class Definition(NamedTuple):
    """A function of the source. A C++ name is mangled, where the compiler gives that form."""

    name: str
    file: str
    line: int
    column: int


def functions_at(path: Path, addresses: Iterable[int]) -> dict[int, list[Definition]]:
    """The function that was compiled, and then each that was inlined into the one before."""
    return _read(path, addresses, _Unit.functions)


def places_at(path: Path, addresses: Iterable[int]) -> dict[int, Place]:
    return _read(path, addresses, _Unit.places)


def _read(
    path: Path, addresses: Iterable[int], ask: Callable[["_Unit", list[int]], dict[int, Found]]
) -> dict[int, Found]:
    code, image = read_program(path).code, read_bytes(path, FILE_LIMIT)
    left = sorted(set(addresses))
    found: dict[int, Found] = {}
    try:
        elf = ELFFile(io.BytesIO(image))
        dwarf = elf.get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)
        units = _Units(dwarf, code)
        for each in dwarf.iter_CUs() if dwarf.has_debug_info else ():
            unit = units.of(each)
            if held := _within(left, unit.spans(unit.top)):
                # Of several copies of a C++ function, the linker keeps the first.
                found |= ask(unit, held)
                left = [address for address in left if address not in found]
            if not left:
                break
    except Exception as error:
        # On damaged input pyelftools raises nearly every kind of error, beside its own.
        raise InputError(
            f"cannot read the DWARF of {path} ({error!r}). Build it again with -gdwarf-4 -gz=none."
        ) from error
    return found


def _within(addresses: Sequence[int], spans: Iterable[range]) -> list[int]:
    """`addresses` are in order, and so is the result."""
    ends = ((bisect_left(addresses, s.start), bisect_left(addresses, s.stop)) for s in spans)
    return sorted({address for first, last in ends for address in addresses[first:last]})


def _value(entry: Any, name: str, default: Any = None) -> Any:
    attribute = entry.attributes.get(f"DW_AT_{name}")
    return default if attribute is None else attribute.value


class _Units:
    """After link-time optimisation, a function's code and its name lie in different units."""

    def __init__(self, dwarf: Any, code: Sequence[range]) -> None:
        self.dwarf, self._code = dwarf, code
        self._units: dict[int, _Unit] = {}
        self._definitions: dict[int, Definition] = {}

    def of(self, unit: Any) -> "_Unit":
        if unit.cu_offset not in self._units:
            self._units[unit.cu_offset] = _Unit(self, unit)
        return self._units[unit.cu_offset]

    def is_kept(self, start: int) -> bool:
        """The linker moves what it discards to address 0, from where it can reach over the code."""
        return any(start in span for span in self._code)

    def definition(self, entry: Any) -> Definition:
        if entry.offset not in self._definitions:
            self._definitions[entry.offset] = self._define(list(_origins(entry)))
        return self._definitions[entry.offset]

    def _define(self, origins: list[Any]) -> Definition:
        def first(name: str, default: Any) -> Any:
            return next(filter(None, (_value(each, name) for each in origins)), default)

        name = os.fsdecode(first("linkage_name", b""))
        if not name.startswith("_Z"):
            # GCC gives no mangled name to a C++ function that is private to its file.
            name = "::".join([*_scopes(origins[-1]), os.fsdecode(first("name", b"(no name)"))])
        declared = (each for each in origins if _value(each, "decl_file") is not None)
        file = next((self.of(e.cu).files.get(_value(e, "decl_file"), "") for e in declared), "")
        return Definition(name, file, first("decl_line", 0), first("decl_column", 0))


def _origins(entry: Any) -> Iterator[Any]:
    """The entry, and those that it takes its other attributes from."""
    yield entry
    for link in ("DW_AT_abstract_origin", "DW_AT_specification"):
        if link in entry.attributes:
            yield from _origins(entry.get_DIE_from_attribute(link))


def _scopes(entry: Any) -> list[str]:
    parent = entry.get_parent()
    if parent is None or parent.tag not in _SCOPES:
        return []
    name = os.fsdecode(_value(parent, "name", b""))
    return [*_scopes(parent), name] if name else _scopes(parent)


class _Unit:
    def __init__(self, units: _Units, unit: Any) -> None:
        self._units, self._unit = units, unit
        self.top = unit.get_top_DIE()

    @cached_property
    def _line_program(self) -> Any:
        return self._units.dwarf.line_program_for_CU(self._unit)

    @cached_property
    def files(self) -> dict[int, str]:
        program = self._line_program
        if program is None:
            return {}
        start = Path(os.fsdecode(_value(self.top, "comp_dir", b"")))
        # DWARF 5 counts both files and folders from 0, and earlier versions from 1.
        first = int(program["version"] < 5)
        folders = [*[""] * first, *map(os.fsdecode, program["include_directory"])]
        return {
            number: os.path.normpath(start / folders[each.dir_index] / os.fsdecode(each.name))
            for number, each in enumerate(program["file_entry"], first)
        }

    def spans(self, entry: Any) -> list[range]:
        return [span for span in self._all_spans(entry) if self._units.is_kept(span.start)]

    def _all_spans(self, entry: Any) -> Iterator[range]:
        if (offset := _value(entry, "ranges")) is not None:
            base = _value(self.top, "low_pc", 0)
            for each in self._units.dwarf.range_lists().get_range_list_at_offset(
                offset, self._unit
            ):
                if isinstance(each, BaseAddressEntry):
                    base = each.base_address
                else:
                    shift = 0 if each.is_absolute else base
                    yield range(shift + each.begin_offset, shift + each.end_offset)
        elif high := entry.attributes.get("DW_AT_high_pc"):
            low = _value(entry, "low_pc")
            yield range(low, high.value + (0 if high.form.startswith("DW_FORM_addr") else low))

    def functions(self, addresses: list[int]) -> dict[int, list[Definition]]:
        chains: dict[int, list[Definition]] = {}
        held: dict[int, list[int]] = {}
        # An entry comes before those that it holds.
        for entry in self._unit.iter_DIEs():
            if entry.tag == "DW_TAG_subprogram":
                own = [each for each in _within(addresses, self.spans(entry)) if each not in chains]
                held[entry.offset] = own
                chains |= {address: [self._units.definition(entry)] for address in own}
            elif entry.tag == "DW_TAG_inlined_subroutine":
                outer = entry.get_parent()
                while outer.tag != "DW_TAG_subprogram":
                    outer = outer.get_parent()
                if held[outer.offset]:
                    for address in _within(held[outer.offset], self.spans(entry)):
                        chains[address].append(self._units.definition(entry))
        return chains

    def places(self, addresses: list[int]) -> dict[int, Place]:
        places: dict[int, Place] = {}
        rows: list[Any] = []
        for entry in self._line_program.get_entries() if self._line_program else ():
            if entry.state is None:
                continue
            rows.append(entry.state)
            if entry.state.end_sequence:
                for row, after in pairwise(rows if self._units.is_kept(rows[0].address) else ()):
                    # Line 0 marks code that belongs to no one line.
                    place = Place(self.files[row.file], row.line)
                    for address in _within(addresses, [range(row.address, after.address)]):
                        places.setdefault(address, place)
                rows = []
        return places
