"""Building the field kernels alone, and comparing every operation with the reference."""

import random
from functools import cache
from pathlib import Path

from gfsim.build.compiling import build, header_folder
from gfsim.build.toolchain import native_toolchain
from gfsim.crypto.binary import field
from gfsim.crypto.reference.binary_field import BinaryField
from gfsim.engines.base import Job
from gfsim.engines.builtin.driver import simulate
from gfsim.engines.linux_platform import LINUX
from gfsim.engines.native.platform import HOST
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.model.options import Context, resolve_options
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target, host_target
from gfsim.support.process import run_tool

DRIVER = Path(__file__).parents[1] / "field" / "driver.c"
SANITIZED = ("-O0", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
MACHINES = {32: "xscale", 64: "rv64"}


def field_context(poly, target):
    return Context(field.Field(poly), target)


def riscv_target(isa, bits):
    return Target(bits, native=False, features=load_isa(isa).features)


def field_units(source, context, preset="constant-time", **settings):
    """`source` and the field layer in one unit, which takes half the time to compile."""
    settings = {name: str(value) for name, value in settings.items()}
    options = resolve_options([field.FIELD], preset, settings, context)
    units = [*field.FIELD.units(options, context), field.unit(source, options, context)]
    whole = header_folder({"whole.c": "".join(f'#include "{unit.source}"\n' for unit in units)})
    headers = {name: text for unit in units for name, text in unit.headers.items()}
    platform = HOST if context.target.native else LINUX
    runtime = platform.runtime(platform.toolchain(context.target))
    return [TranslationUnit(whole / "whole.c", headers, units[0].flags), *runtime]


def native_program(poly, cflags=SANITIZED, **settings):
    units = field_units(DRIVER, field_context(poly, host_target()), **settings)
    return build(units, native_toolchain(cflags=cflags))


def check_native(poly, cflags=SANITIZED, **settings):
    stdin, expected = cases(poly)
    output = run_tool([native_program(poly, cflags, **settings)], "the field driver", stdin=stdin)
    compare(poly, output.decode(), expected)


def riscv_job(poly, isa, bits, **settings):
    target = riscv_target(isa, bits)
    units = field_units(DRIVER, field_context(poly, target), **settings)
    program = build(units, LINUX.toolchain(target, load_isa(isa)))
    return Job(program, load_isa(isa), load_machine(MACHINES[bits]), cases(poly)[0])


def check_riscv(poly, isa, bits, **settings):
    compare(
        poly, simulate(riscv_job(poly, isa, bits, **settings)).measurement.stdout, cases(poly)[1]
    )


def compare(poly, output, expected):
    reference = BinaryField(poly)
    for line, (name, value) in zip(output.split(), expected, strict=True):
        assert "!" not in line, f"{name} is not reduced"
        result = int(line, 16)
        if name == "root":
            assert value is None or reference.sqr(result) ^ result == value
        else:
            assert result == value, name


@cache
def cases(poly):
    """The driver's input, and a name and a value for each line of its output."""
    m, size = poly[0], (poly[0] + 7) // 8
    count = 8 if m < 300 else 5
    draw = random.Random(m).getrandbits
    ones, top = (1 << 8 * size) - 1, 1 << m - 1
    operands = [
        (ones, ones, ones),
        (draw(m), draw(m), draw(m) & ~1),
        (0, draw(m), 1),
        (1, top, 0),
        (top, top, top | 1),
        (draw(m // 2) << m // 2, 0, 2),
    ]
    operands += [(draw(m), draw(m), draw(m)) for _ in range(count)]
    stdin, expected = b"", []
    reference = BinaryField(poly)
    for index, triple in enumerate(operands[:count]):
        squarings = index * 67 % 255
        stdin += bytes([squarings + 1]) + b"".join(value.to_bytes(size) for value in triple)
        expected += [("from_bytes", int(value >> m == 0)) for value in triple]
        expected += _results(reference, *(value % (1 << m) for value in triple), squarings)
    return stdin + b"\0", expected


def _results(f, a, b, c, squarings):
    trace = f.trace(a)
    root = ("half_trace", f.half_trace(a)) if f.m % 2 else ("root", None if trace else a)
    results = [("is_zero", int(a == 0)), ("equal", int(a == b)), ("trace", trace)]
    for unary in ("sqr", f.sqr(a)), ("inv", a and f.inv(a)), ("sqrt", f.sqrt(a)), root:
        results += [unary, unary]
    ab = f.mul(a, b)
    aabc = f.mul(a, f.mul(ab, c))
    bit = c & 1
    selected = b if bit else a
    p, q = (a, b), (c, a)
    swapped, chosen = (p[::-1], q) if bit else (p, p)
    sums = [f.mul(swapped[i], q[i]) ^ chosen[i] for i in (0, 1)]
    return [
        *results,
        ("sqr_n", f.frobenius(a, squarings)),
        *(("mul", value) for value in (ab, f.mul(ab, c), aabc)),
        ("mul_sum", ab ^ f.mul(c, aabc)),
        ("lazy", f.sqr(a) ^ f.mul(b, c)),
        ("add", a ^ b),
        ("select", selected),
        *(("cswap", value) for value in (a ^ b, selected)[:: -1 if bit else 1]),
        *(("pair_mix", value) for first in p for second in q for value in (first, second)),
        ("pair_dot", f.mul(a, c) ^ ab),
        *(("pair", f.sqr(f.mul(sums[i], q[i]) ^ f.sqr(chosen[i]))) for i in (0, 1)),
    ]
