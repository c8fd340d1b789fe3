"""The function X25519 of RFC 7748, by Montgomery's formulas for X and Z."""

from gfsim.crypto.parameters import X25519

BASE_POINT = X25519.gu.to_bytes(32, "little")


def x25519(key: bytes, peer: bytes) -> bytes:
    p, a = X25519.p, X25519.a
    k = int.from_bytes(key, "little") % 2**254 // 8 * 8 + 2**254
    u = int.from_bytes(peer, "little") % 2**255
    pair = [(1, 0), (u, 1)]
    for bit in map(int, f"{k:b}"):
        (x, z), (x2, z2) = pair[bit], pair[1 - bit]
        pair[1 - bit] = (x * x2 - z * z2) ** 2 % p, u * (x * z2 - z * x2) ** 2 % p
        pair[bit] = (x * x - z * z) ** 2 % p, 4 * x * z * (x * x + a * x * z + z * z) % p
    x, z = pair[0]
    return (x * pow(z, p - 2, p) % p).to_bytes(32, "little")
