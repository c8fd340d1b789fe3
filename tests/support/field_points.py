"""Seeded choices of field options, so that a few builds cover every pair of their values."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from gfsim.crypto.binary.field import FIELD, methods
from gfsim.model.target import host_target
from support.field import field_context, riscv_target

VALUES = {
    option.name: [choice.value for choice in option.choices]
    for option in FIELD.options
    if option.choices and option.name != "count_ops"
}


@dataclass(frozen=True)
class Place:
    """A back end at one word size. `isa` is None on the host."""

    isa: str | None
    backend: str
    bits: int

    def __str__(self):
        return f"{self.isa or 'native-' + self.backend}-{self.bits}"

    @property
    def target(self):
        return riscv_target(self.isa, self.bits) if self.isa else host_target()


RISCV_PLACES = [
    Place(isa, backend, bits)
    for isa, backend in {
        "base": "portable",
        "zbc": "zbc",
        "mulgf": "mulgf",
        "mlagf": "mlagf",
    }.items()
    for bits in (32, 64)
]
NATIVE_PLACES = [
    Place(None, backend, bits)
    for backend in methods.available_backends(host_target())
    for bits in (32, 64)
]


@cache
def valid_options(place, count=400):
    context = field_context((233, 74, 0), place.target)
    draw = random.Random(str(place))
    fixed = {"backend": place.backend, "word_bits": str(place.bits)}
    preset = FIELD.preset("constant-time", context)
    drawn = (
        preset | {name: draw.choice(values) for name, values in VALUES.items()} | fixed
        for _ in range(count)
    )
    return [(each, pairs(each)) for each in drawn if not list(FIELD.conflicts(each, context))]


def pairs(options):
    """A value counts only where it selects code: a comb's window, say, only with a comb."""
    unused = methods.unused(options)
    return set(combinations([(name, options[name]) for name in VALUES if name not in unused], 2))


def covering(slots):
    """Options for each (polynomial, place), and as many more points as all pairs need."""
    offers = [(slot, offer) for slot in slots for offer in valid_options(slot[1])]
    missing = set().union(*(offer[1] for _, offer in offers))
    draw = random.Random(1)
    points = []
    for poly, place in slots:
        candidates = draw.choices(valid_options(place), k=100)
        options, covered = max(candidates, key=lambda offer: len(offer[1] & missing))
        points.append((poly, place, options))
        missing -= covered
    while missing:
        wanted = min(missing)
        (poly, place), (options, covered) = max(
            (each for each in offers if wanted in each[1][1]),
            key=lambda each: len(each[1][1] & missing),
        )
        points.append((poly, place, options))
        missing -= covered
    return points
