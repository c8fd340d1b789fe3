"""What the protocols need of a curve."""

from abc import ABC, abstractmethod

from gfsim.support.errors import RunError

Affine = tuple[int, int]
Point = Affine | None  # None is the point at infinity.


class Group(ABC):
    """A curve with a generator `g` of prime order `n`, and cofactor `h`."""

    g: Affine
    n: int
    h: int

    @abstractmethod
    def contains(self, p: Affine) -> bool:
        """Whether both coordinates are in range and satisfy the curve's equation."""

    @abstractmethod
    def negate(self, p: Point) -> Point: ...

    @abstractmethod
    def add(self, p: Point, q: Point) -> Point: ...

    @abstractmethod
    def mul(self, k: int, p: Point) -> Point:
        """kP for any k ≥ 0 and any point on the curve."""

    def is_public_key(self, p: Affine) -> bool:
        return self.contains(p) and self.mul(self.n, p) is None

    def public_key(self, d: int) -> Affine:
        return finite(self.mul(d, self.g))


def finite(p: Point) -> Affine:
    if p is None:
        raise RunError("these inputs give the point at infinity. Use another --seed.")
    return p
