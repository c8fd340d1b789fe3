"""Running small programs on a real gem5, where there is one."""

from pathlib import Path

import pytest

from gfsim.build.compiling import build, header_folder
from gfsim.engines.base import Job
from gfsim.engines.gem5.binary import find_gem5
from gfsim.engines.linux_platform import LINUX
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.errors import InputError

DATA = Path(__file__).parents[1] / "gem5" / "data"
DEMO = str(DATA / "xdemo.toml")


def gem5_for(isa, patched=True):
    """The user's gem5. The test is skipped, with the reason, unless it can run `isa`."""
    try:
        gem5 = find_gem5()
        gem5.require(load_isa(isa))
    except InputError as error:
        pytest.skip(str(error))
    if patched and not gem5.patched:
        pytest.skip(f"{gem5.path} is a stock gem5, and this needs a patched one")
    return gem5


def assembly_job(main, isa="mlagf", machine="xscale", overrides=None, **more):
    """A job whose `main` is this assembly text, and exits with 0 where it runs off the end."""
    text = f"""
        #include "gfsim_guest.h"
        #include "gfsim_isa.h"
        .text
        .globl main
        .type main, @function
        .balign 4096
        main:
        {main}
        .text
        li a0, 0
        li a7, 93
        ecall
        .size main, . - main
    """
    return _job(header_folder({"main.S": text}) / "main.S", isa, machine, overrides, **more)


def fixed_job(name, machine, overrides=None):
    """A job for one of the programs whose cycles in gem5 are on record."""
    return _job(DATA / "programs" / f"{name}.S", "mlagf+zbc", machine, overrides)


def _job(source, isa, machine, overrides, **more):
    isa, machine = load_isa(isa), load_machine(machine, overrides)
    target = Target(machine.xlen, native=False, features=isa.features)
    toolchain = LINUX.toolchain(target, isa)
    units = [TranslationUnit(source), *LINUX.runtime(toolchain)]
    return Job(build(units, toolchain), isa, machine, **more)
