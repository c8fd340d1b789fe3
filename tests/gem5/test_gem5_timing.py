"""gem5's cores take the cycles that the machine file states. These need a patched gem5."""

import pytest

from gfsim.engines import load_engine
from gfsim.engines.gem5.launch import simulate
from gfsim.engines.gem5.system import MINOR_PENALTY, O3_PENALTY, describe
from support.gem5 import DEMO, assembly_job, fixed_job, gem5_for

on_each_core = pytest.mark.parametrize("machine", ["xscale", "dual-issue", "out-of-order"])


def costs(bodies, machine, fields, before="", tolerance=0.03, isa="mlagf+zbc"):
    """Each body's cycles, from two loops of which one runs it 8 x 100 more times."""
    gem5 = gem5_for(isa)
    loops = [
        f"""
        .balign 32; gfsim_region_begin; li s0, 100
        1: .rept {copies}; {body}; .endr; addi s0, s0, -1; bnez s0, 1b
        gfsim_region_end
        """
        for body in bodies
        for copies in (16, 24)
    ]
    job = assembly_job("\n".join([before, *loops]), isa, machine, {"icache": "none"} | fields)
    regions = simulate(gem5, describe(job.machine, job.isa, patched=True).spec, job).regions
    pairs = zip(regions[::2], regions[1::2], strict=True)
    return pytest.approx([(long - short) / 800 for (short, _), (long, _) in pairs], abs=tolerance)


@on_each_core
@pytest.mark.parametrize("latency", [1, 2, 3, 7])
def test_a_dependent_chain_costs_the_latency(machine, latency):
    products = ["mulgf t0, t1, t0, t2", "mlagf t0, t1, t2, t3"]
    halves = ["clmul t0, t0, t2", "clmulh t0, t0, t2"]
    # A single-issue core has two slots to fill for each product.
    paired = max(latency, 2) if machine == "xscale" else latency
    fields = {"gf.latency": latency}
    assert costs(products + halves, machine, fields) == [paired, paired, latency, latency]


@pytest.mark.parametrize(
    ("ports", "expected"),
    [((2, 1), [2, 2]), ((2, 2), [1, 2]), ((4, 1), [2, 2]), ((4, 2), [1, 1]), ((1, 1), [2, 4])],
)
def test_products_take_the_slots_that_the_ports_imply(ports, expected):
    fields = dict(zip(("core.read_ports", "core.write_ports"), ports, strict=True))
    bodies = [
        "; ".join(f"{name} s{n}, s{n + 1}, t3, t4" for n in (2, 4, 6, 8))
        for name in ("mulgf", "mlagf")
    ]
    assert costs(bodies, "xscale", fields) == [4 * slots for slots in expected]


@on_each_core
def test_each_unit_has_its_latency_and_interval(machine):
    fields = {"alu.latency": 2, "mul.latency": 5, "div.latency": 9, "div.interval": 9}
    fields |= {"mem.latency": 4, "gf.latency": 6, "gf.interval": 6}
    bodies = ["add t0, t0, t2", "mul t0, t0, t2", "div t0, t1, t2", "lw t3, 0(t3)"]
    bodies.append("clmul t0, t1, t2")
    ring = "addi t3, sp, -4; sw t3, 0(t3)"
    assert costs(bodies, machine, fields, ring) == [2, 5, 9, 4, 6]


@pytest.mark.parametrize("machine", ["xscale", "out-of-order"])
def test_state_and_custom_loads_make_dependencies(machine):
    fields = {"mul.latency": 5, "mem.latency": 4}
    bodies = ["macc t0, t1", "lh.indexed t3, t4, t3"]
    before = "addi t4, sp, -4; sw x0, 0(t4); li t3, 0"
    assert costs(bodies, machine, fields, before, isa=DEMO) == [5, 4]


@on_each_core
@pytest.mark.parametrize("more", [0, 11])
def test_a_misprediction_costs_the_penalty(machine, more):
    penalty = more + (O3_PENALTY if machine == "out-of-order" else MINOR_PENALTY)
    fields = {"predictor": "none", "core.mispredict_penalty": penalty}
    # Minor waits a cycle more for a fetch that is under way, as it is here at the least penalty.
    under_way = (machine, more) == ("xscale", 0)
    body = "beq x0, x0, 2f; .balign 32; 2:"
    assert costs([body], machine, fields, tolerance=0.15) == [1 + penalty + under_way]


@on_each_core
@pytest.mark.parametrize(("latency", "bus_width"), [(24, 4), (96, 16)])
def test_a_miss_costs_the_latency_and_the_transfer(machine, latency, bus_width):
    fields = {"memory.latency": latency, "memory.bus_width": bus_width, "mem.latency": 2}
    # Each address depends on the load before it, and lies in a line of its own.
    body = "lw t0, 0(t3); add t3, t3, t0; addi t3, t3, -32"
    before = "addi t3, sp, -1024"
    assert costs([body], machine, fields, before, 0.15) == [4 + latency + 32 // bus_width]


@pytest.mark.parametrize("machine", ["xscale", "out-of-order"])
def test_the_second_level_costs_its_latency_and_counts_its_misses(machine):
    fields = {"dcache.size": 1024, "dcache.ways": 1, "mem.latency": 2}
    fields |= {"l2.size": 16384, "l2.ways": 4, "l2.latency": 7}
    step = "lw t0, 0(t3); add t3, t3, t0"
    # Two lines that evict each other from the first level, and then ever new ones.
    bodies = [f"{step}; xori t3, t3, 1024", f"{step}; addi t3, t3, -32"]
    before = "addi t3, sp, -2048"
    assert costs(bodies, machine, fields, before, 0.15) == [4 + 7, 4 + 7 + 24 + 8]

    text = f"{before}; gfsim_region_begin; .rept 10; {bodies[0]}; .endr; gfsim_region_end"
    job = assembly_job(text, "mlagf+zbc", machine, fields | {"icache": "none"})
    counted = load_engine("gem5").execute(job).outer_caches
    assert dict(counted["l2"]) == {"accesses": 10, "misses": 2}


@pytest.mark.parametrize("machine", ["xscale", "out-of-order"])
@pytest.mark.parametrize(
    "fields",
    [
        "core.width=8 alu.count=8 core.window=1024 core.mispredict_penalty=1000 memory.line=256",
        "core.width=1 core.window=8 core.read_ports=1 core.mispredict_penalty=0 memory.line=16 "
        "icache.size=16 icache.ways=1 predictor.counters=1 predictor.return_stack=0 "
        "predictor.btb_entries=1 predictor.btb_ways=1",
    ],
    ids=["largest", "smallest"],
)
def test_gem5_runs_a_machine_at_the_ends_of_its_ranges(machine, fields):
    gem5 = gem5_for("mlagf")
    job = fixed_job("schoolbook", machine, dict(each.split("=") for each in fields.split()))
    outcome = simulate(gem5, describe(job.machine, job.isa, patched=True).spec, job)
    assert [retired for _, retired in outcome.regions] == [29751]
