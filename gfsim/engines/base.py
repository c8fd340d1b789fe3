"""What every engine does."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gfsim.build.platform import Platform
from gfsim.model.point import DEFAULT_MAX_INSTRUCTIONS
from gfsim.model.record import Measurement

if TYPE_CHECKING:
    from gfsim.model.isa import Isa
    from gfsim.model.machine import Machine


@dataclass(frozen=True)
class Job:
    executable: Path
    # None on the native engine.
    isa: "Isa | None" = None
    machine: "Machine | None" = None
    stdin: bytes = b""
    arguments: tuple[str, ...] = ()
    # The files that the guest may open.
    files: tuple[Path, ...] = ()
    max_instructions: int = DEFAULT_MAX_INSTRUCTIONS
    # Where the engine may leave files of its own beside the record. It creates the folder.
    artifacts: Path | None = None
    # The function to measure, in place of the program's markers.
    region: str = ""
    # Whether the profile shows inlined functions as themselves.
    inlined: bool = False

    @property
    def dwarf(self) -> Path | None:
        """For the profile's builder."""
        return self.executable if self.inlined else None

    # The bytes that it may write to files. An engine that cannot see a write fail needs them free.
    room: int = 0


class Engine(ABC):
    summary: str
    platform: Platform
    simulated = True
    # The shipped files and folders whose code decides what it measures.
    sources: tuple[Path, ...] = ()

    @abstractmethod
    def version(self) -> str:
        """Names the simulator or host, for records. Raises InputError where it is missing."""

    def prepare(self) -> None:  # noqa: B027 (most engines have nothing to build)
        """Build what the engine needs once, ahead of its first run."""

    def diagnose(self) -> str:
        """A line for `gfsim doctor`. Raises InputError where the engine cannot run."""
        return self.version()

    def admit(self, isa: "Isa", machine: "Machine") -> None:  # noqa: B027 (optional)
        """Raise Inapplicable where this engine cannot simulate `isa` on `machine`."""

    @abstractmethod
    def execute(self, job: Job) -> Measurement:
        """Run the job. A guest's fault is a RunError; its exit code is for the caller to judge."""
