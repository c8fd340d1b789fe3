"""The workloads that need only one coordinate, and so also run on X25519."""

from collections.abc import Sequence

from gfsim.crypto.curves.named import DEFAULT_CURVE, X25519, Curve, load_curve
from gfsim.crypto.inputs import hex_lines, seeded_bytes
from gfsim.crypto.interface import public_headers
from gfsim.crypto.order import defines
from gfsim.crypto.protocols.group_workload import GroupWorkload, guest_source
from gfsim.crypto.reference.x25519 import BASE_POINT, x25519
from gfsim.model.options import Context, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial


class AlsoOnX25519(GroupWorkload):
    # Whether it computes its own public key, besides the product with the peer's.
    generates_key = False

    def curve(self, name: str | None) -> Curve:
        return load_curve(name or DEFAULT_CURVE)

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        if context.curve != X25519:
            return super().units(options, context)
        parameters = {"x25519_params.h": defines(GENERATES_KEY=int(self.generates_key))}
        return [
            TranslationUnit(guest_source("x25519_exchange"), public_headers(X25519) | parameters)
        ]

    def trial(self, options: Options, context: Context, seed: int) -> Trial:
        if context.curve != X25519:
            return super().trial(options, context, seed)
        return self._trial(seeded_bytes(seed, "d", 32), context, seed)

    def secret_trials(self, options: Options, context: Context, seed: int) -> dict[str, Trial]:
        if context.curve != X25519:
            return super().secret_trials(options, context, seed)
        keys = {
            "zeros": bytes(32),
            "ones": b"\xff" * 32,
            "sparse": b"\x08".ljust(32, b"\0"),
            "alternating": b"\x55" * 32,
            "short": seeded_bytes(seed, "short", 4).ljust(32, b"\0"),
            "random": seeded_bytes(seed, "random", 32),
        }
        return {f"key = {label}": self._trial(key, context, seed) for label, key in keys.items()}

    def _trial(self, key: bytes, context: Context, seed: int) -> Trial:
        peer = x25519(seeded_bytes(seed, "peer", 32), BASE_POINT)
        points = [BASE_POINT, peer] if self.generates_key else [peer]
        expected = hex_lines(*(x25519(key, point) for point in points))
        return Trial(key + peer, expected, start="warm" if context.target.native else "cold")
