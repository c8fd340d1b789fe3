"""A real Dask scheduler and workers, all on loopback."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gfsim.engines.builtin.spike import find_spike
from support.cache import cache_without_results
from support.sweeps import records_in, sweep_without_report, wait_until

pytest.importorskip("distributed", reason='needs the "cluster" extra')

POINTS = 60


@pytest.fixture
def cluster(tmp_path):
    """Yields the scheduler's address, and a function that starts a worker with its own cache."""
    processes = []

    def start(role, *arguments, **environment):
        loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        command = [sys.executable, "-m", "dask", role, *loopback, *arguments]
        processes.append(subprocess.Popen(command, env=os.environ | environment, cwd=tmp_path))
        return processes[-1]

    def start_worker(name, **environment):
        cache = str(cache_without_results(tmp_path / name))
        arguments = (address, "--no-nanny", "--nthreads", "1")
        return start("worker", *arguments, GFSIM_CACHE=cache, **environment)

    contact = tmp_path / "scheduler.json"
    try:
        start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        yield address, start_worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


def write_study(folder, points):
    folder.mkdir()
    (folder / "count.h").write_text("#define COUNT 300000\n")
    (folder / "loop.c").write_text(
        '#include <stdio.h>\n#include "count.h"\nint main(void) {\n'
        '  for (volatile int i = 0; i < COUNT; i++); putchar(fgetc(fopen("count.h", "r"))); }\n'
    )
    (folder / "parent.toml").write_text('extends = "xscale-1k"')
    (folder / "mine.toml").write_text('extends = "parent.toml"')
    (folder / "study.toml").write_text(
        '[sweep]\nworkload = "loop.c"\nfiles = "count.h"\nmachine = "mine.toml"\n'
        f'"machine.memory.latency" = {list(range(1, points + 1))}\n'
    )
    return folder / "study.toml"


def test_results_equal_a_local_sweep_though_a_worker_is_killed(tmp_path, cluster, monkeypatch):
    address, start_worker = cluster
    study = write_study(tmp_path / "mes études", POINTS)
    sweep_without_report(study, tmp_path / "local")
    doomed = start_worker("doomed")
    monkeypatch.setenv("GFSIM_CACHE", str(cache_without_results(tmp_path / "client")))
    with ThreadPoolExecutor() as pool:
        sweep = pool.submit(sweep_without_report, study, tmp_path / "remote", scheduler=address)
        wait_until(lambda: len(records_in(tmp_path / "remote")) > 3 or sweep.done())
        doomed.kill()
        assert len(records_in(tmp_path / "remote")) < POINTS
        start_worker("survivor", GFSIM_RISCV_PREFIX="workers-need-no-compiler-")
        assert not sweep.result().failed
    assert records_in(tmp_path / "remote") == records_in(tmp_path / "local")


def test_a_worker_with_another_simulator_is_refused(tmp_path, cluster, monkeypatch):
    address, start_worker = cluster
    start_worker("worker", GFSIM_SPIKE=str(find_spike().prefix))
    monkeypatch.setenv("GFSIM_CACHE", str(cache_without_results(tmp_path / "client")))
    study = write_study(tmp_path / "study", 1)
    (failure,) = sweep_without_report(study, tmp_path / "out", scheduler=address).failed
    assert "a worker has Spike own" in failure.reason
