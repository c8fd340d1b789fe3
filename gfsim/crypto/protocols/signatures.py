"""ECDSA over a message, with its hash."""

import hashlib
from collections.abc import Iterable, Sequence

from gfsim.build.c_text import defines
from gfsim.crypto.common.inputs import Inputs, hex_lines
from gfsim.crypto.common.interface import group_headers
from gfsim.crypto.common.message import (
    DEFAULT_MESSAGE,
    MESSAGE_OPTIONS,
    message_conflicts,
    message_of,
)
from gfsim.crypto.common.workload import guest_source
from gfsim.crypto.parameters import GroupCurve
from gfsim.crypto.protocols.group_workload import GroupWorkload, Secrets
from gfsim.crypto.protocols.layers import HASHES, hash_units, protocol_units
from gfsim.crypto.reference import protocols
from gfsim.model.options import Choice, Conflict, Context, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial
from gfsim.support.errors import RunError

_MESSAGES_TRIED = 40
_TOY_BYTES = 8


_MESSAGE_OPTIONS = (
    Option("hash", "the hash function of ECDSA", tuple(Choice(name) for name in HASHES)),
    *MESSAGE_OPTIONS,
)
_NONCE = Option(
    "nonce",
    "where a signature's nonce comes from",
    (
        Choice("seeded", "an input, and so the same for every variant"),
        Choice("rfc6979", "derived inside the measured region"),
    ),
)


def _digest(options: Options, seed: int) -> bytes:
    return hashlib.new(options["hash"], message_of(options, seed)).digest()


def _is_deterministic(options: Options) -> bool:
    return options.get("nonce") == "rfc6979"


def _signature(inputs: Inputs, d: int, k: int, options: Options) -> bytes:
    digest = _digest(options, inputs.seed)
    signature = (
        protocols.ecdsa_sign_rfc6979(inputs.group, d, digest, options["hash"])
        if _is_deterministic(options)
        else protocols.ecdsa_sign(inputs.group, d, digest, k)
    )
    if signature is None:
        raise RunError("this seed's nonce makes r or s zero on this curve. Use another --seed.")
    return inputs.scalar_bytes(*signature)


class _Ecdsa(GroupWorkload):
    options: Sequence[Option] = _MESSAGE_OPTIONS

    def preset(self, name: str, context: Context[GroupCurve]) -> Options:
        return {"hash": "sha1" if name == "thesis" else "sha256", **DEFAULT_MESSAGE}

    def conflicts(self, options: Options, context: Context[GroupCurve]) -> Iterable[Conflict]:
        return message_conflicts(options)

    def unused(self, options: Options, context: Context[GroupCurve]) -> set[str]:
        length = {"message_bytes"} if options["message_file"] else set()
        return super().unused(options, context) | length

    def units(self, options: Options, context: Context[GroupCurve]) -> Sequence[TranslationUnit]:
        deterministic = _is_deterministic(options)
        parameters = defines(
            HASH=HASHES[options["hash"]].c_name,
            MESSAGE_BYTES=len(message_of(options, seed=0)),
            DETERMINISTIC_NONCE=int(deterministic),
        )
        headers = group_headers(options, context) | {"signature_params.h": parameters}
        return [
            *hash_units([options["hash"]]),
            *protocol_units(["ecdsa", "rfc6979"] if deterministic else ["ecdsa"], options, context),
            TranslationUnit(guest_source(self.name), headers),
        ]


class EcdsaSign(_Ecdsa):
    name = "ecdsa-sign"
    summary = "hash a message and sign it"
    products = ("kG",)
    options = (*_MESSAGE_OPTIONS, _NONCE)
    secrets = ("d", "k")

    def preset(self, name: str, context: Context[GroupCurve]) -> Options:
        return {**super().preset(name, context), "nonce": "seeded"}

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        d, k = secrets["d"], secrets["k"]
        return (
            inputs.scalar_bytes(d, k) + message_of(options, inputs.seed),
            hex_lines(_signature(inputs, d, k, options)),
        )

    def secret_trials(
        self, options: Options, context: Context[GroupCurve], seed: int
    ) -> dict[str, Trial]:
        if not _is_deterministic(options):
            return super().secret_trials(options, context, seed)
        # How many candidates RFC 6979 rejects is declassified, and would set the traces apart. So
        # each key gets a message for which it rejects none; a key without one is left out.
        trials = {}
        for label, d in Inputs(context.parameters, seed).telling_scalars().items():
            for each in range(seed, seed + _MESSAGES_TRIED):
                digest = _digest(options, each)
                first = protocols.rfc6979_candidates(
                    context.parameters.n, d, digest, options["hash"]
                )
                if 0 < next(first) < context.parameters.n:
                    trials[f"d = {label}"] = self.trial_with({"d": d}, options, context, each)
                    break
        return trials


class EcdsaVerify(_Ecdsa):
    name = "ecdsa-verify"
    summary = "hash a message and verify its signature"
    products = ("kG + lQ",)

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        signature = _signature(inputs, inputs.scalar("d"), inputs.scalar("k"), options)
        q, digest, size = inputs.point("d"), _digest(options, inputs.seed), len(signature) // 2
        # The guest also tries a spoilt digest, which only a toy curve can accept by chance.
        spoilt = bytes([digest[0] ^ 0x80]) + digest[1:]
        pair = int.from_bytes(signature[:size]), int.from_bytes(signature[size:])
        accepted = size <= _TOY_BYTES and protocols.ecdsa_verify(inputs.group, q, spoilt, pair)
        return (
            inputs.field_bytes(*q) + signature + message_of(options, inputs.seed),
            hex_lines(bytes([True, accepted])),
        )
