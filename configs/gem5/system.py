"""gfsim's gem5 system: one core in syscall emulation.

    gem5.opt system.py system.json

gfsim derives system.json from a machine file and from what this gem5 offers, and names every object
and parameter there. The script leaves result.json beside stats.txt.
"""

import atexit
import json
import sys
from operator import attrgetter
from pathlib import Path

import _m5
import m5
from m5 import objects as gem5
from m5.params import NULL

overlay = getattr(_m5, "gfsim", None)


def build(value: object, links: list) -> object:
    """A value as gem5 takes it. Links between objects must wait until all exist."""
    if isinstance(value, list):
        return [build(each, links) for each in value]
    if not isinstance(value, dict):
        return NULL if value is None else value
    made = getattr(gem5, value["class"])()
    for name, member in value["members"].items():
        if isinstance(member, dict) and "link" in member:
            links.append((made, name, member["link"]))
        else:
            setattr(made, name, build(member, links))
    return made


def make_root(description: dict) -> gem5.Root:
    links = []
    root = gem5.Root(full_system=False, system=build(description, links))
    for owner, name, path in links:
        setattr(owner, name, attrgetter(path)(root))
    cpu = root.system.cpu
    root.system.workload = gem5.SEWorkload.init_compatible(cpu.workload[0].executable)
    cpu.createInterruptController()
    cpu.createThreads()
    return root


def omitted_at_zero(group: object, prefix: str = "") -> list:
    """The statistics that exist, but that stats.txt leaves out while they are zero."""
    names = [prefix + each.name for each in group.getStats() if each.flags & m5.stats.flags.nozero]
    for name, child in group.getStatGroups().items():
        names += omitted_at_zero(child, f"{prefix}{name}.")
    return names


def measure(cpu: gem5.BaseCPU, spec: dict) -> dict:
    """Run to the end. Each region leaves a block in stats.txt; so does a program with no region."""
    profiler = overlay and overlay.Profiler(cpu.getCCObject(), spec["model"] == "minor")
    regions, marked = [], False

    def begin() -> tuple:
        m5.stats.reset()
        if profiler:
            profiler.start()
        return m5.curTick(), cpu.totalInsts()

    def end(tick: int, retired: int) -> None:
        m5.stats.dump()
        if profiler:
            profiler.stop()
        # Each model counts one of a region's two markers.
        cycles = (m5.curTick() - tick) // spec["ticks_per_cycle"]
        regions.append([cycles, cpu.totalInsts() - retired - marked])

    opened = begin()
    while (event := m5.simulate()).getCause() in ("workbegin", "workend"):
        if profiler:
            profiler.pass_marker()
        if event.getCause() == "workbegin" and not (marked and opened):
            if profiler and not marked:
                profiler.clear()
            opened, marked = begin(), True
        elif event.getCause() == "workend" and marked and opened:
            opened = end(*opened)
    if opened:
        end(*opened)
    ending = {"cause": event.getCause(), "exit_code": event.getCode()}
    return {**ending, "regions": regions, "profile": profiler and profiler.rows()}


def main() -> None:
    spec = json.loads(Path(sys.argv[1]).read_text())
    if overlay:
        overlay.place(spec["placements"], *spec["ports"], spec["defers_second"])
        overlay.classify(spec["standard"])
        if not spec["predicts"]:
            overlay.disable_prediction()
    m5.disableAllListeners()
    root = make_root(spec["system"])
    m5.instantiate()
    result = measure(root.system.cpu, spec)
    result["omitted_at_zero"] = omitted_at_zero(root)
    atexit.unregister(m5.stats.dump)
    Path(m5.options.outdir, "result.json").write_text(json.dumps(result))


main()
