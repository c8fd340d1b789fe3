"""How the product in HQC's ring splits its operands, for kernels/hqc/ring/splits.h."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from gfsim.build.c_text import defines
from gfsim.crypto.binary.field.methods import word_bits
from gfsim.crypto.codes import words
from gfsim.crypto.parameters import HqcLevel
from gfsim.model.options import Options

# The loads, sums and stores of a split, for each digit of one of its parts.
_HALVES_COST, _THIRDS_COST, _QUARTERS_COST = 23, 82, 82
# A third's values have two more digits than it has, so a shorter one gains nothing.
_LEAST_THIRD = 8
_SPLITS: dict[float, str] = {2: "HALVES", 4: "QUARTERS"}
# Every method's blocks divide this many words.
_BLOCK_WORDS = 32


@dataclass(frozen=True)
class _Leaves:
    method: str
    # Beyond this, a leaf outgrows the registers.
    largest: int
    # Of a leaf of so many digits, in the time of a sum.
    cost: Callable[[int], int]


def _leaves(options: Options) -> _Leaves:
    if options["ring_mul"] == "fft":
        return _Leaves("bits", 12, lambda n: 2 * n * n + 2 * n + 8)
    if words.multiplies_vectors(options):
        return _Leaves("pairs", 5, lambda n: 12 * n * (n + 1))
    if words.product_adds(options):
        return _Leaves("rows", 12, lambda n: 2 * n * n + 6 * n + 20)
    if words.has_product(options):
        return _Leaves("pairs", 9, lambda n: 3 * n * n + 7 * n + 20)
    return _Leaves("pairs", 3, lambda n: 50 * n * (n + 1))


def _chains(leaves: _Leaves, digits: int) -> Iterator[tuple[int, list[int]]]:
    """The cost and the sizes of each chain that reaches `digits`. Any thirds come last."""
    for leaf in range(2, leaves.largest + 1):
        for halvings in range(digits.bit_length()):
            cost, sizes = leaves.cost(leaf), [leaf]
            while (part := sizes[-1]) < digits:
                if 4 * part <= leaf << halvings:
                    cost, size = 9 * cost + _QUARTERS_COST * part, 4 * part
                elif part < max(leaf << halvings, _LEAST_THIRD):
                    cost, size = 3 * cost + _HALVES_COST * part, 2 * part
                else:
                    cost, size = 5 * cost + _THIRDS_COST * part, 3 * (part - 2)
                sizes.append(size)
            yield cost, sizes


def ring_header(level: HqcLevel, options: Options) -> dict[str, str]:
    bits, leaves = word_bits(options), _leaves(options)
    ring_words = -(-level.n // bits)
    # The transform has 243 points, so a factor may have 122 pieces, of a multiple of 162 bits.
    piece_bits = 162 * -(-level.n // (162 * 122))
    if options["ring_mul"] == "fft":
        _, sizes = min(_chains(leaves, piece_bits))
        read_words = ring_words + piece_bits // bits + 2
        spectrum_words = 256 // bits * 3 * (sizes[-1] + bits // 4)
    else:
        # On vectors a digit is two words, and a split into thirds comes first.
        words_a_digit = 6 if words.multiplies_vectors(options) else 1
        _, sizes = min(_chains(leaves, -(-ring_words // words_a_digit)))
        read_words, spectrum_words = max(ring_words + 1, sizes[-1] * words_a_digit), 1
    steps = [f"RING_BY({leaves.method}, {sizes[0]})"] + [
        f"RING_{_SPLITS.get(size / part, 'THIRDS')}({size}, {part})"
        for part, size in pairwise(sizes)
    ]
    text = defines(
        RING_PADDED_WORDS=read_words + -read_words % _BLOCK_WORDS,
        RING_SPECTRUM_WORDS=spectrum_words,
        RING_PIECE_BITS=piece_bits,
        RING_LEAF=sizes[0],
        RING_DIGITS=sizes[-1],
        RING_STEPS=" ".join(steps),
        RING_WHOLE_PRODUCT=f"product_{sizes[-1]}",
    )
    return {"ring_config.h": text}
