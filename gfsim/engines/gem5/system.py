"""A machine file in gem5's terms: the settings that follow from it, and what gem5 cannot honour."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from fnmatch import fnmatchcase
from typing import Any

from gfsim.engines.gem5.units import Units
from gfsim.model.isa import Isa
from gfsim.model.machine import Cache, Core, Machine, Predictor
from gfsim.support.files import flatten

# The cycles that a mispredicted branch loses when every stage delay is at its least.
MINOR_PENALTY = 5
O3_PENALTY = 8
_MINOR_WIDEST = 15
# O3 stops at 1,500 instructions in flight, and its small queues hold some of them.
_O3_IN_FLIGHT = 1300
_PAGE = 4096
_BUILTIN_ONLY = (
    *("core.jump_penalty", "core.early_jumps", "core.retire_delay", "core.access_width"),
    *(
        "*.blocks",
        "latencies.*",
        "division.skips",
        "division.by_zero",
        "fetch.width",
        "fetch.queue",
    ),
    *("dcache.write_allocate", "predictor.decodes_targets", "predictor.granule"),
)
_NO_PREDICTOR = Predictor(counters=1, btb_entries=1, btb_ways=1, return_stack=0)


@dataclass(frozen=True)
class System:
    spec: dict[str, Any]
    # One for each field of the machine that gem5 does not honour.
    notes: list[str]


def describe(machine: Machine, isa: Isa, patched: bool) -> System:
    core, memory = machine.core, machine.memory
    in_order = core.kind == "in-order"
    units = Units(machine, isa)
    beats = -(-memory.line // memory.bus_width)
    both_cached = machine.icache and machine.dcache
    spec = {
        "model": "minor" if in_order else "o3",
        "xlen": machine.xlen,
        "extensions": sorted(isa.running),
        "core": _minor(machine) if in_order else _o3(machine, isa),
        "units": [asdict(pool) for pool in units.pools.values()],
        "placements": units.placements,
        "standard": units.standard,
        "ports": [core.read_ports, core.write_ports],
        "defers_second": units.defers_second,
        "predicts": machine.predictor is not None,
        "predictor": (machine.predictor or _NO_PREDICTOR).model_dump(
            exclude={"decodes_targets", "granule"}
        ),
        "line": memory.line,
        "icache": _cache(machine.icache, misses=1),
        "dcache": _cache(machine.dcache, misses=1 if in_order else 4),
        "l2": _cache(machine.l2, misses=8),
        "l2_delay": machine.l2.latency if machine.l2 else 0,
        "miss_delay": memory.latency + beats,
        # A port with no cache reaches the memory directly, and must never find it busy.
        "bytes_per_cycle": memory.bus_width if both_cached else 1 << 16,
    }
    return System(spec, [*units.notes, *_shortfalls(machine, patched), *_ignored(machine)])


def _penalty(core: Core) -> int:
    """The nearest to the core's misprediction penalty that gem5 can have."""
    if core.kind == "in-order":
        return max(core.mispredict_penalty, MINOR_PENALTY)
    # Each further stage holds a fetch's worth of instructions, and so does its skid buffer.
    most = O3_PENALTY + (_O3_IN_FLIGHT - core.window) // (2 * core.width)
    return min(max(core.mispredict_penalty, O3_PENALTY), most)


def _minor(machine: Machine) -> dict[str, object]:
    width, ports = machine.core.width, machine.units["mem"].count
    group = min(2 * width, _MINOR_WIDEST)
    return {
        "threadPolicy": "SingleThreaded",
        # An idle Minor wakes a cycle late.
        "enableIdling": False,
        # One line at a time, so that nothing is fetched beyond a branch that is predicted taken.
        "fetch2InputBufferSize": 1,
        "fetch1ToFetch2BackwardDelay": 0,
        # Decoding outruns issue, and so makes up for the cycle between two lines.
        "decodeInputWidth": group,
        "executeInputWidth": group,
        "decodeInputBufferSize": 1,
        "executeInputBufferSize": 2,
        "executeIssueLimit": width,
        "executeMemoryIssueLimit": width,
        "executeCommitLimit": 16,
        "executeMemoryCommitLimit": 16,
        "executeBranchDelay": 1 + _penalty(machine.core) - MINOR_PENALTY,
        "executeMaxAccessesInMemory": 2 * ports + 1,
        "executeLSQRequestsQueueSize": ports,
        "executeLSQTransfersQueueSize": 2 * ports,
        "executeLSQStoreBufferSize": 4,
    }


def _o3(machine: Machine, isa: Isa) -> dict[str, int]:
    core = machine.core
    stages = ("fetch", "decode", "rename", "dispatch", "issue", "commit")
    delay = 1 + _penalty(core) - O3_PENALTY
    files = ["Int", "Float"] if "f" in isa.running else ["Int"]
    # The patch keeps state and loaded values in vector registers.
    files += [] if all(each.is_pure for each in isa.instructions) else ["Vec"]
    return {f"{stage}Width": core.width for stage in stages} | {
        "fetchBufferSize": machine.memory.line,
        "fetchToDecodeDelay": delay,
        "backComSize": delay + 4,
        "numROBEntries": core.window,
        "numIQEntries": core.window,
        "LQEntries": core.window // 2,
        "SQEntries": core.window // 2,
        **{f"numPhys{file}Regs": 2 * core.window + 40 for file in files},
        "squashWidth": core.window,
        "wbWidth": 12,
        # By default, a load and a store conflict where they share 16 bytes.
        "LSQDepCheckShift": 0,
    }


def _cache(cache: Cache | None, misses: int) -> dict[str, int] | None:
    if cache is None:
        return None
    shape = {"size": cache.size, "assoc": cache.ways, "mshrs": misses, "tgts_per_mshr": 16}
    return shape | {"tag_latency": 1, "data_latency": 1, "response_latency": 1}


def _ignored(machine: Machine) -> Iterator[str]:
    """The fields for which gem5's cores have no setting."""
    given = flatten(machine.model_dump(exclude_defaults=True))
    for name in (key.removeprefix("units.") for key in given):
        if any(fnmatchcase(name, pattern) for pattern in _BUILTIN_ONLY):
            yield f"{name}: gem5 has no such setting, and ran without it."


def _shortfalls(machine: Machine, patched: bool) -> list[str]:
    core, notes = machine.core, []
    if (penalty := _penalty(core)) != core.mispredict_penalty:
        model = "Minor" if core.kind == "in-order" else "O3"
        length = "short" if penalty > core.mispredict_penalty else "long"
        notes.append(
            f"core.mispredict_penalty: {model}'s pipeline cannot be that {length}, "
            f"so it lost {penalty} cycles a misprediction, not {core.mispredict_penalty}."
        )
    if core.read_ports < 2:
        notes.append("core.read_ports: gem5 charged the single port to custom instructions only.")
    if machine.predictor and machine.predictor.btb_ways > 1:
        notes.append(
            f"predictor.btb_ways: gem5's BTB was direct-mapped, "
            f"not {machine.predictor.btb_ways}-way."
        )
    if not machine.predictor and not patched:
        notes.append("predictor: a stock gem5 must have one, so it had one of a single entry.")
    for name, cache in (("icache", machine.icache), ("dcache", machine.dcache), ("l2", machine.l2)):
        if cache and cache.size > cache.ways * _PAGE:
            notes.append(
                f"{name}.ways: a way is larger than a page, so gem5's own page placement "
                "decided which lines conflict."
            )
    return notes
