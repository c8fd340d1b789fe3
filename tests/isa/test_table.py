"""Every row of the instruction table, against Spike's encodings and its behaviour."""

import json
import random
import re
from functools import cache
from pathlib import Path

import pytest

from gfsim.engines.builtin import compiling, spike
from gfsim.engines.builtin.instructions import isa_settings
from gfsim.engines.builtin.job import machine_settings
from gfsim.model.isa import load_isa, ratified, standard
from gfsim.model.machine import load_machine
from gfsim.support.cache import cached_file
from gfsim.support.paths import cache_folder, digest, resource
from gfsim.support.process import run_process

IN_INTEGERS = {"zfinx", "zdinx", "zhinx", "zhinxmin", "zilsd", "zclsd"}
IN_FLOATS = {name for name in ratified.EXTENSIONS if "f" in ratified.implied([name])}
# Between them, these have every row.
ISAS = [
    (xlen, set(ratified.EXTENSIONS) - others - (ratified.RV32_ONLY if xlen == 64 else set()))
    for xlen in (32, 64)
    for others in (IN_INTEGERS, IN_FLOATS)
]
# Rows that fix a field of an instruction which Spike has only in general.
SPECIAL_CASES = r"rd(cycle|time|instret)h?|csrr[wsc]i?|zext\.h"
# These trap or wait, and have no operands.
NEVER_COMPLETE = {"ecall", "ebreak", "c.ebreak", "mret", "wfi"}
FLAGS, MSCRATCH = 64, 0x340
COLUMNS = ("reads", "writes", "offset", "bytes", "stores", "jumps")


def test_every_encoding_is_spikes():
    header = (spike.find_spike().prefix / "include/riscv/encoding.h").read_text()
    defined = {name: int(n, 16) for name, n in re.findall(r"#define (MA\w+) (0x\w+)", header)}
    for line in standard.lines():
        name = {
            ("zext.h", "32"): "pack",
            ("zext.h", "64"): "packw",
            ("rev8", "32"): "rev8.rv32",
        }.get((line.mnemonic, line.xlen), re.sub(r"^rd.*", "csrrs", line.mnemonic))
        match, mask = (defined[f"{n}_{name.upper().replace('.', '_')}"] for n in ("MATCH", "MASK"))
        shared = mask if re.fullmatch(SPECIAL_CASES, line.mnemonic) else 0xFFFFFFFF
        assert (int(line.match, 16) & shared, int(line.mask, 16) & shared) == (match, mask), line


def test_the_isas_below_have_every_row():
    for line in standard.lines():
        assert any(line.exists_at(xlen) and line.is_in(names) for xlen, names in ISAS), line
        assert {name for way in line.alternatives for name in way} <= {"i", *ratified.EXTENSIONS}


def words(row, table, draw):
    """Some that decode as `row`, with different registers for different operands, and no x0."""
    operands = {*row.reads, *row.writes}
    earlier = [each for each in table[: table.index(row)] if each.overlaps(row)]
    found = []
    for _ in range(2000):
        word = row.match | draw.getrandbits(32 if row.match & 3 == 3 else 16) & ~row.mask
        if row.mnemonic.startswith("csr") and not row.mask >> 20:
            word = word & 0xFFFFF | MSCRATCH << 20
        named = {(each.file, each.number(word)) for each in operands}
        if len(named) == len(operands) and ("integer", 0) not in named:
            found += [] if any(word & each.mask == each.match for each in earlier) else [word]
        if len(found) == 40:
            break
    return found


@cache
def observer():
    installation = spike.find_spike()
    parts = ("guest/decoder.cc", "core/machine.cc", "json.cc")
    sources = [Path(__file__).with_name("observe.cc"), *(resource("timing", n) for n in parts)]
    objects = [compiling.compiled_object(installation, source) for source in sources]
    inputs = [*objects, f"-L{installation.library.parent}", "-lriscv", "-ldl"]
    return cached_file(
        cache_folder("spike") / f"observe-{digest(*(each.name for each in objects))}",
        lambda output: spike.compile_against(installation, "a test", [*inputs, "-o", output]),
    )


def disagreements(isa, xlen, rows, change=lambda settings: None):
    machine, draw = load_machine("xscale", {"xlen": str(xlen)}), random.Random(xlen)
    table = isa.table(xlen)
    job = {
        "isa": isa_settings(isa, machine),
        "machine": machine_settings(machine),
        "seed": xlen,
        "words": [words(row, table, draw) for row in rows],
    }
    change(job["isa"])
    environment = spike.driver_environment(spike.find_spike())
    done = run_process([observer()], stdin=json.dumps(job).encode(), env=environment)
    assert done.returncode == 0, done.stderr
    lines = [line.split(";") for line in done.stdout.decode().splitlines()]
    assert [line[0] for line in lines] == [row.mnemonic for row in rows]
    found = []
    for row, (mnemonic, word, *columns) in zip(rows, lines, strict=True):
        sets = [set(map(int, column.split())) for column in columns]
        model, seen = (dict(zip(COLUMNS, half, strict=True)) for half in (sets[:6], sets[6:]))
        # An instruction that can raise a flag need not have raised one.
        seen["writes"] |= model["writes"] & {FLAGS}
        if re.fullmatch(r"fsgnj[nx]?\.d", mnemonic) and len(row.reads) == 4:
            # Of its second pair, only the upper half has any effect.
            seen["reads"].add(row.reads[2].number(int(word)))
        if mnemonic == "cbo.zero":
            # The model touches the block's line through the one byte that the register names.
            seen |= {"offset": model["offset"], "bytes": model["bytes"]}
        found += [
            f"{mnemonic} {int(word):#x} {key}: {model[key]} in the model, {seen[key]} in Spike"
            for key in COLUMNS
            if model[key] != seen[key]
        ]
    return found


@pytest.mark.parametrize(("xlen", "names"), ISAS, ids=["32-f", "32-zfinx", "64-f", "64-zfinx"])
def test_every_instruction_reads_writes_and_accesses_what_the_model_thinks(xlen, names):
    isa = load_isa("+".join([f"rv{xlen}i", *names, "mlagf"]))
    table = isa.table(xlen)
    assert not any(row.reads + row.writes for row in table if row.mnemonic in NEVER_COMPLETE)
    rows = [row for row in table if row.mnemonic not in NEVER_COMPLETE]
    assert "\n".join(disagreements(isa, xlen, rows)) == ""


@pytest.mark.parametrize(
    ("mnemonic", "key", "wrong"),
    [
        ("add", "reads", lambda right: right[:1]),
        ("fadd.s", "writes", lambda right: right[1:]),
        ("lw", "immediate", lambda right: None),
    ],
)
def test_a_wrong_row_would_be_noticed(mnemonic, key, wrong):
    def spoil(settings):
        (row,) = (each for each in settings["table"] if each["mnemonic"] == mnemonic)
        row[key] = wrong(row[key])

    isa = load_isa("f")
    rows = [row for row in isa.table(32) if row.mnemonic == mnemonic]
    assert len(disagreements(isa, 32, rows, spoil)) == 1
