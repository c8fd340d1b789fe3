"""`gfsim build`."""

import json
import subprocess

import pytest

from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import prepare
from support.command import gfsim

PROGRAM = """#include <stdio.h>
#include "answer.h"
int main(void) { printf("%d %s\\n", ANSWER, WORD); return 0; }
"""


def built(*arguments, cwd):
    done = gfsim("build", *arguments, cwd=cwd)
    assert done.returncode == 0, done.stderr


def assert_clang_parses(folder):
    entries = json.loads((folder / "compile_commands.json").read_text())
    for entry in entries:
        command = [*entry["arguments"], "-fsyntax-only"]
        done = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, ""), entry["file"]
    return [entry["file"] for entry in entries]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "my headers").mkdir()
    (tmp_path / "my headers" / "answer.h").write_text("#define ANSWER 42\n")
    (tmp_path / "café.c").write_text(PROGRAM)
    return ["café.c", "--set", """cflags=-I 'my headers' -DWORD='"a b"' -fno-tree-ter"""]


def test_the_folder_has_the_program_that_runs_and_a_command_for_each_unit(tmp_path):
    # Its two moduli need two texts of one header.
    built("point-mul-base", "--curve", "P-256", "-o", "out", cwd=tmp_path)
    plan = resolve(Point("point-mul-base", "P-256"))
    assert (tmp_path / "out" / "point-mul-base.elf").read_bytes() == prepare(plan).read_bytes()
    assert assert_clang_parses(tmp_path / "out") == [str(unit.source) for unit in plan.units]
    moduli = {path.read_text() for path in tmp_path.glob("out/*/modulus_params.h")}
    assert moduli == {unit.headers.get("modulus_params.h") for unit in plan.units} - {None}
    assert len(moduli) == 2


def test_a_users_program_parses_with_its_flags_and_intrinsics(tmp_path, project):
    with (tmp_path / "café.c").open("a") as file:
        file.write("#ifndef GFSIM_ISA_H\n#error no intrinsics\n#endif\n")
    built(*project, "--isa", "mlagf", "-o", "out", cwd=tmp_path)
    assert str(tmp_path / "café.c") in assert_clang_parses(tmp_path / "out")


def test_a_native_program_runs_by_itself(tmp_path, project):
    built(*project, "--engine", "native", "-o", ".", cwd=tmp_path)
    assert subprocess.run([tmp_path / "café.elf"], capture_output=True).stdout == b"42 a b\n"
    assert_clang_parses(tmp_path)


def test_only_an_earlier_builds_untouched_files_are_replaced(tmp_path, project):
    out = tmp_path / "out"
    built("field-sqr", "--curve", "B-163", "-o", out, cwd=tmp_path)
    (out / "notes.txt").write_text("mine")
    (out / "include" / "part_params.h").write_text("edited")
    before = contents(out)
    refused = gfsim("build", "field-reduce", "--curve", "B-163", "-o", out)
    assert refused.returncode == 2
    assert f"would replace {out / 'include' / 'part_params.h'}" in refused.stderr
    assert contents(out) == before

    built(*project, "-o", out, cwd=tmp_path)
    names = {path.name for path in contents(out)}
    assert names >= {"notes.txt", "part_params.h", "café.elf"}
    assert not names & {"field-sqr.elf", "field_config.h"}


def test_what_is_in_the_way_is_named(tmp_path, project):
    (tmp_path / "compile_commands.json").write_text("[]")
    before = contents(tmp_path)
    for output, message in ((".", "would replace compile_commands.json"), ("café.c", "is a file")):
        done = gfsim("build", *project, "-o", output, cwd=tmp_path)
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert contents(tmp_path) == before
