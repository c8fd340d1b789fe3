"""How a user names a function of a profile."""

import re
from collections.abc import Collection

from gfsim.support.errors import InputError, unknown

# Parts a function's name from its file's, where several functions have that name.
QUALIFIER = "@"

_LISTED_FUNCTIONS = 30


def find_function(typed: str, names: Collection[str]) -> str | None:
    """`typed` may leave out the file, and a C++ function's parameters, scope and result."""
    if typed in names:
        return typed
    short = re.compile(rf"([^(]*( |::))?{re.escape(typed)}([(<\[{QUALIFIER}].*)?")
    found = [name for name in names if short.fullmatch(name.replace("(anonymous namespace)", ""))]
    # The name of a class template is not that of its members.
    found = [name for name in found if not re.search(rf"{re.escape(typed)}<[^(]*>::", name)]
    if len(found) > 1:
        listed = "; ".join(found[:_LISTED_FUNCTIONS])
        raise InputError(f"several functions are called {typed}. Name one of {listed}.")
    return found[0] if found else None


def unknown_function(typed: str, names: Collection[str]) -> str:
    nearest = sorted(names, key=lambda name: typed not in name)[:_LISTED_FUNCTIONS]
    return unknown("function", typed, nearest)
