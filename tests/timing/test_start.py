"""A start is called cold only where earlier code saved the region next to nothing."""

import pytest

from support.guest import EXIT, run

BEGIN, END = "gfsim_region_begin", "gfsim_region_end"
# Each leans on one part of the machine.
ROUTINES = """
    .balign 32
    loads: la t1, data; li t2, 512; 1: lw t3, 0(t1); addi t1, t1, 32; addi t2, t2, -1; bnez t2, 1b
    ret
    .balign 32
    straight: .rept 4000; nop; .endr; ret
    jumps: .rept 200; j 1f; nop; 1: nop; .endr; ret
    spin: li t2, 1000000; 1: addi t2, t2, -1; bnez t2, 1b; ret
    .bss; .balign 32; data: .skip 16384
"""


def start(text, machine="xscale"):
    return run(f"{text}; {EXIT}; {ROUTINES}", machine=machine).start


@pytest.mark.parametrize(
    ("routine", "machine"), [("loads", "xscale"), ("straight", "xscale"), ("jumps", "xscale-ideal")]
)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CALL; CALL", "cold"),
        (f"{BEGIN}; CALL; CALL; {END}", "cold"),
        (f"{BEGIN}; CALL; {END}; {BEGIN}; CALL; {END}", "cold"),
        (f"{BEGIN}; CALL; {END}; CALL; {BEGIN}; CALL; {END}", "cold"),
        (f"CALL; {BEGIN}; CALL; {END}", "warm"),
        (f"{BEGIN}; {END}; CALL; {BEGIN}; CALL; {END}", "warm"),
        (f"CALL; {BEGIN}; {END}; CALL; {BEGIN}; CALL; {END}", "warm"),
    ],
)
def test_only_unmeasured_code_warms_a_region(routine, machine, text, expected):
    assert start(text.replace("CALL", f"jal {routine}"), machine) == expected


@pytest.mark.parametrize("routine", ["loads", "straight"])
def test_what_was_replaced_again_saves_nothing(routine):
    assert start(f"jal {routine}; {BEGIN}; jal {routine}; {END}", "xscale-1k") == "cold"


def test_a_saving_under_one_percent_leaves_the_start_cold():
    assert start(f"jal loads; {BEGIN}; jal loads; jal spin; {END}") == "cold"
