"""Made-up sweeps, whose ratios are known, for testing the analysis without simulating."""

import itertools

from gfsim.model.record import FunctionProfile, Provenance, Record, Sizes, SweepSummary
from gfsim.support.paths import digest
from gfsim.sweeps.experiment import load_experiment
from gfsim.sweeps.survey import survey

# Cycles are a product of one factor for each axis.
FACTORS = {
    "ecdh": 2,
    "ecdsa-sign": 1,
    "base": 12,
    "zbc": 4,
    "mulgf": 3,
    "mlagf": 2,
    "generic": 9,
    "thesis": 5,
    "constant-time": 2,
    "fastest": 1,
}
DEFAULTS = {
    "label": "",
    "workload": "ecdh",
    "curve": "B-233",
    "isa": "base",
    "preset": "constant-time",
    "machine": "xscale",
    "engine": "builtin",
    "seed": 1,
}


def record(cycles=None, **chosen):
    axes = DEFAULTS | {axis: value for axis, value in chosen.items() if axis in DEFAULTS}
    settings = {axis: value for axis, value in chosen.items() if axis not in DEFAULTS}
    if cycles is None:
        cycles = 1000 * int(axes["curve"][2:]) * (9 + axes["seed"])
        for value in axes.values():
            cycles *= FACTORS.get(value, 1)
        cycles += 1_000_000 * sum(int(v) for v in settings.values() if v.isdigit())
    products = 0.7 if axes["isa"] == "base" else 0.4
    shares = {"gf_mul": products, "gf_sqr": 0.8 - products, "_memcpy": 0.199, "main": 0.001}
    return Record(
        cycles=cycles,
        instructions=0.8 * cycles,
        mix={"alu": 0.4 * cycles, "load": 0.3 * cycles, "store": 0.1 * cycles},
        stalls={"issue": 0.8 * cycles, "load_use": 0.15 * cycles, "icache": 0.05 * cycles},
        functions=[
            FunctionProfile(name=name, cycles=share * cycles, instructions=0.8 * share * cycles)
            for name, share in shares.items()
        ],
        sizes=Sizes(
            code=40_000 // FACTORS[axes["preset"]] + cycles % 997, static_data=100, peak_stack=200
        ),
        key=digest(repr(chosen)),
        settings=settings,
        options=settings,
        constant_time=axes["preset"] == "constant-time",
        start="cold",
        repetitions=1,
        checked=True,
        provenance=Provenance(
            gfsim="1.0", sources="abc", compiler="cc 12", engine="e 1", machine={"xlen": 32}
        ),
        **axes,
    )


def grid(**axes):
    lists = [values if isinstance(values, list) else [values] for values in axes.values()]
    return [record(**dict(zip(axes, values, strict=True))) for values in itertools.product(*lists)]


def write_sweep(folder, records, **summary):
    (folder / "records").mkdir(parents=True, exist_ok=True)
    for each in records:
        (folder / "records" / f"{each.key}.json").write_text(each.model_dump_json())
    (folder / "sweep.json").write_text(SweepSummary(name="made up", **summary).model_dump_json())
    return folder


def write_experiment(folder, name, make=lambda plan, axes: record(**axes)):
    """A made-up record for each point of a shipped experiment."""
    experiment = load_experiment(name)
    records = []
    for _, plan in survey(experiment, need_tools=False).plans(simulated=True):
        axes = dict(plan.identity)
        axes |= axes.pop("settings")
        records.append(make(plan, axes))
    return write_sweep(folder, records, report=experiment.report)
