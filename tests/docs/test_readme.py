"""The README's way from a program to a suggested instruction to a checked figure."""

import os
import subprocess

import gfsim
from support.command import GFSIM
from support.manual import FENCED, ROOT


def test_the_first_screen_ends_in_a_checked_speedup(tmp_path):
    blocks = FENCED.findall((ROOT / "README.md").read_text())
    [script] = [text for _, text in blocks if "gfsim suggest" in text]
    script = script.removeprefix(". .venv/bin/activate\n")
    environment = os.environ | {"PATH": f"{GFSIM.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr

    results = tmp_path / "found" / "results"
    points = gfsim.load_results(results).set_index("isa")
    assert points.checked["suggested"]
    assert points.cycles["suggested"] < points.cycles["base"]
    assert (results / "figures" / "speedup.pdf").read_bytes().startswith(b"%PDF")
