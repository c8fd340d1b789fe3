"""The cycles that gem5's Minor took for each function of some fixed assembly programs.

To record them anew, with a patched gem5: PYTHONPATH=tests python -m support.recorded_cycles
"""

import csv

from gfsim.engines import load_engine
from gfsim.engines.gem5.system import MINOR_PENALTY
from support.gem5 import DATA, fixed_job

RECORD = DATA / "minor_cycles.csv"
PROGRAMS = ("bit_serial", "causes", "schoolbook")
MACHINES = ("xscale", "xscale-1k", "xscale-ideal", "mcu", "rv64", "dual-issue")


def measure(engine, program, machine):
    # Only mcu states less than Minor's least penalty.
    job = fixed_job(program, machine, {"core.mispredict_penalty": MINOR_PENALTY})
    return load_engine(engine).execute(job)


def recorded(program, column):
    """By function: a machine's cycles, or the "instructions"."""
    rows = csv.DictReader(RECORD.read_text().splitlines())
    return {row["function"]: int(row[column]) for row in rows if row["program"] == program}


def _rows(program):
    profiles = [
        {function.name: function for function in measure("gem5", program, machine).functions}
        for machine in MACHINES
    ]
    for name, function in sorted(profiles[0].items()):
        yield [program, name, function.instructions, *(each[name].cycles for each in profiles)]


if __name__ == "__main__":
    rows = [row for program in PROGRAMS for row in _rows(program)]
    with RECORD.open("w") as file:
        header = ["program", "function", "instructions", *MACHINES]
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
