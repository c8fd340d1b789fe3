"""C++ names as people write them."""

import re
from collections.abc import Iterable

from gfsim.support.process import find_program, run_tool

_MANGLED = re.compile(r"_Z[\w$]+", re.ASCII)


def demangled(names: Iterable[str]) -> dict[str, str]:
    """Each name's readable form. It has the parameters' types, so overloads stay apart."""
    readable = {name: name for name in names}
    if mangled := list(filter(_MANGLED.fullmatch, readable)):
        command = [find_program("c++filt", "It reads C++ names. Install binutils."), "-n"]
        printed = run_tool(command, "demangling names", stdin="\n".join([*mangled, ""]).encode())
        readable.update(zip(mangled, printed.decode(errors="replace").splitlines(), strict=True))
    return readable
