"""Pairings in parts give the serial values, without a race, and their parts end together."""

import os
import re
from functools import cache
from itertools import pairwise

import pytest

import gfsim
from gfsim.analysis.studies.pairing_threads import critical_path
from gfsim.crypto.pairing.eta import part_starts
from gfsim.crypto.pairing.parts import balanced_starts
from gfsim.runs.runner import prepare
from gfsim.support.process import run_tool
from support.pairings import encoded, native_plan
from support.races import RACE_FLAGS, run_without_races

METHODS = [
    ("pairing-ate", {"delayed_sqr": "off"}, 4),
    ("pairing-ate", {}, 8),
    ("pairing-alpha", {}, 8),
    ("pairing-beta", {}, 2),
    ("pairing-eta", {}, 8),
    ("pairing-eta", {"partition": "store"}, 4),
    ("pairing-eta", {"partition": "store-shared"}, 2),
    ("pairing-eta", {"partition": "jump"}, 4),
]
if os.environ.get("GFSIM_EXHAUSTIVE"):
    METHODS += [
        ("pairing-ate", {"compressed_sqr": "off", "lazy": "off"}, 0),
        ("pairing-alpha", {"compressed_sqr": "off", "word_bits": "32"}, 0),
        ("pairing-eta", {"partition": "jump", "multisqr": "table"}, 0),
    ]
    METHODS = [(name, settings, count) for name, settings, _ in METHODS for count in (2, 4, 8)]


@cache
def edge_points(curve):
    """The points of the least inputs, which on the BN curve include (-1, 1), and their negatives.

    The η_T pairing also takes a point with itself.
    """
    reference = native_plan(
        "pairing-eta" if curve == "ss1223" else "pairing-ate"
    ).workload.reference
    first, second = reference.curves
    if first is second:
        p = q = reference.point(0, 2)
    else:
        p, q = reference.point(0, 0), reference.point(1, 0)
    return [(p, q), (first.negate(p), q), (p, second.negate(q))]


@cache
def serial_values(workload):
    """Inputs and outputs: the reference's for a random input, and the serial kernel's at edges."""
    plan = native_plan(workload)
    trial, program = plan.workload.trial(plan.options, plan.context, 1), prepare(plan)
    edges = [encoded(plan, p, q) for p, q in edge_points(plan.context.parameters.name)]
    found = {stdin: run_tool([program], "the pairing", stdin=stdin).decode() for stdin in edges}
    assert len(set(found.values())) == 2
    return found | {trial.stdin: trial.expected}


@pytest.mark.parametrize(("workload", "settings", "threads"), METHODS, ids=str)
def test_threads_give_the_serial_values_without_a_race(workload, settings, threads, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(8))
    plan = native_plan(workload, threads=str(threads), cflags=RACE_FLAGS, **settings)
    assert plan.options["parts"] == str(threads)
    program = prepare(plan)
    for stdin, expected in serial_values(workload).items():
        assert run_without_races(program, stdin)[0].split() == expected.split()


def test_threads_that_share_a_processor_are_reported(monkeypatch):
    allowed, real = os.sched_getaffinity(0), os.sched_setaffinity
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(8))
    real(0, {min(allowed)})
    try:
        record = gfsim.run("pairing-ate", engine="native", settings={"threads": 8})
    finally:
        real(0, allowed)
    assert "on an idle host" in "".join(record.notes)


@pytest.mark.parametrize(("workload", "isa"), [("pairing-ate", "base"), ("pairing-eta", "mlagf")])
def test_simulated_parts_end_together_and_shorten_the_path(workload, isa):
    record = gfsim.run(workload, machine="rv64", isa=isa, settings={"parts": 4})
    loop = re.compile(r"(ate_delayed|eta_walk)_part_\d")
    parts = [each.inclusive_cycles for each in record.functions if loop.fullmatch(each.name)]
    assert len(parts) == 4
    assert max(parts) < 1.1 * min(parts)
    assert max(parts) < critical_path(record) < record.cycles - 3 * min(parts)


@pytest.mark.parametrize("count", [2, 4, 8])
def test_later_parts_take_fewer_steps_only_if_they_walk(count):
    walking, even = (
        [end - start for start, end in pairwise(part_starts(611, count, share))]
        for share in (0.06, 0)
    )
    assert (sum(walking), sum(even), len(walking)) == (611, 611, count)
    assert walking == sorted(set(walking), reverse=True)
    assert max(even) - min(even) == 1


def test_cuts_make_the_slowest_piece_as_quick_as_it_can_be():
    costs = [5, 1, 1, 1, 2, 4, 1]
    assert balanced_starts(7, 3, lambda first, end: sum(costs[first:end])) == [0, 1, 5, 7]
