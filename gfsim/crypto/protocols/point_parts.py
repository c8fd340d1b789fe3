"""The scalar multiplications inside the protocols."""

from gfsim.crypto.common.inputs import Inputs, hex_lines
from gfsim.crypto.common.order import word_size
from gfsim.crypto.curves.named import named_curve
from gfsim.crypto.parameters import Curve, GroupCurve
from gfsim.crypto.protocols.group_workload import GroupWorkload, Secrets
from gfsim.crypto.protocols.x25519 import AlsoOnX25519
from gfsim.crypto.reference.group import finite
from gfsim.model.options import Context, Options
from gfsim.support.errors import Inapplicable


def _held(k: int, inputs: Inputs, options: Options, context: Context[GroupCurve]) -> bytes:
    """A scalar as the target holds it."""
    word_bytes = word_size(options, context) // 8
    return k.to_bytes(-(-inputs.curve.scalar_bytes // word_bytes) * word_bytes, "little")


class PointMul(GroupWorkload):
    name = "point-mul"
    summary = "one variable-base multiplication, affine in and out"
    source = "point_mul"
    secrets = ("k",)

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        k, p = secrets["k"], inputs.point("peer")
        return (
            _held(k, inputs, options, context) + inputs.field_bytes(*p),
            hex_lines(inputs.field_bytes(*finite(inputs.group.mul(k, p)))),
        )


POINT_MUL = AlsoOnX25519(PointMul())


class PointMulOn(AlsoOnX25519):
    """A curve that is known for its one function, under its own name."""

    def __init__(self, curve_name: str) -> None:
        super().__init__(PointMul())
        self.name, self.summary = curve_name, f"short for point-mul --curve {curve_name}"

    def parameters(self, curve: str | None) -> Curve:
        found = super().parameters(curve or self.name)
        if found != named_curve(self.name):
            raise Inapplicable(f"{self.name} is {self.summary}, so it takes no other curve.")
        return found


class PointMulBase(GroupWorkload):
    name = "point-mul-base"
    summary = "kG, for the curve's generator G"
    products = ("kG",)
    secrets = ("k",)

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        k = secrets["k"]
        return (
            _held(k, inputs, options, context),
            hex_lines(inputs.field_bytes(*inputs.group.public_key(k))),
        )


class PointMulAdd(GroupWorkload):
    name = "point-mul-add"
    summary = "the x-coordinate of kG + lQ, as in a verification"
    products = ("kG + lQ",)

    def exchange(
        self, inputs: Inputs, secrets: Secrets, options: Options, context: Context[GroupCurve]
    ) -> tuple[bytes, str]:
        q, group = inputs.point("peer"), inputs.group
        total = group.add(inputs.point("k"), group.mul(inputs.scalar("l"), q))
        scalars = b"".join(_held(inputs.scalar(name), inputs, options, context) for name in "kl")
        return (
            scalars + inputs.field_bytes(*q),
            hex_lines(inputs.field_bytes(total[0] if total else 0)),
        )
