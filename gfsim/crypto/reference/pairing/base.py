"""What the pairings have in common."""

from abc import ABC, abstractmethod

from gfsim.crypto.reference.pairing.extension import Element
from gfsim.crypto.reference.pairing.weierstrass import Affine, Weierstrass


class Pairing(ABC):
    """A bilinear map from two groups of points to a field's roots of unity, all of order n."""

    # The curves on which its first and its second argument lie.
    curves: tuple[Weierstrass, Weierstrass]
    # The basis over the base field in which the kernels give their results.
    basis: list[Element]

    @abstractmethod
    def point(self, argument: int, random: int) -> Affine:
        """A point of the first (0) or second (1) group, from at least a field's worth of bits."""

    @abstractmethod
    def pair(self, p: Affine, q: Affine) -> Element: ...

    @abstractmethod
    def point_coordinates(self, p: Affine, q: Affine) -> list[int]:
        """Both points as elements of the base field."""

    @abstractmethod
    def value_coordinates(self, value: Element) -> list[int]:
        """A result's coefficients in `basis`."""
