"""The whole of Ibex in a cell library. Synthesis takes minutes, and a Yosys with read_slang."""

from dataclasses import replace

import pytest

import gfsim as api
from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import ready
from gfsim.support.errors import RunError
from gfsim.tools.hardware.core import core_circuit, core_energy
from gfsim.tools.hardware.extensions import why_no_core
from gfsim.tools.hardware.liberty import default_liberty, load_library
from support.command import gfsim

POINT = Point("field-mul", "B-163", "mulgf", machine="ibex")


@pytest.fixture
def plan():
    plan = resolve(POINT)
    if reason := why_no_core(plan):
        pytest.skip(reason)
    return plan


def test_an_extension_adds_area_and_saves_energy(plan, tmp_path):
    flags = ("--isa=mulgf", "--workload=point-mul", "--curve=B-163", "--cycles=60000")
    done = gfsim("hardware", *flags, "-o", tmp_path)
    assert done.returncode == 0, done.stderr
    base, mulgf = (
        api.run("point-mul", curve="B-163", isa=isa, machine=tmp_path / f"machines/ibex-{isa}.toml")
        for isa in ("base", "mulgf")
    )
    # 1,024 partial products take at least a NAND gate and half an XOR gate each.
    assert 1024 * (24 + 28) < mulgf.area - base.area < base.area / 4
    assert mulgf.energy < base.energy / 2
    assert mulgf.energy / mulgf.cycles > base.energy / base.cycles / 2


def test_gates_that_lack_the_instruction_are_caught(plan):
    base = resolve(replace(POINT, isa="base"))
    circuit = core_circuit(base.isa, base.machine, load_library(default_liberty()))
    with pytest.raises(RunError, match="differ from its RTL"):
        core_energy(circuit, ready(plan), 250_000)


def test_a_ratified_extension_needs_the_whole_core(tmp_path):
    done = gfsim("hardware", "--isa=zbc", "--machine=mcu", "-o", tmp_path)
    assert (done.returncode, "only Ibex can be synthesised" in done.stderr) == (2, True)
