"""kernels/threads runs each task once, without a race, whatever processors it gets."""

import os
from functools import cache
from pathlib import Path

import pytest

from gfsim.build.compiling import build
from gfsim.build.toolchain import native_toolchain
from gfsim.crypto.common import threads
from gfsim.engines.native.platform import HOST
from gfsim.model.sources import TranslationUnit
from support.races import RACE_FLAGS, run_without_races


@cache
def driver(count):
    options = {"threads": str(count)}
    toolchain = native_toolchain("", RACE_FLAGS.split())
    main = TranslationUnit(Path(__file__).with_name("driver.c"), threads.headers(options))
    return build([main, *threads.units(options), *HOST.runtime(toolchain)], toolchain)


def run(count, way, *prefix, **environment):
    output, notes = run_without_races(driver(count), way.encode(), prefix, **environment)
    return list(map(int, output.split())), notes


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize(("way", "runs"), [("plain", 200), ("nested", 200), ("two callers", 400)])
def test_each_task_runs_once_a_call(count, way, runs):
    assert run(count, way) == ([runs] * 5, "")


@pytest.mark.parametrize("count", [2, 4])
def test_tasks_run_side_by_side(count, tmp_path):
    found = run(count, "meet", GFSIM_TICKS_FILE=str(tmp_path / "ticks"))
    assert found == ([3] * count + [0] * (5 - count), "")


def test_threads_that_share_a_processor_finish_and_are_reported(tmp_path):
    one_processor = ("taskset", "-c", str(min(os.sched_getaffinity(0))))
    runs, note = run(4, "plain", *one_processor, GFSIM_TICKS_FILE=str(tmp_path / "ticks"))
    assert runs == [200] * 5
    assert "on an idle host" in note
