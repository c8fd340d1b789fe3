"""Programs on the real cores. Each core is built once, and the runs are tiny."""

import json
from dataclasses import replace

import pytest

from gfsim.engines.builtin.driver import simulate as rehearse
from gfsim.engines.rtl.cores import CORES
from gfsim.engines.rtl.harness import run_core
from gfsim.engines.rtl.measurement import account, simulate
from gfsim.support.errors import Inapplicable, RunError
from support.command import gfsim
from support.guest import EXIT, job

BRK = "li a7, 214; li a0, 0; ecall"


def region(text):
    return f"gfsim_region_begin; {text}; gfsim_region_end"


def cycles(text, machine, **keywords):
    program = f"li a2, 100; li a3, 7; {region(text)}; {EXIT}"
    return simulate(job(program, machine=machine, **keywords)).measurement.cycles


@pytest.mark.parametrize("machine", CORES)
def test_a_shipped_workload_gives_the_builtin_engines_record(machine):
    point = ("run", "field-mul", "--curve", "B-163", "--isa", "zbc", "--machine", machine, "--json")
    real, model = (json.loads(gfsim(*point, "--engine", e).stdout) for e in ("rtl", "builtin"))
    assert real["checked"]
    for key in ("instructions", "mix", "mnemonics", "stdout", "sizes"):
        assert real[key] == model[key]
    assert sum(each["cycles"] for each in real["functions"]) == pytest.approx(real["cycles"])
    assert real["instructions"] < real["cycles"] < 3 * real["instructions"]


# From the pipeline tables of the cores' manuals.
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", (0, 0, 0)),
        ("nop; nop; nop", (3, 3, 3)),
        ("mul a4, a2, a3", (1, 3, 1)),
        ("mulh a4, a2, a3", (2, 4, 4)),
        ("lw a4, 0(sp); add a4, a4, a4", (3, 3, 3)),
        ("j 1f; nop; 1:", (2, 2, 2)),
        ("bnez a2, 1f; nop; 1:", (2, 3, 3)),
    ],
)
def test_cycles_are_those_of_the_manuals(text, expected):
    assert tuple(cycles(text, name) for name in ("ibex", "ibex-small", "cv32e40x")) == expected


@pytest.mark.parametrize("machine", CORES)
def test_markers_and_system_calls_cost_nothing_of_their_own(machine):
    # The second pass finds its code in CVA6's cache.
    body = f"li s0, 2; 1: {region(f'{BRK}; nop')}; mul s1, s0, s0; {region('nop')}"
    run = simulate(
        job(f"{body}; addi s0, s0, -1; bnez s0, 1b; {EXIT}", machine=machine), trace=True
    )
    assert run.measurement.instructions == 10
    assert [spent for _, spent in run.outcome.trace[5:]] == [1] * 5
    assert sum(spent for _, spent in run.cycles_by_line()) == run.measurement.cycles


def test_a_program_without_markers_is_measured_whole():
    measurement = simulate(job("li a0, 3; li a7, 93; ecall", machine="ibex")).measurement
    assert (measurement.instructions, measurement.cycles, measurement.exit_code) == (3, 3, 3)


@pytest.mark.parametrize("machine", ["ibex", "cva6"])
def test_a_compressed_c_program_has_arguments_files_and_a_heap(tmp_path, machine):
    (tmp_path / "in.txt").write_text("abcdefg")
    text = """
        #include <fcntl.h>
        #include <stdlib.h>
        #include <unistd.h>
        int main(int count, char **arguments) {
            volatile char *text = malloc(8);
            int file = open(arguments[1], O_RDONLY), sum = 0;
            /* The second read lands in a line that a data cache holds by then. */
            for (int pass = 0; pass < 2; pass++) {
                read(file, (char *)text + 1, 3);
                sum += text[1] + text[3];
            }
            write(open("out.txt", O_WRONLY | O_CREAT, 0600), (char *)text + 1, 3);
            gfsim_read((char *)text, 2);
            gfsim_write((char *)text, 4);
            return sum - 300;
        }"""
    rest = {"stdin": b"xy", "arguments": ("in.txt",), "files": (tmp_path / "in.txt",)}
    program = job(text, "c", machine, artifacts=tmp_path / "left", **rest)
    measurement = simulate(program).measurement
    assert (measurement.stdout, measurement.exit_code) == ("xyef", sum(b"acdf") - 300)
    assert (tmp_path / "left/out.txt").read_text() == "def"


@pytest.mark.parametrize("machine", ["ibex-small", "cv32e40x"])
def test_a_program_reads_the_cores_own_cycles(machine):
    read = ".insn i 0x73, 2, {}, x0, -1024".format
    text = f"{read('s0')}; {{}} {read('a0')}; sub a0, a0, s0; li a7, 93; ecall"
    one, two = (
        simulate(job(text.format("mulh a0, a0, a0;" * count), machine=machine)).measurement
        for count in (1, 2)
    )
    assert two.exit_code - one.exit_code == 4


def test_cva6_caches_mapped_pages_and_sees_what_any_call_writes():
    mmap = "li a0, 0; li a1, 4096; li a2, 3; li a3, 0x22; li a4, -1; li a5, 0; li a7, 222; ecall"
    getrandom = "mv a0, s0; li a1, 8; li a2, 0; li a7, 278; ecall"
    loads = region("lbu s1, 0(s0); add s1, s1, s0; " * 2)
    text = f"{mmap}; mv s0, a0; li s2, 2; 1: {getrandom}; {loads}; addi s2, s2, -1; bnez s2, 1b"
    run = simulate(job(f"{text}; sub a0, s1, s0; li a7, 93; ecall", machine="cva6"), trace=True)
    assert run.measurement.exit_code == run.rehearsal.measurement.exit_code != 0
    assert max(spent for _, spent in run.outcome.trace[4:]) <= 4


def test_the_profile_can_show_inlined_functions():
    text = """
        static inline void inner(void) { __asm__ volatile("mulh x0, x0, x0"); }
        int main(void) { gfsim_region_begin(); inner(); gfsim_region_end(); return 0; }"""
    measurement = simulate(job(text, machine="ibex", cflags=["-g"], inlined=True)).measurement
    assert (measurement.functions[0].name, measurement.functions[0].cycles) == ("inner", 2)


def test_a_function_as_the_region_is_refused():
    with pytest.raises(Inapplicable, match="region=_start"):
        simulate(job(EXIT, machine="ibex", region="_start"))


def test_a_trap_names_its_cause_and_place():
    with pytest.raises(RunError, match=r"cva6 .* pc 0x10004 in _start: .* a misaligned load"):
        simulate(job(f"nop; lw a0, 1(sp); {EXIT}", machine="cva6"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1: j 1b", "should have ended within 50 instructions"),
        ("wfi; nop", "the core hung"),
        (".word 0x0b", "trapped on an illegal instruction"),
        ("li a0, 1 << 24; sw a0, 0(a0); 1: j 1b", "store to the unmapped address 0x1000000"),
    ],
)
def test_a_core_that_goes_astray_is_stopped(text, cause):
    with pytest.raises(RunError, match=cause):
        run_core(job(text, machine="ibex"), 50)


def test_any_disagreement_with_spike_is_an_error():
    program = job(f"{region('nop')}; {EXIT}", machine="ibex")
    rehearsal, outcome = rehearse(program, listing=True), run_core(program, 6)
    assert account(rehearsal, 6, outcome).cycles == 1
    twice = [outcome.rows[0]._replace(executions=2)]
    for change, message in [
        ({"stdout": "x"}, "the RTL printed 'x', and Spike ''"),
        ({"exit_code": 1}, "exited with 1, and Spike with 0"),
        ({"instructions": 5}, "ran 5 instructions in all, and Spike 6"),
        ({"rows": twice}, "0x10004 in _start ran 2 times on the RTL, and 1 on Spike"),
        ({"rows": twice, "read_counter": True}, "reads a counter"),
    ]:
        with pytest.raises(RunError, match=message):
            account(rehearsal, 6, replace(outcome, **change))
    timed = account(rehearsal, 6, replace(outcome, stdout="7", read_counter=True))
    assert "reads a counter" in timed.notes[-1]
