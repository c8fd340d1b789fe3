"""Profiles through DWARF: inlined functions, C++ names and source lines."""

import re
import shutil
import subprocess

import pytest

from gfsim.build.dwarf import functions_at, places_at
from gfsim.build.elf import read_program
from gfsim.model.point import Point
from gfsim.runs.runner import run
from support.command import gfsim
from support.gem5 import gem5_for

# Each `nop` is one instruction that belongs to the function that it stands in.
HEADER = """\
#define INLINE static inline __attribute__((always_inline))
#define NOPS(n) __asm__ volatile(".rept " #n "; nop; .endr")
INLINE void leaf(void) {
    NOPS(7); /* seven */
}
"""
PROGRAM = """\
#include "leaf.h"
__attribute__((noinline)) void called(void) { NOPS(2); }
INLINE void middle(void) {
    leaf();
    NOPS(3); /* three */
    leaf();
}
__attribute__((noinline)) void outer(void) {
    called(); middle(); called(); middle();
    NOPS(1);
}
void discarded(void) { middle(); NOPS(20000); middle(); }
int main(void) { for (volatile int i = 0; i < 10; i++) outer(); }
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "leaf.h").write_text(HEADER)
    (tmp_path / "mine.c").write_text(PROGRAM)
    return tmp_path


def measure(folder, workload="mine.c", machine="xscale", **settings):
    return run(Point(workload, machine=machine, settings=settings, folder=folder))


def by_name(record):
    return {function.name: function for function in record.functions}


def need(compiler):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")


def require_nops(record):
    functions = by_name(record)
    assert (functions["leaf"].instructions, functions["middle"].instructions) == (280, 60)
    assert (functions["leaf"].calls, functions["middle"].calls) == (None, None)
    whole = functions["leaf"].cycles + functions["middle"].cycles
    assert functions["middle"].inclusive_cycles == whole
    assert (functions["outer"].calls, functions["called"].calls) == (10, 20)
    assert "discarded" not in functions
    assert sum(each.cycles for each in record.functions) == record.cycles
    assert sum(each.instructions for each in record.functions) == record.instructions


@pytest.mark.parametrize(
    ("compiler", "cflags"),
    [
        ("riscv64-unknown-elf-gcc", ""),
        ("riscv64-unknown-elf-gcc", "-flto"),
        ("clang", ""),
        ("clang", "-gdwarf-5 -mno-relax"),
    ],
)
def test_inlined_functions_are_seen_and_nothing_else_changes(folder, compiler, cflags):
    need(compiler)
    plain = measure(folder, compiler=compiler, cflags=cflags)
    seen = measure(folder, compiler=compiler, cflags=cflags, inlined="on")
    require_nops(seen)
    assert "leaf" not in by_name(plain)
    assert "inlined" not in plain.options
    same = {"cycles", "stalls", "mnemonics", "sizes", "icache", "dcache", "predictor"}
    assert seen.model_dump(include=same) == plain.model_dump(include=same)
    assert by_name(seen)["outer"].inclusive_cycles == by_name(plain)["outer"].inclusive_cycles


def test_a_shipped_workload_keeps_its_cycles(tmp_path):
    plain, seen = (measure(tmp_path, "field-mul", **more) for more in ({}, {"inlined": "yes"}))
    assert (seen.cycles, seen.sizes, seen.mnemonics) == (plain.cycles, plain.sizes, plain.mnemonics)
    assert len(seen.functions) > len(plain.functions)


def test_the_key_does_not_depend_on_the_folder(folder, tmp_path_factory):
    other = tmp_path_factory.mktemp("a longer name")
    shutil.copytree(folder, other, dirs_exist_ok=True)
    keys = [measure(each, inlined="on").key for each in (folder, other)]
    assert keys[0] == keys[1] != measure(folder).key


def link(folder, *flags):
    start = 'void _start(void) { main(); __asm__("li a0, 0; li a7, 93; ecall"); }'
    (folder / "bare.c").write_text(PROGRAM + start)
    bare = ["-march=rv32im", "-mabi=ilp32", "-O2", "-nostdlib", "-ffunction-sections"]
    command = ["riscv64-unknown-elf-gcc", *bare, "-Wl,--gc-sections", *flags, "bare.c", "-obare"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "bare"


@pytest.mark.parametrize("flags", [("-gdwarf-4",), ("-gdwarf-5",), ("-gdwarf-5", "-gz")])
def test_an_elf_file_brings_its_own_dwarf(folder, flags):
    path = link(folder, *flags)
    record = measure(folder, "./bare", inlined="on")
    require_nops(record)
    assert not record.notes
    start = next(start for start, name in read_program(path).functions if name == "called")
    assert [each.name for each in functions_at(path, [start])[start]] == ["called"]
    assert places_at(path, [start]) == {start: (str(folder / "bare.c"), 2)}


def test_an_elf_file_without_dwarf_says_so(folder):
    link(folder)
    record = measure(folder, "./bare", inlined="on")
    assert record.functions == measure(folder, "./bare").functions
    assert "no DWARF" in record.notes[0]
    refused = gfsim("annotate", "./bare", "--source", cwd=folder)
    assert (refused.returncode, "Build it with -g" in refused.stderr) == (2, True)


def test_namesakes_stay_apart_and_copies_come_together(folder):
    for name, count in (("a", 4), ("b", 5)):
        (folder / f"{name}.c").write_text(
            f'#include "leaf.h"\nINLINE void step(void) {{ NOPS({count}); }}\n'
            f"void (*volatile pointer_{name})(void) = leaf;\n"
            f"void {name}(void) {{ step(); leaf(); pointer_{name}(); }}"
        )
    (folder / "mine.c").write_text("void a(void), b(void); int main(void) { a(); b(); }")
    functions = by_name(measure(folder, sources="a.c,b.c", inlined="on"))
    counts = {name: f.instructions for name, f in functions.items() if re.match("step|leaf", name)}
    # Two copies of `leaf` are inlined, and two are called and return.
    assert counts == {"step@a.c": 4, "step@b.c": 5, "leaf": 4 * 7 + 2}
    assert functions["leaf"].calls is None


def test_an_inlined_function_that_calls_has_no_inclusive_cycles(folder):
    (folder / "mine.c").write_text(
        '#include "leaf.h"\n__attribute__((noinline)) void called(void) { NOPS(2); }\n'
        "INLINE void caller(void) { called(); NOPS(1); }\n"
        "INLINE void wrapper(void) { leaf(); }\n"
        "int main(void) { caller(); wrapper(); }"
    )
    functions = by_name(measure(folder, inlined="on"))
    assert functions["caller"].inclusive_cycles is None
    wrapper = functions["wrapper"]
    assert (wrapper.cycles, wrapper.inclusive_cycles) == (0, functions["leaf"].cycles)


def test_cxx_names_are_readable_and_overloads_stay_apart(folder):
    (folder / "mine.cc").write_text(
        '#include "leaf.h"\nnamespace gf {\n'
        "__attribute__((noinline)) void mul(int) { NOPS(1); }\n"
        "__attribute__((noinline)) void mul(long) { NOPS(2); }\n"
        "__attribute__((always_inline)) inline void add(int) { NOPS(3); }\n"
        "__attribute__((always_inline)) inline void add(long) { NOPS(4); }\n"
        "INLINE void own(int) { NOPS(5); }\n"
        "INLINE void own(long) { NOPS(6); }\n"
        "} using namespace gf; int main() { mul(1); mul(1L); add(1); add(1L); own(1); own(1L); }"
    )

    def counts(**settings):
        functions = measure(folder, "mine.cc", **settings).functions
        return {each.name: each.instructions for each in functions if "gf::" in each.name}

    called = {"gf::mul(int)": 2, "gf::mul(long)": 3}
    assert counts() == called
    inlined = {
        "gf::add(int)": 3,
        "gf::add(long)": 4,
        "gf::own@mine.cc:7": 5,
        "gf::own@mine.cc:8": 6,
    }
    assert counts(inlined="on") == called | inlined


def rows(done):
    assert done.returncode == 0, done.stderr
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def test_annotate_shows_source_lines(folder):
    point = ("annotate", "mine.c", "--machine", "xscale-ideal")
    whole = "\n".join(rows(gfsim(*point, "outer", "--source", cwd=folder)))
    assert re.search(r"leaf.h\n.*\n4 280 \d+ NOPS\(7\); /\* seven \*/", whole)
    assert re.search(r"\n5 60 \d+ NOPS\(3\); /\* three \*/", whole)

    inlined = rows(gfsim(*point, "middle", "--source", cwd=folder))
    assert inlined[1].endswith("60 instructions, inlined")
    assert [row.split()[:2] for row in inlined[6:]] == [["5", "60"]]
    listed = rows(gfsim(*point, "middle", "--set", "inlined=on", cwd=folder))
    assert [row.split()[3] for row in listed[5:] if row != "..."] == ["nop"] * 6
    assert "inlined=on" in gfsim(*point, "middle", cwd=folder).stderr


@pytest.mark.skipif(not shutil.which("callgrind_annotate"), reason="needs Valgrind")
def test_valgrind_finds_the_source_lines(folder):
    rows(gfsim("annotate", "mine.c", "--callgrind", "profile", cwd=folder))
    reader = ["callgrind_annotate", "--show=instructions", "--threshold=100", "--auto=yes"]
    done = subprocess.run([*reader, "profile"], cwd=folder, capture_output=True, text=True)
    assert re.search(r"^ *280 .*/\* seven \*/", done.stdout, re.MULTILINE)
    assert re.search(r"^ *60 .*/\* three \*/", done.stdout, re.MULTILINE)
    assert re.search(r"=> .*mine.c:outer \(10x\)", done.stdout)
    assert done.stderr == ""


def test_gem5_sees_the_same_inlined_functions(folder):
    gem5_for("base")
    require_nops(run(Point("mine.c", engine="gem5", settings={"inlined": "on"}, folder=folder)))
