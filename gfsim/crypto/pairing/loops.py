"""Where the Miller loops on the BN curve are cut, so that their pieces end together."""

from dataclasses import dataclass

from gfsim.crypto.pairing.parts import balanced_starts


@dataclass(frozen=True)
class _Group:
    """A doubling or an addition: of the point alone, and with its line multiplied in."""

    moving: float
    with_line: float


# Thousands of cycles on rv64. Only their ratios matter.
_TWIST, _CURVE = _Group(10, 30), _Group(3.3, 23)
_SQUARE = 20
# The easy power, and a square after it, with and without compression.
_EASY_POWER = 125
_COMPRESSED_SQUARE, _DECOMPRESSION, _CYCLOTOMIC_SQUARE = 8.4, 42, 12.6


def loop_bits(length: int) -> str:
    """The bits of a length's size after the leading one. Each is a step of its loop."""
    return f"{abs(length):b}"[1:]


def _starts(length: int, group: _Group, pieces: int, squares: str, closing: float = 0) -> list[int]:
    """`closing` is the cost of what only the last piece does."""
    bits = loop_bits(length)

    def cost(first: int, end: int) -> float:
        earlier, own, owed = bits[:first], bits[first:end], len(bits) - end
        late = {
            "plain": owed * _SQUARE,
            "cyclotomic": owed * _CYCLOTOMIC_SQUARE,
            "compressed": min(
                owed * _CYCLOTOMIC_SQUARE, owed * _COMPRESSED_SQUARE + _DECOMPRESSION
            ),
        }
        return (
            (len(earlier) + earlier.count("1")) * group.moving
            + (len(own) + own.count("1")) * group.with_line
            + (len(own) - 1) * _SQUARE
            + (late[squares] if owed else closing)
        )

    return balanced_starts(len(bits), pieces, cost)


def ate_starts(u: int, parts: int, squares: str) -> list[int]:
    """`squares` says what the late squares are: plain, cyclotomic or compressed."""
    return _starts(6 * u + 2, _TWIST, parts, squares, 2 * _TWIST.with_line)


def alpha_starts(u: int, pieces: int, squares: str) -> list[list[int]]:
    """For the functions in the order of kernels/pairing/weil/alpha.c."""
    # Two of them go on to 2u + 1 and 6u + 2, and take the easy power of both.
    chain = [4 * group.with_line + 2 * _SQUARE + _EASY_POWER for group in (_TWIST, _CURVE)]
    functions = (_TWIST, chain[0]), (_CURVE, 0), (_TWIST, 0), (_CURVE, chain[1])
    return [_starts(u, group, pieces, squares, closing) for group, closing in functions]


def beta_starts(u: int, pieces: int, squares: str) -> list[list[int]]:
    """For the functions in the order of kernels/pairing/weil/beta.c."""
    groups = (_TWIST, _CURVE) * 2
    return [_starts(6 * u + 2, group, pieces, squares, 2 * group.with_line) for group in groups]
