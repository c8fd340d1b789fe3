"""ELF files that cannot run are refused before they do."""

import random
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from gfsim.build.elf import read_program
from gfsim.build.toolchain import default_compiler
from gfsim.engines.builtin.driver import simulate
from gfsim.support.errors import InputError, RunError
from gfsim.support.process import run_tool
from support.guest import EXIT, job

PROGRAM = f"la t1, word; lw t2, 0(t1); sw t2, 0(t1); jal f; {EXIT}; f: ret; .data; word: .word 1"


def link(tmp_path, *flags):
    source = f".globl _start; _start: {PROGRAM}\n".encode()
    compiler = [default_compiler(False), "-march=rv32im", "-mabi=ilp32", "-nostdlib", "-mno-relax"]
    run_tool([*compiler, *flags, "-xassembler", "-", "-o", tmp_path / "a"], "linking", stdin=source)
    return tmp_path / "a"


@pytest.mark.parametrize("flags", [(), ("-s",), ("-Wl,-N",), ("-Wl,-Ttext=0x80000000",)])
def test_other_link_scripts_and_stripped_files_run(tmp_path, flags):
    ours = job(PROGRAM)
    theirs = replace(ours, executable=link(tmp_path, *flags))
    assert simulate(theirs).measurement.mnemonics == simulate(ours).measurement.mnemonics


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("-c", "not a static executable"),
        ("-Wl,-Ttext=0xf0000000", "-Ttext=0x80000000"),
        ("-Wl,-Ttext=0", "-Ttext=0x80000000"),
        ("-Wl,--entry=0x5000", "entry point"),
    ],
)
def test_unfit_links(tmp_path, flag, message):
    with pytest.raises(InputError, match=message):
        read_program(link(tmp_path, flag))


def test_the_wrong_class():
    with pytest.raises(InputError, match=r"64-bit ELF file, but the machine is RV32.*rv64"):
        read_program(job(PROGRAM, machine="rv64").executable, 32)


@pytest.mark.parametrize(
    ("path", "message"),
    [(sys.executable, "not for little-endian RISC-V"), (__file__, "not an ELF")],
)
def test_other_files(path, message):
    with pytest.raises(InputError, match=message):
        read_program(Path(path))


def test_every_truncation(tmp_path):
    whole = job(PROGRAM).executable.read_bytes()
    for length in [*range(4, 200, 7), *range(200, len(whole), 211), len(whole) - 1]:
        (tmp_path / "cut").write_bytes(whole[:length])
        with pytest.raises(InputError, match="truncated"):
            read_program(tmp_path / "cut")


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
def test_mutations_are_refused_or_run_or_fault_in_the_guest(tmp_path, machine):
    original = job(PROGRAM, machine=machine, max_instructions=10_000)
    whole = original.executable.read_bytes()
    rng = random.Random(machine)
    # The ELF and program headers come first, and the symbols and section headers last.
    places = [*range(300), *range(len(whole) - 700, len(whole))]
    outcomes = set()
    for _ in range(60):
        data = bytearray(whole)
        for place in rng.sample(places, rng.choice((1, 4, 12))):
            data[place] = rng.choice((0, 0x7F, 0x80, 0xFF, rng.randrange(256)))
        (tmp_path / "mutant").write_bytes(data)
        try:
            simulate(replace(original, executable=tmp_path / "mutant"))
            outcomes.add("ran")
        except InputError:
            outcomes.add("refused")
        except RunError as error:
            assert str(error).startswith("the guest was stopped")
    assert outcomes == {"ran", "refused"}
