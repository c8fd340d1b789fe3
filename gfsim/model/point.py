"""One run, as a user asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path

from gfsim.support.errors import InputError

DEFAULT_MAX_INSTRUCTIONS = 2_000_000_000


@dataclass(frozen=True)
class Point:
    workload: str
    # None stands for the workload's own default.
    curve: str | None = None
    # Empty stands for `base`, or for what a user's ELF file or -march says.
    isa: str = ""
    preset: str = "constant-time"
    machine: str = "xscale"
    engine: str = "builtin"
    seed: int = 1
    # Kernel options ("mul") and machine fields ("machine.gf.latency").
    settings: Mapping[str, str] = field(default_factory=dict)
    max_instructions: int = DEFAULT_MAX_INSTRUCTIONS
    label: str = ""
    # Relative paths start here.
    folder: Path = Path()

    def __str__(self) -> str:
        axes = (
            self.workload,
            self.curve,
            self.isa or "base",
            self.preset,
            self.machine,
            self.engine,
        )
        settings = (f"{key}={value}" for key, value in self.settings.items())
        return " ".join(filter(None, (self.label, *axes, f"seed={self.seed}", *settings)))


def whole_number(value: object, least: int, name: str = "") -> int:
    text = setting_text(value).removesuffix(".0")
    if not (text.isdecimal() and len(text) < 20 and int(text) >= least):
        raise InputError(f"{name} {text!r} is not a whole number of at least {least}.".lstrip())
    return int(text)


def setting_text(value: object) -> str:
    """A value from TOML or Python, as it would be typed after `--set`."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if not isinstance(value, str | Real | Path):
        raise InputError(f"{value!r:.60} is not a name, a number or a path.")
    return str(value)
