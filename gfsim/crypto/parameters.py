"""The numbers that define a curve or a code: all that kernels and references have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass


@dataclass(frozen=True)
class BinaryCurve:
    """y² + xy = x³ + ax² + b over GF(2^m), with a generator of prime order n and cofactor h.

    `poly` holds the exponents of the field's polynomial, from m down to 0.
    """

    name: str
    nist: str | None
    m: int
    poly: tuple[int, ...]
    a: int
    b: int
    gx: int
    gy: int
    n: int
    h: int

    @property
    def label(self) -> str:
        return self.nist or self.name

    @property
    def is_koblitz(self) -> bool:
        return self.a in (0, 1) and self.b == 1

    @property
    def field_bytes(self) -> int:
        return (self.m + 7) // 8

    @property
    def scalar_bytes(self) -> int:
        return (self.n.bit_length() + 7) // 8


@dataclass(frozen=True)
class _OverPrimeField:
    """A curve modulo p, of 255 or 256 bits, with a generator of prime order n."""

    name: str
    nist: str | None
    p: int
    n: int

    field_bytes = scalar_bytes = 32

    @property
    def label(self) -> str:
        return self.nist or self.name


@dataclass(frozen=True)
class PrimeCurve(_OverPrimeField):
    """y² = x³ - 3x + b, with n points."""

    b: int
    gx: int
    gy: int

    h = 1


@dataclass(frozen=True)
class MontgomeryCurve(_OverPrimeField):
    """v² = u³ + au² + u, of which RFC 7748 uses the u-coordinates alone."""

    a: int
    gu: int


X25519 = MontgomeryCurve(
    "x25519", None, 2**255 - 19, 2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED, a=486662, gu=9
)


@dataclass(frozen=True)
class PairingCurve(ABC):
    """One of the two pairing-friendly curves of Aranha's thesis. Neither is secure today."""

    name: str
    nist = None

    @property
    def label(self) -> str:
        return self.name

    @property
    @abstractmethod
    def n(self) -> int:
        """The prime order of the groups."""

    @property
    @abstractmethod
    def field_bytes(self) -> int: ...

    @property
    def scalar_bytes(self) -> int:
        return (self.n.bit_length() + 7) // 8


@dataclass(frozen=True)
class SupersingularCurve(PairingCurve):
    """y² + y = x³ + x over GF(2^m), for m ≡ 7 modulo 8, with h·n points and n prime.

    `poly` holds the exponents of the field's polynomial, from m down to 0.
    """

    poly: tuple[int, ...]
    h: int

    @property
    def m(self) -> int:
        return self.poly[0]

    @property
    def n(self) -> int:
        return ((1 << self.m) + (1 << (self.m + 1) // 2) + 1) // self.h

    @property
    def field_bytes(self) -> int:
        return (self.m + 7) // 8


@dataclass(frozen=True)
class BnCurve(PairingCurve):
    """Barreto and Naehrig's y² = x³ + 2 over GF(p), with n points, for a negative u."""

    u: int

    @property
    def p(self) -> int:
        return self.n + 6 * self.u**2

    @property
    def n(self) -> int:
        u = self.u
        return 36 * u**4 + 36 * u**3 + 18 * u**2 + 6 * u + 1

    @property
    def field_bytes(self) -> int:
        return (self.p.bit_length() + 7) // 8


SS1223 = SupersingularCurve("ss1223", poly=(1223, 255, 0), h=5)
BN254N = BnCurve("bn254n", u=-(2**62 + 2**55 + 1))

# The curves with whole points, on which every protocol works.
GroupCurve = BinaryCurve | PrimeCurve
# Those that a point can name.
Curve = GroupCurve | MontgomeryCurve


@dataclass(frozen=True)
class HqcLevel:
    """A parameter set of HQC, in the version of 2025-08-22."""

    level: int
    # The ring is GF(2)[x]/(x^n − 1).
    n: int
    # The code has n1 symbols of n2 bits each. k of them are the message's bytes.
    n1: int
    n2: int
    k: int
    # The terms of the key's x and y, and of encryption's r1, r2 and e.
    weight: int
    weight_r: int

    @property
    def delta(self) -> int:
        """The wrong symbols that the code corrects."""
        return (self.n1 - self.k) // 2

    @property
    def ring_bytes(self) -> int:
        return (self.n + 7) // 8

    @property
    def public_key_bytes(self) -> int:
        return 32 + self.ring_bytes

    @property
    def secret_key_bytes(self) -> int:
        return self.public_key_bytes + 64 + self.k

    @property
    def ciphertext_bytes(self) -> int:
        return self.ring_bytes + self.n1 * self.n2 // 8 + 16


HQC_LEVELS = {
    "1": HqcLevel(1, n=17669, n1=46, n2=384, k=16, weight=66, weight_r=75),
    "3": HqcLevel(3, n=35851, n1=56, n2=640, k=24, weight=100, weight_r=114),
    "5": HqcLevel(5, n=57637, n1=90, n2=640, k=32, weight=131, weight_r=149),
}
