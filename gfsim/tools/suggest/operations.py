"""The operations that a suggested instruction can hold: as a formula, in C++ and in Verilog."""

from typing import NamedTuple

# The gates on the longest path of a 32-bit prefix adder, shifter and carry-less product.
_ADDER, _SHIFTER, _PARITY_TREE = 10, 5, 6


class Operation(NamedTuple):
    """In each text, {0} and so on are the arguments. There is one text for each result."""

    formula: tuple[str, ...]
    cxx: tuple[str, ...]
    verilog: tuple[str, ...]
    # In gates. None for an integer product, which takes all of the multiplier's cycles.
    depth: int | None
    # Whether its last argument is a distance. A constant one takes only wires.
    shifts: bool = False


def _one(formula: str, depth: int | None, cxx: str = "", verilog: str = "") -> Operation:
    return Operation((formula,), (cxx or formula,), (verilog or cxx or formula,), depth)


def _shift(formula: str, cxx: str, verilog: str = "") -> Operation:
    return _one(formula, _SHIFTER, cxx, verilog)._replace(shifts=True)


def _signed(formula: str, depth: int, text: str) -> Operation:
    cxx, verilog = (text.format(f"{s}({{0}})", f"{s}({{1}})") for s in ("Signed", "$signed"))
    return _one(formula, depth, cxx, verilog)


def _high_product(name: str, first: str, second: str) -> Operation:
    """The arguments' types say which are signed."""
    wide = {"Word": "{{{{XLEN{{1'b0}}}}, {0}}}", "Signed": "{{{{XLEN{{{0}[XLEN-1]}}}}, {0}}}"}
    return _one(
        f"{name}({{0}}, {{1}})",
        None,
        f"__uint128_t({first}({{0}})) * {second}({{1}}) >> XLEN",
        f"{wide[first]} * {wide[second].replace('{0}', '{1}')} >> XLEN",
    )


def _on_low_half(name: str, depth: int | None, text: str, verilog: str = "") -> Operation:
    cxx = text.replace("{0}", "uint32_t({0})")
    verilog = (verilog or text).replace("{0}", "{0}[31:0]")
    return _one(f"{name}({{0}}, {{1}})", depth, f"int32_t({cxx})", f"extended({verilog})")


_RIGHT, _LEFT = "{0} >> {1} % XLEN | {0} << -{1} % XLEN", "{0} << {1} % XLEN | {0} >> -{1} % XLEN"
_CARRYLESS = ("carryless_product({0}, {1})", "carryless_product({0}, {1}) >> XLEN")
_ACCUMULATED = ("{2} ^ carryless_product({0}, {1})", "{3} ^ carryless_product({0}, {1}) >> XLEN")

OPERATIONS = {
    "add": _one("{0} + {1}", _ADDER),
    "sub": _one("{0} - {1}", _ADDER),
    "and": _one("{0} & {1}", 1),
    "or": _one("{0} | {1}", 1),
    "xor": _one("{0} ^ {1}", 1),
    "andn": _one("{0} & ~{1}", 1),
    "orn": _one("{0} | ~{1}", 1),
    "xnor": _one("{0} ^ ~{1}", 1),
    "sll": _shift("{0} << {1}", "{0} << {1} % XLEN"),
    "srl": _shift("{0} >> {1}", "{0} >> {1} % XLEN"),
    "sra": _shift("sra({0}, {1})", "Signed({0}) >> {1} % XLEN", "$signed({0}) >>> {1} % XLEN"),
    "ror": _shift("ror({0}, {1})", _RIGHT),
    "rol": _shift("rol({0}, {1})", _LEFT),
    "slt": _signed("slt({0}, {1})", _ADDER, "{0} < {1}"),
    "sltu": _one("{0} < {1}", _ADDER),
    "min": _signed("min({0}, {1})", _ADDER + 1, "{0} < {1} ? {0} : {1}"),
    "max": _signed("max({0}, {1})", _ADDER + 1, "{0} < {1} ? {1} : {0}"),
    "minu": _one("minu({0}, {1})", _ADDER + 1, "{0} < {1} ? {0} : {1}"),
    "maxu": _one("maxu({0}, {1})", _ADDER + 1, "{0} < {1} ? {1} : {0}"),
    **{f"sh{n}add": _one(f"({{0}} << {n}) + {{1}}", _ADDER) for n in (1, 2, 3)},
    "sext.b": _one("int8({0})", 0, "int8_t({0})", "$signed({0}[7:0])"),
    "sext.h": _one("int16({0})", 0, "int16_t({0})", "$signed({0}[15:0])"),
    "zext.h": _one("uint16({0})", 0, "uint16_t({0})", "{0}[15:0]"),
    "mul": _one("{0} * {1}", None),
    "mulh": _high_product("mulh", "Signed", "Signed"),
    "mulhsu": _high_product("mulhsu", "Signed", "Word"),
    "mulhu": _high_product("mulhu", "Word", "Word"),
    "addw": _on_low_half("addw", _ADDER, "{0} + {1}"),
    "subw": _on_low_half("subw", _ADDER, "{0} - {1}"),
    "mulw": _on_low_half("mulw", None, "{0} * {1}"),
    **{
        name: _on_low_half(name, _SHIFTER, *texts)._replace(shifts=True)
        for name, *texts in (
            ("sllw", "{0} << {1} % 32"),
            ("srlw", "{0} >> {1} % 32"),
            ("sraw", "int32_t({0}) >> {1} % 32", "$signed({0}) >>> {1} % 32"),
            ("rorw", _RIGHT.replace("XLEN", "32")),
            ("rolw", _LEFT.replace("XLEN", "32")),
        )
    },
    "clmul": _one("clmul({0}, {1})", _PARITY_TREE, _CARRYLESS[0]),
    "clmulh": _one("clmulh({0}, {1})", _PARITY_TREE, _CARRYLESS[1]),
    "mulgf": Operation(
        ("clmul({0}, {1})", "clmulh({0}, {1})"), _CARRYLESS, _CARRYLESS, _PARITY_TREE
    ),
    "mlagf": Operation(
        ("{2} ^ clmul({0}, {1})", "{3} ^ clmulh({0}, {1})"),
        _ACCUMULATED,
        _ACCUMULATED,
        _PARITY_TREE + 1,
    ),
}

# What the texts use, by the word that shows that one does.
CXX_HELPERS = {"Signed(": "using Signed = std::make_signed_t<Word>;"}
VERILOG_HELPERS = {
    "extended(": """\
function automatic [XLEN-1:0] extended(input [31:0] half);
  extended = $signed(half);
endfunction""",
    "carryless_product(": """\
function automatic [2*XLEN-1:0] carryless_product(input [XLEN-1:0] a, input [XLEN-1:0] b);
  reg [2*XLEN-1:0] reversed;
  integer i;
  begin
    reversed = 0;
    for (i = 0; i < XLEN; i = i + 1) reversed[i] = b[XLEN-1-i];
    for (i = 0; i < 2 * XLEN; i = i + 1)
      carryless_product[i] = ^(a & reversed << i >> XLEN - 1);
  end
endfunction""",
}
