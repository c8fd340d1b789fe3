"""What the workloads over a curve have in common."""

from pathlib import Path
from typing import TypeVar

from gfsim.crypto.parameters import Curve, PairingCurve
from gfsim.model.workload import Workload
from gfsim.support.paths import resource

Kind = TypeVar("Kind", bound=Curve | PairingCurve)


def guest_source(name: str) -> Path:
    return resource("workloads", f"{name.replace('-', '_')}.c")


class CurveWorkload(Workload[Kind]):
    def curve_label(self, parameters: Kind) -> str:
        return parameters.label
