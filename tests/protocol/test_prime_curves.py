import hashlib
import os
import random
from dataclasses import replace

import pytest

import gfsim
from gfsim.crypto.curves import load_curve
from gfsim.crypto.parameters import X25519
from gfsim.crypto.prime import PRIME_GROUP
from gfsim.crypto.reference import group_of, protocols
from gfsim.crypto.reference.x25519 import BASE_POINT, x25519
from gfsim.model.options import Context, resolve_options
from gfsim.model.point import Point
from gfsim.model.target import host_target
from gfsim.support.errors import Inapplicable
from gfsim.tools.explain.leak import compare_secrets
from gfsim.tools.explain.observe import Observer
from support.openssl import openssl_x25519
from support.vectors import assert_all_pass, case, published_cases

SECRET_WORKLOADS = ("ecdh", "ecdsa-sign", "elgamal-decrypt")


def edge_cases(name):
    """Scalars at which a window's digit is extreme, or an incomplete formula meets an exception."""
    group, rng = group_of(load_curve(name)), random.Random(name)
    n, peer = group.n, group.public_key(rng.randrange(group.n))
    sixteens = sum(16 << 5 * i for i in range(51))
    scalars = [1, 2, 16, 17, 32, 33, 2**250, 2**254 - 1, n // 2, sixteens, rng.randrange(n)]
    cases = []
    for d in [*scalars, *(n - k for k in scalars), *range(n - 30, n - 2, 2)]:
        z = protocols.ecdh(group, d, peer)
        cases.append(case(name, d=d, qx=peer[0], qy=peer[1], z=z, cofactor=False))
    for d in (1, 2, n - 1, 2**255 - 1, scalars[-1]):
        qx, qy = group.public_key(d)
        cases.append(case(name, d=d, qx=qx, qy=qy))

    # With these keys the verifier adds a point to itself, and to its negative.
    digest = hashlib.sha256(b"").digest()
    r = group.public_key(7)[0] % n
    twin = int.from_bytes(digest) * pow(r, -1, n) % n
    _, s = protocols.ecdsa_sign(group, twin, digest, 7)
    for d, valid in ((twin, True), (n - twin, False)):
        qx, qy = group.public_key(d)
        cases.append(case(name, hash="sha256", msg="", qx=qx, qy=qy, r=r, s=s, valid=valid))
    (x, y), p = group.g, group.p
    for qx, qy in ((0, 0), (x, y + 1), (x + p, y), (x, y + p)):
        cases.append(case(name, qx=qx, qy=qy, valid=False))
    return cases


@pytest.mark.parametrize(
    ("curve", "settings"),
    [
        ("P-256", {}),
        ("P-256", {"formulas": "complete", "prime_backend": "portable"}),
        ("curve13318", {}),
        ("curve13318", {"formulas": "incomplete"}),
        ("curve13318", {"prime_backend": "avx2"}),
    ],
    ids=str,
)
def test_edge_cases_natively(curve, settings, tmp_path):
    if "avx2" in settings.values() and "avx2" not in host_target().features:
        pytest.skip("this host has no AVX2")
    assert_all_pass(tmp_path, edge_cases(curve), engine="native", settings=settings)


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
@pytest.mark.parametrize("curve", ["P-256", "curve13318", "x25519"])
def test_key_exchange_on_risc_v(curve, machine):
    record = gfsim.run("ecdh", curve=curve, machine=machine)
    assert record.checked and record.constant_time
    assert {"fp_mul", "fp_sqr", "fp_inv"} <= {function.name for function in record.functions}


@pytest.mark.parametrize(
    ("workload", "curve", "machine"),
    [
        (workload, curve, machine)
        for curve in ("P-256", "curve13318", "x25519")
        for workload in (["ecdh"] if curve == "x25519" else SECRET_WORKLOADS)
        for machine in ("xscale", "rv64")
        if os.environ.get("GFSIM_EXHAUSTIVE") or (workload, machine) == ("ecdh", "xscale")
    ],
)
def test_the_secrets_do_not_show_in_the_trace(workload, curve, machine):
    observer = Observer(Point(workload, curve, machine=machine))
    plan = observer.plan
    trials = plan.workload.secret_trials(plan.options, plan.context, seed=1)
    assert [each.difference for each in compare_secrets(observer, trials)] == [None] * len(trials)


def test_x25519_gives_the_published_values_and_openssls(tmp_path):
    rng, p = random.Random(1), X25519.p
    # Of small order, not reduced, with the top bit set, and on the twist.
    special = [u.to_bytes(32, "little") for u in (0, 1, p - 1, p, p + 9, 2**256 - 1, 2)]
    cases = [each for cases in published_cases("x25519") for each in cases]
    for u in (BASE_POINT, rng.randbytes(32), *special):
        for k in (bytes(32), b"\xff" * 32, rng.randbytes(32)):
            assert x25519(k, u) == openssl_x25519(k, u)
            cases.append({"k": k.hex(), "u": u.hex(), "out": x25519(k, u).hex()})
    assert_all_pass(tmp_path, cases, engine="native")


def test_the_generators_have_their_orders():
    for name in ("P-256", "curve13318"):
        group = group_of(load_curve(name))
        assert group.is_public_key(group.g)


@pytest.mark.parametrize(
    ("workload", "point", "message"),
    [
        ("ecdsa-sign", {"curve": "x25519"}, "needs whole points"),
        ("field-mul", {"curve": "P-256"}, "needs a binary curve"),
        ("x25519", {"curve": "K-283"}, "takes no other curve"),
        ("curve13318", {"settings": {"prime_backend": "avx2"}}, "Valid choices here: portable"),
    ],
)
def test_what_makes_no_sense_is_refused_with_the_reason(workload, point, message):
    with pytest.raises(Inapplicable, match=message):
        gfsim.run(workload, **point)


def test_a_prime_without_arithmetic_of_its_own_is_refused():
    koblitz_prime = replace(load_curve("P-256"), p=2**256 - 2**32 - 977)
    with pytest.raises(Inapplicable, match="no arithmetic modulo the prime"):
        resolve_options([PRIME_GROUP], "fastest", {}, Context(koblitz_prime, host_target()))


def test_a_long_b_gets_a_whole_product():
    def config(curve):
        context = Context(curve, host_target())
        (unit,) = PRIME_GROUP.units(PRIME_GROUP.preset("fastest", context), context)
        return unit.headers["prime_config.h"]

    curve = load_curve("curve13318")
    assert "CURVE_SMALL_B" in config(curve)
    assert "CURVE_SMALL_B" not in config(replace(curve, b=1 << 200))
