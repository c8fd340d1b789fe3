"""The CRC-32 of Ethernet and zlib, whose own result is the reference."""

import zlib
from collections.abc import Mapping

from gfsim.build.c_text import braces, defines
from gfsim.crypto.binary.field.methods import word_bits
from gfsim.crypto.codes import words
from gfsim.crypto.codes.over_message import SHARED_OPTIONS, OverMessage
from gfsim.crypto.common.message import message_of
from gfsim.model.options import Choice, Context, Option, Options
from gfsim.model.workload import Trial

# Reflected: bit i is the coefficient of x^(32 − i).
_POLYNOMIAL = 0x1DB710641
# The words, or on x86 the vectors, that are folded side by side.
_FOLD_LIMBS = 8

_METHOD = Option(
    "crc_method",
    "how CRC-32 divides",
    (
        Choice("fold", "one word product for every word"),
        Choice("multiple", "by a multiple with five terms, then slicing", constant_time=False),
        Choice("slicing", "slicing-by-8: a look-up in 8 KiB for every byte", constant_time=False),
    ),
)


def _divided(dividend: int, bits: int) -> tuple[int, int]:
    """The quotient and the remainder, once the lowest `bits` bits are cleared."""
    quotient = 0
    for i in range(bits):
        quotient |= (dividend & 1) << i
        dividend = (dividend ^ _POLYNOMIAL * (dividend & 1)) >> 1
    return quotient, dividend


def _fold_constant(distance: int, bits: int) -> str:
    """A word times this belongs in the two words that start `distance` words later."""
    _, remainder = _divided(1, bits * distance + bits - 32)
    return hex(remainder << bits - 32)


def _fold_header(options: Options) -> dict[str, str]:
    bits = word_bits(options)
    limb = words.limb_words(options) if words.multiplies_vectors(options) else 1
    span = _FOLD_LIMBS * limb
    text = defines(
        CRC_POLYNOMIAL=hex(_POLYNOMIAL),
        CRC_INVERSE=hex(_divided(1, bits)[0]),
        CRC_FOLD_WORDS=span,
        CRC_FOLD=_fold_constant(span, bits),
        CRC_FOLD_FAR=braces(_fold_constant(span - i, bits) for i in range(2)),
        CRC_FOLD_NEAR=braces(_fold_constant(limb - i, bits) for i in range(2)),
    )
    return {"crc32_constants.h": text}


def _tables_header() -> dict[str, str]:
    tables = [[_divided(byte, 8)[1] for byte in range(256)]]
    while len(tables) < 8:
        tables.append([entry >> 8 ^ tables[0][entry & 0xFF] for entry in tables[-1]])
    return {"crc32_tables.h": defines(CRC_TABLES=braces(list(map(hex, each)) for each in tables))}


class Crc32(OverMessage):
    name = "crc32"
    summary = "the CRC-32 of a message"
    method = (_METHOD.name, "fold")
    options = (*SHARED_OPTIONS, _METHOD)

    def preset_method(self, name: str, context: Context[None]) -> str:
        """A checksum has no key, so tables are the fair baseline in every preset."""
        return "fold" if words.wants_products(context) else "multiple"

    def method_file(self, options: Options) -> tuple[str, Mapping[str, str]]:
        if not self.multiplies(options):
            return options[_METHOD.name], _tables_header()
        return "fold_x86" if words.multiplies_vectors(options) else "fold", _fold_header(options)

    def trial_with(self, options: Options, message: bytes) -> Trial:
        return self.message_trial(options, b"", message, zlib.crc32(message).to_bytes(4))

    def trial(self, options: Options, context: Context[None], seed: int) -> Trial:
        return self.trial_with(options, message_of(options, seed))

    def secret_trials(
        self, options: Options, context: Context[None], seed: int
    ) -> dict[str, Trial]:
        given = message_of(options, seed)
        messages = {"given": given, "zeros": bytes(len(given)), "ones": b"\xff" * len(given)}
        return {f"message = {name}": self.trial_with(options, m) for name, m in messages.items()}
