"""More of a resource never costs cycles, for random programs on random machines."""

import os
import random
from dataclasses import replace

import pytest

from gfsim.engines.builtin.driver import simulate
from gfsim.model.machine import load_machine
from support.guest import EXIT, job
from support.kinds import KINDS

SEEDS = range(200 if os.environ.get("GFSIM_EXHAUSTIVE") else 6)
PIECES = 60
UNITS = ("alu", "mul", "div", "mem", "gf", "fpu", "fdiv")
REGISTERS = ("a0", "a1", "a2", "a3", "a4", "a5")
# Each field's values, from the poorest to the richest.
RESOURCES = {
    "core.read_ports": (1, 2, 3, 4),
    "core.write_ports": (1, 2),
    "core.mispredict_penalty": (5, 1, 0),
    "memory.latency": (24, 3, 1),
    "memory.bus_width": (4, 16),
    **{f"{unit}.latency": (9, 4, 3, 2, 1) for unit in UNITS},
    **{f"{unit}.interval": (3, 2, 1) for unit in UNITS},
    **{f"{unit}.count": (1, 2, 3) for unit in UNITS},
}


# The same for the fields that real cores brought. Some of the machines have these.
REAL_RESOURCES = {
    "core.jump_penalty": (4, 1, 0),
    "core.early_jumps": ("true", "false"),
    "core.retire_delay": (2, 1, 0, "none"),
    "core.access_width": (2, 4, "none"),
    "latencies.mul": (7, 2, 1),
    "latencies.lw": (4, 2, 1),
    "division.by_zero": (9, 1),
    "l2.latency": (9, 3, 1),
    **{f"{unit}.blocks": ("all", "others", "nothing") for unit in UNITS},
}


def instruction(chance):
    a, b, c, d = chance.sample(REGISTERS, 4)
    c = chance.choice((a, b, c, c))
    floats = ("fmadd.s f{0}, f{1}, f{2}, f{3}", "fdiv.s f{0}, f{2}, f{3}", "flw f{0}, 64(s0)")
    crossings = ("fcvt.w.s {0}, f{2}", "fcvt.s.w f{0}, {2}", "frflags {0}")
    custom = (
        *("macc {2}, {3}", "acc.shift {0}", "slot.put {2}, 1", "sh.swapped s0, {2}, 31"),
        *("gather {0}, s0, s1", "linger {0}, {2}, s1", "scatter {0}, s0, s0"),
        *(f"mv s2, s0; {each}" for each in ("macc.load s2, {2}", "pair.step {0}, {1}, s2")),
    )
    return chance.choice(
        [
            *(chance.choice(custom).format(a, b, c, d) for _ in range(4)),
            *(chance.choice(forms).format(a, b, c, d) for forms in (floats, floats, crossings)),
            *(f"{name} {a}, {c}, {d}" for name in ("add", "xor", "mul", "div", "clmul")),
            *(f"{name} {a}, {b}, {c}, {d}" for name in ("mulgf", "mlagf", "mlagf")),
            *(f"{name} {a}, {chance.randrange(2040)}(s0)" for name in ("lw", "sw")),
            f".option rvc; c.add {a}, {b}; .option norvc",
            chance.choice(("j 2f", f"blt {a}, {b}, 2f")) + "; nop" * chance.randrange(3) + "; 2:",
        ]
    )


def program(chance):
    """Short loops, each a function, so that the profile tells when each one ended."""
    text = "la s0, data\n"
    for piece in range(PIECES):
        body = "\n".join(instruction(chance) for _ in range(chance.randint(1, 8)))
        text += f".globl piece{piece:02}; piece{piece:02}: li s1, 6\n"
        text += f"1: .rept {chance.randint(1, 3)}\n{body}\n.endr; addi s1, s1, -1; bnez s1, 1b\n"
    return f"{text}{EXIT}; .bss; data: .skip 2048"


def finishing_times(guest, fields):
    machine = load_machine("xscale-1k", {key: str(value) for key, value in fields.items()})
    functions = simulate(replace(guest, machine=machine)).measurement.functions
    cycles = [each.cycles for each in sorted(functions, key=lambda each: each.name)]
    return [sum(cycles[: end + 1]) for end in range(len(cycles))]


@pytest.mark.parametrize(
    ("seed", "is_real"),
    [*((seed, False) for seed in SEEDS), *((seed, True) for seed in SEEDS[::3])],
)
def test_no_added_resource_costs_cycles(seed, is_real):
    chance = random.Random(seed)
    guest = job(program(chance), f"zbc+mlagf+f+{KINDS}")
    fields = {"core.width": (1, 2, 1, 3, 2, 4)[seed % 6], "memory.line": chance.choice((16, 32))}
    for part in ("icache", "dcache", "predictor"):
        fields |= {part: "none"} if chance.random() < 0.4 else {}
    resources = RESOURCES
    if is_real:
        fields |= {"core.width": 1 + seed // 3 % 2, "l2.size": 2048, "l2.ways": 2}
        fields |= {"division.skips": "quotient"}
        fields.pop("dcache", None)
        resources = RESOURCES | REAL_RESOURCES
        if seed % 4 == 0:
            fields |= {"fetch.width": 4}
            resources |= {"fetch.queue": (0, 1, 4)}
    # The machine grows a step at a time, and every field gets its turn.
    places = {key: chance.randrange(len(values) - 1) for key, values in resources.items()}
    places["core.read_ports"] = 0
    fields |= {key: resources[key][place] for key, place in places.items()}
    steps = [*resources, "core.read_ports", "core.read_ports"]
    before = finishing_times(guest, fields)
    for key in chance.sample(steps, len(steps)):
        places[key] += 1
        fields[key] = resources[key][places[key]]
        after = finishing_times(guest, fields)
        slower = [n for n, (old, new) in enumerate(zip(before, after, strict=True)) if new > old]
        assert not slower, f"{key} in {fields}"
        before = after


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_remembered_blocks_equal_plain_stepping(seed):
    guest = job(program(random.Random(seed)), f"zbc+mlagf+f+{KINDS}", "xscale-1k")
    stepped, remembered = (simulate(guest, listing=True, remembered_cases=n) for n in (0, 9999))
    assert stepped.lines == remembered.lines
