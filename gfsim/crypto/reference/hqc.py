"""HQC, in the version of 2025-08-22. Bit i of an integer is the coefficient of x^i."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from gfsim.crypto.parameters import HqcLevel
from gfsim.crypto.reference import hqc_code


class _Stream:
    """The specification's XOF. Each read takes a multiple of eight bytes from it."""

    def __init__(self, seed: bytes) -> None:
        self._shake, self._used = hashlib.shake_256(seed + b"\1"), 0

    def read(self, size: int) -> bytes:
        start = self._used
        self._used += size + -size % 8
        return self._shake.digest(start + size)[start:]


def _dense(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)


def known_answer_randomness(level: HqcLevel, seed: bytes) -> tuple[bytes, bytes, bytes]:
    """The key's seed, the message and the salt, as the authors' known answers draw them."""
    stream = hashlib.shake_256(seed + b"\0").digest(32 + level.k + 16)
    return stream[:32], stream[32:-16], stream[-16:]


@dataclass(frozen=True)
class Hqc:
    level: HqcLevel

    def element(self, string: bytes) -> int:
        return int.from_bytes(string, "little") % (1 << self.level.n)

    def string(self, element: int) -> bytes:
        return element.to_bytes(self.level.ring_bytes, "little")

    def product(self, positions: Iterable[int], dense: int) -> int:
        total = 0
        for position in positions:
            total ^= dense << position
        high, low = divmod(total, 1 << self.level.n)
        return high ^ low

    def key_positions(self, seed: bytes) -> tuple[set[int], set[int]]:
        """y and x."""
        stream = _Stream(seed)
        return self._by_rejection(stream), self._by_rejection(stream)

    def _by_rejection(self, stream: _Stream) -> set[int]:
        n, weight = self.level.n, self.level.weight
        found: set[int] = set()
        while len(found) < weight:
            chunk = stream.read(3 * weight)
            for draw in (int.from_bytes(chunk[i : i + 3]) for i in range(0, len(chunk), 3)):
                if len(found) < weight and draw < 2**24 - 2**24 % n:
                    found.add(draw % n)
        return found

    def _noise(self, stream: _Stream) -> set[int]:
        random = stream.read(4 * self.level.weight_r)
        found: set[int] = set()
        for i in reversed(range(self.level.weight_r)):
            draw = int.from_bytes(random[4 * i : 4 * i + 4], "little")
            position = i + draw * (self.level.n - i) // 2**32
            found.add(i if position in found else position)
        return found

    def _h(self, seed: bytes) -> int:
        return self.element(_Stream(seed).read(self.level.ring_bytes))

    def keygen(self, seed: bytes) -> tuple[bytes, bytes]:
        """The public key and the secret key."""
        stream = _Stream(seed)
        seeds = hashlib.sha3_512(stream.read(32) + b"\2").digest()
        y, x = self.key_positions(seeds[:32])
        public_key = seeds[32:] + self.string(_dense(x) ^ self.product(y, self._h(seeds[32:])))
        return public_key, public_key + seeds[:32] + stream.read(self.level.k) + seed

    def encaps(self, public_key: bytes, message: bytes, salt: bytes) -> tuple[bytes, bytes]:
        """The shared key and the ciphertext."""
        level = self.level
        keys = hashlib.sha3_512(_digest(public_key) + message + salt + b"\0").digest()
        stream = _Stream(keys[32:])
        r2, e, r1 = (self._noise(stream) for _ in range(3))
        word = hqc_code.reed_muller_encode(level, hqc_code.reed_solomon_encode(level, message))
        u = _dense(r1) ^ self.product(r2, self._h(public_key[:32]))
        v = word ^ _dense(e) ^ self.product(r2, self.element(public_key[32:]))
        return keys[:32], self.string(u) + self.string(v)[: level.n1 * level.n2 // 8] + salt

    def decaps(self, secret_key: bytes, ciphertext: bytes) -> bytes:
        level = self.level
        public_key, rest = (
            secret_key[: level.public_key_bytes],
            secret_key[level.public_key_bytes :],
        )
        y, _ = self.key_positions(rest[:32])
        u, v = map(
            self.element, (ciphertext[: level.ring_bytes], ciphertext[level.ring_bytes : -16])
        )
        symbols = hqc_code.reed_muller_decode(level, v ^ self.product(y, u))
        message = hqc_code.reed_solomon_decode(level, symbols)
        shared, again = self.encaps(public_key, message, ciphertext[-16:])
        if again == ciphertext:
            return shared
        return hashlib.sha3_256(_digest(public_key) + rest[32:-32] + ciphertext + b"\3").digest()


def _digest(public_key: bytes) -> bytes:
    return hashlib.sha3_256(public_key + b"\1").digest()
