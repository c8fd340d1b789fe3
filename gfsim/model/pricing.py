"""A run's time, energy and area, from what it counted and the machine's figures."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from gfsim.model.isa import CustomInstruction, Instruction, Isa
from gfsim.model.isa.reading import fixed_accesses
from gfsim.model.machine import BASE_UNITS, Cache, Machine, Priced
from gfsim.model.record import CacheStatistics, Count, Record

_JOULES_PER_PICOJOULE = 1e-12
# Each note of this module begins with one of these.
_NOTES = ("The energy ", "The area ")


@dataclass(frozen=True)
class _Part:
    name: str
    figures: Priced
    # The cycles, operations or accesses that its energy is for. None if the engine has no count.
    uses: Count | None
    # Without this part's figure, a sum would flatter an extension or mean nothing.
    essential: bool = False
    # Whether the core's figure stands for it, where it has none of its own.
    in_core: bool = False


def priced(record: Record, machine: Machine, isa: Isa) -> Record:
    """`record` with the figures of `machine`, in place of any that it had."""
    notes = [note for note in record.notes if not note.startswith(_NOTES)]
    energy = area = None
    if machine != machine.unpriced():
        parts = _parts(record, machine, isa.table(machine.xlen))
        if (picojoules := _sum("energy", parts, [p.uses for p in parts], notes)) is not None:
            energy = picojoules * _JOULES_PER_PICOJOULE
        area = _sum("area", parts, [1] * len(parts), notes)
    seconds = record.cycles / machine.clock if machine.clock else None
    return record.model_copy(
        update={"seconds": seconds, "energy": energy, "area": area, "notes": notes}
    )


def _sum(
    figure: str, parts: Sequence[_Part], counts: Sequence[Count | None], notes: list[str]
) -> float | None:
    """The total of one figure. Whatever it lacks is added to `notes`."""
    prices = [getattr(part.figures, figure) for part in parts]
    if all(price is None for price in prices):
        return None
    used = [each for each in zip(parts, prices, counts, strict=True) if each[2] != 0]
    lacking = [part for part, price, _ in used if price is None and not part.in_core]
    if essential := [part for part in lacking if part.essential]:
        notes.append(
            f"The {figure} is not worked out, because the machine lacks "
            f"{_listed(f'{part.name}.{figure}' for part in essential)}. "
            "Write 0 for a part that should not count."
        )
        return None
    if uncounted := [part.name for part, price, count in used if price and count is None]:
        notes.append(
            f"The {figure} is not worked out, because this engine does not count the uses of "
            f"{_listed(uncounted)}."
        )
        return None
    # A core at 0 makes these the sums of the other parts alone.
    if lacking := [*parts[: prices[0] == 0], *lacking]:
        names = _listed(part.name for part in lacking)
        notes.append(f"The {figure} leaves out {names}, for which the machine gives none.")
    return float(sum(price * count for _, price, count in used if price and count))


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _parts(record: Record, machine: Machine, table: Sequence[Instruction]) -> list[_Part]:
    """The core, the units that the ISA has instructions for, the caches and the memory."""
    rows = {row.mnemonic: row for row in table}
    operations: dict[str, Count] = defaultdict(int)
    data_accesses: Count | None = None
    if record.mnemonics is not None:
        ran = [(rows[name], count) for name, count in record.mnemonics.items() if name in rows]
        for row, count in ran:
            for used in {row.unit, "mem" if row.access else row.unit}:
                operations[used] += count
        data_accesses = _total([_accesses(row, count) for row, count in ran if row.access])

    parts = [_Part("core", machine.core, record.cycles, essential=True)]
    needed = {row.unit for row in table}
    for name, unit in machine.units.items():
        if name in needed:
            uses = None if record.mnemonics is None else operations[name]
            # An area is that of one instance.
            figures = Priced(energy=unit.energy, area=unit.area and unit.area * unit.count)
            is_base = name in BASE_UNITS
            parts.append(_Part(f"units.{name}", figures, uses, not is_base, is_base))

    counted = {"icache": record.icache, "dcache": record.dcache, **(record.outer_caches or {})}
    caches = {name: table for name, table in machine if isinstance(table, Cache)}
    statistics = {name: counted.get(name) for name in caches}
    for name, cache in caches.items():
        found = statistics[name]
        parts.append(_Part(name, cache, found.accesses if found else None))
    direct = {"icache": record.instructions, "dcache": data_accesses}
    return [*parts, _Part("memory", machine.memory, _memory_accesses(statistics, direct))]


def _accesses(row: Instruction, executions: Count) -> Count | None:
    each = fixed_accesses(row.semantics) if isinstance(row, CustomInstruction) else 1
    return None if each is None else each * executions


def _total(counts: Sequence[Count | None]) -> Count | None:
    return None if None in counts else sum(count or 0 for count in counts)


def _memory_accesses(
    caches: Mapping[str, CacheStatistics | None], direct: Mapping[str, Count | None]
) -> Count | None:
    """The misses of the last level, and each fetch, load or store that has no cache."""
    last = [name for name in caches if name not in direct][-1:] or list(caches)
    counts = [count for name, count in direct.items() if name not in caches]
    counts += [found.misses if (found := caches[name]) else None for name in last]
    return _total(counts)
