import random

import pytest

from gfsim.crypto.curves import load_curve
from gfsim.crypto.reference import protocols
from gfsim.crypto.reference.binary_curve import BinaryGroup
from gfsim.crypto.reference.binary_field import BinaryField
from support.openssl import OPENSSL_CURVES, OpenSslCurve


@pytest.mark.parametrize("name", OPENSSL_CURVES)
def test_constants_and_group_law(name):
    ours, theirs = BinaryGroup(load_curve(name)), OpenSslCurve(name)
    assert ours.field.modulus == theirs.modulus
    for constant in "abgnh":
        assert getattr(ours, constant) == getattr(theirs, constant)
    k = random.Random(name).randrange(1, ours.n)
    p = ours.public_key(k)
    assert p == theirs.mul(k, theirs.g)
    assert ours.contains(p)
    assert not ours.contains((p[0], p[1] ^ 1))
    for q in (ours.g, p, ours.negate(p)):
        assert ours.add(p, q) == theirs.add(p, q)


@pytest.mark.parametrize("name", ["sect163k1", "sect163r1", "sect233k1"])
def test_edge_scalars_and_signatures(name):
    ours, theirs = BinaryGroup(load_curve(name)), OpenSslCurve(name)
    for k in (0, 1, 2, ours.n - 1, ours.n, ours.n + 1):
        assert ours.mul(k, ours.g) == theirs.mul(k, theirs.g)
    rng = random.Random(name)
    d = rng.randrange(1, ours.n)
    q = ours.public_key(d)
    for digest in (rng.randbytes(20), rng.randbytes(64)):
        signature = protocols.ecdsa_sign_rfc6979(ours, d, digest, "sha256")
        assert theirs.verify(q, digest, signature)
        assert protocols.ecdsa_verify(ours, q, digest, theirs.sign(d, digest))
        assert not protocols.ecdsa_verify(ours, q, digest[::-1], signature)


def test_points_outside_the_subgroup_are_no_keys():
    group = BinaryGroup(load_curve("K-233"))
    assert group.is_public_key(group.g)
    for point in ((0, 1), (1, 0), group.add(group.g, (0, 1))):
        assert group.contains(point)
        assert not group.is_public_key(point)


def test_irreducible_polynomials_of_degree_eight():
    polys = [[i for i in range(8, -1, -1) if bits >> i & 1] for bits in range(256, 512)]
    # Gauss's count: (2^8 - 2^4) / 8.
    assert sum(BinaryField(poly).is_irreducible() for poly in polys) == 30


def test_roots():
    field = BinaryField(load_curve("B-163").poly)
    rng = random.Random(1)
    for a in (rng.getrandbits(163) for _ in range(4)):
        assert field.sqr(field.sqrt(a)) == a
        z = field.half_trace(a)
        assert field.sqr(z) ^ z == a ^ field.trace(a)
