"""A sample of what a workload really gives its instructions, from timing/guest/operand_log.cc."""

import math
import struct
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from gfsim.engines.builtin import driver
from gfsim.engines.builtin.job import as_bytes
from gfsim.model.isa import Instruction
from gfsim.model.isa.table import Immediate
from gfsim.runs.runner import Run
from gfsim.support.warden import scratch_folder

# Energy depends on the operands before, so the sample is bursts of consecutive operations.
_BURST = 17
_BURSTS = 256
_ENTRY = struct.Struct("=65Q")


@dataclass(frozen=True)
class Operation:
    instruction: Instruction
    # By operand, with "imm". A result that went to x0 is unknown.
    sources: Mapping[str, int]
    results: Mapping[str, int]
    # Whether the operation before it in the sample was also that in the program.
    follows: bool


def sample_operands(run: Run, mnemonics: Collection[str]) -> list[Operation]:
    """Spread evenly over the measured region."""
    assert run.job.isa is not None
    assert run.job.machine is not None
    xlen, record = run.job.machine.xlen, run.record()
    rows = [row for row in run.job.isa.table(xlen) if row.mnemonic in mnemonics]
    executed = sum((record.mnemonics or {}).get(name, 0) for name in mnemonics) * record.repetitions
    least = max(_BURST, math.ceil(executed / _BURSTS))
    # A prime, so that the bursts do not all fall on one part of a loop.
    period = next(n for n in count(least) if all(n % k for k in range(2, math.isqrt(n) + 1)))
    with scratch_folder() as folder:
        request = {
            "path": as_bytes(folder / "log"),
            "encodings": [number for row in rows for number in (row.match, row.mask)],
            "period": period,
            "burst": _BURST,
        }
        driver.simulate(replace(run.job, artifacts=None), operands=request)
        entries = _ENTRY.iter_unpack((folder / "log").read_bytes())
    return [
        _operation(rows, entry, xlen, follows=bool(place % _BURST or (place and period == _BURST)))
        for place, entry in enumerate(entries)
    ]


def _operation(
    rows: Sequence[Instruction], entry: Sequence[int], xlen: int, follows: bool
) -> Operation:
    word, *registers = (value % (1 << xlen) for value in entry)
    before, after = registers[:32], registers[32:]
    row = next(row for row in rows if word & row.mask == row.match)
    sources = {each.name: before[each.number(word)] for each in row.reads}
    if row.immediate:
        sources["imm"] = _immediate(row.immediate, word) % (1 << xlen)
    results = {each.name: after[each.number(word)] for each in row.writes if each.number(word)}
    return Operation(row, sources, results, follows)


def _immediate(immediate: Immediate, word: int) -> int:
    value = sum((word >> low) % (1 << length) << to for low, length, to in immediate.pieces)
    return value if value in immediate.values else value - (1 << immediate.bits)
