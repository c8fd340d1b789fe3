"""The text of generated C headers."""

from collections.abc import Iterable


def defines(**macros: object) -> str:
    return "#pragma once\n" + "".join(f"#define {name} {text}\n" for name, text in macros.items())


def braces(values: Iterable[object]) -> str:
    """An initialiser, nested as the values are."""
    parts = (braces(value) if isinstance(value, tuple | list) else str(value) for value in values)
    return "{" + ", ".join(parts) + "}"


def limbs(value: int, bits: int, count: int) -> str:
    """An initialiser of `count` limbs, least significant first."""
    return braces(hex(value >> bits * i & (1 << bits) - 1) for i in range(count))
