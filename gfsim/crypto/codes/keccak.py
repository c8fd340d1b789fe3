"""Keccak's constants, from their definitions in FIPS 202."""

from gfsim.build.c_text import braces, defines


def _round_constants() -> list[int]:
    constants, register = [], 1
    for _ in range(24):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << 2**j - 1
            register = register << 1 ^ (0x171 if register >> 7 else 0)
        constants.append(constant)
    return constants


def _rotations() -> list[int]:
    rotations, x, y = [0] * 25, 1, 0
    for t in range(24):
        rotations[x + 5 * y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return rotations


def constants_header(word_bits: int) -> dict[str, str]:
    """On 32-bit words, a lane is its even bits and then its odd bits."""
    parts = 64 // word_bits
    lanes = [
        [hex(int(f"{constant:064b}"[parts - 1 - part :: parts], 2)) for part in range(parts)]
        for constant in _round_constants()
    ]
    text = defines(KECCAK_ROUND_CONSTANTS=braces(lanes), KECCAK_ROTATIONS=braces(_rotations()))
    return {"keccak_constants.h": text}
