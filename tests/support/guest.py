"""Building small guests from text, and running them on the builtin engine."""

from gfsim.build.compiling import build, header_folder
from gfsim.build.toolchain import default_compiler
from gfsim.engines.base import Job
from gfsim.engines.builtin.driver import simulate
from gfsim.engines.linux_platform import LINUX
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.process import run_tool

EXIT = "li a0, 0; li a7, 93; ecall"


def job(text, isa="base", machine="xscale", fields=None, cflags=(), **rest):
    """`text` is a C program with `main`, or else the assembly code that follows `_start`."""
    isa, machine = load_isa(str(isa)), load_machine(machine, fields)
    target = Target(machine.xlen, native=False, features=isa.features)
    includes = '#include "gfsim_guest.h"\n#include "gfsim_isa.h"\n'
    toolchain = LINUX.toolchain(target, isa, cflags=cflags)
    if "main(" in text:
        name, support = "guest.c", LINUX.runtime(toolchain, hosted=True)
    else:
        name, support = "guest.S", []
        text = f".option norelax\n.text\n.globl _start\n_start:\n{text}"
    source = header_folder({name: f"{includes}{text}\n"}) / name
    executable = build([TranslationUnit(source), *support], toolchain)
    return Job(executable, isa, machine, **rest)


def run(text, *arguments, **keywords):
    return simulate(job(text, *arguments, **keywords)).measurement


def foreign(folder, text, *flags, compiler=None, isa="base", machine="xscale", **rest):
    """A job for what a stock toolchain makes of `text`, with nothing of gfsim's in it."""
    source = folder / ("foreign.c" if "main(" in text else "foreign.S")
    source.write_text(f"{text}\n")
    executable = source.with_suffix(".elf")
    run_tool([compiler or default_compiler(False), source, *flags, "-o", executable], "linking")
    return Job(executable, load_isa(isa), load_machine(machine), **rest)
