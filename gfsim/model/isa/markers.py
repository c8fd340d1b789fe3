"""The words that bound a measured region, as workloads/runtime/gfsim_guest.h defines them."""

import re

from gfsim.support.paths import resource

_HEADER = resource("workloads", "runtime", "gfsim_guest.h").read_text(encoding="utf-8")
_FIELDS = dict(re.findall(r"#define GFSIM_MARKER_(\w+) (0x\w+)", _HEADER))

BEGIN, END = (
    int(_FIELDS["OPCODE"], 16) | int(_FIELDS[name], 16) << 25 for name in ("BEGIN", "END")
)
