"""Cycle counts of immediates, state, accesses and latencies, by hand from the machine file."""

import pytest

from support.guest import EXIT, run
from support.kinds import KINDS

MUL, LOAD, DIV, MISS = 3, 2, 20, 24 + 8
IDEAL = {"icache": "none", "dcache": "none", "div.latency": DIV, "div.interval": DIV}

pytestmark = pytest.mark.parametrize("xlen", [32, 64])


def measure(body, xlen, fields=IDEAL):
    text = f"""
        la s0, data; li s2, 2; li s3, 3; li s7, 7; li s9, 99; .rept 4; nop; .endr
        .balign 32; gfsim_region_begin; {body}; gfsim_region_end; {EXIT}
        .bss; .balign 4096; data: .skip 4096
    """
    return run(text, KINDS, "xscale", fields | {"xlen": xlen})


def stalls(result):
    return {cause: cycles for cause, cycles in result.stalls.items() if cycles and cause != "issue"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        # An immediate takes no port, and its bits name no register.
        ("mul t1, t1, t1; rsubi t2, t2, 6; funnel t2, t2, t2, 6", {}),
        ("add3 t1, t1, t1, t1, 1", {"ports": 1}),
        # State takes none either, and is waited for as a register is.
        ("macc t1, t2; macc t1, t2; acc.shift t1", {"dependency": 2 * (MUL - 1)}),
        ("macc t1, t2; draw t1; slot.get t1, x0", {}),
        ("slot.put t1, 0; slot.put t1, 1; slot.get t1, s2", {"dependency": 2 * (MUL - 1)}),
        ("lh.indexed t1, s0, s2; add t1, t1, t1", {"load_use": LOAD - 1}),
        ("mul t1, t1, t1; sh.swapped s0, t1, 0; lw t1, 0(s0)", {"dependency": MUL - 1}),
        # The pointer takes the write port a cycle after rd.
        ("lw.step t1, s0, 4; add t1, t1, t1", {"ports": 1}),
        ("lw.step t1, s0, 4; add t1, s0, s0", {"ports": 1, "load_use": 1}),
        ("pair.step t1, t2, s0; add t1, s0, s0", {"ports": 2, "load_use": 1 + LOAD - 1}),
        ("gather t1, s0, s3; add t1, t1, t1", {"load_use": 2 + LOAD - 1}),
        ("gather t1, s0, s7; nop; lw t2, 0(s0)", {"unit": 7 - 2}),
        ("gather t1, s0, s7; macc.load s0, s2", {"unit": 7 - 1}),
        ("macc.load s0, s2; acc.shift t1", {"load_use": LOAD + MUL - 1}),
        # Its two stores begin in the last cycle of its computation.
        ("scatter t1, s0, s0; lw t2, 0(s0)", {"unit": LOAD + MUL - 1 + 2 - 1}),
        ("linger t1, t1, s7; add t1, t1, t1", {"dependency": 7 - 1}),
        ("linger t1, t1, x0; add t1, t1, t1", {}),
        ("linger t1, t1, s9; add t1, t1, t1", {"dependency": DIV - 1}),
        ("linger t1, t1, s3; div t2, t2, t2", {"unit": 3 - 1}),
        ("sb s7, 0(s0); linger.load s0, 4; acc.shift t1", {"load_use": LOAD + 7 + 4 - 1}),
    ],
)
def test_what_an_instruction_waits_for(body, expected, xlen):
    assert stalls(measure(body, xlen)) == expected


def test_each_execution_has_its_own_latency(xlen):
    result = measure("1: linger t1, t1, s7; add t1, t1, t1; addi s7, s7, -1; bnez s7, 1b", xlen)
    assert result.stalls["dependency"] == sum(range(7))
    assert result.mix["linger"] == 7


@pytest.mark.parametrize(
    ("body", "accesses", "misses"),
    [
        ("gather t1, s0, s3; gather t1, s0, s7; gather t1, s0, x0", 10, 7),
        ("sh.swapped s0, t1, 31", 1, 2),
        ("addi t1, s0, 60; scatter t1, s0, t1", 3, 3),
    ],
)
def test_every_access_goes_through_the_data_cache(body, accesses, misses, xlen):
    result = measure(body, xlen, {"icache": "none"})
    assert (result.dcache.accesses, result.dcache.misses) == (accesses, misses)
    assert result.stalls["dcache"] == misses * MISS
