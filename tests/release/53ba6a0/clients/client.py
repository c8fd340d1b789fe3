"""Uses each public name and argument of the Python API, from the folder above."""

import sys

import gfsim

record = gfsim.run(
    "point-mul",
    curve="curve.toml",
    isa="mulgf",
    preset="constant-time",
    machine="machine.toml",
    engine="builtin",
    seed=1,
    settings={"machine.gf.latency": 4, "scalar": "ladder"},
    max_instructions=10**9,
)
assert isinstance(record, gfsim.Record)
print(record.workload, record.curve, record.isa, record.machine, record.checked, record.stdout)
print(record.mix["mulgf"] > 0, sum(each.cycles for each in record.functions) == record.cycles)
print(record.dcache.misses < record.dcache.accesses, record.icache, record.sizes.code > 0)

experiment = {"sweep": {"workload": "field-mul", "curve": "B-163", "isa": ["base", "mulgf"]}}
frame = gfsim.sweep(experiment, sys.argv[1], jobs=1, scheduler=None)
print(list(frame["isa"]), frame["cycles"].equals(gfsim.load_results(sys.argv[1])["cycles"]))
print(len(gfsim.figure(sys.argv[1], kind="bars", x="isa").axes[0].patches))

for error, point in (
    (gfsim.InputError, {"isa": "none"}),
    (gfsim.RunError, {"max_instructions": 9}),
):
    try:
        gfsim.run("field-mul", curve="B-163", **point)
    except gfsim.GfsimError as raised:
        print(type(raised).__name__, isinstance(raised, error))
