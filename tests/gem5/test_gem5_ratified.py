"""The ratified extensions on gem5. These need a patched gem5."""

import random
from dataclasses import replace

import pytest

from gfsim.engines.builtin import driver
from gfsim.engines.gem5 import extensions
from gfsim.engines.gem5.launch import simulate
from gfsim.engines.gem5.system import describe
from gfsim.model.isa import load_isa, ratified
from support.gem5 import assembly_job, gem5_for

BASE, OPERANDS = 10, range(11, 16)


def on_gem5(job):
    return simulate(gem5_for("base"), describe(job.machine, job.isa, patched=True).spec, job)


def execution(row, draw):
    """Assembly that executes `row` on fresh values, and prints a digest of what it wrote."""
    word = row.match | draw.getrandbits(32 if row.match & 3 == 3 else 16) & ~row.mask
    # Rounding to nearest, shifts and round numbers that both widths have, and no offset.
    cleared = 1 << 25 | 1 << 23 if row.match & 3 == 3 else 1 << 12
    cleared |= 0x7000 if row.mix_class in ("float", "fdiv") else 0
    for low, length, _ in row.immediate.pieces if row.immediate else ():
        cleared |= (1 << length) - 1 << low
    word &= ~cleared | row.mask
    word |= 4 if row.mnemonic in ("c.lui", "c.slli", "c.srli", "c.srai") else 0
    for each in dict.fromkeys(row.reads + row.writes):
        if each.field:
            number = BASE if row.access and each == row.reads[0] else draw.choice(OPERANDS)
            word = word & ~each.field | each.numbers.index(number) << each.lowest_bit
    lines = ["call refill", f".word {word:#x}" if word & 3 == 3 else f".half {word:#x}, 1"]
    for each in row.writes:
        if each.file != "state":
            store = "fsd f" if each.file == "float" else "store x"
            lines.append(f"{store}{each.number(word)}, 8(s10)")
    return "\n".join([*lines, "call show"])


def program(rows, xlen):
    draw = random.Random(xlen)
    store = "sd" if xlen == 64 else "sw"
    # Small enough to convert to integers: as doubles, or as singles or halves in their boxes.
    boxes = {"d": 0x40 << 56, "s": 0xFFFFFFFF40 << 24, "h": 0xFFFFFFFFFFFF40 << 8}
    tables = "\n".join(
        f"{name}_values: .dword "
        + ", ".join(hex(box | draw.randrange(box & -box) >> 7 | 1) for _ in OPERANDS)
        for name, box in boxes.items()
    )
    body = "\n".join(
        f"la s9, {next((n for n in row.mnemonic.split('.')[::-1] if n in boxes), 'd')}_values\n"
        + execution(row, draw)
        for row in rows
    )
    refill = "\n".join(
        f"li x{n}, {draw.getrandbits(xlen):#x}; fld f{n}, {8 * k}(s9)"
        for k, n in enumerate(OPERANDS)
    )
    return f"""
        .macro store register, place; {store} \\register, \\place; .endm
        la s10, cell
        {body}
        j 2f
        refill: {refill}
            mv a0, s10; sw a1, 0(s10); sw a2, 4(s10); sw x0, 8(s10); sw x0, 12(s10); fsflags x0; ret
        show: frflags t0; sw t0, 16(s10); la t1, text; li t2, 0
        1:  add t0, s10, t2; lbu t0, (t0); srli t3, t0, 4; andi t0, t0, 15
            addi t3, t3, 'a'; addi t0, t0, 'a'; sb t3, 0(t1); sb t0, 1(t1)
            addi t1, t1, 2; addi t2, t2, 1; li t0, 17; bne t2, t0, 1b
            li a0, 1; la a1, text; li a2, 35; li a7, 64; ecall; ret
        .data; .balign 256; cell: .skip 256
        {tables}
        text: .skip 34; .byte 10
        .text; 2:
    """


@pytest.mark.parametrize("machine", ["xscale", "rv64", "out-of-order"])
def test_every_instruction_that_gem5_is_said_to_have_gives_spikes_result(machine):
    xlen, offer = 64 if machine == "rv64" else 32, gem5_for("base").identity.offer
    names = (name for name in ratified.EXTENSIONS if name not in ratified.RV32_ONLY)
    isa = load_isa("+".join(n for n in names if not extensions.missing(load_isa(n), offer)))
    rows = [
        row
        for row in isa.table(xlen)
        if not row.transfer
        and row.mix_class != "system"
        and not any(each.name == "sp" for each in row.reads)
    ]
    job = replace(assembly_job(program(rows, xlen), "d", machine), isa=isa)
    outputs = (driver.simulate(job).measurement.stdout, on_gem5(job).stdout)
    triples = zip(rows, *(output.splitlines() for output in outputs), strict=True)
    assert [(row.mnemonic, ours, theirs) for row, ours, theirs in triples if ours != theirs] == []


@pytest.mark.parametrize("machine", ["xscale", "out-of-order"])
def test_a_dependent_chain_costs_its_units_latency(machine):
    latencies = {"fpu": 5, "fmisc": 3, "fdiv": 23, "crypto": 7, "gf": 4, "alu": 1}
    bodies = {
        "fmadd.s f1, f2, f2, f1": "fpu",
        "fsub.d f1, f1, f2": "fpu",
        "fsgnj.d f1, f1, f2": "fmisc",
        "fcvt.s.d f1, f1": "fmisc",
        "fsqrt.d f1, f1": "fdiv",
        "aes32esmi t1, t1, t2, 1": "crypto",
        "clmulh t1, t1, t2": "gf",
        "sha256sig0 t1, t1": "alu",
    }
    main = "\n".join(
        f".balign 32; gfsim_region_begin; .rept {copies}; {body}; .endr; gfsim_region_end"
        for body in bodies
        for copies in (40, 80)
    )
    fields = {f"{unit}.latency": str(cycles) for unit, cycles in latencies.items()}
    job = assembly_job(main, "d+zkn", machine, fields | {"icache": "none"})
    cycles = [cycles for cycles, _ in on_gem5(job).regions]
    costs = [(long - short) / 40 for short, long in zip(cycles[::2], cycles[1::2], strict=True)]
    assert costs == pytest.approx([latencies[unit] for unit in bodies.values()], abs=0.1)
