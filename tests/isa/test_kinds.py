"""What instructions with immediates, state, accesses and latencies compute, and how they fail."""

import re
import shlex
import shutil
import subprocess

import pytest

from gfsim.build.toolchain import default_compiler
from gfsim.model.isa import load_isa
from gfsim.support.errors import InputError, RunError
from gfsim.support.process import run_tool
from support.command import gfsim
from support.guest import EXIT, run
from support.kinds import EXPECTED, KINDS, PROGRAM

GCC = default_compiler(False)
CLANG = ("clang", "--target=riscv32")
needs_clang = pytest.mark.skipif(not shutil.which("clang"), reason="needs clang")


@pytest.mark.parametrize(
    ("machine", "level"), [("xscale", "-O0"), ("xscale", "-O3"), ("rv64", "-O2")]
)
def test_every_kind_computes_what_its_semantics_say(machine, level):
    printed = run(PROGRAM, KINDS, machine, cflags=[level]).stdout
    assert [int(word, 16) for word in printed.split()] == EXPECTED


def machine_code(folder, compiler, language, text, level="-O0"):
    """The custom instructions' words, without the registers that the compiler chose."""
    (folder / "gfsim_isa.h").write_text(load_isa(str(KINDS)).headers["gfsim_isa.h"])
    flags = ["-march=rv32im", "-mabi=ilp32", "-Wall", "-Wextra", "-Werror", level, "-I.", "-c"]
    source = f'#include "gfsim_isa.h"\n{text}\n'.encode()
    command = [*compiler, *flags, "-x", language, "-", "-o", "out.o"]
    run_tool(command, "compiling", stdin=source, cwd=folder)
    from elftools.elf.elffile import ELFFile

    with (folder / "out.o").open("rb") as file:
        code = ELFFile(file).get_section_by_name(".text").data()
    words = (int.from_bytes(code[k : k + 4], "little") for k in range(0, len(code), 4))
    return [word for word in words if word & 0x7F in (0x2B, 0x5B)]


COMPILERS = [pytest.param((GCC,), id="gcc"), pytest.param(CLANG, id="clang", marks=needs_clang)]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_the_assembler_places_an_immediate_from_bit_31_down(tmp_path, compiler):
    text = """
        funnel x1, x2, x3, 17
        rsubi x1, x2, -3
        constant x1, 0xabcd
        add3 x1, x2, x3, x4, 2
        slot.put x2, 5
        sh.swapped x2, x3, -2047
        lw.step x1, x2, 2+2
    """
    assert machine_code(tmp_path, compiler, "assembler-with-cpp", text) == [
        17 << 27 | 3 << 20 | 2 << 15 | 0 << 12 | 1 << 7 | 0x2B,
        0xFFD << 20 | 2 << 15 | 1 << 12 | 1 << 7 | 0x2B,
        0xABCD << 15 | 2 << 12 | 1 << 7 | 0x2B,
        4 << 27 | 2 << 25 | 3 << 20 | 2 << 15 | 3 << 12 | 1 << 7 | 0x2B,
        2 << 25 | 5 << 22 | 2 << 15 | 4 << 12 | 0x2B,
        0x40 << 25 | 3 << 20 | 2 << 15 | 6 << 12 | 1 << 7 | 0x2B,
        4 << 20 | 2 << 15 | 5 << 12 | 1 << 7 | 0x2B,
    ]


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("language", ["c", "c++"])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_compiler_keeps_every_effect_in_its_order(tmp_path, compiler, language, level):
    text = """void f(unsigned long p) {
        unsigned long unused;
        gfsim_macc(p, p); gfsim_draw(); gfsim_macc(p, p); gfsim_slot_get(p); gfsim_slot_get(p);
        gfsim_sh_swapped(p, p, -2047); gfsim_lw_step(&unused, &p, sizeof(int));
        gfsim_slot_put(p, 7);
    }"""
    words = machine_code(tmp_path, compiler, language, text, level)
    rows = load_isa(str(KINDS)).instructions
    found = [next(row for row in rows if word & row.mask == row.match) for word in words]
    assert [row.identifier for row in found] == re.findall(r"gfsim_(\w+)", text)
    fields = [word & row.immediate.field for word, row in zip(words[5:], found[5:], strict=True)]
    assert fields == [0x40 << 25 | 1 << 7, 4 << 20, 7 << 22]


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(
    ("language", "text", "values"),
    [
        ("c", "long f(long x) { return gfsim_funnel(x, x, 32); }", "0 to 31"),
        ("c", "long f(long x) { return gfsim_funnel(x, x, -1); }", "0 to 31"),
        ("c++", "long f(long x) { return gfsim_rsubi(x, 2048); }", "-2048 to 2047"),
        ("c", "long f(long x) { return gfsim_funnel(x, x, x); }", "0 to 31"),
        ("assembler-with-cpp", "rsubi a0, a0, -2049", "-2048 to 2047"),
        ("assembler-with-cpp", "funnel a0, a0, a0, 32", "0 to 31"),
    ],
)
def test_an_immediate_that_does_not_fit_is_refused(tmp_path, compiler, language, text, values):
    with pytest.raises(RunError, match=rf"the immediate of \w+ must be a constant from {values}"):
        machine_code(tmp_path, compiler, language, text)


def changed(folder, old, new):
    text = KINDS.read_text()
    assert old in text
    (folder / "x.toml").write_text(text.replace(old, new, 1))
    return folder / "x.toml", text.count("\n", 0, text.index(old)) + 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("bits = 5 }", "bits = 8 }", "funnel: an immediate of 8 bits does not fit: .* 7 bits are"),
        ("bits = 12, s", "bits = 13, s", "rsubi: an immediate of 13 bits .* 12 bits are free"),
        ("bits = 72", "bits = 129", "state.1.bits: .* 128"),
        ("count = 4", "count = 0", "state.2.count"),
        ('"seed"\n', '"ACC"\n', "ACC is defined twice"),
        ('"seed"\n', '"imm"\n', "imm means something else"),
        ('writes = ["acc"]', 'writes = ["ac"]', "macc: unknown operand 'ac'. Did you mean 'acc'"),
        ('writes = ["acc"]', "writes = []", "macc: it has no effect"),
    ],
)
def test_faulty_definitions_are_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"x.toml: .*{message}"):
        load_isa(str(changed(tmp_path, old, new)[0]))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rd = imm;", "rd = acc;", r"\d+: error: .*acc"),
        ("rd = slots[rs1];", "slots[rs1] = 1;", r"\d+: error: "),
        ("rd = ++seed;", "rd = imm;", r"\d+: error: .*imm"),
        ("rd = imm;", "rd = load<uint8_t>(4);", ' .* needs access = "load"'),
        ("rs1 += imm;", "store<uint8_t>(rs1, 0);", ' .* needs access = "store"'),
    ],
)
def test_what_is_not_declared_is_an_error_at_its_line(tmp_path, old, new, message):
    path, line = changed(tmp_path, old, new)
    with pytest.raises(InputError, match=f"x.toml:{line}:{message}"):
        run(EXIT, path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("li t1, 8; lw.step t2, t1, 4", "load from the unmapped address 0x8"),
        ("sh.swapped x0, x0, 6", "store to the unmapped address 0x6"),
        ("la t1, _start; sh.swapped t1, x0, 0", "store to code"),
        ("slot.put x0, 4", r"\(slot.put\): its semantics went beyond the end of an array"),
        ("li t1, 9; addi t2, sp, -512; gather t1, t2, t1", "more than 8 accesses"),
        ("li t1, 10001; linger t1, t1, t1", "latency outside 0 to 10000"),
        ("lw.step sp, sp, 4", "two of its results name one register"),
    ],
)
def test_a_fault_names_its_cause(text, message):
    with pytest.raises(RunError, match=message):
        run(f"{text}; {EXIT}", KINDS)


# The second store of `scatter` faults. The status is 0 only if nothing of the instruction is left,
# and then counts what the others compute.
BARE_PROGRAM = """
#include "gfsim_isa.h"
.globl _start, tohost, fromhost
_start: la t1, handler; csrw mtvec, t1; la s0, data; li a0, 0
scatter a0, s0, x0; li a0, 100; j end
.balign 4; handler: csrr t1, mcause; addi t1, t1, -7; or a0, a0, t1
lw t1, 0(s0); or a0, a0, t1; draw t1; addi t1, t1, -1; or a0, a0, t1
li t1, 0x300; sh.swapped s0, t1, 0; macc.load s0, t1; acc.shift t1; funnel t1, t1, x0, 8
rsubi t1, t1, -2; sub a0, a0, t1
end: slli a0, a0, 1; ori a0, a0, 1; la t1, tohost; sw a0, 0(t1); j .
.data; .balign 8; tohost: .dword 0; fromhost: .dword 0; data: .dword 0
"""


@pytest.mark.skipif(not shutil.which("dtc"), reason="stock Spike needs dtc")
@pytest.mark.parametrize(("xlen", "abi"), [(32, "ilp32"), (64, "lp64")])
def test_stock_spike_runs_them_and_a_fault_leaves_no_trace(tmp_path, xlen, abi):
    printed = gfsim("export", "--isa", str(KINDS), "-o", ".", cwd=tmp_path).stdout
    *command, _ = shlex.split(printed.splitlines()[-1].replace("=rv32", f"=rv{xlen}"))
    flags = f"-march=rv{xlen}im_zicsr -mabi={abi} -nostdlib -Wl,-N,--no-relax,-Ttext=0x80000000"
    assemble = [GCC, *flags.split(), "-I.", "-x", "assembler-with-cpp", "-"]
    run_tool(assemble, "assembling", stdin=BARE_PROGRAM.encode(), cwd=tmp_path)
    command += ["-m16", "-l", "--log-commits", tmp_path / "a.out"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 3 * 3 + 2
    for text in ("rsubi   t1, t1, -2", "macc.load s0, t1", "sh.swapped s0, t1, 0"):
        assert text in done.stderr


@pytest.mark.parametrize(
    ("semantics", "is_read"),
    [
        ("acc += rs1;", True),
        ("acc = acc * rs1;", True),
        ("if (acc == rs1) acc = 1;", True),
        ("acc = rs1; acc += acc;", False),
        ("// Clears acc.", False),
    ],
)
def test_state_that_is_only_written_cannot_be_read(tmp_path, semantics, is_read):
    (path := tmp_path / "own.toml").write_text(
        'name = "xown"\n[[state]]\nname = "acc"\nbits = 64\n[[instruction]]\nmnemonic = "own"\n'
        'opcode = "custom-1"\nfunct3 = 0\nfunct7 = 0\nreads = ["rs1"]\nwrites = ["acc"]\n'
        f'unit = "mul"\nsemantics = """\n// A sum.\n{semantics}"""\n'
    )
    if is_read:
        with pytest.raises(InputError, match=r'own\.toml:15: .* needs "acc" in reads'):
            load_isa(str(path))
    else:
        assert not load_isa(str(path)).instructions[0].state_reads
