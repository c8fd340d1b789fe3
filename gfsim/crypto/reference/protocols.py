"""ECDH, ECDSA with RFC 6979 nonces, and ElGamal, on any group."""

import hashlib
import hmac
from collections.abc import Iterator

from gfsim.crypto.reference.group import Affine, Group, Point, finite

Signature = tuple[int, int]


def ecdh(group: Group, d: int, peer: Affine, *, cofactor: bool = False) -> int:
    return finite(group.mul(d * group.h if cofactor else d, peer))[0]


def leading_bits(data: bytes, n: int) -> int:
    """The leftmost bits of `data`, as many as n has."""
    return int.from_bytes(data) >> max(0, 8 * len(data) - n.bit_length())


def rfc6979_candidates(n: int, d: int, digest: bytes, hash_name: str) -> Iterator[int]:
    size = (n.bit_length() + 7) // 8
    seed = d.to_bytes(size) + (leading_bits(digest, n) % n).to_bytes(size)
    hash_size = hashlib.new(hash_name).digest_size
    key, v = bytes(hash_size), b"\1" * hash_size
    for separator in (b"\0", b"\1"):
        key = hmac.digest(key, v + separator + seed, hash_name)
        v = hmac.digest(key, v, hash_name)
    while True:
        stream = b""
        while len(stream) < size:
            v = hmac.digest(key, v, hash_name)
            stream += v
        yield leading_bits(stream, n)
        key = hmac.digest(key, v + b"\0", hash_name)
        v = hmac.digest(key, v, hash_name)


def ecdsa_sign(group: Group, d: int, digest: bytes, k: int) -> Signature | None:
    """None where this nonce gives r = 0 or s = 0."""
    n = group.n
    r = group.public_key(k)[0] % n
    s = pow(k, -1, n) * (leading_bits(digest, n) + r * d) % n
    return (r, s) if r and s else None


def ecdsa_sign_rfc6979(group: Group, d: int, digest: bytes, hash_name: str) -> Signature:
    nonces = (k for k in rfc6979_candidates(group.n, d, digest, hash_name) if 0 < k < group.n)
    return next(filter(None, (ecdsa_sign(group, d, digest, k) for k in nonces)))


def ecdsa_verify(group: Group, q: Affine, digest: bytes, signature: Signature) -> bool:
    n, (r, s) = group.n, signature
    if not (0 < r < n and 0 < s < n):
        return False
    w = pow(s, -1, n)
    point = group.add(group.mul(leading_bits(digest, n) * w % n, group.g), group.mul(r * w % n, q))
    return point is not None and point[0] % n == r


def elgamal_encrypt(group: Group, q: Affine, message: Affine, k: int) -> tuple[Affine, Point]:
    return group.public_key(k), group.add(message, group.mul(k, q))


def elgamal_decrypt(group: Group, d: int, c1: Affine, c2: Affine) -> Point:
    return group.add(c2, group.negate(group.mul(d, c1)))
