"""The rtl engine: a real core's own Verilog runs the same ELF file, under Verilator."""

from gfsim.engines.base import Engine, Job
from gfsim.engines.builtin.engine import ENGINE as BUILTIN
from gfsim.engines.linux_platform import LINUX
from gfsim.engines.rtl.cores import CORES, core_for
from gfsim.engines.rtl.design import OWN_FOLDER, find_package
from gfsim.engines.rtl.verilator import verilator_version
from gfsim.model.isa import Isa
from gfsim.model.machine import Machine
from gfsim.model.record import Measurement
from gfsim.support.errors import InputError
from gfsim.support.paths import PACKAGE


class RtlEngine(Engine):
    summary = f"a real core's own Verilog, under Verilator: {', '.join(CORES)}"
    platform = LINUX
    sources = (*BUILTIN.sources, PACKAGE / "engines/rtl", OWN_FOLDER)

    def version(self) -> str:
        """Names all that is missing at once, and builds nothing."""
        found, missing = [], []
        for probe in (verilator_version, _package_versions):
            try:
                found.append(probe())
            except InputError as error:
                missing.append(str(error))
        if missing:
            raise InputError(" Also, ".join(missing))
        return " with ".join(found)

    def admit(self, isa: Isa, machine: Machine) -> None:
        core_for(isa, machine)

    def execute(self, job: Job) -> Measurement:
        # A cached run has no need of the ELF reader, which is slow to import.
        from gfsim.engines.rtl.measurement import simulate

        return simulate(job).measurement


def _package_versions() -> str:
    names = dict.fromkeys(core.package for core in CORES.values())
    return ", ".join(f"{name} {find_package(name).version}" for name in names)


ENGINE = RtlEngine()
