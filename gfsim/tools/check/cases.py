"""The kinds of known-answer case, and what each asks of workloads/known_answers*.c."""

import struct
from abc import abstractmethod
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from pydantic import BeforeValidator, Field

from gfsim.crypto.parameters import X25519, Curve
from gfsim.crypto.protocols.layers import HASHES
from gfsim.support.files import FileModel, HexBytes, HexNumber

REFUSED, ACCEPTED = "-", "+"

Operation = IntEnum(
    "Operation", "END PUBLIC_KEY VALIDATE ECDH ECDH_COFACTOR SIGN_WITH_NONCE SIGN VERIFY", start=0
)


@dataclass(frozen=True)
class Request:
    operation: Operation
    d: int = 0
    k: int = 0
    signature: tuple[int, int] = (0, 0)
    point: tuple[int, int] | None = None
    hash: str = "sha256"
    message: bytes = b""

    def encode(self, curve: Curve) -> bytes:
        if curve == X25519:
            return bytes([self.operation != Operation.END]) + self.message
        # A scalar too long for the C API stays out of range, and so does a point by its length.
        most = (1 << 8 * curve.scalar_bytes) - 1
        scalars = [min(k, most) for k in (self.d, self.k, *self.signature)]
        point = b"\4" + _joined(curve.field_bytes, *self.point) if self.point else b""
        room = 1 + 2 * curve.field_bytes
        hash_index = list(HASHES).index(self.hash)
        return (
            struct.pack(">BBII", self.operation, hash_index, len(self.message), len(point))
            + _joined(curve.scalar_bytes, *scalars)
            + point[:room].ljust(room, b"\0")
            + self.message
        )


def _joined(size: int, *numbers: int) -> bytes:
    return b"".join(n.to_bytes(max(size, (n.bit_length() + 7) // 8)) for n in numbers)


def _result(size: int, *numbers: int) -> str:
    return ACCEPTED + _joined(size, *numbers).hex()


class Case(FileModel):
    curve: str
    why: object = None

    @abstractmethod
    def request(self) -> Request: ...

    @abstractmethod
    def expected(self, curve: Curve) -> str:
        """The guest's line."""

    def disagreement(self, curve: Curve) -> str:
        """What is wrong that no run of the kernels would show."""
        return ""


class CurveConstants(Case):
    nist: str | None = None
    m: int
    poly: tuple[int, ...]
    a: HexNumber
    b: HexNumber
    gx: HexNumber
    gy: HexNumber
    n: HexNumber
    h: int

    def request(self) -> Request:
        return Request(Operation.PUBLIC_KEY, d=1)

    def expected(self, curve: Curve) -> str:
        return _result(curve.field_bytes, self.gx, self.gy)

    def disagreement(self, curve: Curve) -> str:
        constants = self.model_dump(exclude={"curve", "why", "nist"})
        names = [key for key, value in constants.items() if value != getattr(curve, key, None)]
        if self.nist and self.nist.upper() != curve.nist:
            names.append("nist")
        return f"gfsim's curve has another {', '.join(names)}" if names else ""


class KeyPair(Case):
    d: HexNumber
    qx: HexNumber
    qy: HexNumber

    def request(self) -> Request:
        return Request(Operation.PUBLIC_KEY, d=self.d)

    def expected(self, curve: Curve) -> str:
        return _result(curve.field_bytes, self.qx, self.qy)


class KeyValidity(Case):
    qx: HexNumber
    qy: HexNumber
    valid: bool

    def request(self) -> Request:
        return Request(Operation.VALIDATE, point=(self.qx, self.qy))

    def expected(self, curve: Curve) -> str:
        return ACCEPTED if self.valid else REFUSED


class SharedSecret(Case):
    d: HexNumber
    qx: HexNumber
    qy: HexNumber
    z: HexNumber
    cofactor: bool

    def request(self) -> Request:
        operation = Operation.ECDH_COFACTOR if self.cofactor else Operation.ECDH
        return Request(operation, d=self.d, point=(self.qx, self.qy))

    def expected(self, curve: Curve) -> str:
        return _result(curve.field_bytes, self.z)


def _plain_hash_name(name: object) -> object:
    return name.strip().lower().replace("-", "") if isinstance(name, str) else name


class SignatureCase(Case):
    hash: Annotated[str, BeforeValidator(_plain_hash_name)]
    msg: HexBytes
    r: HexNumber
    s: HexNumber

    def expected(self, curve: Curve) -> str:
        return _result(curve.scalar_bytes, self.r, self.s)


class DeterministicSignature(SignatureCase):
    d: HexNumber

    def request(self) -> Request:
        return Request(Operation.SIGN, d=self.d, hash=self.hash, message=self.msg)


class SignatureWithNonce(SignatureCase):
    d: HexNumber
    k: HexNumber

    def request(self) -> Request:
        return Request(Operation.SIGN_WITH_NONCE, self.d, self.k, hash=self.hash, message=self.msg)


class Verification(SignatureCase):
    qx: HexNumber
    qy: HexNumber
    valid: bool

    def request(self) -> Request:
        return Request(
            Operation.VERIFY,
            signature=(self.r, self.s),
            point=(self.qx, self.qy),
            hash=self.hash,
            message=self.msg,
        )

    def expected(self, curve: Curve) -> str:
        return ACCEPTED if self.valid else REFUSED


_X25519String = Annotated[HexBytes, Field(min_length=32, max_length=32)]


class X25519Case(Case):
    curve: str = "x25519"
    k: _X25519String
    u: _X25519String
    out: _X25519String

    def request(self) -> Request:
        return Request(Operation.ECDH, message=self.k + self.u)

    def expected(self, curve: Curve) -> str:
        return ACCEPTED + self.out.hex()


KINDS: tuple[type[Case], ...] = (
    CurveConstants,
    KeyPair,
    KeyValidity,
    SharedSecret,
    DeterministicSignature,
    SignatureWithNonce,
    Verification,
    X25519Case,
)
