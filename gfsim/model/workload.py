"""What every workload provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal

from typing_extensions import TypeVar

from gfsim.model.options import Context, Layer, Options
from gfsim.support.errors import Inapplicable

Parameters = TypeVar("Parameters", default=Any)


@dataclass(frozen=True)
class Trial:
    """The inputs of one run, and the output that the reference gives for them."""

    stdin: bytes = b""
    expected: str | None = None
    arguments: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    start: Literal["cold", "warm"] = "cold"
    # The measured region holds this many calls, and the record gives their mean.
    repetitions: int = 1
    # Whether the seed chose these inputs.
    seeded: bool = True
    # The function whose calls are measured, in place of markers.
    region: str = ""
    # The length of the message, where the cost is wanted for each of its bytes.
    message_bytes: int = 0


class Workload(ABC, Generic[Parameters]):
    """What `--set` can change is an option of one of its layers. The rest is its parameters."""

    name: str
    summary: str
    # A program that is already built.
    executable: Path | None = None
    # Whether the layers' constant-time marks speak for the whole program.
    uses_kernels = True
    # Whether it needs the C library's files, heap and exit.
    hosted = False
    # Where the paths in its flags start, if not where the point's do.
    folder: Path | None = None
    # As records have them.
    titles: Mapping[str, str] = {}

    def cflags(self, typed: Sequence[str], native: bool) -> list[str]:
        """The point's own flags, with any that the workload brings."""
        return list(typed)

    @abstractmethod
    def parameters(self, curve: str | None) -> Parameters:
        """For a point's `curve`: a name, an absolute path, or None for the default.

        Raises Inapplicable for a curve of another kind. A workload without curves ignores it.
        """

    def curve_label(self, parameters: Parameters) -> str | None:
        """A record's `curve`."""
        return None

    @abstractmethod
    def layers(self, parameters: Parameters) -> Sequence[Layer[Parameters]]:
        """The parts of the program, lowest first, without the runtime."""

    @abstractmethod
    def trial(self, options: Options, context: Context[Parameters], seed: int) -> Trial: ...

    def secret_trials(
        self, options: Options, context: Context[Parameters], seed: int
    ) -> dict[str, Trial]:
        """Trials that differ in their secrets, each under a label that says how."""
        raise Inapplicable(f"{self.name} has no secret that gfsim knows how to choose.")
