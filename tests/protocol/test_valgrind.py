"""The native workloads under Memcheck, which takes their secrets for undefined memory."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from gfsim.crypto.curves.named import curve_names
from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import prepare
from gfsim.support.errors import Inapplicable
from gfsim.support.paths import resource

SECRET_WORKLOADS = ("ecdh", "ecdsa-sign", "elgamal-encrypt", "elgamal-decrypt")
SAMPLE = [
    ("ecdh", "K-163", ""),
    ("ecdsa-sign", "K-163", ""),
    ("elgamal-decrypt", "B-163", "backend=pclmul"),
    ("ecdh", "curve13318", ""),
    ("hqc-decaps", None, ""),
    ("ghash", None, "backend=portable"),
]
EVERY_POINT = [
    *(
        (workload, curve, f"backend={backend}")
        for curve in curve_names()
        for backend in ("vpclmul", "pclmul", "portable")
        for workload in SECRET_WORKLOADS
    ),
    *(
        (workload, curve, setting)
        for curve in ("P-256", "curve13318")
        for setting in ("formulas=complete", "formulas=incomplete", "prime_backend=portable")
        for workload in SECRET_WORKLOADS
    ),
    *(
        (workload, None, f"backend={backend}")
        for workload in ("hqc-keygen", "hqc-encaps", "hqc-decaps", "ghash")
        for backend in ("vpclmul", "pclmul", "portable")
    ),
    ("hqc-decaps", None, "ring_mul=fft"),
    ("crc32", None, "backend=pclmul"),
    ("ecdh", "curve13318", "prime_backend=avx2"),
    ("ecdh", "x25519", "prime_backend=adx"),
    ("ecdh", "x25519", "prime_backend=portable"),
]
# The only refusals that are no fault of gfsim's.
HOST_LACKS = re.compile(
    r"(backend=v?pclmul|prime_backend=(adx|avx2)) needs (x86 )?instructions that this host lacks"
)


def complaints(workload, curve, preset="constant-time", **settings):
    flags = ["-DGFSIM_VALGRIND", "-mno-avx512f", "-mno-gfni"]
    flags += ["-include", str(Path(__file__).with_name("split_clmul.h"))]
    settings |= {"cflags": shlex.join(flags), "nonce": "rfc6979"}
    try:
        plan = resolve(Point(workload, curve, preset=preset, engine="native", settings=settings))
    except Inapplicable as error:
        if not HOST_LACKS.match(str(error)):
            raise
        pytest.skip(str(error))
    trial = plan.workload.trial(plan.options, plan.context, seed=1)
    done = subprocess.run(["valgrind", "-q", prepare(plan)], input=trial.stdin, capture_output=True)
    assert (done.returncode, done.stdout.decode()) == (0, trial.expected), done.stderr.decode()
    return done.stderr.decode()


@pytest.mark.parametrize(
    ("workload", "curve", "setting"), EVERY_POINT if os.environ.get("GFSIM_EXHAUSTIVE") else SAMPLE
)
def test_no_branch_or_address_depends_on_a_secret(workload, curve, setting):
    assert complaints(workload, curve, **dict([setting.split("=")] if setting else [])) == ""


def test_the_thesis_preset_is_caught():
    assert "Conditional jump or move depends on uninit" in complaints("ecdh", "K-163", "thesis")


def test_the_manual_lists_every_declassification():
    callers = []
    for path in resource("kernels").rglob("*.[ch]"):
        for function, body in re.findall(
            r"(?ms)^\w[^\n(]* (\w+)\([^;]*?\) {(.*?)^}", path.read_text()
        ):
            callers += [function] * body.count("declassify(")
    manual = (Path(__file__).parents[2] / "docs" / "constant-time.md").read_text()
    assert sorted(callers) == sorted(re.findall(r"(?m)^\| `(\w+)` \|", manual)) != []
