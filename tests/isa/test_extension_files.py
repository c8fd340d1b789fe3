"""Users' own instructions."""

import pytest

from gfsim.engines.builtin.driver import simulate
from gfsim.model.isa import load_isa
from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.support.errors import Inapplicable, InputError, RunError
from support.guest import EXIT, job, run

XORSH = """name = "xdemo"

[[instruction]]
mnemonic = "xorsh"
opcode = "custom-1"
funct3 = 2
funct7 = 5
reads = ["rs1", "rs2"]
writes = ["rd"]
unit = "alu"
semantics = "rd = rs1 ^ (rs2 << 1);"
"""
SHAPES = """name = "xshapes"
instruction = [
  { mnemonic = "top", opcode = "custom-2", funct3 = 0, funct7 = 0, reads = [], writes = ["rd"], \
unit = "alu", semantics = "rd = ~rd; rd <<= XLEN - 1;" },
  { mnemonic = "add.into", opcode = "custom-2", funct3 = 0, funct7 = 127, reads = ["rs1", "rd"], \
writes = ["rd"], unit = "mul", semantics = "rd += rs1;" },
  { mnemonic = "bit_mux", opcode = "custom-2", funct3 = 1, funct2 = 3, unit = "alu", \
reads = ["rs1", "rs2", "rs3"], writes = "rd", semantics = "rd = (rs1 & rs3) | (rs2 & ~rs3);" },
  { mnemonic = "halves", opcode = "custom-2", funct3 = 2, funct2 = 1, reads = ["rs2"], \
writes = ["rd2", "rd"], unit = "gf", semantics = "rd = rs2 & 15; rd2 = rs2 >> 4; // two" },
]
"""


def write(tmp_path, text, name="mine.toml"):
    (tmp_path / name).write_bytes(text.encode())
    return str(tmp_path / name)


@pytest.mark.parametrize(("machine", "top"), [("xscale", 1 << 31), ("rv64", 1 << 63)])
def test_every_shape_of_operands_in_combined_extensions(tmp_path, machine, top):
    isa = f"mlagf+{write(tmp_path, XORSH)}+{write(tmp_path, SHAPES, 'shapes é.toml')}+zbc"
    program = r"""
        #include <stdio.h>
        int main(void) {
            unsigned long low, high, square, zero, macro;
            gfsim_halves(&low, &high, 0xab);
            gfsim_mulgf(&square, &zero, 7, 7);
            __asm__("xorsh %0, %1, %1" : "=r"(macro) : "r"(1));
            printf("%lx %lx %lx %lx %lx %lx %lx %lx", gfsim_xorsh(1, 4), gfsim_top(),
                   gfsim_add_into(5, 6), gfsim_bit_mux(0x12, 0x34, 0xf0), low, high, square, macro);
        }
    """
    simulation = simulate(job(program, isa, machine), listing=True)
    assert simulation.measurement.stdout == f"9 {top:x} b 14 b a 15 3"
    mnemonics = {"xorsh", "top", "add.into", "bit_mux", "halves", "mulgf"}
    assert mnemonics < set(simulation.measurement.mix)
    assert mnemonics < {line.text.split()[0] for line in simulation.lines}


def test_an_instruction_is_timed_on_its_unit(tmp_path):
    isa = write(tmp_path, XORSH.replace('"alu"', '"shifter"'))
    text = f"gfsim_region_begin; .rept 10; xorsh t1, t1, t2; .endr; gfsim_region_end; {EXIT}"
    assert run(text, isa, "xscale-ideal", {"units.shifter.latency": "4"}).cycles == 1 + 9 * 4
    with pytest.raises(Inapplicable, match=r"xorsh cannot run .* unit 'shifter'.* alu, mul"):
        run(text, isa)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + XORSH.replace("\n", "\r\n"),
        XORSH.replace('"xorsh"', '"XorSh"').replace("custom-1", "Custom_1").replace("alu", "ALU"),
        XORSH.replace("funct7 = 5", 'Funct7 = "0x05"').replace('["rs1", "rs2"]', '["RS2", "rs1"]'),
    ],
)
def test_other_spellings_give_the_same_isa(tmp_path, text):
    assert load_isa(write(tmp_path, text)) == load_isa(write(tmp_path, XORSH))


def test_combinations_have_one_name(tmp_path):
    assert load_isa(" MLAGF + zbc+base+mulgf").name == load_isa("zbc+mlagf").name == "zbc+mlagf"
    assert load_isa(f"{write(tmp_path, XORSH, 'c++.toml')}+zbc").name == "zbc+xdemo"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("funct3 = 2", "funct3 = 8", "xorsh: funct3 = 8 is out of range. Use 0 to 7"),
        ("funct7 = 5", "funct7 = -1", "xorsh: funct7 = -1 is out of range"),
        ("funct7 = 5", "funct2 = 1", "xorsh: give funct7"),
        ('["rd"]', '["rd", "rd2"]', "xorsh: bits 31:27 name rd2, so give funct2"),
        ('["rd"]', '["rs2"]', "xorsh: writes can name rd, rd2, rs1 and state"),
        ('"rs2"]', '"rs3", "rd2"]', "rs3 and rd2 share bits"),
        ('"rs2"]', '"rs4"]', "unknown operand 'rs4'"),
        ("custom-1", "custom-3", "unknown opcode 'custom-3'"),
        ("xorsh", "add", "add: a standard instruction"),
        ("xorsh", "x y", "a mnemonic is a letter"),
        ("xorsh", "xorsh.", "a mnemonic is a letter"),
        ("xorsh", "mulgf", "mulgf is already defined in .*xgf.toml"),
        ("xdemo", "zbc", "shipped ISA's name"),
        ("unit", "unti", "Did you mean 'unit'"),
        (
            'custom-1"\nfunct3 = 2\nfunct7 = 5',
            'custom-0"\nfunct3 = 1\nfunct7 = 4',
            "the encoding of xorsh overlaps that of mlagf",
        ),
    ],
)
def test_faults_are_refused_by_name(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load_isa(f"mlagf+{write(tmp_path, XORSH.replace(old, new))}")


@pytest.mark.parametrize(
    ("semantics", "line"),
    [
        ('"rd = rs1 ^ rs3;"', 11),
        ('"rs1 = 0;"', 11),
        ('"rd = rs1"', 11),
        ('"""\r\nrd = rs1;\r\n\r\nrd ^= oops;\r\n"""', 14),
    ],
)
def test_an_error_in_the_semantics_points_at_its_line(tmp_path, semantics, line):
    isa = write(tmp_path, XORSH.replace('"rd = rs1 ^ (rs2 << 1);"', semantics), 'a "b" é.toml')
    with pytest.raises(InputError, match=rf'a "b" é.toml:{line}:\d+: error'):
        run(EXIT, isa)


def test_an_unused_extension_or_unit_is_noted(tmp_path):
    isa = write(tmp_path, XORSH)
    assert run(f"xorsh t1, t1, t1; {EXIT}", isa).notes == []
    assert run(EXIT, isa, fields={"units.fg.latency": "5"}).notes == [
        "No instruction of this ISA runs on the machine's unit 'fg'.",
        "No instruction of xdemo ran in the measured region.",
    ]


@pytest.mark.parametrize(
    ("semantics", "noted"),
    [
        ("unsigned latency = 1 + rs2; rd = rs1;", True),
        ("int latency = 1; if (rs2) latency += 2; rd = rs1;", True),
        ("latency = 1 + rs2; rd = rs1;", False),
        ("const auto latency = rs2; rd = rs1 + latency * 2;", False),
    ],
)
def test_a_local_latency_that_nothing_reads_is_noted(tmp_path, semantics, noted):
    isa = write(tmp_path, XORSH.replace("rd = rs1 ^ (rs2 << 1);", semantics))
    program = write(tmp_path, "int main(void) { return 0; }", "main.c")
    notes = resolve(Point(program, isa=isa)).notes
    assert ["xorsh keeps its unit's latency" in note for note in notes] == [True] * noted


def test_semantics_that_crash_are_blamed(tmp_path):
    isa = write(tmp_path, XORSH.replace("rs1 ^ (rs2 << 1)", "rs1 / rs2"))
    with pytest.raises(RunError, match=r"division by zero .*mine.toml"):
        run(f"xorsh t1, sp, x0; {EXIT}", isa)


def test_an_unknown_isa_lists_the_choices():
    with pytest.raises(InputError, match=r"Did you mean 'mulgf'.* base, zbc, mulgf, mlagf, zbkb"):
        load_isa("zbc+mulfg")


@pytest.mark.parametrize(
    "semantics",
    [
        "static uint64_t sum; rd = sum += rs1;",
        "thread_local unsigned calls = 1; rd = calls++;",
        "static const auto first = rs1; rd = first;",
        "struct S { static auto &kept() { static int n; return n; } }; rd = ++S::kept();",
    ],
)
def test_hidden_state_is_refused(tmp_path, semantics):
    path = tmp_path / "x.toml"
    path.write_text(XORSH.replace("rd = rs1 ^ (rs2 << 1);", semantics))
    with pytest.raises(InputError, match=r"x.toml:11: the semantics of xorsh keep a static"):
        run(EXIT, path)
