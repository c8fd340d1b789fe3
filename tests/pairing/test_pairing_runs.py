"""The pairings as workloads. A run that differs from the reference raises RunError."""

import os
from dataclasses import replace
from itertools import pairwise

import pytest

import gfsim
from gfsim.crypto.pairing.eta import thread_starts
from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import check_output, job_for, prepare
from gfsim.support.errors import Inapplicable, RunError
from support.command import gfsim as command
from support.pairings import native_plan


def calls(record, function):
    return sum(each.calls for each in record.functions if each.name.startswith(function))


@pytest.mark.parametrize("workload", ["pairing-eta", "pairing-ate"])
def test_native_result_equals_the_reference(workload):
    record = gfsim.run(workload, engine="native")
    assert record.checked
    assert record.constant_time
    assert record.curve == {"pairing-eta": "ss1223", "pairing-ate": "bn254n"}[workload]


@pytest.mark.parametrize(("machine", "isa"), [("xscale", "mlagf"), ("rv64", "zbc")])
def test_simulated_eta_equals_the_reference(machine, isa):
    record = gfsim.run("pairing-eta", machine=machine, isa=isa)
    assert record.checked
    assert calls(record, "gf_sqrt") == 2 * 611


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
def test_the_fastest_eta_baseline_keeps_karatsubas_product(machine):
    # A comb takes twice as long in this field, and would double every speedup.
    plan = resolve(Point("pairing-eta", preset="fastest", machine=machine))
    assert plan.options["mul"] == "karatsuba"


def test_ate_on_rv32_equals_the_reference():
    assert gfsim.run("pairing-ate", machine="xscale").checked


def test_each_ate_option_saves_the_operations_that_it_should():
    basic, compressed, lazy = (
        gfsim.run("pairing-ate", machine="rv64", settings=settings)
        for settings in ({"lazy": False, "compressed_sqr": False}, {"lazy": False}, {})
    )
    # Each of three powers drops three squares in GF(p²) 62 times, and spends six to decompress.
    assert calls(basic, "fp2_sqr") - calls(compressed, "fp2_sqr") == 3 * (3 * 62 - 6)
    assert calls(lazy, "fp_wide_mul") == calls(compressed, "fp_wide_mul")
    # The thesis counts 4,662 reductions against 7,818.
    assert calls(lazy, "fp_reduce") < 0.62 * calls(compressed, "fp_reduce")


def test_ate_leaks_nothing_of_its_points():
    done = command("leak", "pairing-ate", "--machine", "rv64")
    assert done.returncode == 0, done.stderr


def test_a_wrong_pairing_is_refused():
    plan = native_plan("pairing-ate")
    trial, other = (plan.workload.trial(plan.options, plan.context, seed) for seed in (1, 2))
    mixed = replace(trial, stdin=other.stdin[:64] + trial.stdin[64:])
    with pytest.raises(RunError, match="wrong result"):
        check_output(plan, mixed, plan.engine.execute(job_for(plan, prepare(plan), mixed)))


@pytest.mark.parametrize("threads", ["2", "8"])
def test_threads_give_the_reference_result(threads, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(8))
    # Waiting threads would otherwise spin on processors that other tests need.
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")
    monkeypatch.setenv("OMP_DISPLAY_AFFINITY", "true")
    monkeypatch.setenv("OMP_AFFINITY_FORMAT", "one of %N threads")
    record = gfsim.run("pairing-eta", engine="native", settings={"threads": threads})
    assert record.checked
    assert f"one of {threads} threads" in "".join(record.notes)


def test_threads_that_share_a_processor_are_reported(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(8))
    monkeypatch.setenv("OMP_PLACES", "threads(1)")
    record = gfsim.run("pairing-eta", engine="native", settings={"threads": 2})
    assert "on an idle host" in "".join(record.notes)


@pytest.mark.parametrize("threads", [1, 2, 4, 8])
def test_later_threads_take_fewer_steps(threads):
    starts = thread_starts(611, threads)
    shares = [end - start for start, end in pairwise(starts)]
    assert (starts[0], starts[-1], len(shares)) == (0, 611, threads)
    assert shares == sorted(set(shares), reverse=True)


@pytest.mark.parametrize(
    ("point", "message"),
    [
        (Point("pairing-eta", settings={"threads": "2"}), "needs --engine native"),
        (Point("pairing-eta", engine="native", settings={"threads": "4"}), "may use 2 here"),
        (
            Point("pairing-eta", engine="native", settings={"threads": "2", "count_ops": "on"}),
            "one thread only",
        ),
        (Point("pairing-eta", curve="B-233"), "one curve, ss1223"),
        (Point("pairing-ate", curve="ss1223"), "one curve, bn254n"),
        (Point("pairing-ate", settings={"word_bits": "64"}), "the machine's, 32"),
    ],
    ids=str,
)
def test_impossible_points_are_refused(point, message, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(2))
    with pytest.raises(Inapplicable, match=message):
        resolve(point)


def test_a_curve_may_be_named_in_any_case():
    assert resolve(Point("pairing-ate", curve="BN254N")).identity["curve"] == "bn254n"
