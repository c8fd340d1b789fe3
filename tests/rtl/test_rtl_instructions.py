"""Custom instructions inside Ibex: MULGF, MLAGF and a user's own."""

from itertools import product
from random import Random

import pytest

from gfsim.engines import load_engine
from gfsim.engines.rtl.harness import run_core
from gfsim.engines.rtl.measurement import simulate
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.support.errors import Inapplicable, InputError, RunError
from support.guest import EXIT, job

BOTH = ["ibex", "ibex-small"]
REGISTERS = ["x0", "a2", "a3", "a4", "a5"]
# What may stand beside an instruction, on one of its registers. s0 points to a word of memory.
NEIGHBOURS = [
    "lw {0}, 0(s0)",
    "lw {0}, 1(s0)",
    "sw {0}, 0(s0)",
    "addi {0}, {0}, 77",
    "mulh {0}, {0}, s1",
    "divu {0}, s1, {0}",
    "beqz {0}, 1f; xor s1, s1, {0}; 1:",
    "bnez s0, 1f; mlagf a2, a3, a4, a5; 1:",
    "mulgf {0}, s2, {0}, s1",
    "",
]
# Prints the registers and the word of memory, seven bits a byte.
DUMP = """
dump:
    lw t1, 0(s0)
    .irp register, a2, a3, a4, a5, s1, s2, t1
    .irp piece, 0, 1, 2, 3, 4
    srli t0, \\register, 7 * \\piece; andi t0, t0, 0x7f; sb t0, \\piece(s3)
    .endr
    addi s3, s3, 5
    .endr
    ret
"""


def program_of(cases):
    generator = Random(1)
    body = "".join(
        "".join(f"li {name}, {generator.getrandbits(32)};" for name in (*REGISTERS[1:], "s1"))
        + f"{case}\njal dump\n"
        for case in cases
    )
    write = "li a0, 1; lla a1, output; sub a2, s3, a1; li a7, 64; ecall"
    data = f".bss\noutput: .skip {35 * len(cases)}"
    return f"addi s0, sp, -16; lla s3, output\n{body}{write}; {EXIT}\n{DUMP}{data}"


@pytest.mark.parametrize("machine", BOTH)
def test_every_aliasing_and_hazard_gives_spikes_results(machine):
    operands = [each for each in product(REGISTERS, repeat=4) if each[0] != each[1]]
    cases = [f"{name} {', '.join(each)}" for name in ("mulgf", "mlagf") for each in operands]
    for name, neighbour, register in product(("mulgf", "mlagf"), NEIGHBOURS, REGISTERS[1:]):
        own, other = f"{name} a2, a3, a4, a5", neighbour.format(register)
        cases += [f"{other}; {own}", f"{own}; {other}", f"{own}; {other}; {own}"]
    run = simulate(job(program_of(cases), "mlagf", machine))
    assert len(run.outcome.stdout) == 35 * len(cases)
    assert run.outcome.stdout == run.rehearsal.measurement.stdout


def cycles(text, isa, machine, fields=None):
    program = f"gfsim_region_begin; {text}; gfsim_region_end; {EXIT}"
    return simulate(job(program, isa, machine, fields)).measurement.cycles


@pytest.mark.parametrize("machine", BOTH)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mulgf a2, a3, a4, a5; xor a4, a2, a3", 2 + 1),
        ("mlagf a2, a3, a4, a5; mlagf a2, a3, a4, a5", 3 + 3),
    ],
)
def test_a_second_pair_of_sources_and_a_second_result_each_take_a_cycle(machine, text, expected):
    assert cycles(text, "mlagf", machine) == expected


@pytest.mark.parametrize("machine", BOTH)
@pytest.mark.parametrize("text", ["mulgf a2, a2, a4, a5", "mlagf x0, x0, a4, a5"])
def test_one_register_for_both_results_is_illegal(machine, text):
    with pytest.raises(RunError, match=r"0x10000 in _start: .* illegal instruction"):
        run_core(job(f"{text}; {EXIT}", "mlagf", machine), 10)


def entry(mnemonic, funct3, reads, writes, unit, semantics, verilog="my unit.v"):
    funct = "funct2" if "rs3" in reads or "rd2" in writes else "funct7"
    return (
        f'[[instruction]]\nmnemonic = "{mnemonic}"\nopcode = "custom-1"\nfunct3 = {funct3}\n'
        f'{funct} = 0\nreads = {reads}\nwrites = {writes}\nunit = "{unit}"\n'
        f'semantics = "{semantics}"\n' + (f'verilog = "{verilog}"\n' if verilog else "")
    )


# As an editor on Windows saves it. `slow` has its result in its third cycle.
SHARED = """\ufeff// This module serves two instructions.
module pick (input clock, start, is_x_slow, input [31:0] rs1, rs2, rs3, old_rd, output [31:0] rd);
  reg [31:0] first, second;
  always @(posedge clock) begin
    first <= start ? rs1 - rs2 : 0;
    second <= first * rs3 + old_rd;
  end
  assign rd = is_x_slow ? second : rs1 & rs2 | ~rs1 & rs3;
endmodule
""".replace("\n", "\r\n")
SHIFT = """
module helper (input [31:0] a, b, output [31:0] sum); assign sum = a + b; endmodule
module offset (input [31:0] rs1, imm, output [31:0] rd2); helper add (rs1, imm, rd2); endmodule
"""
SLOW = {"units.slow.latency": "3"}


def own_isa(folder, choice="rd = rs1 & rs2 | ~rs1 & rs3;"):
    (folder / "my unit.v").write_bytes(SHARED.encode())
    (folder / "offset.v").write_text(SHIFT)
    sources = ["rs1", "rs2", "rs3"]
    (path := folder / "mine.toml").write_text(
        'name = "mine"\n'
        + entry("choose", 0, sources, ["rd"], "alu", choice)
        + entry("x.slow", 1, [*sources, "rd"], ["rd"], "slow", "rd += (rs1 - rs2) * rs3;")
        + entry("less", 2, ["rs1"], ["rd2"], "alu", "rd2 = rs1 + imm;", "offset.v")
        + "immediate = { bits = 10, signed = true }\n"
        + entry("more", 3, ["rs1"], ["rd2"], "alu", "rd2 = rs1 + imm;", "offset.v")
        + "immediate = { bits = 3 }\n"
    )
    return path


def test_a_users_modules_run_with_their_units_latencies(tmp_path):
    text = "li a2, 9; li a3, 2; choose a4, a2, a3, a3; x.slow a4, a2, a3, a2"
    text += "; less a0, a4, -40; more a0, a0, 7"
    program = job(f"{text}; li a7, 93; ecall", own_isa(tmp_path), "ibex", SLOW)
    run = simulate(program, trace=True)
    assert run.measurement.exit_code == 2 + 7 * 9 - 40 + 7
    assert [spent for _, spent in run.outcome.trace[2:5]] == [2, 4, 1]
    assert run.rehearsal.measurement.cycles == run.measurement.cycles


def test_a_module_that_differs_in_one_corner_is_caught(tmp_path):
    isa = own_isa(tmp_path, "rd = rs2 == 1u << 31 && rs3 == 1 ? 5 : rs1 & rs2 | ~rs1 & rs3;")
    message = r"my unit.v does not compute choose: .*rs2 = 0x80000000, rs3 = 0x1, .* give 0x5\."
    with pytest.raises(RunError, match=message):
        simulate(job(EXIT, isa, "ibex", SLOW))


def test_an_edited_module_makes_another_instruction(tmp_path):
    before = load_isa(str(own_isa(tmp_path))).instructions[2]
    (tmp_path / "offset.v").write_text(SHIFT.replace("+", "-"))
    assert repr(load_isa(str(tmp_path / "mine.toml")).instructions[2]) != repr(before)


@pytest.mark.parametrize(
    ("verilog", "text", "error", "message"),
    [
        (None, "", Inapplicable, "needs a module"),
        ("absent.v", "", InputError, r"one\.toml: verilog: .*absent\.v"),
        ("unit.v", "// module a", InputError, "must hold one module"),
        ("unit.v", "module a; endmodule module b; endmodule", InputError, "called unit"),
        ("unit.v", "module a (input b c); endmodule", InputError, "port 'c'"),
        ("unit.v", "module a (input clk, output [31:0] rd); endmodule", InputError, "'clock'\\?"),
        ("unit.v", "module a (source); input [31:0] source; endmodule", InputError, "'source'"),
        ("unit.v", "module a (input is_two); endmodule", RunError, "is_two"),
    ],
)
def test_a_faulty_module_is_named(tmp_path, verilog, text, error, message):
    (tmp_path / "unit.v").write_text(text)
    with pytest.raises(error, match=message):
        simulate_one(tmp_path, verilog)


@pytest.mark.parametrize("fault", ["assign rd = ;", "assign rd = absent;"])
def test_verilators_error_comes_first_and_names_the_users_file(tmp_path, fault):
    text = f"`timescale 1ns / 1ps\nmodule a (output [31:0] rd);\n{fault}\nendmodule\n"
    (path := tmp_path / "my unit.v").write_text(text)
    with pytest.raises(RunError) as raised:
        simulate_one(tmp_path, path.name)
    assert str(raised.value).splitlines()[1].startswith(f"%Error: {path}:3:")


def simulate_one(folder, verilog):
    one = entry("one", 0, ["rs1"], ["rd"], "alu", "rd = rs1;", verilog)
    (path := folder / "one.toml").write_text(f'name = "mine"\n{one}')
    simulate(job(EXIT, path, "ibex"))


@pytest.mark.parametrize(
    ("reads", "writes", "semantics", "rest"),
    [
        (["acc"], ["rd"], "rd = acc;", '[[state]]\nname = "acc"\nbits = 8'),
        (["rs1"], ["rd"], "rd = load<uint32_t>(rs1);", 'access = "load"'),
        (["rs1"], ["rd"], "rd = rs1; latency = 1 + rs1 % 2;", ""),
        (["rs1"], ["rs1"], "rs1 += 4;", ""),
    ],
)
def test_what_no_module_could_do_is_refused(tmp_path, reads, writes, semantics, rest):
    (tmp_path / "my unit.v").write_text("module unit; endmodule")
    one = entry("one", 0, reads, writes, "alu", semantics)
    (path := tmp_path / "one.toml").write_text(f'name = "mine"\n{one}{rest}')
    with pytest.raises(Inapplicable, match="one cannot run on the RTL"):
        load_engine("rtl").admit(load_isa(str(path)), load_machine("ibex"))


def test_the_core_has_one_of_a_users_unit():
    machine = load_machine("ibex", SLOW | {"slow.count": "2"})
    with pytest.raises(Inapplicable, match=r"units\.slow\.count = 2"):
        load_engine("rtl").admit(load_isa("base"), machine)
