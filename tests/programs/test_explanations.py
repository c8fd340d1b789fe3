"""`gfsim annotate`, its callgrind file, and `gfsim compare`."""

import re
import shutil
import subprocess

import pytest

from support.command import gfsim
from support.guest import EXIT

# On xscale-ideal, each call of `work` stalls once for a load and twice for a product.
# Three times, just after a misprediction, a taken branch finds the fetch queue empty.
PROGRAM = f"""
.globl _start
_start: li s1, 10
1: jal work; addi s1, s1, -1; bnez s1, 1b
{EXIT}
work: lw t1, 0(sp); mul t1, t1, t1; beq t1, x0, 2f; j 3f
2: ebreak
3: ret
"""
POINT = ("mine.S", "--machine", "xscale-ideal")


@pytest.fixture
def command(tmp_path):
    (tmp_path / "mine.S").write_text(PROGRAM)
    return lambda *arguments: gfsim(*arguments, cwd=tmp_path)


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_annotate_charges_each_stall_to_the_instruction_that_waits(command):
    shown = rows(command("annotate", *POINT).stdout)
    assert shown[1:3] == [
        "work: 87 cycles of 142, 50 instructions, 10 calls",
        "stalls: dependency 20, load_use 10, branch 5, fetch 2",
    ]
    assert shown[5:] == [
        "1001c 10 12 lw t1, 0(sp) fetch 2",
        "10020 10 20 mul t1, t1, t1 load_use 10",
        "10024 10 30 beqz t1, 1002c dependency 20",
        "10028 10 15 j 10030 branch 5",
        "...",
        "10030 10 10 ret",
    ]


def test_annotate_takes_a_function_by_name(command):
    assert "jal 1001c <work>" in " ".join(command("annotate", *POINT, "_start").stdout.split())
    done = command("annotate", *POINT, "wrok")
    assert done.returncode == 2
    assert "Did you mean 'work'" in done.stderr


@pytest.mark.skipif(not shutil.which("callgrind_annotate"), reason="needs Valgrind")
@pytest.mark.parametrize(("inclusive", "start"), [("no", "55"), ("yes", "142")])
def test_valgrind_reads_the_callgrind_file(command, tmp_path, inclusive, start):
    command("annotate", *POINT, "--callgrind", "profile")
    reader = ["callgrind_annotate", "--show=cycles", "--threshold=100", f"--inclusive={inclusive}"]
    done = subprocess.run([*reader, tmp_path / "profile"], capture_output=True, text=True)
    costs = {name: cost for cost, name in re.findall(r"(\d+) \(.*mine.S:(\w+)", done.stdout)}
    assert (costs, done.stderr) == ({"work": "87", "_start": start}, "")


def test_compare_finds_the_function_and_the_cause(command, tmp_path):
    slower = "machine.mul.latency=5"
    shown = command("compare", *POINT, "--set", "Machine.mul.latency=3", "--vs", slower).stdout
    expected = {"cycles 142 162 +20 0.88", "work 87 107 +20 0.81", "dependency 20 40 +20 0.50"}
    assert expected | {"machine.mul.latency 3 5", "_start 55 55 +0 1.00"} < set(rows(shown))

    (tmp_path / "a.json").write_text(command("run", *POINT, "--json").stdout)
    (tmp_path / "b.json").write_text(command("run", *POINT, "--set", slower, "--json").stdout)
    assert expected < set(rows(command("compare", "a.json", "b.json").stdout))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (POINT, "needs a second point"),
        ((*POINT, "--vs", "isa"), "--vs takes KEY=VALUE"),
        (("a.json", "--vs", "isa=zbc"), "a.json is a finished record"),
        (("a.json", "a.json"), "a.json is not a record"),
    ],
)
def test_compare_refuses(command, tmp_path, arguments, message):
    (tmp_path / "a.json").write_text("{}")
    done = command("compare", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_functions_of_one_name_are_told_apart(command, tmp_path):
    # GCC specialises each `step` for its constant, and calls the clone step.constprop.0.
    step = "static __attribute__((noinline)) void step(int n) { while (n--) sum++; }"
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        text = f"extern volatile int sum; {step} void {folder}(void) {{ step(50); sum++; }}"
        (tmp_path / folder / "part.c").write_text(text)
    (tmp_path / "whole.c").write_text(
        "volatile int sum; void a(void), b(void);"
        "__attribute__((noipa)) void step(void) { a(); b(); sum++; }"
        "int main(void) { step(); }"
    )
    point = ("whole.c", "--set", "sources=a/part.c,b/part.c")
    shown = command("annotate", *point, "step@whole.c", "--callgrind", "out").stdout
    assert re.search(r"step@whole.c: .* 1 calls", shown)
    names = set(re.findall(r"^fn=(step.*)", (tmp_path / "out").read_text(), re.MULTILINE))
    assert names == {"step@whole.c", "step@2", "step@3"}
    refused = command("annotate", *point, "step")
    assert refused.returncode == 2
    assert all(name in refused.stderr for name in names)
