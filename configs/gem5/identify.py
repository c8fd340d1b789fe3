"""Prints what a gem5 binary is: its version, its parameters and the patch that it holds."""

import json

import _m5
from m5 import objects
from m5.SimObject import SimObject

overlay = getattr(_m5, "gfsim", None)
offer = {
    name: sorted({*kind._params.keys(), *kind._ports.keys(), *kind._children.keys()})
    for name, kind in vars(objects).items()
    if isinstance(kind, type) and issubclass(kind, SimObject)
}
identity = {
    "version": _m5.core.gem5Version,
    "riscv": all(hasattr(objects, f"Riscv{model}CPU") for model in ("Minor", "O3")),
    "traces": bool(_m5.core.TRACING_ON),
    "overlay": overlay and overlay.overlay,
    "instructions": overlay.instructions if overlay else {},
    "offer": {**offer, "OpClass": list(objects.OpClass.vals)},
}
print(f"gfsim-identity {json.dumps(identity)}")
