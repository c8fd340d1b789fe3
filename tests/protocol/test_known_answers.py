import hashlib
import random

import pytest

from gfsim.crypto.curves import load_curve
from gfsim.crypto.reference import group_of, protocols
from support.openssl import OPENSSL_CURVES
from support.vectors import assert_all_pass, case, openssl_cases, published_cases


@pytest.mark.parametrize("curve", [*OPENSSL_CURVES, "secp256r1"])
def test_every_case_natively(curve, tmp_path):
    published = [each for cases in published_cases(curve) for each in cases]
    assert_all_pass(tmp_path, published + openssl_cases(curve), engine="native")


@pytest.mark.parametrize("isa", ["base", "zbc", "mulgf", "mlagf"])
@pytest.mark.parametrize(("machine", "curve"), [("xscale", "sect163k1"), ("rv64", "sect163r2")])
def test_a_sample_of_each_kind_on_risc_v(isa, machine, curve, tmp_path):
    rng = random.Random(isa)
    sample = [rng.choice(cases) for cases in published_cases(curve) if cases]
    assert_all_pass(tmp_path, sample + openssl_cases(curve), isa=isa, machine=machine)


def test_keys_outside_the_subgroup_or_the_field_are_refused(tmp_path):
    group = group_of(load_curve("K-233"))
    (gx, gy), modulus = group.g, group.field.modulus
    on_curve = [(0, 1), (1, 0), (1, 1), group.add(group.g, (0, 1)), group.add(group.g, (1, 0))]
    assert all(map(group.contains, on_curve))
    malformed = [(0, 0), (gx ^ modulus, gy), (gx, gy ^ modulus), (gx | 1 << 240, gy)]
    cases = [case("K-233", qx=x, qy=y, valid=False) for x, y in on_curve + malformed]
    assert_all_pass(tmp_path, [*cases, case("K-233", qx=gx, qy=gy, valid=True)], engine="native")


def test_signatures_out_of_range_are_refused(tmp_path):
    group = group_of(load_curve("K-233"))
    n, d, digest = group.n, 7, hashlib.sha256(b"").digest()
    r, s = protocols.ecdsa_sign(group, d, digest, 11)
    qx, qy = group.public_key(d)
    # This r puts the verifier's sum at infinity.
    cancelling = -protocols.leading_bits(digest, n) * pow(d, -1, n) % n
    refused = [(0, s), (r, 0), (n, s), (r, n), (0, 0), (r + n, s), (r, s + n), (cancelling, s)]
    cases = [
        case("K-233", hash="sha256", msg="", qx=qx, qy=qy, r=pair[0], s=pair[1], valid=valid)
        for valid, pairs in ((True, [(r, s), (r, n - s)]), (False, refused))
        for pair in pairs
    ]
    assert_all_pass(tmp_path, cases, engine="native")
