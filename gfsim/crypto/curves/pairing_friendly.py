"""The two pairing-friendly curves of Aranha's thesis. Neither is secure today."""

from abc import ABC, abstractmethod
from dataclasses import dataclass


@dataclass(frozen=True)
class PairingCurve(ABC):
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
