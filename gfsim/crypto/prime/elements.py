"""How kernels/prime represents the elements of each field."""

from dataclasses import dataclass

from gfsim.build.c_text import braces, limbs

BITS = 256
P25519 = 2**255 - 19
P256 = 2**256 - 2**224 + 2**192 + 2**96 - 1
# Each reduction is written for the form of its prime.
FIELD_FILES = {P25519: "prime/fp_25519.h", P256: "prime/fp_p256.h"}


@dataclass(frozen=True)
class Representation:
    p: int
    word_bits: int

    @property
    def file(self) -> str:
        return FIELD_FILES[self.p]

    def integer(self, value: int) -> str:
        return limbs(value, self.word_bits, BITS // self.word_bits)

    def element(self, value: int) -> str:
        """The initialiser of an fp_t. P-256's are in Montgomery's form."""
        return braces([self.integer((value if self.p == P25519 else value << BITS) % self.p)])

    def elements(self, *values: int) -> str:
        return braces(map(self.element, values))


def root_method(p: int) -> tuple[int, int]:
    """A square to this exponent is its root, or else is so after this factor."""
    return ((p + 1) // 4, 1) if p % 4 == 3 else ((p + 3) // 8, pow(2, (p - 1) // 4, p))


def square_root(a: int, p: int) -> int:
    exponent, factor = root_method(p)
    root = pow(a, exponent, p)
    return root if (root * root - a) % p == 0 else root * factor % p
