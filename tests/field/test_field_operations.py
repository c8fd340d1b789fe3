"""Every field operation against the reference, on edge and seeded operands.

GFSIM_EXHAUSTIVE=1 adds points with random moduli and options.
"""

import os
import random
from itertools import islice

import pytest

from gfsim.crypto.binary.field import FIELD, methods
from gfsim.crypto.curves.named import named_curves
from gfsim.crypto.parameters import BinaryCurve
from gfsim.crypto.reference.binary_field import BinaryField
from gfsim.model.options import resolve_options
from gfsim.model.target import host_target
from support.field import check_native, check_riscv, field_context
from support.field_points import NATIVE_PLACES, RISCV_PLACES, VALUES, Place, covering, valid_options

SEC_FIELDS = sorted({curve.poly for curve in named_curves() if isinstance(curve, BinaryCurve)})
AWKWARD_FIELDS = [
    (2, 1, 0),
    (8, 4, 3, 1, 0),
    (32, 31, 30, 10, 0),
    (64, 4, 3, 1, 0),
    (65, 47, 0),
    (127, 126, 0),
    (128, 127, 126, 121, 0),
    (162, 81, 0),
    (256, 10, 5, 2, 0),
    (1223, 255, 0),
]
# With 32-bit words no vectors are used, so these two compile the same C as pclmul and portable.
PLACES = RISCV_PLACES + [
    place
    for place in NATIVE_PLACES
    if place.bits == 64 or place.backend not in ("vpclmul", "ssse3")
]


def points():
    slots = [(poly, place) for poly in SEC_FIELDS for place in PLACES]
    slots += zip(AWKWARD_FIELDS * 2, PLACES * 2, strict=False)
    return covering(slots)


def random_moduli(draw):
    """Large irreducible ones take long to find, so those are listed."""
    yield from [(1223, 968, 0), (1024, 19, 6, 1, 0), (1024, 1023, 1018, 1005, 0)] * 3
    while True:
        m = draw.choice([draw.randint(5, 420), 32 * draw.randint(1, 8) + draw.randint(-1, 1)])
        for _ in range(m):
            middle = sorted(draw.sample(range(1, m), draw.choice([1, 3])), reverse=True)
            if BinaryField(poly := (m, *middle, 0)).is_irreducible():
                yield poly
                break


def random_points(count):
    """A third of them take a preset's options, which are the most tuned and the most used."""
    draw = random.Random(count)
    for index, poly in enumerate(islice(random_moduli(draw), count)):
        place = draw.choice(RISCV_PLACES + NATIVE_PLACES)
        options = draw.choice(valid_options(place))[0]
        if index % 3 == 0:
            place = draw.choice(
                [place, Place(None, methods.available_backends(host_target())[0], 64)]
            )
            asked = {"backend": place.backend, "word_bits": str(place.bits)}
            preset = draw.choice(["constant-time", "fastest"])
            options = resolve_options([FIELD], preset, asked, field_context(poly, place.target))
        yield poly, place, options


def named(poly, place, options):
    used = [name for name in list(VALUES)[2:] if name not in methods.unused(options)]
    name = "-".join(map(str, [*poly[:-1], place, *(options[name] for name in used)]))
    return pytest.param(poly, place, options, id=name)


def check(poly, place, options):
    if place.isa:
        check_riscv(poly, place.isa, place.bits, **options)
    else:
        check_native(poly, **options)


@pytest.mark.parametrize(("poly", "place", "options"), [named(*each) for each in points()])
def test_operations_equal_the_reference(poly, place, options):
    check(poly, place, options)


@pytest.mark.parametrize(
    ("poly", "place", "options"),
    [named(*each) for each in random_points(150 if os.environ.get("GFSIM_EXHAUSTIVE") else 3)],
)
def test_random_moduli(poly, place, options):
    check(poly, place, options)


@pytest.mark.parametrize("poly", AWKWARD_FIELDS, ids=str)
def test_the_hosts_default_methods_on_awkward_fields(poly):
    assert BinaryField(poly).is_irreducible()
    check_native(poly)


def test_zbkb_squares_with_zip():
    check_riscv((163, 7, 6, 3, 0), "zbc+zbkb", 32, sqr="spread")
