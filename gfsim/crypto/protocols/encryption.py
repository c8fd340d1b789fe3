"""Key exchange and encryption."""

from gfsim.crypto.common.inputs import Inputs, hex_lines
from gfsim.crypto.parameters import GroupCurve
from gfsim.crypto.protocols.group_workload import GroupWorkload, Secrets
from gfsim.crypto.reference import protocols
from gfsim.crypto.reference.group import finite
from gfsim.model.options import Context, Options


class Ecdh(GroupWorkload):
    name = "ecdh"
    summary = "one key generation and one derivation"
    products = ("kG", "kP")
    protocols = ("keys", "ecdh")
    secrets = ("d",)

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        d, peer = secrets["d"], inputs.point("peer")
        public_key, shared = inputs.group.public_key(d), protocols.ecdh(inputs.group, d, peer)
        return (
            inputs.scalar_bytes(d) + inputs.field_bytes(*peer),
            hex_lines(inputs.field_bytes(*public_key), inputs.field_bytes(shared)),
        )


class ElGamalEncrypt(GroupWorkload):
    name = "elgamal-encrypt"
    summary = "a point M to kG, M + kQ"
    products = ("kG", "kP")
    protocols = ("elgamal",)
    secrets = ("k",)

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        k, q, message = secrets["k"], inputs.point("d"), inputs.point("message")
        c1, c2 = protocols.elgamal_encrypt(inputs.group, q, message, k)
        return (
            inputs.scalar_bytes(k) + inputs.field_bytes(*q, *message),
            hex_lines(inputs.field_bytes(*c1, *finite(c2))),
        )


class ElGamalDecrypt(GroupWorkload):
    name = "elgamal-decrypt"
    summary = "kG, M + kQ back to the point M"
    protocols = ("elgamal",)
    secrets = ("d",)

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        d, group = secrets["d"], inputs.group
        c1, c2 = protocols.elgamal_encrypt(
            group, inputs.point("d"), inputs.point("message"), inputs.scalar("k")
        )
        message = protocols.elgamal_decrypt(group, d, c1, finite(c2))
        return (
            inputs.scalar_bytes(d) + inputs.field_bytes(*c1, *finite(c2)),
            hex_lines(inputs.field_bytes(*finite(message))),
        )
