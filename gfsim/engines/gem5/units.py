"""A machine's functional units, as gem5's operation classes and unit pools."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil

from gfsim.model.isa import CustomInstruction, Instruction, Isa
from gfsim.model.isa.reading import most_accesses
from gfsim.model.machine import BASE_UNITS, Machine
from gfsim.support.errors import Inapplicable

# The units that gem5 has classes for. The standard instructions of any other need the patch.
OWN_CLASSES = {
    "alu": ["IntAlu"],
    "mul": ["IntMult"],
    "div": ["IntDiv"],
    "mem": ["MemRead", "MemWrite"],
    "fpu": ["FloatAdd", "FloatMult", "FloatMultAcc"],
    "fmisc": ["FloatMisc", "FloatCmp", "FloatCvt"],
    "fdiv": ["FloatDiv", "FloatSqrt"],
}
_FLOAT_ACCESSES = ["FloatMemRead", "FloatMemWrite"]
_MOST_COPIES = 32
# No RISC-V instruction that gfsim runs has these classes, so custom instructions borrow them.
_SPARE_CLASSES = (
    *("SimdPredAlu", "SimdAes", "SimdAesMix", "SimdSha1Hash", "SimdSha1Hash2", "SimdSha256Hash"),
    *("SimdSha256Hash2", "SimdShaSigma2", "SimdShaSigma3", "Matrix", "MatrixMov", "MatrixOP"),
    *("SimdAdd", "SimdAddAcc", "SimdAlu", "SimdCmp", "SimdCvt", "SimdMisc", "SimdMult"),
    *("SimdMultAcc", "SimdShift", "SimdShiftAcc", "SimdDiv", "SimdSqrt"),
)


def require_fixed_latency(instruction: CustomInstruction) -> None:
    if instruction.assigns_latency:
        raise Inapplicable(
            f"{instruction.file}: {instruction.mnemonic} assigns its latency, and a unit of gem5's "
            "has a fixed one. Only the builtin engine can run it."
        )


@dataclass
class Pool:
    """Identical gem5 units."""

    latency: int
    interval: int
    count: int
    classes: list[str] = field(default_factory=list)
    # By class: how many cycles after issue Minor reads each source. The last value repeats.
    late_sources: dict[str, list[int]] = field(default_factory=dict)


class Units:
    """The pools of a core, and the classes that send each micro-operation to its pool."""

    def __init__(self, machine: Machine, isa: Isa) -> None:
        self._machine = machine
        self._in_order = machine.core.kind == "in-order"
        # O3 would start a second operation only after the first, even with a slot free beside it.
        self.defers_second = self._in_order or machine.core.width == 1
        self._spare: Iterator[str] = iter(_SPARE_CLASSES)
        self._borrowed: dict[str, str] = {}
        self.notes: list[str] = []
        self.pools: dict[str, Pool] = {}
        self._standard_classes: dict[str, list[str]] = {}
        for name in BASE_UNITS:
            self._classes_of(name)
        if "f" in isa.running:
            self.pools["mem"].classes += _FLOAT_ACCESSES
        # For each custom mnemonic: the classes of its computation, its second result and a filler.
        self.placements = {each.mnemonic: self._place(each) for each in isa.instructions}
        # For each standard instruction: its match, its mask and the classes that reach its unit.
        self.standard = [
            (each.match, each.mask, self._classes_of(each.unit) if self._is_ours(each) else [])
            for each in isa.table(machine.xlen)
            if not isinstance(each, CustomInstruction)
        ]
        if self._in_order:
            self._let_results_wait()

    def _is_ours(self, row: Instruction) -> bool:
        """gem5 knows best how to run accesses and system instructions."""
        return row.unit in self._machine.units and not row.access and row.mix_class != "system"

    def _classes_of(self, unit: str) -> list[str]:
        if unit not in self._standard_classes:
            pool, own = self._unit_pool(unit), OWN_CLASSES.get(unit, [])
            pool.classes += own
            self._standard_classes[unit] = own or [self._borrow(f"standard {unit}", pool)]
        return self._standard_classes[unit]

    def _unit_pool(self, name: str) -> Pool:
        if name not in self.pools:
            unit = self._machine.units[name]
            pool = self.pools[name] = Pool(unit.latency, unit.interval, unit.count)
            if name == "mem":
                # gem5's memory unit makes the address, and the access adds a cycle.
                pool.latency = max(1, unit.latency - 1)
                if unit.latency == 1:
                    self.notes.append("mem.latency: gem5 used 2 for a load, not 1.")
            if not self._in_order and pool.interval not in (1, pool.latency):
                self.notes.append(
                    f"{name}.interval: O3's units are fully pipelined or not at all, "
                    f"so it used {pool.latency}, not {pool.interval}."
                )
        return self.pools[name]

    def _place(self, instruction: CustomInstruction) -> list[str]:
        core, name = self._machine.core, instruction.unit
        accesses = sum(most_accesses(instruction.semantics)) if instruction.access else 0
        if accesses > 1:
            self.notes.append(
                f"{instruction.mnemonic}: gem5 gave each of the {accesses} accesses that it might "
                "make an issue slot, and each load waited for the one before."
            )
        if accesses and name == "mem":
            return ["MemRead", self._filler(), self._filler()]
        pool = self._unit_pool(name)
        reads_a_cycle = core.read_ports * core.width
        read_cycles = ceil(len(instruction.reads) / reads_a_cycle)
        if read_cycles > pool.latency or name == "mem":
            # No result precedes the last read, and a gem5 unit has one latency.
            latency = max(read_cycles, self._machine.units[name].latency)
            if pool.interval > 1 or pool.count < core.width:
                self.notes.append(
                    f"{name}.interval and count: gem5 ran {instruction.mnemonic} on a copy of the "
                    "unit, so it did not compete with the unit's other instructions."
                )
            name = f"{name} in {latency}"
            pool = self.pools.setdefault(name, Pool(latency, pool.interval, pool.count))
        compute = second = filler = self._borrow(name, pool)
        # As in the builtin model, the ports have no say in this, or more of them could cost cycles.
        pool.late_sources[compute] = [min(1, source // (2 * core.width)) for source in range(4)]
        # State and loaded values follow the registers.
        pool.late_sources[compute].append(0)
        waits = len(instruction.writes) == 2 and core.write_ports == 1 and not accesses
        deferred = self.defers_second and waits
        if deferred:
            # Minor issues this right behind the computation, and O3 once that has finished.
            latency = pool.latency if self._in_order else 1
            key = f"second result in {latency}"
            port = self.pools.setdefault(key, Pool(latency, 1, core.width))
            second = self._borrow(key, port)
            port.late_sources[second] = [latency]
        slots = max(
            ceil(len(instruction.reads) / core.read_ports),
            ceil(len(instruction.writes) / core.write_ports),
        )
        if slots > 1 + deferred:
            filler = self._filler()
        return [compute, second, filler]

    def _filler(self) -> str:
        port = self.pools.setdefault("filler", Pool(1, 1, self._machine.core.width))
        return self._borrow("filler", port)

    def _borrow(self, key: str, pool: Pool) -> str:
        if key not in self._borrowed:
            spare = next(self._spare, None)
            if spare is None:
                raise Inapplicable("the extension uses more units than gem5 has spare classes for.")
            self._borrowed[key] = spare
            pool.classes.append(spare)
        return self._borrowed[key]

    def _let_results_wait(self) -> None:
        """Keep Minor from stalling short operations behind a long one.

        Minor retires in order, and a finished result blocks its unit until then. The machine file
        has no such limit, so a unit that can never be the bottleneck gets copies to wait in.
        """
        width = self._machine.core.width
        dividers = ("div", *({"fdiv"} & self._standard_classes.keys()))
        longest = max(pool.latency for name, pool in self.pools.items() if name not in dividers)
        for name, pool in self.pools.items():
            if name != "mem" and pool.interval == 1 and pool.count >= width:
                pool.count = width * min(ceil((longest + 1) / pool.latency), _MOST_COPIES)
