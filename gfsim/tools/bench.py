"""The native constant-time kernels, timed beside the host's OpenSSL."""

from collections.abc import Mapping
from dataclasses import dataclass

from gfsim.crypto.parameters import X25519, BinaryCurve, Curve, MontgomeryCurve
from gfsim.crypto.protocols.openssl import openssl_name
from gfsim.model.point import Point
from gfsim.runs.plan import Plan
from gfsim.support.errors import InputError, RunError
from gfsim.support.paths import resource
from gfsim.support.process import run_tool
from gfsim.tools.library import LIBRARY_WORKLOAD, build_with_library, library_plan


@dataclass(frozen=True)
class Timing:
    curve: str
    operation: str
    cycles: int
    openssl_cycles: int
    # Whether other processes interrupted nearly every call of a side.
    disturbed: bool


def bench_plan(curve: str, settings: Mapping[str, str]) -> Plan[Curve]:
    plan = library_plan(Point(LIBRARY_WORKLOAD, curve, engine="native", settings=settings))
    found = plan.context.parameters
    if isinstance(found, BinaryCurve) and (found.m > 661 or found.n.bit_length() < 64):
        raise InputError(
            f"OpenSSL takes fields of up to 661 bits and orders of at least 64, so not "
            f"{found.name}. `gfsim run --engine native` times gfsim alone."
        )
    return plan


def _curve_arguments(curve: Curve) -> list[str]:
    """As workloads/bench.c reads them."""
    if isinstance(curve, MontgomeryCurve):
        return [curve.name]
    if name := openssl_name(curve):
        return [name]
    if isinstance(curve, BinaryCurve):
        kind, modulus, a = "characteristic-two-field", sum(1 << i for i in curve.poly), curve.a
    else:
        kind, modulus, a = "prime-field", curve.p, curve.p - 3
    numbers = (f"{number:x}" for number in (modulus, a, curve.b, curve.n, curve.h))
    generator = b"\4" + curve.gx.to_bytes(curve.field_bytes) + curve.gy.to_bytes(curve.field_bytes)
    return [kind, *numbers, generator.hex()]


def time_curve(plan: Plan[Curve]) -> list[Timing]:
    curve = plan.context.parameters
    plan.engine.version()
    source = resource("workloads", "bench_x25519.c" if curve == X25519 else "bench.c")
    try:
        program = build_with_library(plan, source, ["-lcrypto"])
    except RunError as error:
        if "openssl/" not in str(error) and "-lcrypto" not in str(error):
            raise
        raise InputError(
            "bench needs the headers and library of OpenSSL 3 (Debian and Ubuntu: libssl-dev)."
        ) from error
    output = run_tool([program, *_curve_arguments(curve)], f"timing {curve.name}").decode()
    return [
        Timing(curve.name, operation, int(ours), int(theirs), disturbed=fair == "0")
        for operation, ours, theirs, fair in map(str.split, output.splitlines())
    ]
