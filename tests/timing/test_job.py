"""What crosses between Python and the driver."""

import os
from dataclasses import replace

import pytest

from gfsim.engines.builtin import driver
from gfsim.engines.builtin.job import job_settings
from gfsim.support.errors import RunError
from support.guest import EXIT, job


def test_paths_and_arguments_need_not_be_utf_8(tmp_path):
    text = """
        #include <stdio.h>
        int main(int argc, char **argv) {
            printf("%x %c", argv[1][0] & 255, fgetc(fopen(argv[1], "r")));
            return fopen(argv[2], "r") != 0;
        }
    """
    name, missing = os.fsdecode(b"\xe9t\xe9"), os.fsdecode(b"\xff")
    given, executable = tmp_path / name, tmp_path / f"{name}.elf"
    given.write_text("a")
    original = job(text, arguments=(name, missing), files=(given,))
    executable.write_bytes(original.executable.read_bytes())
    result = driver.simulate(replace(original, executable=executable)).measurement
    assert (result.stdout, result.exit_code) == ("e9 a", 0)
    assert repr(missing) in result.notes[0]


def test_a_missing_key_is_an_error(monkeypatch):
    def without_the_penalty(*arguments):
        settings = job_settings(*arguments)
        del settings["machine"]["core"]["mispredict_penalty"]
        return settings

    monkeypatch.setattr(driver, "job_settings", without_the_penalty)
    with pytest.raises(RunError, match="'mispredict_penalty' not found"):
        driver.simulate(job(EXIT))
