"""The generic preset. Every run here is checked against the reference."""

from dataclasses import replace
from pathlib import Path

import pytest

import gfsim
from gfsim.crypto.curves import load_curve
from gfsim.crypto.generic.workload import SERVED
from gfsim.model.point import Point
from gfsim.runs.catalog import WORKLOADS
from gfsim.runs.plan import resolve
from gfsim.runs.programs import Programs
from gfsim.runs.runner import ready
from gfsim.support.errors import Inapplicable, InputError
from support.command import gfsim as command

SMALL_CURVES = sorted(map(str, (Path(__file__).parents[1] / "curve" / "curves").glob("*.toml")))
# The curve is an input, so one build serves them all.
PROGRAMS = Programs()


def run(workload, curve="B-163", isa="base", machine="xscale", seed=1, **settings):
    point = Point(workload, curve, isa, "generic", machine, seed=seed, settings=settings)
    record = ready(resolve(point), PROGRAMS).record()
    assert record.checked
    return record


def calls(record, function):
    return sum(each.calls for each in record.functions if each.name == function)


@pytest.mark.parametrize("workload", SERVED)
def test_each_workload_gives_the_references_result(workload):
    message = {"message_bytes": "100"} if workload.startswith("ecdsa") else {}
    for curve in ("K-163", SMALL_CURVES[0]):
        assert run(workload, curve, "mulgf", **message).constant_time is False


@pytest.mark.parametrize("mul", ["karatsuba", "schoolbook", "montgomery", "comb"])
def test_each_product_serves_every_field(mul):
    for curve in (*SMALL_CURVES, "B-163", "sect193r1", "B-283", "B-571"):
        run("field-mul", curve, "mlagf", mul=mul)


@pytest.mark.parametrize("coords", ["jacobian", "affine"])
def test_every_key_works_on_a_curve_so_small_that_sums_meet_each_special_case(coords):
    for name in ("tiny", "cofactor-6"):
        (curve,) = (path for path in SMALL_CURVES if Path(path).stem == name)
        plan = resolve(Point("ecdh", curve, preset="generic", settings={"coords": coords}))
        prepared, whole = ready(plan, PROGRAMS), WORKLOADS["ecdh"].whole
        usual = whole.trial(plan.options, plan.context, 1)
        domain = prepared.trial.stdin.removesuffix(usual.stdin)
        for d in range(1, min(load_curve(curve).n, 20)):
            trial = whole.trial_with({"d": d}, plan.options, plan.context, 1)
            job = replace(prepared.job, stdin=domain + trial.stdin, artifacts=None)
            assert plan.engine.execute(job).stdout == trial.expected


@pytest.mark.parametrize(("isa", "machine"), [("base", "rv64"), ("zbc", "xscale")])
def test_other_words_and_instructions_give_the_same_signature(isa, machine):
    run("ecdsa-sign", "B-233", isa, machine, message_bytes="0", cflags="-O2")


def test_a_whole_program_runs_once_on_the_host():
    record = gfsim.run("ecdsa-verify", curve="K-283", preset="generic", engine="native")
    assert record.checked and record.start != "warm"
    assert record.options["message_bytes"] == "311824"


def test_the_message_is_read_and_hashed_inside_the_region(tmp_path):
    (tmp_path / "message").write_bytes(b"\0\xff\r\n" * 14)
    short = run("ecdsa-sign", isa="mulgf", message_bytes="55")
    long = run("ecdsa-sign", isa="mulgf", message_file=str(tmp_path / "message"))
    assert calls(long, "fgetc") - calls(short, "fgetc") == 1
    assert (calls(short, "sha1_compress"), calls(long, "sha1_compress")) == (1, 2)


def test_mulgf_takes_the_place_of_each_call_and_squares_only_if_asked():
    software = run("ecdh")
    products, both = (run("ecdh", isa="mulgf", sqr=sqr) for sqr in ("table", "clmul"))
    assert products.mix["mulgf"] == calls(software, "gf_word_mul") > 0
    assert both.mix["mulgf"] - products.mix["mulgf"] == calls(software, "gf_word_sqr") > 0


def test_a_users_flags_can_optimise_it():
    assert run("field-mul", cflags="-O2").cycles < run("field-mul").cycles / 2


@pytest.mark.parametrize(
    ("workload", "curve", "settings", "reason"),
    [
        ("point-mul", None, {}, "has no point-mul. It serves ecdh, "),
        ("pairing-ate", None, {}, "has no pairing-ate"),
        ("ecdh", "P-256", {}, "needs a binary curve"),
        ("ecdh", "x25519", {}, "needs a binary curve"),
        ("ecdh", None, {"coords": "lambda"}, "Valid choices here: jacobian, affine"),
        ("ecdh", None, {"lazy": "on"}, "no option lazy"),
        ("ecdh", None, {"backend": "mulgf"}, "Valid choices here: portable"),
        ("ecdsa-sign", None, {"hash": "sha256"}, "Valid choices here: sha1"),
        ("ecdsa-sign", None, {"nonce": "rfc6979"}, "Valid choices here: seeded"),
        ("ecdsa-sign", None, {"message_file": __file__, "message_bytes": "1024"}, "Set only one"),
    ],
)
def test_what_the_library_lacks_is_refused_with_a_reason(workload, curve, settings, reason):
    with pytest.raises(Inapplicable, match=reason):
        resolve(Point(workload, curve, preset="generic", settings=settings))


def test_a_misspelt_value_is_still_an_error():
    with pytest.raises(InputError, match="karatsuba") as raised:
        resolve(Point("ecdh", preset="generic", settings={"mul": "karatsba"}))
    assert not isinstance(raised.value, Inapplicable)


def test_it_is_no_library_for_users(tmp_path):
    done = command("library", "--preset", "Generic", "-o", tmp_path / "out")
    assert done.returncode == 2 and "only whole workloads" in done.stderr
    assert not (tmp_path / "out").exists()


def test_its_keys_leak():
    done = command("leak", "ecdh", "--curve", SMALL_CURVES[0], "--preset", "generic")
    assert done.returncode == 1 and "d = " in done.stdout
