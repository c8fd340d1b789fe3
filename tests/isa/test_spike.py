"""The extension in the stock `spike` command, and the choice of Spike."""

import shlex
import shutil
import subprocess
from importlib.metadata import PackageNotFoundError

import pytest

from gfsim.build.toolchain import default_compiler
from gfsim.engines.builtin import spike
from gfsim.support.errors import InputError
from gfsim.support.process import run_tool
from support.command import gfsim
from support.guest import EXIT, run

# Stock Spike exits with half of an odd number that it finds in tohost. The loop holds MULGF
# against Spike's own Zbc.
BARE_PROGRAM = """
#include "gfsim_isa.h"
.globl _start, tohost, fromhost
_start: li t0, 1000; li a3, -1; li a4, -1; li a5, 0x5851f42d; li a0, 1
1: mulgf t1, t2, a3, a4; clmul t3, a3, a4; clmulh t4, a3, a4; bne t1, t3, 2f; bne t2, t4, 2f
mul a3, a4, a5; addi a3, a3, 1; mul a4, a3, a5; addi a4, a4, 1; addi t0, t0, -1; bnez t0, 1b
li a1, 3; mulgf a0, a2, a1, a1; mlagf a0, a2, a0, a1
2: slli a0, a0, 1; ori a0, a0, 1; la t1, tohost; sw a0, 0(t1); j .
.data; .balign 8; tohost: .dword 0; fromhost: .dword 0
"""


@pytest.mark.skipif(not shutil.which("dtc"), reason="stock Spike needs dtc")
@pytest.mark.parametrize(("xlen", "abi"), [(32, "ilp32"), (64, "lp64")])
def test_stock_spike_runs_and_disassembles_the_exported_extension(tmp_path, xlen, abi):
    printed = gfsim("export", "--isa", "zbc+mlagf", "-o", "my isa", cwd=tmp_path).stdout
    *command, _ = shlex.split(printed.splitlines()[-1].replace("=rv32", f"=rv{xlen}"))
    flags = f"-march=rv{xlen}im_zbc -mabi={abi} -nostdlib -Wl,-N,--no-relax,-Ttext=0x80000000"
    assemble = [default_compiler(False), *flags.split(), "-Imy isa", "-xassembler-with-cpp", "-"]
    run_tool(assemble, "assembling", stdin=BARE_PROGRAM.encode(), cwd=tmp_path)
    done = subprocess.run(
        [*command, "-m16", "-l", "--log-commits", tmp_path / "a.out"],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0b101 ^ 0b1111
    assert "mulgf   a0, a2, a1, a1" in done.stderr
    assert "mlagf   a0, a2, a0, a1" in done.stderr
    assert f"x10 0x{0b101:0{xlen // 4}x}" in done.stderr


def test_a_spike_of_ones_own_is_used(tmp_path, monkeypatch):
    (tmp_path / "my spike é").symlink_to(spike.find_spike().prefix)
    monkeypatch.setenv("GFSIM_SPIKE", str(tmp_path / "my spike é"))
    assert spike.find_spike().prefix == tmp_path / "my spike é"
    assert run(f"nop; {EXIT}").instructions == 4


def test_a_prefix_without_spike_is_refused(tmp_path):
    done = gfsim("run", "field-sqr", GFSIM_SPIKE=tmp_path)
    assert done.returncode == 2
    assert "has no lib/libriscv.so. Set it to the prefix" in done.stderr


def test_a_spike_with_another_interface_is_refused(tmp_path, monkeypatch):
    for part in ("lib/libriscv.so", "include/riscv/processor.h"):
        (tmp_path / part).parent.mkdir(parents=True)
        (tmp_path / part).touch()
    monkeypatch.setenv("GFSIM_SPIKE", str(tmp_path))
    with pytest.raises(InputError, match="a Spike with the interface of commit"):
        run(EXIT)


def test_a_python_without_the_wheel_is_told_what_to_do(monkeypatch):
    def missing(name):
        raise PackageNotFoundError(name)

    monkeypatch.delenv("GFSIM_SPIKE", raising=False)
    monkeypatch.setattr(spike, "distribution", missing)
    spike._wheel_spike.cache_clear()
    with pytest.raises(InputError, match=r"--python 3.12 .* or set GFSIM_SPIKE"):
        spike.find_spike()
