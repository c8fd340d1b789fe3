"""MULGF, MLAGF and Zbc against a carry-less product of Python's integers."""

import itertools
import random

import pytest

from gfsim.support.errors import RunError
from gfsim.support.paths import resource
from support.guest import EXIT, run

WIDTHS = pytest.mark.parametrize(("machine", "xlen"), [("xscale", 32), ("rv64", 64)])

PRODUCTS = """
#include <stdio.h>
int main(void) {
    unsigned long a, b, low, high;
    while (scanf("%lx %lx %lx %lx", &a, &b, &low, &high) == 4) {
        gfsim_mlagf(&low, &high, a, b);
        gfsim_mulgf(&a, &b, a, b);
        printf("%lx %lx %lx %lx\\n", a, b, low, high);
    }
}
"""


ZBC_PRODUCTS = """
#include <stdio.h>
#define SHOW(name) __asm__(name " %0, %1, %2" : "=r"(rd) : "r"(a), "r"(b)); printf("%lx ", rd)
int main(void) {
    unsigned long a, b, rd;
    while (scanf("%lx %lx", &a, &b) == 2) { SHOW("clmul"); SHOW("clmulh"); SHOW("clmulr"); }
}
"""


def product(a, b, xlen):
    """The low half and the high half."""
    whole = 0
    for bit in range(xlen):
        whole ^= (a << bit) * (b >> bit & 1)
    return whole % (1 << xlen), whole >> xlen


def operand_pairs(rng, xlen):
    edges = [0, (1 << xlen) - 1, *(1 << bit for bit in range(xlen))]
    pairs = [*itertools.product(edges, edges)]
    return pairs + [(rng.getrandbits(xlen), rng.getrandbits(xlen)) for _ in range(100)]


def as_input(cases):
    return "".join(f"{word:x} " for case in cases for word in case).encode()


@WIDTHS
def test_zbc(machine, xlen):
    pairs = operand_pairs(random.Random(xlen), xlen)
    printed = run(ZBC_PRODUCTS, "zbc", machine, stdin=as_input(pairs)).stdout
    expected = []
    for a, b in pairs:
        low, high = product(a, b, xlen)
        expected += [low, high, high << 1 | low >> xlen - 1]
    assert [int(word, 16) for word in printed.split()] == expected


@WIDTHS
@pytest.mark.parametrize("host_multiplies", [True, False])
def test_single_bits_all_ones_and_random_words(tmp_path, machine, xlen, host_multiplies):
    isa = "mlagf"
    if not host_multiplies:
        isa = tmp_path / "by_bits.toml"
        text = resource("isa-ext", "xgf.toml").read_text().replace('verilog = "xgf.v"', "")
        text = text.replace("carryless_product", "gfsim::carryless_product_by_bits")
        isa.write_text(text.replace('"xgf"', '"xbits"'))
    rng = random.Random(xlen)
    pairs = operand_pairs(rng, xlen)
    cases = [(a, b, rng.getrandbits(xlen), rng.getrandbits(xlen)) for a, b in pairs]
    lines = run(PRODUCTS, isa, machine, stdin=as_input(cases)).stdout.splitlines()
    for (a, b, old_low, old_high), line in zip(cases, lines, strict=True):
        low, high = product(a, b, xlen)
        assert [int(word, 16) for word in line.split()] == [
            *(low, high),
            *(old_low ^ low, old_high ^ high),
        ]


@WIDTHS
@pytest.mark.parametrize("mnemonic", ["mulgf", "mlagf"])
def test_x0_x31_and_every_aliasing(machine, xlen, mnemonic):
    rng = random.Random(xlen)
    start = {0: 0} | {number: rng.getrandbits(xlen) | 1 << xlen - 1 for number in (1, 6, 30, 31)}
    lines = []
    for rd, rd2, rs1, rs2 in itertools.product(start, repeat=4):
        if rd == rd2:
            continue
        low, high = product(start[rs1], start[rs2], xlen)
        if mnemonic == "mlagf":
            low, high = low ^ start[rd], high ^ start[rd2]
        lines += [f"li x{number}, {value:#x}" for number, value in start.items() if number]
        lines.append(f"{mnemonic} x{rd}, x{rd2}, x{rs1}, x{rs2}")
        for number, value in (start | {rd: low, rd2: high} | {0: 0}).items():
            lines.append(f"li t2, {value:#x}; beq t2, x{number}, 1f; ebreak; 1:")
    result = run("\n".join([*lines, EXIT]), "mlagf", machine)
    assert result.mnemonics[mnemonic] == 5 * 4 * 5 * 5


def test_rv32_results_compare_equal_to_lui():
    text = """
        lui t1, 0x80000; li t2, 3; .insn r4 0x0b, 0, 0, t3, t1, t2, a0
        beq t3, t1, 1f; ebreak; 1: li a7, 93; ecall
    """
    assert run(text, "mulgf").exit_code == 1


@WIDTHS
@pytest.mark.parametrize("instruction", ["mulgf t1, t1, t2, t3", "mlagf x0, x0, t2, t3"])
def test_equal_destinations_are_illegal(machine, xlen, instruction):
    with pytest.raises(RunError, match="pc 0x10004 in _start: illegal instruction"):
        run(f"nop; {instruction}; {EXIT}", "mlagf", machine)


def test_the_mulgf_isa_lacks_mlagf():
    with pytest.raises(RunError, match="illegal instruction"):
        run(f".insn r4 0x0b, 1, 0, t1, t2, t3, t4; {EXIT}", "mulgf")
