"""`gfsim list`."""

from gfsim.cli.output import print_table
from gfsim.model.options import PRESETS, Option


def command() -> None:
    """Show the workloads, curves, ISAs, presets, machines, engines, experiments and options."""
    from gfsim.crypto.curves.named import all_curves
    from gfsim.crypto.parameters import BN254N, SS1223
    from gfsim.engines import ENGINE_NAMES, load_engine
    from gfsim.model.isa import ISA_NAMES
    from gfsim.model.isa.ratified import EXTENSIONS, GROUPS
    from gfsim.model.machine import load_machine, machine_names
    from gfsim.runs.catalog import WORKLOADS
    from gfsim.runs.plan import all_options
    from gfsim.support.paths import shipped_names

    described = {
        "Workloads": {name: workload.summary for name, workload in WORKLOADS.items()},
        "Curves": {curve.name: curve.nist or "" for curve in (*all_curves(), SS1223, BN254N)},
        "ISAs": ISA_NAMES
        | {name: "+".join(members) for name, members in GROUPS.items()}
        | {"ratified": " ".join(EXTENSIONS)},
        "Presets": PRESETS,
        "Machines": {name: load_machine(name).description for name in machine_names()},
        "Engines": {name: load_engine(name).summary for name in ENGINE_NAMES},
    }
    for title, entries in described.items():
        print_table(title, (), entries.items(), text_columns=2)
    print_table("Experiments", (), [(name,) for name in shipped_names("experiments")])
    print_table(
        "Options, for --set KEY=VALUE",
        ("option", "value", "constant-time", ""),
        (row for option in all_options().values() for row in _option_rows(option)),
        text_columns=4,
    )


def _option_rows(option: Option) -> list[tuple[str, ...]]:
    return [
        (option.name, "", "", option.summary),
        *(("", c.value, "yes" if c.constant_time else "no", c.summary) for c in option.choices),
    ]
