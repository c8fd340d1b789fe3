"""The kernels and hashes on Zba, Zbb, Zbs, Zbkb and Zknh."""

import hashlib
from pathlib import Path

import pytest

import gfsim
from gfsim.build.toolchain import compiler_version
from gfsim.crypto.protocols.layers import HASHES, hash_units
from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.tools.explain.leak import compare_secrets
from gfsim.tools.explain.observe import Observer
from support.curve import curve_path
from support.field import check_riscv

RATIFIED = "b+zbkb+zknh"
SMALL = curve_path("random-113")
SHA256 = {"sha256sum0", "sha256sum1", "sha256sig0", "sha256sig1"}
SHA512 = {
    "xscale": {f"sha512{end}" for end in ("sum0r", "sum1r", "sig0l", "sig0h", "sig1l", "sig1h")},
    "rv64": {"sha512sum0", "sha512sum1", "sha512sig0", "sha512sig1"},
}


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
@pytest.mark.parametrize("isa", ["zbb", "zknh", RATIFIED])
def test_every_hash_at_every_alignment(isa, machine):
    sources = ",".join(str(unit.source) for unit in hash_units(HASHES))
    driver = Path(__file__).with_name("hash_driver.c")
    record = gfsim.run(driver, isa=isa, machine=machine, settings={"sources": sources})
    data = bytes(i * 167 % 256 for i in range(308))
    expected = [hashlib.new(h, data[at : at + 300]).hexdigest() for h in HASHES for at in range(8)]
    assert record.stdout.split() == expected
    ran = set(record.mnemonics)
    assert ("rev8" in ran) == (isa != "zknh")
    assert ran >= SHA256 | SHA512[machine] or isa == "zbb"


@pytest.mark.parametrize(
    ("poly", "bits", "settings"),
    [
        # The comb's rows have 4, 4, 6 and 2 words, and only a window of 3 leaves a short digit.
        ((113, 9, 0), 32, {"mul": "comb-registers", "inv": "euclid", "half_trace": "table"}),
        ((233, 74, 0), 64, {"mul": "comb", "mul_window": 2, "inv": "euclid"}),
        ((163, 7, 6, 3, 0), 32, {"mul": "comb", "inv": "almost"}),
        ((113, 9, 0), 64, {"mul": "comb", "mul_window": 3, "inv": "almost"}),
        ((128, 7, 2, 1, 0), 32, {"word_mul": "shift-add", "inv": "euclid"}),
    ],
)
def test_field_operations_equal_the_reference(poly, bits, settings):
    # The test builds a file of its own, which cannot fall back from Zbs as shipped ones do.
    check_riscv(poly, "zba+zbb+zbkb", bits, **settings)


def test_the_fastest_preset_uses_them_and_gains():
    base, ratified = (
        gfsim.run("point-mul", curve=SMALL, preset="fastest", isa=isa) for isa in ("base", RATIFIED)
    )
    assert set(ratified.mnemonics) >= {"ror", "clz", "zip", "unzip", "sh1add"}
    assert ratified.cycles < base.cycles


def test_zbkc_is_a_multiplier():
    assert resolve(Point("ecdh", isa="zkn")).options["backend"] == "zbc"


@pytest.mark.parametrize(("machine", "name"), [("xscale", "sha512"), ("rv64", "sha256")])
def test_the_secrets_do_not_show_in_the_trace(machine, name):
    settings = {"nonce": "rfc6979", "hash": name, "message_bytes": "64"}
    observer = Observer(Point("ecdsa-sign", SMALL, RATIFIED, machine=machine, settings=settings))
    plan = observer.plan
    trials = plan.workload.secret_trials(plan.options, plan.context, seed=1)
    assert len(trials) > 2
    assert not any(outcome.difference for outcome in compare_secrets(observer, trials))


def test_the_constant_that_crashes_gcc_12_stops_no_shipped_workload():
    settings = {"message_bytes": 2048}
    assert gfsim.run("ecdsa-sign", curve=SMALL, isa=RATIFIED, settings=settings).checked


def test_a_users_program_never_loses_zbs_unawares(tmp_path):
    if " 12.2" not in compiler_version(resolve(Point("ecdh")).toolchain.compiler):
        pytest.skip("only GCC 12.2 is known to crash")
    (tmp_path / "size.c").write_text("volatile int size;\nint main(void) { size = 2048; }\n")
    with pytest.raises(gfsim.RunError, match=r"constant 2048.*zba\+zbb"):
        gfsim.run(tmp_path / "size.c", isa="b")
