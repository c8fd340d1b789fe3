"""Clocks, energies and areas, as users type them and as gfsim prints them."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator

# Each unit in those that a bare number stands for.
_HERTZ = {"hz": "1", "khz": "1e3", "mhz": "1e6", "ghz": "1e9"}
_PICOJOULES = {"fj": "1e-3", "pj": "1", "nj": "1e3", "uj": "1e6"}
_SQUARE_MICROMETRES = {"um2": "1", "mm2": "1e6"}
_LARGEST = 10**15
# So that a clock of 50 is not taken for 50 Hz.
_SLOWEST_CLOCK = 1000
_PREFIXES = {"G": 1e9, "M": 1e6, "k": 1e3, "": 1, "m": 1e-3, "µ": 1e-6, "n": 1e-9, "p": 1e-12}


def _parse(typed: object, units: Mapping[str, str], advice: str) -> int | float:
    # This makes one letter of both mus, and a digit of the raised 2.
    text = unicodedata.normalize("NFKC", str(typed)).strip().lower()
    text = text.replace("\N{GREEK SMALL LETTER MU}", "u").replace("^", "")
    match = re.fullmatch(r"(\d[\d_]{0,30}\.?\d{0,30}|\.\d{1,30})(e[-+]?\d\d?)?\s*([a-z]+2?)?", text)
    if match and (match[3] is None or match[3] in units):
        value = Decimal(match[1] + (match[2] or "")) * Decimal(units.get(match[3], 1))
        if value <= _LARGEST:
            return int(value) if value == int(value) else float(value)
    raise ValueError(f"{typed!r:.60} is not {advice}")


def parse_clock(typed: object) -> int:
    advice = 'a clock of 1 kHz or more. Write it with its unit, such as "50 MHz".'
    if (hertz := round(_parse(typed, _HERTZ, advice))) < _SLOWEST_CLOCK:
        raise ValueError(f"{typed!r:.60} is not {advice}")
    return hertz


def parse_energy(typed: object) -> int | float:
    return _parse(typed, _PICOJOULES, 'an energy. Write picojoules, as in 12.5 or "12.5 pJ".')


def parse_area(typed: object) -> int | float:
    return _parse(typed, _SQUARE_MICROMETRES, 'an area. Write µm², as in 40000, or "0.04 mm²".')


# By the name of the machine's field.
PARSERS = {"clock": parse_clock, "energy": parse_energy, "area": parse_area}

Hertz = Annotated[int, BeforeValidator(parse_clock)]
Picojoules = Annotated[int | float, BeforeValidator(parse_energy)]
SquareMicrometres = Annotated[int | float, BeforeValidator(parse_area)]


def with_prefix(value: float, digits: int = 3) -> tuple[str, str]:
    """0.0000123 as ("12.3", "µ")."""
    rounded = float(f"{value:.{digits}g}")
    prefix = next((name for name, scale in _PREFIXES.items() if abs(rounded) >= scale), "")
    return f"{rounded / _PREFIXES[prefix]:g}", prefix


def with_unit(value: float, unit: str) -> str:
    number, prefix = with_prefix(value, digits=4)
    return f"{number} {prefix}{unit}"
