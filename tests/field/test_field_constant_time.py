"""The methods that are listed as constant-time are so once compiled, and the others are caught."""

import subprocess
from dataclasses import replace

import pytest

from gfsim.crypto.binary.field import FIELD, methods
from gfsim.engines.builtin.driver import DIGESTS_ONLY, simulate
from gfsim.model.target import host_target
from support.field import cases, native_program, riscv_job

# Two words of 64 bits or four of 32 reach every path, and compile quickly.
POLY = (113, 9, 0)
SIZE = (POLY[0] + 7) // 8

# Each constant-time value, at each word size.
RISCV = [
    (isa, bits, settings)
    for bits in (32, 64)
    for isa, settings in [
        ("base", "mul=karatsuba sqr=spread reduce=shift multisqr=masked half_trace=squarings"),
        ("zbc", "mul=montgomery sqr=clmul reduce=clmul multisqr=squarings half_trace=masked"),
        ("mlagf", "mul=schoolbook word_mul=masked inv=itoh-tsujii"),
    ]
]
NATIVE = [
    ("pclmul", "mul=schoolbook sqr=shuffle reduce=clmul multisqr=masked half_trace=masked"),
    ("portable", "mul=montgomery sqr=spread multisqr=masked"),
]


def parsed(settings):
    return dict(setting.split("=") for setting in settings.split())


def traces(isa, bits, settings):
    """Of runs with operands of all zeros, all ones and two patterns."""
    job = riscv_job(POLY, isa, bits, **parsed(settings))
    inputs = [b"\x64" + bytes([byte]) * 3 * SIZE + b"\0" for byte in (0, 0xFF, 0x01, 0xA6)]
    runs = [simulate(replace(job, stdin=stdin), trace=DIGESTS_ONLY) for stdin in inputs]
    assert all(run.trace_digests for run in runs)
    return {tuple(run.trace_digests) for run in runs}


def memcheck(backend, settings):
    if backend not in methods.available_backends(host_target()):
        pytest.skip(f"this host cannot run {backend}")
    program = native_program(POLY, ("-DGFSIM_VALGRIND",), backend=backend, **parsed(settings))
    done = subprocess.run(["valgrind", "-q", program], input=cases(POLY)[0], capture_output=True)
    assert done.returncode == 0
    return done.stderr.decode()


def test_every_constant_time_method_is_tried():
    tried = {pair for *_, settings in RISCV + NATIVE for pair in parsed(settings).items()}
    listed = {
        (option.name, choice.value)
        for option in FIELD.options
        if option.name == "reduce" or not all(each.constant_time for each in option.choices)
        for choice in option.choices
        if choice.constant_time
    }
    assert tried == listed


@pytest.mark.parametrize(("isa", "bits", "settings"), RISCV)
def test_riscv_traces_do_not_depend_on_operands(isa, bits, settings):
    assert len(traces(isa, bits, settings)) == 1


@pytest.mark.parametrize("settings", ["sqr=table", "inv=almost"])
def test_a_variable_address_or_branch_changes_the_trace(settings):
    assert len(traces("zbc", 32, settings)) > 1


@pytest.mark.parametrize(("backend", "settings"), NATIVE)
def test_memcheck_sees_no_use_of_operands(backend, settings):
    assert memcheck(backend, settings) == ""


def test_memcheck_sees_a_table():
    assert "uninitialised value" in memcheck("portable", "sqr=table")
