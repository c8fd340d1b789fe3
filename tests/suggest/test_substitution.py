"""Where an instruction is substituted, and where it must not be."""

import pytest

from gfsim.build.substitution import REPLACED, matching
from gfsim.build.substitution.blocks import reserved_registers
from gfsim.build.substitution.listing import Listing
from gfsim.build.substitution.statements import Dialect
from gfsim.model.isa import load_isa
from gfsim.support.errors import RunError
from support.patterns import ROTATE, extension

FUNNEL = ROTATE | {"mnemonic": "funnel", "reads": ["rs1", "rs2"]}
FUNNEL |= {"replaces": "slli a, rs1, XLEN - imm; srli b, rs2, imm; xor rd, a, b"}
MAC = {
    "mnemonic": "mac",
    "reads": ["rs1", "rs2", "rd", "rd2"],
    "writes": ["rd", "rd2"],
    "replaces": "mulgf lo, hi, rs1, rs2; xor rd, rd, lo; xor rd2, rd2, hi",
    "semantics": ";",
}
HALVES = "srli t3,a0,7 | slli a4,a0,25"
BODY = f"{HALVES} | or a0,t3,a4"
CALL = "#(call_insn (use (reg:SI 10 a0))"


@pytest.fixture(scope="module")
def substituted(tmp_path_factory):
    isa = load_isa(extension(tmp_path_factory.mktemp("isa"), ROTATE, FUNNEL, MAC) + "+mulgf")

    def lines(text, reserved=frozenset()):
        listing = Listing(tuple(text.split(" | ")), Dialect(isa, 32), reserved)
        return [line for line in listing.substituted(isa.patterns(32)).lines if line]

    return lines


def count(lines):
    return sum(REPLACED in line for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        f"{BODY} | ret",
        "slli a4,a0,25 | lw a1,0(a2) | srli t3,a0,7 | sw a1,0(a0) | or a0,a4,t3 | ret",
        f"{HALVES} | .loc 1 2 3 | .LVL1: | or a0,t3,a4 | ret | .section .debug_loc | .word .LVL1",
        f".L1: | {BODY} | bne a0,a1,.L1 | li a4,0 | sw a4,0(a0) | ret",
        f"{BODY} | {CALL} | call g | ret",
        f"{BODY} | #APP | .insn r 0x7b, 0, 0x5b, x0, x0, x0 | #NO_APP | ret",
        f"{HALVES} | #APP | #NO_APP | or a0,t3,a4 | ret",
        # The input's register is used again before the last step.
        "srli t3,a1,7 | slli a4,a1,25 | lw a1,0(a2) | or a0,t3,a4 | ret",
        "slli a4,a2,25 | xor a0,a0,a4 | xor a0,a0,a1 | srli a4,a3,7 | xor a0,a0,a4 | ret",
        "#APP | mulgf a4,a5,a2,a3 | #NO_APP | xor a0,a4,a0 | xor a1,a1,a5 | ret",
    ],
)
def test_is_substituted(substituted, text):
    assert count(substituted(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        f"{BODY} | sw a4,0(a1) | ret",
        f"{BODY} | beqz a0,.L1 | ret | .L1: | mv a0,a4 | ret",
        f".L1: | add a1,a1,a4 | {BODY} | bnez a0,.L1 | ret",
        f"{BODY} | bne a0,a4,.L1 | .L1: | ret",
        f"{BODY} | j elsewhere",
        f"{BODY} | jr a5",
        f"{BODY} | mret",
        f"{BODY}",
        f"{BODY} | call g | ret",
        f"{BODY} | {CALL} | #  (use (reg:SI 14 a4)) | call g | ret",
        f"{BODY} | {CALL} | #  (use (reg:DF 13 a3)) | tail g",
        f"{BODY} | {CALL} | call leaves_a4_alone | mv a0,a4 | ret",
        f"{BODY} | #APP | ecall | #NO_APP | ret",
        f"{BODY.replace('a4', 'a1')} | ret",
        f"{BODY.replace('a4', 's1')} | {CALL} | call may_throw | lw s1,0(sp) | ret",
        f"{BODY.replace('a4', 'tp')} | li tp,0 | ret",
        f"{HALVES} | .L1: | or a0,t3,a4 | bnez a0,.L1 | ret",
        f"{HALVES} | #APP | .insn r 0x7b, 0, 0x5a, x0, x0, x0 | #NO_APP | or a0,t3,a4 | ret",
        f"#APP | .section .debug_x; .text | #NO_APP | {HALVES} | .L1: | or a0,t3,a4 | j .L1",
        f"{HALVES} | #APP | or a0,t3,a4 | #NO_APP | ret",
        f"#APP | {BODY} | #NO_APP | ret",
        f"# Start of file scope inline assembly | {BODY} | ret",
        f"#APP | .rept 2 | #NO_APP | {BODY} | li a4,0 | li t3,0 | #APP | .endr | #NO_APP | ret",
        f"#APP | .macro or a,b,c | .endm | #NO_APP | {BODY} | ret",
        "srli t3,a0,7 | slli a4,a0,24 | or a0,t3,a4 | ret",
        "srli t3,a0,7 | lw a0,0(a1) | slli a4,a0,25 | or a0,t3,a4 | ret",
        # One result is stored before the other's input is loaded, perhaps from the same place.
        "mulgf a4,a5,a2,a3 | xor a0,a0,a4 | sw a0,0(a6) | lw a1,0(a7) | xor a1,a1,a5 | ret",
    ],
)
def test_is_left_alone(substituted, text):
    assert substituted(text) == text.split(" | ")


def test_a_register_that_the_block_did_not_write_keeps_its_value(substituted):
    """GCC's callers rely on that. Here it takes a move, as `mac` overwrites its accumulator."""
    lines = substituted("mulgf a4,a5,a2,a3 | xor a0,a4,a6 | xor a1,a1,a5 | ret")
    assert [line.split("\t")[-1] for line in lines] == [
        "mv a0,a6",
        ".insn r4 0x2b, 2, 0, a0, a2, a3, a1",
        "ret",
    ]


@pytest.mark.parametrize(
    ("source", "flags"),
    [('register long g __asm__("t" "3");', ""), ('long g asm ("x28")', ""), ("", "-O2 -ffixed-t3")],
)
def test_a_global_register_is_always_live(substituted, source, flags):
    assert count(substituted(f"{BODY} | ret", reserved_registers(source, flags))) == 0


def test_a_custom_instruction_does_not_commute_because_of_its_name(tmp_path):
    larger = {"mnemonic": "max", "reads": ["rs1", "rs2"], "writes": ["rd"]}
    larger["semantics"] = "rd = rs1 > rs2 ? rs1 : 0;"
    fused = larger | {"mnemonic": "fused", "replaces": "not t0, rs1; max rd, t0, rs2"}
    isa = load_isa(extension(tmp_path, larger, fused))

    def places(operands):
        lines = ("not a4,a0", "#APP", f"max a0,{operands}", "#NO_APP", "ret")
        return count(Listing(lines, Dialect(isa, 32)).substituted(isa.patterns(32)).lines)

    assert (places("a4,a1"), places("a1,a4")) == (1, 0)


def test_the_proof_stops_a_wrong_substitution(substituted, monkeypatch):
    monkeypatch.setattr(matching.Varying, "solved", lambda self, constant: constant % 2)
    with pytest.raises(RunError, match="could not prove"):
        substituted(f"{BODY} | ret")
