"""Instruction-set research on RISC-V. The names in `__all__` are public; submodules are not."""

from gfsim.api import figure, load_results, run, sweep
from gfsim.model.record import Record
from gfsim.support.errors import GfsimError, InputError, RunError

__all__ = [
    "GfsimError",
    "InputError",
    "Record",
    "RunError",
    "figure",
    "load_results",
    "run",
    "sweep",
]
