"""Known-answer cases: the published ones where $GFSIM_VECTORS names them, and OpenSSL's."""

import hashlib
import json
import os
import random
from pathlib import Path

from gfsim.crypto.curves import load_curve
from gfsim.crypto.protocols.layers import HASHES
from gfsim.crypto.reference import group_of, protocols
from gfsim.model.point import Point
from gfsim.tools.check.run import run_cases
from gfsim.tools.check.vector_files import read_cases
from gfsim.tools.library import LIBRARY_WORKLOAD
from support.openssl import OpenSslCurve


def published_cases(curve):
    """The curve's cases, as a list for each file."""
    folder = os.environ.get("GFSIM_VECTORS")
    files = sorted(Path(folder).glob("*.jsonl")) if folder else []
    assert files or not folder, f"{folder} holds no vectors"
    lists = ([json.loads(line) for line in file.read_text().splitlines()] for file in files)
    return [[case for case in cases if case.get("curve", "x25519") == curve] for cases in lists]


def case(curve, **fields):
    as_hex = {key: f"{value:x}" for key, value in fields.items() if type(value) is int}
    return {"curve": curve, **fields, **as_hex}


def openssl_cases(curve):
    """One seeded case of each kind. OpenSSL takes no nonce, so it vouches for the reference's."""
    theirs, rng = OpenSslCurve(curve), random.Random(curve)
    d, k, other = (rng.randrange(1, theirs.n) for _ in range(3))
    q, peer = theirs.mul(d, theirs.g), theirs.mul(other, theirs.g)
    name, message = rng.choice(list(HASHES)), rng.randbytes(rng.randrange(300))
    digest, group = hashlib.new(name, message).digest(), group_of(load_curve(curve))
    with_nonce = protocols.ecdsa_sign(group, d, digest, k)
    deterministic = protocols.ecdsa_sign_rfc6979(group, d, digest, name)
    assert theirs.verify(q, digest, with_nonce) and theirs.verify(q, digest, deterministic)
    r, s = theirs.sign(d, digest)
    key, peer_key = {"qx": q[0], "qy": q[1]}, {"qx": peer[0], "qy": peer[1]}
    signed = {"hash": name, "msg": message.hex()}
    return [
        case(curve, d=d, **key),
        case(curve, **key, valid=True),
        case(curve, qx=q[0], qy=q[1] ^ 1, valid=False),
        case(curve, d=d, **peer_key, z=theirs.mul(d, peer)[0], cofactor=False),
        case(curve, d=d, **peer_key, z=theirs.mul(d * theirs.h, peer)[0], cofactor=True),
        case(curve, **signed, d=d, k=k, r=with_nonce[0], s=with_nonce[1]),
        case(curve, **signed, d=d, r=deterministic[0], s=deterministic[1]),
        case(curve, **signed, **key, r=r, s=s, valid=True),
        case(curve, **signed, **peer_key, r=r, s=s, valid=False),
    ]


def write_cases(path, cases):
    path.write_text("".join(f"{json.dumps(each)}\n" for each in cases))
    return path


def assert_all_pass(folder, cases, **point):
    placed = list(read_cases(write_cases(folder / "cases.jsonl", cases)))
    outcomes = list(run_cases(placed, Point(LIBRARY_WORKLOAD, **point)))
    assert [outcome for outcome in outcomes if outcome.verdict != "passed"] == []
    assert len(outcomes) == len(cases) > 0
