"""A field with no curve, typed as its polynomial: x^127+x^63+1."""

import re
from functools import lru_cache

from gfsim.support.errors import InputError

_TERM = re.compile(r"1|[xz](?:\^(\d{1,6}))?")


def is_polynomial(typed: str) -> bool:
    """A curve's name has no ^, and a file's has a dot or a slash."""
    return "^" in typed and "." not in typed and "/" not in typed


@lru_cache(maxsize=64)
def read_polynomial(typed: str) -> tuple[int, ...]:
    """The exponents of an irreducible trinomial or pentanomial, from m down to 0."""
    from gfsim.crypto.curves.file_checks import checked_polynomial

    degrees = []
    for term in "".join(typed.lower().split()).split("+"):
        if not (found := _TERM.fullmatch(term)):
            raise InputError(
                f"cannot read the term {term[:40]!r}. Write a polynomial as x^127+x^63+1."
            )
        degrees.append(0 if term == "1" else int(found[1] or 1))
    return checked_polynomial(degrees)


def polynomial_label(poly: tuple[int, ...]) -> str:
    return "+".join({0: "1", 1: "x"}.get(degree, f"x^{degree}") for degree in poly)
