"""GCC 12 crashes on the constant 2048 where the target is RV32 with Zbs.

Any offset or size can turn out to be 2048, so no way of writing the kernels avoids it.
"""

import re
from collections.abc import Callable
from pathlib import Path

from gfsim.support.errors import RunError
from gfsim.support.paths import resource
from gfsim.support.process import Command

_CRASH = re.compile(r"unrecognizable insn:.*\(const_int 2048 ", re.DOTALL)


def compile_around_crash(run: Callable[[Command], object], command: Command, source: Path) -> None:
    """A shipped file then does without Zbs. A user's may be there to measure Zbs, so it fails."""
    try:
        run(command)
    except RunError as error:
        marches = [str(word) for word in command if str(word).startswith("-march=rv32")]
        if not (marches and "_zbs" in marches[-1] and _CRASH.search(str(error))):
            raise
        if not any(source.is_relative_to(resource(each)) for each in ("kernels", "workloads")):
            raise RunError(
                f"GCC 12 crashes on {source.name}: for RV32 with Zbs, it cannot compile the "
                "constant 2048. Use an ISA without Zbs, such as zba+zbb, or another compiler."
            ) from error
        run([*command, re.sub(r"_zbs[^_]*", "", marches[-1])])
