"""The custom instructions on each of gem5's CPU models. These need a patched gem5."""

from dataclasses import replace
from functools import reduce
from itertools import product
from operator import xor

import pytest

from gfsim.engines.gem5.launch import simulate
from gfsim.engines.gem5.system import describe
from gfsim.support.errors import RunError
from support.gem5 import DEMO, assembly_job, gem5_for

MACHINES = {"atomic": "xscale-ideal", "minor": "xscale", "o3": "out-of-order"}
ONE_SLOT = {"core.read_ports": "4", "core.write_ports": "2"}
everywhere = pytest.mark.parametrize(("model", "xlen"), list(product(MACHINES, (32, 64))))


def run(main, model, xlen, isa="mlagf+zbc", overrides=None, flags=(), **more):
    gem5 = gem5_for(isa)
    overrides = {"xlen": str(xlen), **(overrides or {})}
    job = assembly_job(main, isa, MACHINES[model], overrides)
    spec = describe(job.machine, job.isa, patched=True).spec | {"model": model}
    return simulate(gem5, spec, replace(job, **more), flags)


def clmul(a, b):
    return reduce(xor, (a << i for i in range(b.bit_length()) if b >> i & 1), 0)


def checked(cases):
    """Assembly that runs each (inputs, instruction, outputs), and exits with 1 on a difference."""
    lines = []
    for inputs, instruction, outputs in cases:
        lines += [f"li x{number}, {value:#x}" for number, value in inputs.items() if number]
        lines.append(instruction)
        for number, value in outputs.items():
            lines += [f"li x28, {value:#x}", f"beq x{number}, x28, 1f", "j wrong", "1:"]
    return "\n".join(["j start", "wrong: li a0, 1; li a7, 93; ecall", "start:", *lines])


def register_cases(xlen):
    """Every way to name the four operands from x0, x31 and two more, with two sets of values."""
    ones = (1 << xlen) - 1
    mixed = {5: 0x9E3779B97F4A7C15 & ones, 6: 0xC2B2AE3D27D4EB4F & ones, 31: 1 << xlen - 1 | 3}
    for values, mnemonic in product((mixed, dict.fromkeys(mixed, ones)), ("mulgf", "mlagf")):
        before = {0: 0} | values
        for low, high, a, b in product(before, repeat=4):
            if low != high:
                start = before[high] << xlen | before[low] if mnemonic == "mlagf" else 0
                result = start ^ clmul(before[a], before[b])
                after = before | {low: result & ones, high: result >> xlen} | {0: 0}
                yield before, f"{mnemonic} x{low}, x{high}, x{a}, x{b}", after


@everywhere
@pytest.mark.parametrize("ports", [{}, ONE_SLOT], ids=["micro-ops", "whole"])
def test_x0_x31_all_ones_and_aliased_registers(model, xlen, ports):
    assert run(checked(register_cases(xlen)), model, xlen, overrides=ports).exit_code == 0


def test_a_wrong_expectation_is_noticed():
    case = ({5: 3}, "mulgf x6, x7, x5, x5", {6: 9})
    assert run(checked([case]), "atomic", 32).exit_code == 1


@everywhere
def test_all_single_bit_pairs(model, xlen):
    # x^i times x^j is x^(i+j), which the integer multiplier also gives. The exit code counts rows.
    main = """
        li a0, 0; li s0, 1
    1:  li s1, 1
    2:  mul s2, s0, s1; mulhu s3, s0, s1
        mulgf t0, t1, s0, s1; bne t0, s2, 3f; bne t1, s3, 3f
        li t2, -1; li t3, -1
        mlagf t2, t3, s0, s1; not t2, t2; not t3, t3; bne t2, s2, 3f; bne t3, s3, 3f
        clmul t0, s0, s1; clmulh t1, s0, s1; bne t0, s2, 3f; bne t1, s3, 3f
        slli s1, s1, 1; bnez s1, 2b
        addi a0, a0, 1
        slli s0, s0, 1; bnez s0, 1b
    3:  li a7, 93; ecall
    """
    assert run(main, model, xlen).exit_code == xlen


@everywhere
def test_a_users_instructions(model, xlen):
    ones = (1 << xlen) - 1
    a, b, c = (value & ones for value in (0x9E3779B9FF4A7C15, 0xC2B2AE3DA7D4EB4F, 0xFF00FF00F0F0))
    inputs = {5: a, 6: b, 7: c}
    cases = [
        (inputs, "xorsh x5, x5, x6", {5: (a ^ b << 1) & ones}),
        (inputs, "select x7, x5, x6, x7", {7: a & c | b & ~c}),
        (inputs, "mul.wide x6, x5, x5, x6", {6: a * b & ones, 5: a * b >> xlen}),
    ]
    assert run(checked(cases), model, xlen, isa=DEMO).exit_code == 0


@everywhere
def test_one_register_for_both_results_is_illegal(model, xlen):
    with pytest.raises(
        RunError, match=r"Illegal instruction.*two of its results name one register"
    ):
        run("mulgf t0, t0, t1, t2", model, xlen)


def test_an_instruction_outside_the_isa_is_unknown():
    with pytest.raises(RunError, match="Unknown instruction"):
        run(".insn r4 0x0b, 1, 0, t0, t1, t2, t3", "minor", 32, isa="mulgf")


def test_disassembly(tmp_path):
    if not gem5_for("mlagf").identity.traces:
        pytest.skip("this gem5 was built without tracing, as gem5.fast is")
    flags = ["--debug-flags=ExecEnable,ExecUser,ExecKernel,ExecMacro,ExecMicro"]
    run(
        "mulgf a0, t6, zero, s1; mlagf t0, t1, a2, a3",
        "atomic",
        32,
        flags=flags,
        artifacts=tmp_path,
    )
    trace = (tmp_path / "gem5.log").read_text()
    assert "mulgf a0, t6, zero, s1" in trace
    assert "mlagf t0, t1, a2, a3" in trace
