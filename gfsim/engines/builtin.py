"""The builtin engine: Spike executes, and the model in timing/ counts cycles."""

from gfsim import spike
from gfsim.engines.base import Engine, Job
from gfsim.errors import Inapplicable
from gfsim.isa import ISA_NAMES, Isa, load_isa
from gfsim.machine import Machine
from gfsim.paths import PACKAGE, resource
from gfsim.record import Measurement


class BuiltinEngine(Engine):
    summary = "Spike executes, and gfsim's in-order model counts cycles"
    sources = (
        *(PACKAGE / name for name in ("simulation.py", "spike.py", "elf.py", "isa")),
        *(resource("isa-ext", name) for name in ("extension_table.h", "spike_extension.cc")),
        resource("timing"),
    )

    def version(self) -> str:
        return f"Spike {spike.find_spike().version}"

    def prepare(self) -> None:
        installation = spike.find_spike()
        spike.driver(installation)
        for name in ISA_NAMES:
            for extension in load_isa(name).extensions:
                spike.extension_library(installation, extension)

    def diagnose(self) -> str:
        return f"{self.version()} in {spike.find_spike().prefix}"

    def admit(self, isa: Isa, machine: Machine) -> None:
        if machine.core.kind != "in-order":
            raise Inapplicable(
                f"the builtin engine models in-order cores only, and {machine.name} is "
                f"{machine.core.kind}. Use --engine gem5."
            )
        machine.require_units(isa.units)

    def execute(self, job: Job) -> Measurement:
        # A cached run has no need of the ELF reader, which is slow to import.
        from gfsim.simulation import simulate

        return simulate(job).measurement


ENGINE = BuiltinEngine()
