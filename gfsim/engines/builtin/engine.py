"""The builtin engine: the simulator in timing/, which is built on Spike and counts cycles."""

from gfsim.engines.base import Engine, Job
from gfsim.engines.builtin import spike
from gfsim.engines.builtin.compiling import driver
from gfsim.engines.linux_platform import LINUX
from gfsim.model.isa import ISA_NAMES, Isa, load_isa
from gfsim.model.isa.semantics import HEADERS
from gfsim.model.machine import Machine
from gfsim.model.record import Measurement
from gfsim.support.errors import Inapplicable
from gfsim.support.paths import PACKAGE, resource


class BuiltinEngine(Engine):
    summary = "built on Spike, with gfsim's in-order model to count cycles"
    platform = LINUX
    sources = (
        *(
            PACKAGE / name
            for name in ("engines/builtin", "engines/profile.py", "build/elf.py", "model/isa")
        ),
        *HEADERS,
        *(resource("isa-ext", name) for name in ("spike_extension.cc", "standard.txt")),
        *(PACKAGE / "build" / name for name in ("demangling.py", "dwarf.py", "inlining.py")),
        resource("timing"),
    )

    def version(self) -> str:
        return f"Spike {spike.find_spike().version}"

    def prepare(self) -> None:
        installation = spike.find_spike()
        driver(installation)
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
        isa.require_fit(machine)

    def execute(self, job: Job) -> Measurement:
        # A cached run has no need of the ELF reader, which is slow to import.
        from gfsim.engines.builtin.driver import simulate

        return simulate(job).measurement


ENGINE = BuiltinEngine()
