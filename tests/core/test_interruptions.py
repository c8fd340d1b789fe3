"""However gfsim ends, it takes its simulators and its temporary files with it."""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from support.command import GFSIM
from support.sweeps import wait_until

# It says that it has begun, and would outlast any test.
ENDLESS = """
#include <stdio.h>
int main(void) { fclose(fopen("begun", "w")); for (volatile int i = 0;; i = !i); }
"""
EXPERIMENT = """
[sweep]
workload = "p.c"
max_instructions = 1_000_000_000_000_000
args = ["1", "2", "3"]
"""
NOTEBOOK = """
import gfsim, time
try:
    gfsim.sweep("e.toml", "out")
except KeyboardInterrupt:
    time.sleep(600)
"""
COMMANDS = {
    "run": [GFSIM, "run", "p.c", "--max-instructions", str(10**15)],
    "native": [GFSIM, "run", "p.c", "--max-instructions", str(10**15), "--engine", "native"],
    "sweep": [GFSIM, "sweep", "e.toml", "-o", "out"],
    "notebook": [sys.executable, "-c", NOTEBOOK],
}


def status(folder):
    """A living process's name and parent."""
    with suppress(OSError):
        name, _, fields = (folder / "stat").read_text().partition("(")[2].rpartition(") ")
        state, parent, *_ = fields.split()
        return None if state == "Z" else (name, int(parent))


def simulators_of(pid):
    """The shell that tidies up stays for as long as Python does."""
    found = {folder: status(folder) for folder in Path("/proc").glob("[0-9]*")}
    return [folder for folder, each in found.items() if each and each[1] == pid and each[0] != "sh"]


@pytest.mark.parametrize(
    ("command", "stop"),
    [
        ("run", signal.SIGTERM),
        ("native", signal.SIGKILL),
        ("sweep", signal.SIGINT),
        ("sweep", signal.SIGKILL),
        ("notebook", signal.SIGINT),
    ],
)
def test_nothing_is_left(tmp_path, monkeypatch, command, stop):
    (tmp_path / "p.c").write_text(f'{ENDLESS}__asm__(".ident \\"{tmp_path}\\"");')
    (tmp_path / "e.toml").write_text(EXPERIMENT)
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))

    def begun():
        with suppress(FileNotFoundError):
            return any(temporary.rglob("begun"))

    process = subprocess.Popen(
        COMMANDS[command],
        cwd=tmp_path,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_until(lambda: begun() or process.poll() is not None)
        simulators = simulators_of(process.pid)
        assert simulators
        process.send_signal(stop)
        wait_until(lambda: not any(map(status, simulators)) and not begun())
        if command != "notebook":
            assert process.wait() in (-stop, 128 + stop)
            wait_until(lambda: not any(temporary.iterdir()))
    finally:
        process.kill()
        process.wait()
