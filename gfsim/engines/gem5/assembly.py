"""Every gem5 object and parameter that gfsim sets: one core in syscall emulation.

Where versions of gem5 differ, what this one offers decides. A default that a cycle count relies on
is set too, to its value in gem5 24.0, because gem5 changes defaults between versions.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gfsim.engines.gem5 import extensions
from gfsim.engines.gem5.parts import OP_CLASS, Link, Offer, Part, Quantity

TICKS_PER_CYCLE = 1_000_000
PROGRAM, INPUT, OUTPUT = "program", "guest.in", "guest.out"
Spec = Mapping[str, Any]

_MINOR_DEFAULTS = {
    "fetch1FetchLimit": 1,
    # Zero stands for a cache line.
    "fetch1LineSnapWidth": 0,
    "fetch1LineWidth": 0,
    "executeMemoryWidth": 0,
    "fetch1ToFetch2ForwardDelay": 1,
    "fetch2ToDecodeForwardDelay": 1,
    "decodeToExecuteForwardDelay": 1,
    "fetch2CycleInput": True,
    "decodeCycleInput": True,
    "executeCycleInput": True,
    "executeLSQMaxStoreBufferStoresPerCycle": 2,
    "executeAllowEarlyMemoryIssue": True,
}
_O3_SINGLE_CYCLE_PATHS = (
    *("decodeToFetch", "renameToFetch", "iewToFetch", "commitToFetch", "renameToDecode"),
    *("iewToDecode", "commitToDecode", "iewToRename", "commitToRename", "decodeToRename"),
    *("commitToIEW", "issueToExecute", "iewToCommit", "renameToROB"),
)
_O3_DEFAULTS = {f"{path}Delay": 1 for path in _O3_SINGLE_CYCLE_PATHS} | {
    "renameToIEWDelay": 2,
    "trapLatency": 13,
    "forwardComSize": 5,
    "fetchQueueSize": 32,
    "cacheLoadPorts": 200,
    "cacheStorePorts": 200,
    "needsTSO": False,
    "LSQCheckLoads": True,
    "store_set_clear_period": 250_000,
    "LFSTSize": 1024,
    # Later versions take this only as text.
    "SSITSize": Quantity("1024", 1024),
}
_CACHE_DEFAULTS = {
    "tags": Part("BaseSetAssoc"),
    "replacement_policy": Part("LRURP"),
    "prefetcher": None,
    "compressor": None,
    "write_allocator": None,
    "write_buffers": 8,
    "sequential_access": False,
    "writeback_clean": False,
    "is_read_only": False,
    "clusivity": "mostly_incl",
}
# The predictor's tables are indexed by the word.
_INDEX_SHIFT = 2
_BTB_TAG_BITS = 16
_MEMORY = Quantity("1GiB", f"0:{1 << 30}")
_BUS = Link("system.bus.cpu_side_ports")
# On the core's own clock, the second of two hits in one cycle would come a cycle late.
_FAST_CLOCK = Link("system.fast_clock")


@dataclass(frozen=True)
class Guest:
    """The program's surroundings. Its files lie in the folder in which gem5 runs.

    gem5 puts the program's path on the guest's stack, where its length would move the data.
    """

    arguments: tuple[str, ...] = ()
    root: str = "."
    max_instructions: int = 0


def assemble(spec: Spec, offer: Offer, guest: Guest) -> Part:
    """The system for a spec that `describe` made."""
    streams = {"input": INPUT, "output": OUTPUT, "errout": "guest.err"}
    process = {"executable": PROGRAM, "cmd": [PROGRAM, *guest.arguments], "cwd": "/", "env": []}
    cpu = _core(spec, offer)
    surroundings = {
        "isa": [_isa(spec, offer)],
        "workload": [Part("Process", process | streams)],
        "max_insts_any_thread": guest.max_instructions,
    }
    ports = {
        f"{name}_port": Link(f"system.{name}.cpu_side") if spec[name] else _BUS
        for name in ("icache", "dcache")
    }
    root = Part("RedirectPath", {"app_path": "/", "host_paths": [guest.root]})
    parameters = {
        "mem_mode": "atomic" if spec["model"] == "atomic" else "timing",
        "mem_ranges": [_MEMORY],
        "mmap_using_noreserve": True,
        "cache_line_size": spec["line"],
        "exit_on_work_items": True,
        "redirect_paths": [root],
        "system_port": _BUS,
    }
    cpu = Part(cpu.kind, {**cpu.parameters, **surroundings, **ports})
    # gem5's System has no clock of its own: its children find this one by its name.
    return Part("System", parameters, {"clk_domain": _clock(1), "cpu": cpu, **_memory(spec)})


def _offered(offer: Offer, kind: str, **parameters: object) -> dict[str, object]:
    """Those of the parameters that this gem5 has. For features that only some versions have."""
    return {name: value for name, value in parameters.items() if name in offer.get(kind, ())}


def _ticks(cycles: float) -> Quantity:
    ticks = round(cycles * TICKS_PER_CYCLE)
    return Quantity(f"{ticks}t", ticks)


def _clock(cycles: float) -> Part:
    domain = {"clock": [_ticks(cycles)], "voltage_domain": Part("VoltageDomain")}
    return Part("SrcClockDomain", domain)


def _isa(spec: Spec, offer: Offer) -> Part:
    xlen = spec["xlen"]
    plain = {"riscv_type": f"RV{xlen}", "enable_rvv": False}
    if "riscv_profile" not in offer.get("RiscvISA", ()):
        return Part("RiscvISA", plain)
    # Only the least profile has an RV32 form.
    profile = {
        "riscv_profile": f"RVI20U{xlen}",
        "extra_extensions": extensions.listed(spec["extensions"]),
    }
    return Part("RiscvISA", profile | _offered(offer, "RiscvISA", **plain))


def _core(spec: Spec, offer: Offer) -> Part:
    if spec["model"] == "atomic":
        return Part("RiscvAtomicSimpleCPU")
    # An instruction whose class no unit serves would wait for ever.
    system = ["System"] if "System" in offer.get(OP_CLASS, ()) else []
    units = [
        {**unit, "classes": unit["classes"] + system} if "IntAlu" in unit["classes"] else unit
        for unit in spec["units"]
    ]
    settings = {**spec["core"], "branchPred": _predictor(spec["predictor"], offer)}
    return _minor(settings, units) if spec["model"] == "minor" else _o3(settings, units, offer)


def _minor(settings: Spec, units: list[Spec]) -> Part:
    copies = [_minor_unit(unit) for unit in units for _ in range(unit["count"])]
    # Minor ends a cycle's issue at whatever goes to its last unit, so that one serves nothing.
    copies.append(Part("MinorFU", {"opClasses": _minor_classes([])}))
    pool = Part("MinorFUPool", {"funcUnits": copies})
    return Part("RiscvMinorCPU", {**_MINOR_DEFAULTS, **settings, "executeFuncUnits": pool})


def _minor_unit(unit: Spec) -> Part:
    no_extra = {"extraCommitLat": 0, "extraAssumedLat": 0}
    timings = [
        Part(
            "MinorFUTiming",
            {"opClasses": _minor_classes([name]), "srcRegsRelativeLats": late, **no_extra},
        )
        for name, late in unit["late_sources"].items()
    ]
    timing = {"opLat": unit["latency"], "issueLat": unit["interval"], "timings": timings}
    return Part("MinorFU", {"opClasses": _minor_classes(unit["classes"]), **timing})


def _minor_classes(names: list[str]) -> Part:
    classes = [Part("MinorOpClass", {"opClass": name}) for name in names]
    return Part("MinorOpClassSet", {"opClasses": classes})


def _o3(settings: Spec, units: list[Spec], offer: Offer) -> Part:
    kind = "RiscvO3CPU"
    parameters = {**_O3_DEFAULTS, **settings} | _offered(
        offer,
        kind,
        decoupledFrontEnd=False,
        bacToFetchDelay=1,
        fetchToBacDelay=1,
        recvRespThrottling=False,
        SSITAssoc=1,
    )
    pool = Part("FUPool", {"FUList": [_o3_unit(unit) for unit in units]})
    if "instQueues" not in offer.get(kind, ()):
        return Part(kind, parameters | {"fuPool": pool})
    queue = Part("IQUnit", {"numEntries": parameters.pop("numIQEntries"), "fuPool": pool})
    return Part(kind, parameters | {"instQueues": [queue]})


def _o3_unit(unit: Spec) -> Part:
    timing = {"opLat": unit["latency"], "pipelined": unit["interval"] == 1}
    operations = [Part("OpDesc", {"opClass": name, **timing}) for name in unit["classes"]]
    return Part("FUDesc", {"opList": operations, "count": unit["count"]})


def _predictor(sizes: Spec, offer: Offer) -> Part:
    depth = sizes["return_stack"]
    counters = {
        "localPredictorSize": 2 * sizes["counters"],
        "localCtrBits": 2,
        "instShiftAmt": _INDEX_SHIFT,
    } | _offered(offer, "LocalBP", defaultLatency=0)
    whole = {
        "instShiftAmt": _INDEX_SHIFT,
        "btb": _target_buffer(sizes["btb_entries"], offer),
        "ras": Part("ReturnAddrStack", {"numEntries": depth}) if depth else None,
        "indirectBranchPred": None,
        "requiresBTBHit": not depth,
    } | _offered(offer, "BranchPredictor", updateBTBAtSquash=True, overridingBranchPred=None)
    if "conditionalBranchPred" not in offer.get("BranchPredictor", ()):
        return Part("LocalBP", whole | counters)
    return Part("BranchPredictor", whole | {"conditionalBranchPred": Part("LocalBP", counters)})


def _target_buffer(entries: int, offer: Offer) -> Part:
    indexing = Part(
        "BTBSetAssociative",
        {"assoc": 1, "num_entries": entries, "set_shift": _INDEX_SHIFT, "tag_bits": _BTB_TAG_BITS},
    )
    sizes = {"numEntries": entries, "tagBits": _BTB_TAG_BITS, "instShiftAmt": _INDEX_SHIFT}
    later = _offered(offer, "SimpleBTB", associativity=1, latency=0, btbIndexingPolicy=indexing)
    return Part("SimpleBTB", sizes | later)


def _memory(spec: Spec) -> dict[str, Part]:
    """Every answer but a miss's comes within the cycle, so only the machine's delays count."""
    rate = spec["bytes_per_cycle"]
    bus = {"frontend_latency": 0, "forward_latency": 0, "response_latency": 0, "header_latency": 1}
    memory = {
        "range": _MEMORY,
        "latency": _ticks(0.5),
        "latency_var": _ticks(0),
        "bandwidth": Quantity(f"{rate * 10**12 // TICKS_PER_CYCLE}B/s", TICKS_PER_CYCLE / rate),
        "port": Link("system.bus.mem_side_ports"),
    }
    parts = {
        "fast_clock": _clock(0.001),
        "bus": Part("NoncoherentXBar", {**bus, "width": 256, "clk_domain": _FAST_CLOCK}),
        "memory": Part("SimpleMemory", memory),
    }
    behind, cycles = _BUS, spec["miss_delay"]
    if spec["l2"]:
        front = {"cpu_side": Link("system.l2_bus.mem_side_ports")}
        parts |= _cache("l2", spec["l2"] | front, cycles, behind)
        parts["l2_bus"] = Part("NoncoherentXBar", dict(parts["bus"].parameters))
        behind, cycles = Link("system.l2_bus.cpu_side_ports"), spec["l2_delay"]
    for name in ("icache", "dcache"):
        if spec[name]:
            parts |= _cache(name, spec[name], cycles, behind)
    return parts


def _cache(name: str, shape: Spec, miss_cycles: int, behind: Link) -> dict[str, Part]:
    """A cache, and the delay on its way to the next level."""
    delay = dict.fromkeys(("read_req", "write_req", "write_resp"), _ticks(0))
    delay["read_resp"] = _ticks(miss_cycles)
    placed = {
        "size": Quantity(f"{shape['size']}B", shape["size"]),
        "clk_domain": _FAST_CLOCK,
        "mem_side": Link(f"system.{name}_delay.cpu_side_port"),
    }
    return {
        name: Part("NoncoherentCache", {**_CACHE_DEFAULTS, **shape, **placed}),
        f"{name}_delay": Part("SimpleMemDelay", {**delay, "mem_side_port": behind}),
    }
