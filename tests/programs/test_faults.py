"""A guest that goes wrong is stopped, with the cause, the pc and the function."""

import pytest

from gfsim.support.errors import RunError
from support.guest import EXIT, run

BRK = "li a7, 214; ecall"


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("bad: .word 0", "illegal instruction 0x0"),
        ("bad: .word 0xffffffff", "illegal instruction 0xffffffff"),
        ("bad: wfi", r"illegal instruction 0x10500073 \(wfi\)"),
        ("bad: .word 0x00b57553", r"illegal instruction 0xb57553 \(fadd.s\).* Add f to --isa"),
        ("bad: .word 0x0ab51533", r"illegal instruction 0xab51533 \(clmul\)"),
        ("bad: .word 0x30002573", r"illegal instruction 0x30002573 \(csrr\)"),
        ("bad: ebreak", "ebreak"),
        ("bad: lw t1, 8(x0)", "load from the unmapped address 0x8"),
        ("li t1, -4; bad: sw t1, 0(t1)", "store to the unmapped address 0xf+c"),
        (f"li a0, 0; {BRK}; bad: sw x0, 0(a0)", "store to the unmapped address"),
        ("la t1, _start; bad: sb x0, 0(t1)", "store to code at 0x10000"),
        ("la t1, _start; bad: sb x0, 0(t1); lw t1, 0(x0)", "store to code at 0x10000"),
        (
            ".section .rodata; table: .word 0; .text; la t1, table; bad: sw x0, 0(t1)",
            "store to constant data",
        ),
        ("bad: jr sp", "jump to 0x1fffef.0, which is not code"),
        ("bad: jr x0", "jump to 0x0, which is not code"),
        ("1: addi sp, sp, -1024; bad: sw x0, 0(sp); j 1b", "stack overflow, beyond 8192 KiB"),
        ("bad: j bad", "endless loop"),
        ("j bad; bad: nop; j bad", "it passed the limit of 100000 instructions"),
        ("bad: jal ra, bad", "it passed the limit"),
        ("li a7, 198; bad: ecall", "unknown system call 198"),
        ("li a7, 220; bad: ecall", "it starts a thread or a process"),
        ("bad: .word 0x30200073", r"illegal instruction 0x30200073 \(mret\)"),
        ("li a0, 1; li a1, 16; li a2, 4; li a7, 64; bad: ecall", "a system call .* wild pointer"),
        ("li a0, 0; la a1, _start; li a2, 4; li a7, 63; bad: ecall", ".* wild pointer, 0x10000"),
        ("bad: gfsim_region_end", "a measured region ended before it began"),
        ("gfsim_region_begin; bad: gfsim_region_begin", "a measured region began inside another"),
    ],
)
def test_the_cause_and_place_are_named(machine, code, cause):
    # The function is placed so that the faulting instruction is at 0x10100.
    text = f"""
        j culprit
        .skip 0x100 - 4 - (bad - culprit)
        .type culprit, @function
        culprit: {code}; {EXIT}
        .size culprit, . - culprit
    """
    with pytest.raises(RunError, match=f"at pc 0x10100 in culprit: {cause}"):
        run(text, machine=machine, max_instructions=100_000)


@pytest.mark.parametrize("frame", [16, 3_000_000])
def test_a_c_program_overflows_its_stack(frame):
    text = f"""
        #include <stdio.h>
        __attribute__((noinline)) int dive(int depth) {{
            volatile char frame[{frame}];
            frame[0] = depth;
            return depth < 0 ? 0 : dive(depth + 1) + frame[0];
        }}
        int main(void) {{ puts("diving"); return dive(0); }}
    """
    with pytest.raises(RunError, match=r"in dive: stack overflow, beyond 1024 KiB.\n.*diving"):
        run(text)


def test_memory_that_was_given_back_is_unmapped():
    text = f"""
        li a0, 0; {BRK}; mv s0, a0; addi a0, s0, 64; {BRK}; sw x0, 0(s0)
        mv a0, s0; {BRK}; lw t1, 0(s0); {EXIT}
    """
    with pytest.raises(RunError, match="load from the unmapped address"):
        run(text)


def test_endless_output_is_cut_short():
    text = "li a2, 1 << 20; sub a1, sp, a2; li a7, 64; 1: li a0, 1; ecall; j 1b"
    with pytest.raises(RunError, match="printed more than 16 MiB"):
        run(text)


def test_an_instruction_that_is_never_reached_is_no_fault():
    assert run(f"{EXIT}; .word 0").exit_code == 0
