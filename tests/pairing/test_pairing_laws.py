"""What makes a pairing one, for the kernels and for the reference that checks them."""

import random

import pytest

from gfsim.crypto.parameters import BN254N, SS1223, SupersingularCurve
from gfsim.crypto.reference.pairing.ate import AtePairing
from gfsim.crypto.reference.pairing.eta import EtaPairing
from gfsim.crypto.reference.pairing.weil import AlphaPairing, BetaPairing
from support.pairings import element, kernel_pairing

# The reference takes seconds over the full field.
SMALL = SupersingularCurve("ss79", poly=(79, 9, 0), h=5)
CASES = {
    "eta kernel": (SS1223, EtaPairing, "pairing-eta"),
    "ate kernel": (BN254N, AtePairing, "pairing-ate"),
    "alpha kernel": (BN254N, AlphaPairing, "pairing-alpha"),
    "beta kernel": (BN254N, BetaPairing, "pairing-beta"),
    "eta reference": (SMALL, EtaPairing, None),
    "ate reference": (BN254N, AtePairing, None),
    "alpha reference": (BN254N, AlphaPairing, None),
    "beta reference": (BN254N, BetaPairing, None),
}


class Case:
    def __init__(self, curve, model, workload):
        self.n, self.reference, self.rng = curve.n, model(curve), random.Random(curve.name)
        self.pair = kernel_pairing(workload) if workload else self.reference.pair
        self.p, self.q = self.point(0), self.point(1)
        self.value = self.pair(self.p, self.q)
        self.one = self.value.of(1)

    def point(self, argument):
        return self.reference.point(argument, self.rng.randrange(self.n))


@pytest.fixture(scope="module", params=CASES)
def case(request):
    return Case(*CASES[request.param])


def test_bilinear(case):
    first, second = case.reference.curves
    a, b = case.rng.getrandbits(20), case.rng.getrandbits(20)
    assert case.pair(first.mul(a, case.p), second.mul(b, case.q)) == case.value ** (a * b)


@pytest.mark.parametrize("case", [name for name in CASES if "kernel" in name], indirect=True)
def test_additive_in_each_argument(case):
    first, second = case.reference.curves
    p, q = case.point(0), case.point(1)
    assert case.pair(first.add(case.p, p), case.q) == case.value * case.pair(p, case.q)
    assert case.pair(case.p, second.add(case.q, q)) == case.value * case.pair(case.p, q)
    assert case.pair(first.negate(case.p), case.q) * case.value == case.one


def test_not_degenerate(case):
    assert case.value != case.one


@pytest.mark.parametrize("n", [SS1223.n, BN254N.n, BN254N.p], ids=["eta", "ate", "field"])
def test_parameters_are_prime(n):
    assert all(pow(witness, n - 1, n) == 1 for witness in (3, 7, 11))


def test_result_has_the_groups_order(case):
    assert case.value**case.n == case.one


@pytest.mark.parametrize("case", ["eta kernel"], indirect=True)
def test_eta_is_symmetric_and_pairs_a_point_with_itself(case):
    assert case.pair(case.q, case.p) == case.value
    double = case.reference.curves[0].add(case.p, case.p)
    assert case.pair(case.p, double) == case.pair(case.p, case.p).squared() != case.one


@pytest.mark.parametrize("case", ["eta reference", "ate reference"], indirect=True)
def test_points_lie_in_their_groups(case):
    for curve, point in zip(case.reference.curves, (case.p, case.q), strict=True):
        assert curve.contains(point)
        assert curve.mul(case.n, point) is None


@pytest.mark.parametrize("case", ["eta reference", "ate reference"], indirect=True)
def test_coordinates_are_those_of_the_basis(case):
    assert element(case.reference, case.reference.value_coordinates(case.value)) == case.value
