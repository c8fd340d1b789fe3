"""What the workloads over a curve's group have in common."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from gfsim.crypto.binary.curve import options as curve_options
from gfsim.crypto.binary.curve.options import Product
from gfsim.crypto.common.inputs import Inputs
from gfsim.crypto.common.interface import group_headers
from gfsim.crypto.common.workload import CurveWorkload, guest_source
from gfsim.crypto.curves import load_curve
from gfsim.crypto.parameters import GroupCurve, MontgomeryCurve
from gfsim.crypto.protocols.layers import group_layers, protocol_units
from gfsim.model.options import Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial
from gfsim.support.errors import Inapplicable

Secrets = Mapping[str, int]


class GroupWorkload(CurveWorkload[GroupCurve], Layer[GroupCurve]):
    """A workload that is also the top layer of its own program."""

    # Its file in workloads/, where that is not named after it.
    source = ""
    # The files of kernels/protocol that it calls.
    protocols: tuple[str, ...] = ()
    # The scalar multiplications in its measured region.
    products: tuple[Product, ...] = ("kP",)
    # The names of its secret scalars.
    secrets: tuple[str, ...] = ()

    def parameters(self, curve: str | None) -> GroupCurve:
        found = load_curve(curve)
        if isinstance(found, MontgomeryCurve):
            raise Inapplicable(
                f"{self.name} needs whole points, and {found.name} has only one coordinate. "
                "It serves ecdh and point-mul."
            )
        return found

    def layers(self, parameters: GroupCurve) -> Sequence[Layer[GroupCurve]]:
        return [*group_layers(parameters), self]

    def unused(self, options: Options, context: Context[GroupCurve]) -> set[str]:
        if "scalar" not in options:
            return {"formulas"} if self.products == ("kG",) else set()
        halves = options["scalar"] == "halving"
        return curve_options.unused(options, self.products) | (set() if halves else {"half_trace"})

    def units(self, options: Options, context: Context[GroupCurve]) -> Sequence[TranslationUnit]:
        guest = TranslationUnit(
            guest_source(self.source or self.name), group_headers(options, context)
        )
        return [*protocol_units(self.protocols, options, context), guest]

    @abstractmethod
    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        """What the guest reads, and what it must print."""

    def trial(self, options: Options, context: Context[GroupCurve], seed: int) -> Trial:
        return self.trial_with({}, options, context, seed)

    def trial_with(
        self, chosen: Secrets, options: Options, context: Context[GroupCurve], seed: int
    ) -> Trial:
        inputs = Inputs(context.parameters, seed)
        secrets = {**{name: inputs.scalar(name) for name in self.secrets}, **chosen}
        stdin, expected = self.exchange(inputs, secrets, options, context)
        return Trial(stdin, expected, start="warm" if context.target.native else "cold")

    def secret_trials(
        self, options: Options, context: Context[GroupCurve], seed: int
    ) -> dict[str, Trial]:
        if not self.secrets:
            return super().secret_trials(options, context, seed)
        return {
            f"{name} = {label}": self.trial_with({name: value}, options, context, seed)
            for name in self.secrets
            for label, value in Inputs(context.parameters, seed).telling_scalars().items()
        }
