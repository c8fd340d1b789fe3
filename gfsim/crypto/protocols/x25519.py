"""The workloads that need only one coordinate, and so also run on X25519."""

from collections.abc import Sequence

from gfsim.build.c_text import defines
from gfsim.crypto.common.inputs import hex_lines, seeded_bytes
from gfsim.crypto.common.interface import public_headers
from gfsim.crypto.common.workload import CurveWorkload, guest_source
from gfsim.crypto.curves import load_curve
from gfsim.crypto.parameters import X25519, Curve, MontgomeryCurve
from gfsim.crypto.protocols.group_workload import GroupWorkload
from gfsim.crypto.protocols.layers import group_layers
from gfsim.crypto.reference.x25519 import BASE_POINT, x25519
from gfsim.model.options import Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial


class AlsoOnX25519(CurveWorkload[Curve], Layer):
    """`whole` on the curves with whole points, and a program of its own on X25519."""

    def __init__(self, whole: GroupWorkload, generates_key: bool = False) -> None:
        self.name, self.summary, self.whole = whole.name, whole.summary, whole
        # Whether it computes its own public key, besides the product with the peer's.
        self.generates_key = generates_key

    def parameters(self, curve: str | None) -> Curve:
        return load_curve(curve)

    def layers(self, parameters: Curve) -> Sequence[Layer]:
        top = self if isinstance(parameters, MontgomeryCurve) else self.whole.over(parameters)
        return [*group_layers(parameters), top]

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        parameters = {"x25519_params.h": defines(GENERATES_KEY=int(self.generates_key))}
        return [
            TranslationUnit(guest_source("x25519_exchange"), public_headers(X25519) | parameters)
        ]

    def trial(self, options: Options, context: Context[Curve], seed: int) -> Trial:
        if not isinstance(curve := context.parameters, MontgomeryCurve):
            return self.whole.trial(options, context.over(curve), seed)
        return self._trial(seeded_bytes(seed, "d", 32), context, seed)

    def secret_trials(
        self, options: Options, context: Context[Curve], seed: int
    ) -> dict[str, Trial]:
        if not isinstance(curve := context.parameters, MontgomeryCurve):
            return self.whole.secret_trials(options, context.over(curve), seed)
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
