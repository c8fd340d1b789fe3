"""The real cores, and the machines and ISAs that each can stand for."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from gfsim.engines.rtl.custom import require_module
from gfsim.engines.rtl.design import OWN_FOLDER, Design, find_package, with_insertions
from gfsim.engines.rtl.ibex import ibex_bench
from gfsim.model.isa import Isa, ratified
from gfsim.model.machine import Machine, load_machine
from gfsim.support.errors import Inapplicable, InputError, unknown

_COMMON = ("m", "c", "zicntr", "zicsr", "zifencei", "zba", "zbb", "zbc", "zbs", "zbkc")


@dataclass(frozen=True)
class Core:
    package: str
    # The ratified ones that it has.
    extensions: tuple[str, ...]
    # The empty cycles after an mret. They belong to the system call, and so are not counted.
    refill: int
    bench: Callable[[Isa, Machine], Design]


def _cv32e40x_bench(_isa: Isa, _machine: Machine) -> Design:
    root = find_package("cv32e40x").folder
    sources = (
        root / "rtl/include/cv32e40x_pkg.sv",
        *sorted(root.glob("rtl/*.sv")),
        root / "bhv/cv32e40x_sim_clock_gate.sv",
        OWN_FOLDER / "memory_port.sv",
        OWN_FOLDER / "cv32e40x_bench.sv",
    )
    return Design("gfsim_bench", sources, (root / "rtl/include",))


def _cva6_bench(_isa: Isa, _machine: Machine) -> Design:
    root = find_package("cva6").folder
    manifest = (root / "core/Flist.cv64a6_imafdc_sv39").read_text(encoding="utf-8")
    insertions = {
        # The package lacks files of the FPU, and there is no coprocessor.
        "cv64a6_imafdc_sv39_config_pkg.sv": {r"FpuEn\s*=": " 0 &", r"CvxifEn\s*=": " 0 &"},
        "ariane_pkg.sv": {r"bit BITMANIP\s*=": " 1 |"},
        # It would log every instruction to a file.
        "cva6.sv": {r"int f;": "\n`ifdef GFSIM_NEVER\n", r"fclose\(f\);\s*end": "\n`endif\n"},
    }
    listed = [root / name for name in re.findall(r"^\$\{\w+\}/(\S+)", manifest, re.MULTILINE)]
    sources = [
        with_insertions(path, insertions[path.name]) if path.name in insertions else path
        for path in listed
        if not re.search("fpu|tracer|example", str(path.relative_to(root)))
    ]
    folders = re.findall(r"^\+incdir\+\$\{\w+\}/(\S+)", manifest, re.MULTILINE)
    return Design(
        "gfsim_bench",
        (*sources, OWN_FOLDER / "cva6_bench.sv"),
        tuple(root / name for name in folders),
        defines=("WT_DCACHE",),
    )


_IBEX_EXTENSIONS = (*_COMMON, "zbkb", "zbkx")
# By the name of its shipped machine.
CORES = {
    "ibex": Core("ibex", _IBEX_EXTENSIONS, 2, ibex_bench),
    "ibex-small": Core("ibex", _IBEX_EXTENSIONS, 2, ibex_bench),
    "cv32e40x": Core("cv32e40x", _COMMON, 1, _cv32e40x_bench),
    "cva6": Core("cva6", _COMMON, 6, _cva6_bench),
}


def core_for(isa: Isa, machine: Machine) -> Core:
    """The core that `machine` names, if its RTL is that machine and has `isa`."""
    if machine.rtl is None:
        raise Inapplicable(
            f"the rtl engine runs real cores, and {machine.name} is none. "
            f"Choose one with --machine: {', '.join(CORES)}."
        )
    if machine.rtl not in CORES:
        raise InputError(f"{machine.name}: rtl: {unknown('core', machine.rtl, CORES)}")
    core = CORES[machine.rtl]
    ours, real = _timing(machine), _timing(load_machine(machine.rtl))
    # A unit of the user's own has its latency. The core has one of it, and waits for it.
    for name, unit in ours["units"].items():
        own = {"count": 1, "interval": min(unit["interval"], unit["latency"])}
        if machine.blocked_by(name) != "all":
            own["blocks"] = "all"
        real["units"].setdefault(name, unit | own)
    for name, asked, fixed in _differences(ours, real):
        raise Inapplicable(
            f"the RTL of {machine.rtl} cannot honour {name} = {asked}: the core has {fixed}. "
            "Use --engine builtin to vary it."
        )
    # A program's attributes name much that it never executes. The core traps on the rest.
    for name in isa.ratified if isa.given_as != "attributes" else ():
        if name not in ratified.implied(core.extensions):
            raise Inapplicable(
                f"the RTL of {machine.rtl} lacks {name}. It has {', '.join(core.extensions)}."
            )
    for instruction in isa.instructions:
        if core.package != "ibex":
            raise Inapplicable(
                f"the RTL of {machine.rtl} lacks {instruction.mnemonic}. "
                "Custom instructions run on ibex and ibex-small."
            )
        require_module(instruction)
    isa.require_fit(machine)
    return core


def _timing(machine: Machine) -> dict[str, Any]:
    return machine.unpriced().model_dump(exclude={"name", "description"})


def _differences(
    asked: Mapping[str, Any], real: Mapping[str, Any], prefix: str = ""
) -> Iterator[tuple[str, str, str]]:
    """Each field that differs, with both values."""
    for key in {**real, **asked}:
        ours, theirs = asked.get(key), real.get(key)
        if isinstance(ours, dict) and isinstance(theirs, dict):
            yield from _differences(ours, theirs, f"{prefix}{key}.")
        elif ours != theirs:
            yield prefix + key, _shown(ours), _shown(theirs)


def _shown(value: object) -> str:
    if isinstance(value, dict):
        given = (f"{key} = {_shown(each)}" for key, each in value.items() if each is not None)
        return "{ " + ", ".join(given) + " }"
    return str(value).lower()
