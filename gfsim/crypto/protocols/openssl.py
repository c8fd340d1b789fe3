"""The host's OpenSSL as a baseline for native runs."""

from collections.abc import Iterable, Sequence

from gfsim.build.c_text import defines
from gfsim.crypto.common.inputs import Inputs, hex_lines, seeded_bytes
from gfsim.crypto.common.interface import public_headers
from gfsim.crypto.common.workload import guest_source
from gfsim.crypto.curves.named import is_curve_name
from gfsim.crypto.parameters import Curve, GroupCurve
from gfsim.crypto.protocols.group_workload import GroupWorkload, Secrets
from gfsim.crypto.reference import protocols
from gfsim.crypto.reference.group import finite
from gfsim.model.options import Conflict, Context, Layer, Options
from gfsim.model.sources import TranslationUnit


def openssl_name(curve: Curve) -> str | None:
    if not is_curve_name(curve.name) or curve.name in ("curve13318", "curve2251"):
        return None
    return {"secp256r1": "prime256v1"}.get(curve.name, curve.name)


class OpenSslOperation(GroupWorkload):
    uses_kernels = False

    def __init__(self, operation: str, macro: str, summary: str) -> None:
        self.operation, self.macro = operation, macro
        self.name, self.summary = f"openssl-{operation}", f"native only: OpenSSL {summary}"

    def layers(self, parameters: GroupCurve) -> Sequence[Layer[GroupCurve]]:
        return [self]

    def conflicts(self, options: Options, context: Context[GroupCurve]) -> Iterable[Conflict]:
        if not context.target.native:
            yield Conflict((), f"{self.name} is the host's library. Use --engine native.")
        elif not openssl_name(context.parameters):
            yield Conflict((), f"OpenSSL has no curve named {context.parameters.name}.")

    def units(self, options: Options, context: Context[GroupCurve]) -> Sequence[TranslationUnit]:
        parameters = defines(
            **{self.macro: 1}, OPENSSL_CURVE=f'"{openssl_name(context.parameters)}"'
        )
        headers = public_headers(context.parameters) | {"part_params.h": parameters}
        # Only the older interface multiplies points and takes r and s as numbers.
        flags = ("-DOPENSSL_SUPPRESS_DEPRECATED",)
        return [TranslationUnit(guest_source("openssl"), headers, flags, link_flags=("-lcrypto",))]

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        d, digest = inputs.scalar("d"), seeded_bytes(inputs.seed, "digest", 32)
        signature = protocols.ecdsa_sign(inputs.group, d, digest, inputs.scalar("k"))
        assert signature
        q, result = inputs.point("d"), bytes([True])
        if self.operation == "point-mul":
            result = b"\4" + inputs.field_bytes(*finite(inputs.group.mul(d, q)))
        key = inputs.scalar_bytes(d) + b"\4" + inputs.field_bytes(*q)
        return key + digest + inputs.scalar_bytes(*signature), hex_lines(result)


OPENSSL_OPERATIONS = (
    OpenSslOperation("point-mul", "PART_POINT_MUL", "multiplies a point"),
    OpenSslOperation("ecdsa-sign", "PART_ECDSA_SIGN", "signs a digest"),
    OpenSslOperation("ecdsa-verify", "PART_ECDSA_VERIFY", "verifies a digest's signature"),
)
