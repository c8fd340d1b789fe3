"""Every pair of values that two field or curve options can have together, on edge inputs.

GFSIM_PAIRS_SEED draws another set of combinations, and GFSIM_PAIRS_CFLAGS builds them otherwise.
"""

import os
import random
from functools import cache
from itertools import combinations

import pytest

from gfsim.crypto.binary.curve import CURVE
from gfsim.crypto.binary.field import FIELD
from gfsim.model.options import Context, declared_options, resolve_options
from gfsim.model.target import Target, host_target
from gfsim.support.errors import Inapplicable
from support.curve import check, curve_named, edge_cases, plan_for

LAYERS = (FIELD, CURVE)
# Every method applies to the last curve.
CURVES = ("random-113", "koblitz-83", "koblitz-113")
RISCV_BACKENDS = ("mlagf", "mulgf", "zbc")
PARTS = 4
VALUES = {
    name: [choice.value for choice in option.choices]
    for name, option in declared_options(LAYERS).items()
    if option.choices
}


def applies(settings, curve=CURVES[-1]):
    target = host_target()
    if settings.get("backend") in RISCV_BACKENDS:
        target = Target(int(settings.get("word_bits", 32)), False, frozenset(RISCV_BACKENDS))
    try:
        resolve_options(LAYERS, "thesis", settings, Context(curve_named(curve), target))
    except Inapplicable:
        return False
    return True


def pairs_in(settings):
    return set(map(frozenset, combinations(settings.items(), 2)))


@cache
def possible_pairs():
    every = [(name, value) for name, values in VALUES.items() for value in values]
    return [(a, b) for a, b in combinations(every, 2) if a[0] != b[0] and applies(dict([a, b]))]


@cache
def covering_rows():
    """Greedily: each row starts from a missing pair, and takes the values that add the most."""
    draw = random.Random(os.environ.get("GFSIM_PAIRS_SEED", "1"))
    starts = draw.sample(possible_pairs(), len(possible_pairs()))
    starts.sort(key=lambda pair: -len(VALUES[pair[0][0]]) * len(VALUES[pair[1][0]]))
    missing, rows = set(map(frozenset, starts)), []
    for start in starts:
        if frozenset(start) not in missing:
            continue
        row = dict(start)
        for name in sorted(VALUES.keys() - row.keys(), key=lambda key: (-len(VALUES[key]), key)):
            gains = {
                value: sum(frozenset([(name, value), each]) in missing for each in row.items())
                for value in draw.sample(VALUES[name], len(VALUES[name]))
            }
            ranked = sorted(gains, key=gains.get, reverse=True)
            row[name] = next(value for value in ranked if applies(row | {name: value}))
        missing -= pairs_in(row)
        rows.append((draw.choice([curve for curve in CURVES if applies(row, curve)]), row))
    return rows


def test_the_rows_cover_every_pair():
    covered = set().union(*(pairs_in(row) for _, row in covering_rows()))
    assert covered == set(map(frozenset, possible_pairs()))
    assert frozenset([("scalar", "halving"), ("backend", "zbc")]) in covered


@pytest.mark.parametrize("part", range(PARTS))
def test_each_row_gives_the_references_results(part):
    cflags = os.environ.get("GFSIM_PAIRS_CFLAGS", "-O0")
    for curve, row in covering_rows()[part::PARTS]:
        isa = row["backend"] if row["backend"] in RISCV_BACKENDS else None
        machine = "rv64" if row["word_bits"] == "64" else "xscale"
        check(plan_for(curve, "thesis", isa, machine, cflags=cflags, **row), edge_cases(curve))
