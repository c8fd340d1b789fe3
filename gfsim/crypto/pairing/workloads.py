"""One pairing of two points that the seed chooses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gfsim.crypto.binary import field
from gfsim.crypto.curves.named import Curve
from gfsim.crypto.curves.pairing_friendly import BN254N, SS1223, BnCurve, SupersingularCurve
from gfsim.crypto.inputs import hex_lines, seeded_bytes
from gfsim.crypto.pairing.ate import ATE
from gfsim.crypto.pairing.eta import ETA
from gfsim.crypto.protocols.group_workload import guest_source
from gfsim.crypto.reference.pairing.ate import AtePairing
from gfsim.crypto.reference.pairing.base import Pairing
from gfsim.crypto.reference.pairing.eta import EtaPairing
from gfsim.model.options import Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial, Workload
from gfsim.support.cache import cached_value
from gfsim.support.errors import Inapplicable, spelling
from gfsim.support.paths import PACKAGE, digest, tree_digest


@dataclass(frozen=True)
class PairingWorkload(Workload, Layer):
    name: str
    summary: str
    own_curve: SupersingularCurve | BnCurve
    kernels: Sequence[Layer]
    # Gives a source the headers of the kernels.
    unit: Callable[[Path, Options, Context], TranslationUnit]
    reference: Pairing

    def curve(self, name: str | None) -> Curve:
        if name and spelling(name) != self.own_curve.name:
            raise Inapplicable(
                f"{self.name} has one curve, {self.own_curve.name}, and cannot use {name}. "
                "Leave the curve out."
            )
        return self.own_curve

    def layers(self, curve: Curve | None) -> Sequence[Layer]:
        return [*self.kernels, self]

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        return [self.unit(guest_source(self.name), options, context)]

    def trial(self, options: Options, context: Context, seed: int) -> Trial:
        return self._trial(context, seed, "first")

    def secret_trials(self, options: Options, context: Context, seed: int) -> dict[str, Trial]:
        """Either point can be a private key, so both change."""
        labels = ("first", "second", "third")
        return {f"{label} random points": self._trial(context, seed, label) for label in labels}

    def _trial(self, context: Context, seed: int, label: str) -> Trial:
        size = self.own_curve.field_bytes
        randoms = [int.from_bytes(seeded_bytes(seed, f"{label} {i}", size + 8)) for i in (0, 1)]
        # The reference takes seconds, and every variant of a point asks for the same answer.
        key = digest(
            repr((self.own_curve, randoms)), tree_digest(PACKAGE / "crypto/reference", "*.py")
        )
        points, value = cached_value("reference", key, lambda: self._points_and_value(randoms))
        return Trial(
            b"".join(each.to_bytes(size) for each in points),
            hex_lines(*(each.to_bytes(size) for each in value)),
            start="warm" if context.target.native else "cold",
        )

    def _points_and_value(self, randoms: Sequence[int]) -> tuple[list[int], list[int]]:
        reference = self.reference
        p, q = (reference.point(argument, random) for argument, random in enumerate(randoms))
        return reference.point_coordinates(p, q), reference.value_coordinates(reference.pair(p, q))


PAIRINGS = (
    PairingWorkload(
        "pairing-eta",
        "the η_T pairing over GF(2^1223); broken, and a workload only",
        SS1223,
        (field.FIELD, ETA),
        ETA.unit,
        EtaPairing(SS1223),
    ),
    PairingWorkload(
        "pairing-ate",
        "the optimal ate pairing on a 254-bit BN curve; weakened, and a workload only",
        BN254N,
        (ATE,),
        ATE.unit,
        AtePairing(BN254N),
    ),
)
