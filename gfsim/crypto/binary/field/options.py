"""The options of the field arithmetic."""

from gfsim.model.options import Choice, Option


def _variable(value: str, summary: str) -> Choice:
    return Choice(value, summary, constant_time=False)


def _numbers(*values: int) -> tuple[Choice, ...]:
    return tuple(Choice(str(value)) for value in values)


_SWITCH = (Choice("on"), Choice("off"))

_STORED_MAPS = (
    Choice("squarings", "no table"),
    Choice("masked", "the image of every bit, all of them read"),
    _variable("table", "a look-up for every four bits"),
)

OPTIONS = (
    Option(
        "backend",
        "the instructions for binary polynomials (default: the best of the ISA or host)",
        (
            Choice("mlagf", "RISC-V: MULGF and MLAGF"),
            Choice("mulgf", "RISC-V: MULGF"),
            Choice("zbc", "RISC-V: clmul and clmulh"),
            Choice("vpclmul", "x86: as pclmul, and two products at a time on 256-bit VPCLMULQDQ"),
            Choice("pclmul", "x86: 128-bit vectors and PCLMULQDQ"),
            Choice("portable", "plain C"),
            Choice("ssse3", "x86: 128-bit vectors and byte shuffles, with no multiplier"),
        ),
    ),
    Option("word_bits", "the word size; on RISC-V, the machine's", _numbers(64, 32)),
    Option(
        "mul",
        "the field product",
        (
            Choice("karatsuba", "halves the operands down to karatsuba_leaf words"),
            Choice("schoolbook", "every word times every word"),
            _variable("comb", "López and Dahab's comb, over a table of multiples"),
            _variable("comb-registers", "the comb with Aranha's rotating register window"),
            Choice("montgomery", "two Montgomery products, as in Branović's thesis"),
            _variable("shuffle", "x86: Aranha's product of nibbles by byte shuffles"),
        ),
    ),
    Option("mul_window", "the bits that a comb product takes at a time", _numbers(4, 2, 3, 5, 6)),
    Option(
        "karatsuba_leaf",
        "the most words that Karatsuba's product leaves to the schoolbook",
        _numbers(1, 2, 3, 5, 9),
    ),
    Option(
        "word_mul",
        "the word product, where the back end has no instruction for it",
        (
            Choice("masked", "integer products of every fourth bit"),
            _variable("window", "a table of eight multiples"),
            _variable("shift-add", "one bit at a time, as in Branović's thesis"),
        ),
    ),
    Option(
        "sqr",
        "the field square",
        (
            Choice("spread", "shifts and masks, or Zbkb's zip"),
            Choice("clmul", "the product of each word with itself"),
            _variable("table", "a look-up for every byte"),
            Choice("shuffle", "x86: byte shuffles"),
        ),
    ),
    Option(
        "reduce",
        "the reduction modulo the field's polynomial",
        (Choice("shift", "shifts and additions"), Choice("clmul", "word products")),
    ),
    Option("lazy", "one reduction for a sum of products", _SWITCH),
    Option("fuse", "product and reduction in one function, not one each", _SWITCH),
    Option(
        "inv",
        "the field inversion",
        (
            Choice("itoh-tsujii", "a power, by an addition chain"),
            _variable("euclid", "the extended Euclidean algorithm"),
            _variable("almost", "Schroeppel's almost inverse"),
        ),
    ),
    Option("multisqr", "the long runs of squares in Itoh and Tsujii's inversion", _STORED_MAPS),
    Option("half_trace", "the half-trace, for point halving and decompression", _STORED_MAPS),
    Option("count_ops", "count field operations in the C variable gf_counts", _SWITCH[::-1]),
    Option("word_mul_file", "your C file with the word product", names_file=True),
    Option("mul_file", "your C file with the product of polynomials", names_file=True),
    Option("sqr_file", "your C file with the square of a polynomial", names_file=True),
    Option("reduce_file", "your C file with the reduction", names_file=True),
)
