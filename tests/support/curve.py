"""Building the curve kernels with a driver, and comparing its answers with the reference."""

import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gfsim.build.compiling import build, header_folder
from gfsim.crypto.binary.curve import CURVE
from gfsim.crypto.binary.field import FIELD
from gfsim.crypto.common.order import ORDER
from gfsim.crypto.curves import load_curve
from gfsim.crypto.reference.binary_curve import BinaryGroup
from gfsim.engines.base import Job
from gfsim.model.point import Point
from gfsim.model.sources import TranslationUnit
from gfsim.runs.plan import resolve

FOLDER = Path(__file__).parents[1] / "curve"
SANITIZED = "-O0 -fsanitize=address,undefined -fno-sanitize-recover=all"


class Case(NamedTuple):
    """A command of driver.c, the numbers that it must print, and its operands."""

    command: str
    expected: tuple[int, ...]
    k: int = 0
    l: int = 0  # noqa: E741 (as in kG + lQ)
    p: tuple[int, int] | None = None
    q: tuple[int, int] | None = None


def curve_path(name):
    """A file of tests/curve/curves, or else the name of a standard curve."""
    path = FOLDER / "curves" / f"{name}.toml"
    return str(path) if path.exists() else name


@cache
def curve_named(name):
    return load_curve(curve_path(name))


def plan_for(curve, preset="constant-time", isa=None, machine="xscale", **settings):
    where = {"isa": isa, "machine": machine} if isa else {"engine": "native"}
    settings = {name: str(value) for name, value in settings.items()}
    return resolve(Point("point-mul", curve_path(curve), preset=preset, settings=settings, **where))


def build_driver(plan, source):
    """The curve's kernels go into one unit with `source`, which compiles several times as fast."""
    options, context = plan.options, plan.context
    units = CURVE.units(options, context)
    has_coords = any(unit.source.name == "normalize.c" for unit in units)
    text = "#define WITH_COORDS\n" * has_coords + "".join(
        f'#include "{path}"\n' for path in [*(unit.source for unit in units), FOLDER / source]
    )
    headers = {name: header for unit in units for name, header in unit.headers.items()}
    path = header_folder({"whole.c": text}) / "whole.c"
    whole = TranslationUnit(path, headers, units[0].flags, units[-1].link_flags)
    others = [unit for layer in (FIELD, ORDER) for unit in layer.units(options, context)]
    return build([whole, *others, *plan.engine.platform.runtime(plan.toolchain)], plan.toolchain)


def run_driver(plan, source, stdin=b""):
    result = plan.engine.execute(Job(build_driver(plan, source), plan.isa, plan.machine, stdin))
    assert result.exit_code == 0, result.notes
    return result.stdout.split()


def check(plan, cases, run=run_driver):
    curve = plan.context.parameters
    if not any(unit.source.name == "normalize.c" for unit in plan.units):
        cases = [case for case in cases if case.command != "s"]
    stdin = b"".join(_encode(curve, case) for case in cases) + b"\0"
    printed = iter(run(plan, "driver.c", stdin))
    for case in cases:
        answer = tuple(int(next(printed), 16) for _ in case.expected)
        assert answer == case.expected, f"{case} on {curve.name} with {plan.options}"


def _encode(curve, case):
    scalars = (number.to_bytes(curve.scalar_bytes) for number in (case.k, case.l))
    coordinates = (number.to_bytes(curve.field_bytes) for number in _flat(case.p, case.q))
    return b"".join([case.command.encode(), *scalars, *coordinates])


def _flat(*points):
    return tuple(number for point in points for number in point or (0, 0))


class Cases:
    """Cases from the reference. A point of the subgroup is given by its logarithm."""

    def __init__(self, name):
        self.curve = curve_named(name)
        self.group = BinaryGroup(self.curve)
        self.n = self.curve.n
        self.point = cache(lambda k: self.group.mul(k % self.n, self.group.g))

    def mul(self, k, p):
        return Case("m", _flat(self.point(k * p % self.n)), k, p=self.point(p))

    def mul_x(self, k, p):
        return Case("x", _flat(self.point(k * p % self.n))[:1], k, p=self.point(p))

    def base(self, k):
        return Case("g", _flat(self.point(k)), k)

    def base_x(self, k):
        return Case("h", _flat(self.point(k))[:1], k)

    def mul_add(self, k, factor, q):
        return Case("v", _flat(self.point((k + factor * q) % self.n)), k, factor, self.point(q))

    def sums(self, p, q):
        p, q = self.point(p), self.point(q)
        total = self.group.add(p, q)
        projective = _flat(total, total, total, self.group.add(p, p))
        return [self.add(p, q), Case("s", projective, p=p, q=q)]

    def add(self, p, q):
        return Case("a", _flat(self.group.add(p, q)), p=p, q=q)

    def validate(self, p):
        return Case("k", (int(self.group.is_public_key(p)),), p=p)

    def compression(self, p):
        bit = p[0] and self.group.field.div(p[1], p[0]) & 1
        return [Case("c", (bit,), p=p), Case("d", p, bit, p=(p[0], 0))]


@cache
def edge_cases(name):
    cases, draw = Cases(name), random.Random(name).randrange
    n = cases.n
    k, p, q = (draw(3, n - 2) for _ in range(3))
    result = [cases.mul(k, 0), cases.mul_x(k, p), cases.base_x(k)]
    for scalar in (0, 1, 2, n - 1, k):
        result += [cases.mul(scalar, p), cases.base(scalar)]
    result += [cases.mul_add(*each) for each in [(k, q, p), (k, k, 1), (k, k, n - 1), (0, 1, p)]]
    for pair in [(p, q), (p, p), (p, n - p), (p, 0), (0, p), (0, 0)]:
        result += cases.sums(*pair)
    x, y = point = cases.point(p)
    outside = cases.group.add(point, (0, cases.group.field.sqrt(cases.curve.b)))
    result += map(cases.validate, [point, outside, (x, y ^ 1), (0, 0)])
    return result + cases.compression(point) + cases.compression((x, x ^ y))
