"""The gem5 engine: the user's own gem5 runs the same ELF on the same machine file."""

from gfsim.engines.base import Engine, Job
from gfsim.engines.builtin.engine import ENGINE as BUILTIN
from gfsim.engines.gem5.binary import find_gem5
from gfsim.engines.gem5.units import require_fixed_latency
from gfsim.engines.linux_platform import LINUX
from gfsim.model.isa import Isa
from gfsim.model.machine import Machine
from gfsim.model.record import Measurement
from gfsim.support.paths import PACKAGE, resource


class Gem5Engine(Engine):
    summary = "your own gem5: Minor for in-order machines, and O3 for the others"
    platform = LINUX
    sources = (
        *BUILTIN.sources,
        PACKAGE / "engines/gem5",
        PACKAGE / "engines/given_files.py",
        resource("configs", "gem5"),
    )

    def version(self) -> str:
        return find_gem5().description

    def prepare(self) -> None:
        find_gem5()
        BUILTIN.prepare()

    def diagnose(self) -> str:
        from gfsim.engines.gem5.needs import unmet_needs

        gem5 = find_gem5()
        gem5.require_current()
        gem5.require_none(unmet_needs(gem5.identity.offer))
        limit = "" if gem5.patched else ". It runs base, with no profile; see `gfsim gem5 patch`."
        return f"{gem5.description}, at {gem5.path}{limit}"

    def admit(self, isa: Isa, machine: Machine) -> None:
        isa.require_fit(machine)
        for each in isa.instructions:
            require_fixed_latency(each)

    def execute(self, job: Job) -> Measurement:
        # A cached run has no need of the ELF reader, which is slow to import.
        from gfsim.engines.gem5.measurement import measure

        return measure(find_gem5(), job)


ENGINE = Gem5Engine()
