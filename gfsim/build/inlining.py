"""The function of the source that each executed instruction came from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePath

from gfsim.build.demangling import demangled
from gfsim.build.dwarf import Definition, functions_at
from gfsim.build.elf import Program
from gfsim.model.function_names import QUALIFIER
from gfsim.model.sources import SOURCE_SUFFIXES


@dataclass(frozen=True)
class Inlining:
    # The innermost function at each address.
    names: Mapping[int, str]
    # The functions that ran inlined somewhere, each with the addresses of its own code and of the
    # code that was inlined into it.
    inlined: Mapping[str, Set[int]] = field(default_factory=dict)
    # The symbols that are copies of those functions, and go by their names.
    absorbed: Set[str] = frozenset()
    # The addresses of which the DWARF says nothing. They keep their symbols' names.
    undescribed: Set[int] = frozenset()


def read_inlining(path: Path, program: Program, addresses: Iterable[int]) -> Inlining:
    symbols = {address: program.function_at(address) for address in addresses}
    described = functions_at(path, symbols)
    distinct = {each for chain in described.values() for each in chain}
    readable = demangled(each.name for each in distinct)
    identities = {each: _identity(each, readable[each.name]) for each in distinct}
    chains = {at: [identities[each] for each in described[at]] for at in sorted(described)}

    # A function that is both inlined and called is still one function.
    copies: dict[Definition, set[str]] = {f: set() for chain in chains.values() for f in chain[1:]}
    others = set()
    for address, symbol in symbols.items():
        if address in chains and chains[address][0] in copies:
            copies[chains[address][0]].add(symbol)
        else:
            others.add(symbol)
    own_names = _distinct_names(copies, others)
    names = symbols | {
        address: own_names[chain[-1]] for address, chain in chains.items() if chain[-1] in copies
    }
    extents = defaultdict(set)
    for address, chain in chains.items():
        for function in filter(copies.__contains__, chain):
            extents[own_names[function]].add(address)
    absorbed = set(symbols.values()) - others
    return Inlining(names, dict(extents), absorbed, symbols.keys() - chains.keys())


def _identity(function: Definition, name: str) -> Definition:
    """Each unit can have its own copy of a generated header, so a header's folder is no part."""
    file = PurePath(function.file)
    return function._replace(
        name=name, file=function.file if file.suffix in SOURCE_SUFFIXES else file.name
    )


def _distinct_names(
    copies: Mapping[Definition, Set[str]], others: Set[str]
) -> dict[Definition, str]:
    """The plainest name for each inlined function that no other function could have."""
    namesakes = defaultdict(list)
    for function in copies:
        namesakes[function.name].append(function)
    stems = {symbol.partition(QUALIFIER)[0] for symbol in others}

    def candidates(function: Definition) -> Iterator[str]:
        if len(copies[function]) == 1:
            yield from copies[function]
        rivals = namesakes[function.name]
        if len(rivals) == 1 and function.name not in stems:
            yield function.name
        stem, file = function.name + QUALIFIER, PurePath(function.file).name
        lines = Counter(each.line for each in rivals if PurePath(each.file).name == file)
        if file and lines.total() == 1:
            yield stem + file
        if file and lines[function.line] == 1:
            yield f"{stem}{file}:{function.line}"
        yield from (f"{stem}{number}" for number in count(1))

    names = {}
    taken = set(others)
    # Those with a symbol choose first, so that they keep the name that they have without DWARF.
    for function in sorted(copies, key=lambda each: len(copies[each]) != 1):
        names[function] = next(name for name in candidates(function) if name not in taken)
        taken.add(names[function])
    return names
