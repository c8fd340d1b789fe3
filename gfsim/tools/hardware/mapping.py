"""From Verilog to the cells of a library, with Yosys."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gfsim.engines.rtl.design import Design
from gfsim.support.cache import cached_value, file_digest
from gfsim.support.errors import InputError
from gfsim.support.paths import digest
from gfsim.support.process import run_process, run_tool
from gfsim.support.warden import scratch_folder
from gfsim.tools.hardware.liberty import Library
from gfsim.tools.hardware.synthesis import find_yosys, short_yosys_version, yosys_version

CLOCK = "clock"
# ABC maps for least delay, recovers area off the longest path, and then buffers and sizes.
_ABC = "strash;&get,-n;&dch;&nf;&put;topo;buffer,-p;upsize;dnsize"
_SCRIPT = """
synth -flatten -noabc -top {top}
setundef -undriven -zero
dfflibmap -liberty cells.lib
abc -liberty cells.lib -constr drive.txt -script +{abc}
opt_clean -purge
write_json netlist.json
"""


class Instance(NamedTuple):
    cell: str
    # The net at each pin.
    pins: Mapping[str, int]


@dataclass(frozen=True)
class Circuit:
    """Nets are numbered, and 0 and 1 are the constants. A port has its lowest bit first."""

    name: str
    library: Library
    instances: Sequence[Instance]
    inputs: Mapping[str, Sequence[int]]
    outputs: Mapping[str, Sequence[int]]

    @property
    def area(self) -> float:
        """In µm², as libraries give it."""
        return sum(float(self.library.cells[each.cell].text("area")) for each in self.instances)

    @property
    def has_registers(self) -> bool:
        return any(self.library.cells[each.cell].all("ff") for each in self.instances)


def require_system_verilog() -> None:
    if not _has_slang(find_yosys()):
        raise InputError(
            f"{short_yosys_version()} cannot read Ibex. Put a Yosys that has read_slang first on "
            "PATH, such as conda-forge's 0.69."
        )


@cache
def _has_slang(yosys: str) -> bool:
    return b"read_slang [" in run_process([yosys, "-Q", "-p", "help read_slang"]).stdout


def map_to_cells(design: Design, library: Library, name: str) -> Circuit:
    """`name` is for messages."""
    script = _reading(design) + _SCRIPT.format(top=design.top, abc=_ABC)
    headers = sorted(path for folder in design.include_folders for path in folder.glob("*.sv*"))
    files = map(file_digest, (*design.sources, *headers))
    key = digest(yosys_version(), script, library.digest, *files)
    cells, inputs, outputs = cached_value(
        "circuits", key, lambda: _synthesise(design, library, script, name)
    )
    instances = [Instance(*each) for each in cells]
    if unmapped := {each.cell for each in instances} - set(library.cells):
        raise InputError(
            f"{name} needs {min(unmapped)}, which is no gate or flip-flop of {library.name}. "
            "A latch, as from an incomplete `if` or `case`, cannot be estimated."
        )
    return Circuit(name, library, instances, inputs, outputs)


def _links(design: Design) -> dict[str, Path]:
    """Plain names for all files, since a Yosys script cannot quote every path."""
    sources = {f"{n}-{_plain(path.name)}": path for n, path in enumerate(design.sources)}
    return sources | {f"include-{n}": path for n, path in enumerate(design.include_folders)}


def _plain(name: str) -> str:
    return "".join(c if c.isascii() and (c.isalnum() or c == ".") else "_" for c in name)


def _reading(design: Design) -> str:
    files = (f"-I{name}" if name.startswith("include") else name for name in _links(design))
    words = " ".join([*(f"-D{name}" for name in design.defines), *files])
    # Only a core has folders of headers, and only a core needs the slower reader.
    if design.include_folders:
        parameters = "".join(f" -G{name}={value}" for name, value in design.parameters.items())
        return f"read_slang -j 1 --single-unit --top {design.top}{parameters} {words}"
    parameters = "".join(f" -chparam {name} {value}" for name, value in design.parameters.items())
    return f"read_verilog -sv -defer {words}\nhierarchy -check -top {design.top}{parameters}"


def _synthesise(design: Design, library: Library, script: str, name: str) -> object:
    with scratch_folder() as folder:
        for link, path in (_links(design) | {"cells.lib": library.path}).items():
            (folder / link).symlink_to(path.resolve())
        # Otherwise ABC takes a register to drive any load at once, and leaves it unbuffered.
        (folder / "drive.txt").write_text(f"set_driving_cell {library.smallest_buffer()}\n")
        (folder / "script.ys").write_text(script)
        run_tool([find_yosys(), "-qq", "script.ys"], f"synthesising {name}", cwd=folder)
        module = json.loads((folder / "netlist.json").read_bytes())["modules"][design.top]

    def nets(bits: Sequence[int | str]) -> list[int]:
        return [bit if isinstance(bit, int) else int(bit == "1") for bit in bits]

    cells = [
        (cell["type"], {pin: nets(bits)[0] for pin, bits in cell["connections"].items() if bits})
        for cell in module["cells"].values()
    ]
    inputs, outputs = (
        {name: nets(p["bits"]) for name, p in module["ports"].items() if p["direction"] == way}
        for way in ("input", "output")
    )
    return cells, inputs, outputs
