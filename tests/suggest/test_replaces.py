"""`replaces` and `extends` in an extension file, as a user meets them."""

import shutil
from pathlib import Path

import pytest

import gfsim
from gfsim.model.isa import load_isa
from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import prepare
from gfsim.support.errors import InputError
from support.gem5 import DEMO, gem5_for
from support.patterns import ROTATE, extension

PROGRAM = """
#include <stdio.h>
#include "gfsim_guest.h"
volatile unsigned long seed = 12345;
unsigned long never_linked(unsigned long x) { return x >> 3 | x << (8 * sizeof x - 3); }
int main(void) {
    gfsim_region_begin();
    unsigned long x = seed;
    for (int i = 0; i < 100; i++)
        x = (x >> 7 | x << (8 * sizeof x - 7)) * 5 + i;
    seed = x;
    gfsim_region_end();
    printf("%lx\\n", seed);
    return 0;
}
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "program.c").write_text(PROGRAM)

    def with_keys(keys=(), machine="xscale", **settings):
        isa = extension(tmp_path, ROTATE | dict(keys))
        point = {"machine": machine, "settings": {"check": "base", **settings}}
        return gfsim.run(str(tmp_path / "program.c"), isa=isa, **point)

    return with_keys


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
def test_the_record_counts_the_places_in_the_linked_program(run, tmp_path, machine):
    record = run(machine=machine)
    base = gfsim.run(str(tmp_path / "program.c"), machine=machine)
    assert (record.replaced, base.replaced) == ({"rotate": 1}, None)
    assert record.checked
    assert record.mnemonics["rotate"] == 100
    assert record.instructions == base.instructions - 200


def test_an_instruction_may_have_the_name_of_one_that_the_isa_lacks(run):
    assert run({"mnemonic": "bext"}).replaced == {"bext": 1}


def test_debugging_information_changes_no_count(run):
    assert run(inlined="on").cycles == run().cycles


def test_an_edit_of_replaces_alone_builds_a_shipped_workload_again(tmp_path):
    def places(operation):
        keys = {"reads": ["rs1", "rs2"], "semantics": "rd = rs1 ^ rs2 >> imm;"}
        keys["replaces"] = f"srli t0, rs2, imm; {operation}"
        return gfsim.run("field-reduce", isa=extension(tmp_path, ROTATE | keys)).replaced["rotate"]

    assert places("xor rd, rs1, t0") > 0
    assert places("not t0, t0; xor t0, rs1, t0; not rd, t0") == 0


def test_where_nothing_is_found_the_program_is_the_same(tmp_path):
    unused = ROTATE | {"replaces": "slli t0, rs1, imm; divu rd, rs1, t0"}
    unused["semantics"] = "rd = Word(rs1 << imm) ? rs1 / Word(rs1 << imm) : ~Word(0);"
    isas = ("zbc", "zbc+" + extension(tmp_path, unused))
    programs = [prepare(resolve(Point("field-mul", isa=isa))).read_bytes() for isa in isas]
    assert programs[0] == programs[1]


def test_assembly_files_and_linked_programs_stay_as_they_are(tmp_path):
    isa, source = extension(tmp_path, ROTATE), tmp_path / "main.S"
    source.write_text(".globl main\nmain: srli t0,a0,7\nslli t1,a0,25\nor a0,t0,t1\nli a0,0\nret\n")
    assert gfsim.run(str(source), isa=isa).replaced == {"rotate": 0}
    linked = shutil.copy(prepare(resolve(Point(str(source)))), tmp_path / "main.elf")
    assert "no instruction was substituted" in " ".join(gfsim.run(str(linked), isa=isa).notes)


@pytest.mark.parametrize(
    "semantics",
    [
        "rd = rs1 >> imm;",
        f"{ROTATE['semantics']} rd ^= rs1 == 0x80000000;",
        f"{ROTATE['semantics']} rd ^= imm == 19;",
    ],
)
def test_semantics_that_differ_are_refused_with_the_operands(run, semantics):
    with pytest.raises(InputError, match=r"does not compute what it .* rs1 = 0x\w+, imm = \d+"):
        run({"semantics": semantics})


@pytest.mark.parametrize(
    ("replaces", "message"),
    [
        ("", "1 to 64 instructions"),
        ("srli rd, rs1", "takes 3 operands"),
        ("srly rd, rs1, imm", "Did you mean"),
        ("lw rd, 0(rs1)", "computes on registers"),
        ("rotate rd, rs1, imm", "unknown instruction"),
        ("rori rd, rs1, imm", "cannot be used with this ISA"),
        ("srli rd, rs2, imm", "'rs2' is not in reads"),
        ("srli t0, rs1, imm", "no line computes rd"),
        ("srli rd, rs1, 3", "no line uses imm"),
        ("srli rd, zero, imm", "no line reads rs1"),
        ("srli rd, rs1, 32", "from 0 to 31"),
        ("srli rd, rs1, imm + 32", "No value of imm"),
        ("srli rd, rs1, 2 * imm", "a sum such as"),
        ("not t0, rs1; srli rd, rs1, imm", "nothing uses its result"),
    ],
)
def test_a_faulty_text_is_refused_with_its_cause(run, replaces, message):
    with pytest.raises(InputError, match=f"xtest.toml: rotate: replaces: .*{message}"):
        run({"replaces": replaces})


def test_other_spellings_give_the_same_pattern(tmp_path):
    def pattern(text):
        return load_isa(extension(tmp_path, ROTATE | {"replaces": text})).patterns(32)

    typed = (
        "\r\n  SRLI\tT0,RS1,imm  # low; high\r\n\r\nslli t1 , rs1, (0x20-IMM);\nor rd,t0,t1 // x"
    )
    assert pattern(typed) == pattern(ROTATE["replaces"].split(";")) == pattern(ROTATE["replaces"])


def test_what_cannot_be_substituted_is_refused(run):
    with pytest.raises(InputError, match="no state, access or latency"):
        run({"access": "load"})
    with pytest.raises(InputError, match="-flto"):
        run(cflags="-flto")
    for stripping in ("-s", "-Wl,-x"):
        with pytest.raises(InputError, match="Do not strip"):
            run(cflags=stripping)


def test_a_file_brings_the_isa_that_it_extends(tmp_path):
    file = extension(tmp_path, ROTATE, head='extends = "zbb+mulgf"')
    assert load_isa(file) == load_isa(f"mulgf+{file}")
    assert load_isa(file).name == "zbb+mulgf+xtest"
    with pytest.raises(InputError, match="extends itself"):
        load_isa(extension(tmp_path, ROTATE, head='extends = "xtest.toml"'))


def test_a_path_in_an_unknown_users_home_is_not_found(tmp_path):
    with pytest.raises(InputError, match="cannot find the extension file ~nobody-here"):
        load_isa(extension(tmp_path, ROTATE, head='extends = "~nobody-here/x.toml"'))
    with pytest.raises(InputError, match=r"verilog: .*~nobody-here"):
        load_isa(extension(tmp_path, ROTATE | {"verilog": "~nobody-here/x.v"}))


@pytest.mark.parametrize("engine", ["builtin", "gem5"])
def test_an_instruction_needs_no_new_gem5_to_replace_something(tmp_path, engine):
    if engine == "gem5":
        gem5_for(DEMO)
    replaces = 'mnemonic = "xorsh"\nreplaces = "slli t0, rs2, 1; xor rd, rs1, t0"'
    file = tmp_path / "xdemo.toml"
    file.write_text(Path(DEMO).read_text().replace('mnemonic = "xorsh"', replaces))
    record = gfsim.run("field-reduce", isa=str(file), engine=engine)
    assert record.checked
    assert record.mnemonics["xorsh"] == record.replaced["xorsh"] > 0
