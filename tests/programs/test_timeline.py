"""`gfsim annotate --timeline`, on cycles that follow by hand from the machine file."""

import csv

import pytest

from support.command import gfsim

PROGRAM = """
#include "gfsim_guest.h"
.globl main, work
.balign 64
work:   lw t1, 0(a0)
        mulgf t1, t2, t1, t1
        add t3, t2, t2
        ret
main:   mv s1, ra; la s2, data; li s3, 6
        jal warm
        gfsim_region_begin
1:      mv a0, s2; jal work; addi s2, s2, STRIDE; addi s3, s3, -1; bnez s3, 1b
        gfsim_region_end
        li a0, 0; jr s1
warm:   mv a0, s2; j work
.data; .balign 64; data: .skip 512
"""


@pytest.fixture
def annotate(tmp_path):
    (tmp_path / "p.S").write_text(PROGRAM)

    def annotate(*arguments, stride=0):
        point = ("p.S", "work", "--isa", "mulgf", "--set", f"cflags=-DSTRIDE={stride}")
        return gfsim("annotate", *point, "--timeline", "--length", 4, *arguments, cwd=tmp_path)

    return annotate


def pictures(done):
    assert done.returncode == 0, done.stderr
    return [line[48:] for line in done.stdout.splitlines()[-4:]]


def test_each_stall_is_drawn_and_named_where_it_happens(annotate):
    # The load's result comes a cycle late, and the high half 4 cycles after its product began.
    assert pictures(annotate()) == [
        "#",
        " .#=  load_use 1, ports 1",
        "    ..#  dependency 2",
        "       #",
    ]


def test_a_long_stall_is_cut_short_and_skip_chooses_the_execution(annotate):
    assert pictures(annotate("--skip", 0, stride=32))[0] == "#"
    missed = pictures(annotate("--skip", 1, stride=32))
    assert missed[0] == "#===~===  dcache 32"
    assert missed[1].startswith(8 * " " + ".#=")


def test_the_figure_and_the_log_have_the_same_cycles(annotate, tmp_path):
    assert annotate("-o", "t", "--konata", "t.log").returncode == 0
    assert (tmp_path / "t.pdf").read_bytes().startswith(b"%PDF")
    rows = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    drawn = [(row["row"], row["cause"], int(row["start"])) for row in rows]
    now, logged, retired = 0, [], {}
    header, *events = (line.split("\t") for line in (tmp_path / "t.log").read_text().splitlines())
    for command, *fields in events:
        now += int(fields[0]) if command == "C" else 0
        if command == "S":
            logged.append((fields[0], fields[2], now))
        elif command == "R":
            retired[fields[0]] = now
    assert (header, logged) == (["Kanata", "0004"], drawn)
    assert retired == {"0": 1, "1": 4, "2": 7, "3": 8}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--skip", 6], "ran 6 times"),
        (["--from", "4"], "executed no instruction there"),
        (["--konata", "p.S"], "would replace p.S"),
    ],
)
def test_an_impossible_request_is_refused(annotate, arguments, message):
    done = annotate(*arguments)
    assert (done.returncode, message in done.stderr) == (2, True)
