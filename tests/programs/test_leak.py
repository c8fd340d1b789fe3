"""`gfsim leak` passes constant-time code, and names the place where other code is not."""

import itertools
import os
import re

import pytest

from gfsim.crypto.curves.named import named_curves
from gfsim.model.point import Point
from gfsim.tools.explain.leak import compare_secrets
from gfsim.tools.explain.observe import Observer
from support.command import gfsim
from support.kinds import KINDS

WORKLOADS = ("ecdh", "ecdsa-sign", "elgamal-decrypt")
SAMPLE = [
    ("ecdh", "K-163", "mlagf", "xscale"),
    ("ecdsa-sign", "sect163r2", "zbc", "rv64"),
    ("elgamal-decrypt", "B-163", "base", "xscale"),
]
EVERY_POINT = itertools.product(
    WORKLOADS,
    [curve.name for curve in named_curves() if curve.name.startswith("sect")],
    ("base", "zbc", "mulgf", "mlagf"),
    ("xscale", "rv64"),
)

# The loop puts the secret's one use far into the trace.
LATE_USE = """
#include "gfsim_guest.h"
volatile unsigned char table[256] __attribute__((aligned(256)));
__attribute__((noinline)) void use(unsigned char secret) { USE; }
int main(void) {
    unsigned char secret;
    gfsim_read(&secret, 1);
    for (int i = 0; i < 30000; i++)
        table[0]++;
    use(secret);
}
"""


def differences(point):
    observer = Observer(point)
    plan = observer.plan
    trials = plan.workload.secret_trials(plan.options, plan.context, point.seed)
    return {outcome.secret: outcome.difference for outcome in compare_secrets(observer, trials)}


@pytest.mark.parametrize(
    ("workload", "curve", "isa", "machine"),
    list(EVERY_POINT) if os.environ.get("GFSIM_EXHAUSTIVE") else SAMPLE,
)
def test_the_constant_time_preset_passes(workload, curve, isa, machine):
    found = differences(Point(workload, curve, isa, machine=machine))
    assert {"d = 1", "d = n - 1", "d = sparse", "d = short", "d = random"} <= set(found)
    assert not any(found.values())


def test_the_thesis_preset_fails():
    done = gfsim("leak", "ecdh", "--curve", "B-163", "--isa", "mulgf", "--preset", "thesis")
    assert (done.returncode, done.stderr) == (1, "gfsim: ecdh is not constant-time.\n")
    assert re.search(r"d = n - 1 +differs in \w+", done.stdout)


@pytest.mark.parametrize(
    ("use", "status", "verdict"),
    [
        ("table[1] = secret", 0, r"No leak: 3 secrets.*\n$"),
        ("table[1] = 1000 / secret", 0, r"No leak: 3 secrets.*\nIt divides in use[.]"),
        ("table[secret]", 1, r"address in use, at pc 0x\w+: lbu .*\n.*61 with a, .*62 with b"),
        ("table[secret] = 0", 1, r"address in use, at pc 0x\w+: sb "),
        ("if (secret == 'c') table[1] = 0", 1, r"branch in use, at pc 0x\w+: b.*\n.* with c"),
    ],
)
def test_a_users_program_with_secrets_in_files(tmp_path, use, status, verdict):
    (tmp_path / "mine.c").write_text(LATE_USE.replace("USE", use))
    for name in "abc":
        (tmp_path / name).write_text(name)
    done = gfsim("leak", "mine.c", *(f"--secret={name}" for name in "abc"), cwd=tmp_path)
    assert done.returncode == status
    assert re.search(verdict, done.stdout)


@pytest.mark.parametrize(
    ("use", "status", "verdict"),
    [
        ("table[1] = gfsim_linger(secret, 5)", 0, "the same branches, addresses and latencies"),
        (
            "table[1] = gfsim_linger(0, secret)",
            1,
            r"latency in use, .*: linger .*\nIt has a latency of 97 with a, and .* 98 with b",
        ),
        ("gfsim_sh_swapped((long)table + secret, 0, 1)", 1, r"address in use.*\n.*62 with a, .*63"),
        (
            "gfsim_gather((long)table, secret % 4)",
            1,
            r"access in use.*\nIt makes no further access with a, and loads from 0x\w+20 with b",
        ),
    ],
)
def test_custom_accesses_and_latencies_are_compared(tmp_path, use, status, verdict):
    (tmp_path / "mine.c").write_text(LATE_USE.replace("USE", use))
    for name in "ab":
        (tmp_path / name).write_text(name)
    done = gfsim("leak", "mine.c", f"--isa={KINDS}", "--secret=a", "--secret=b", cwd=tmp_path)
    assert done.returncode == status
    assert re.search(verdict, done.stdout)


def test_a_workload_without_secrets_is_refused():
    done = gfsim("leak", "field-mul")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no secret" in done.stderr
