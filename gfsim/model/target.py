"""What code is compiled for."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Target:
    word_bits: int
    native: bool
    # RISC-V: ratified extensions ("zbc") and custom mnemonics ("mulgf"). Native: the host's flags.
    features: frozenset[str]


@cache
def host_target() -> Target:
    flags = re.search(r"^flags\s*:(.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return Target(word_bits=64, native=True, features=frozenset(flags[1].split() if flags else ()))
