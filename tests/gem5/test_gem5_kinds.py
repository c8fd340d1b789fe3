"""Immediates, state and accesses on each of gem5's CPU models. Most need a patched gem5."""

from itertools import product

import pytest

from gfsim.engines.builtin.driver import simulate as simulate_builtin
from gfsim.engines.gem5.engine import ENGINE
from gfsim.engines.gem5.launch import simulate
from gfsim.engines.gem5.overlay import overlay_files
from gfsim.engines.gem5.system import describe
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.support.errors import Inapplicable, RunError
from support.gem5 import DEMO, assembly_job, gem5_for
from support.guest import job
from support.kinds import EXPECTED, KINDS, PROGRAM

MACHINES = {"atomic": "xscale-ideal", "minor": "xscale", "o3": "out-of-order"}
everywhere = pytest.mark.parametrize(("model", "xlen"), list(product(MACHINES, ("32", "64"))))

# A slow division decides each branch at random. The wrong side changes state and memory, and would
# fault where its pointer is null or its index too large. The stores reach new pages of the stack.
MISPREDICTED = """
    li s0, 300; li s1, 12345; li s2, 1103515245; li s3, 7; li s4, 0
    addi s5, sp, -64; sw x0, 0(s5); mv s6, s5
1:  mul s1, s1, s2; addi s1, s1, 1023; srli t0, s1, 16; andi t0, t0, 1
    neg t1, t0; and t1, t1, s5; addi t2, t0, -1; andi t2, t2, 100
    mul t0, t0, s3; divu t0, t0, s3
    beqz t0, 2f
    macc s0, s3; draw t3; slot.put s1, 2; sh.swapped s5, t3, 0
    slot.get t3, t2; scatter t4, t1, s6; add s4, s4, t4; macc.load t1, s3
    addi s6, s6, -128; gather t3, s6, t0; add s4, s4, t3
2:  lw t3, 0(s5); add s4, s4, t3; li t3, 2; slot.get t3, t3; xor s4, s4, t3
    addi s0, s0, -1; bnez s0, 1b
    sw s4, 4(s5); draw t0; sw t0, 8(s5); acc.shift t0; sw t0, 12(s5)
    li t0, 16; mv t1, s5
3:  lbu t2, 0(t1); srli t3, t2, 4; andi t2, t2, 15; ori t2, t2, 64; ori t3, t3, 64
    sb t2, 0(t1); sb t3, 16(t1); addi t1, t1, 1; addi t0, t0, -1; bnez t0, 3b
    li a0, 1; mv a1, s5; li a2, 32; li a7, 64; ecall
"""


def run(guest, model):
    spec = describe(guest.machine, guest.isa, patched=True).spec | {"model": model}
    return simulate(gem5_for(DEMO), spec, guest)


@everywhere
def test_every_kind_computes_what_its_semantics_say(model, xlen):
    gem5_for(DEMO)
    printed = run(job(PROGRAM, DEMO, MACHINES[model], {"xlen": xlen}), model).stdout
    assert [int(word, 16) for word in printed.split()] == EXPECTED[:-2]


@everywhere
def test_a_mispredicted_path_leaves_no_trace(model, xlen):
    gem5_for(DEMO)
    guest = assembly_job(MISPREDICTED, DEMO, MACHINES[model], {"xlen": xlen})
    expected = simulate_builtin(assembly_job(MISPREDICTED, DEMO, "xscale", {"xlen": xlen}))
    assert expected.measurement.predictor.mispredictions > 100
    assert run(guest, model).stdout == expected.measurement.stdout


@pytest.mark.parametrize("model", MACHINES)
@pytest.mark.parametrize(
    ("text", "message"),
    [("slot.put x0, 4", "beyond the end of an array"), ("sh.swapped x0, x0, 6", "0x6")],
)
def test_a_fault_stops_the_run(model, text, message):
    gem5_for(DEMO)
    with pytest.raises(RunError, match=message):
        run(assembly_job(text, DEMO, MACHINES[model]), model)


def test_an_assigned_latency_is_refused_by_name():
    isa = load_isa(str(KINDS))
    with pytest.raises(Inapplicable, match="linger assigns its latency"):
        ENGINE.admit(isa, load_machine("xscale"))
    with pytest.raises(Inapplicable, match="linger assigns its latency"):
        overlay_files(isa)
