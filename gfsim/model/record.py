"""What a run measures, and the stored form of runs and sweeps."""

from typing import Any, Literal

from pydantic import BaseModel, model_validator

FORMAT = 1

# Fractional only where it is the mean of several calls.
Count = int | float
# Marks a counter that is a rate, and so the same for one call as for many.
RATE_SUFFIX = "_per_second"


class FunctionProfile(BaseModel):
    name: str
    cycles: Count
    instructions: Count
    calls: Count | None = None
    inclusive_cycles: Count | None = None


class CacheStatistics(BaseModel):
    accesses: Count
    misses: Count


class PredictorStatistics(BaseModel):
    branches: Count
    mispredictions: Count


class Sizes(BaseModel):
    """In bytes."""

    code: int
    static_data: int
    peak_stack: int | None = None


class Measurement(BaseModel):
    """An engine's account of the measured region. What it does not measure is None."""

    cycles: Count
    instructions: Count | None = None
    # Instructions by class and by mnemonic.
    mix: dict[str, Count] | None = None
    mnemonics: dict[str, Count] | None = None
    # Cycles by cause, which sum to `cycles`. "issue" holds those in which an instruction issued.
    stalls: dict[str, Count] | None = None
    icache: CacheStatistics | None = None
    dcache: CacheStatistics | None = None
    # The levels behind those two, by their names in the machine file, such as "l2".
    outer_caches: dict[str, CacheStatistics] | None = None
    predictor: PredictorStatistics | None = None
    # Events that only some engines or cores count, and rates, by name.
    counters: dict[str, Count] | None = None
    # Self figures, hottest first.
    functions: list[FunctionProfile] | None = None
    sizes: Sizes | None = None
    # Whether the code before the region left it anything in the caches or the predictor.
    start: Literal["cold", "warm"] | None = None
    stdout: str = ""
    exit_code: int = 0
    # What the reader should know, such as a machine field that the engine could not honour.
    notes: list[str] = []


class Provenance(BaseModel):
    gfsim: str
    # A digest of the engine's code and of the user's files.
    sources: str
    compiler: str
    engine: str
    # Every field of the simulated machine.
    machine: dict[str, Any] | None


class Record(Measurement):
    """One finished point."""

    format: int = FORMAT
    # A digest of everything that decides the measurement.
    key: str
    label: str = ""
    workload: str
    # The NIST name where there is one, or else the SEC name.
    curve: str | None
    # Native runs have the ISA "native" and the machine "host".
    isa: str
    preset: str
    machine: str
    engine: str
    seed: int
    # Whether the seed chose the inputs.
    seeded: bool
    # What was set explicitly, such as "mul" or "machine.gf.latency", and all options as resolved.
    settings: dict[str, str]
    options: dict[str, str]
    # For figures: what a project calls itself ("workload"), an option, or a value ("level=3").
    titles: dict[str, str] = {}
    # For each instruction with a `replaces`, the places in the program where it was substituted.
    replaced: dict[str, int] | None = None
    # None for a user's program.
    constant_time: bool | None
    # The counts are means over this many calls.
    repetitions: int
    # Whether the output was compared with a reference. A wrong output leaves no record.
    checked: bool
    # Of a workload whose cost is that of its message, unless the message is empty.
    cycles_per_byte: float | None = None
    # From the machine's clock, energies and areas, in seconds, joules and µm². None without them.
    seconds: float | None = None
    energy: float | None = None
    area: float | None = None
    provenance: Provenance

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, stored: Any) -> Any:
        """Early records lack `seeded`. Then only a user's program had no curve, and no seed."""
        if isinstance(stored, dict):
            return {"seeded": stored.get("curve") is not None} | stored
        return stored


class MissingPoint(BaseModel):
    point: str
    reason: str
    # Of a failed point: its axes and settings, spelt as in the records.
    axes: dict[str, str] = {}


class SweepSummary(BaseModel):
    """`sweep.json`: what a sweep's records do not say."""

    format: int = FORMAT
    name: str
    # The experiment file's [report] table.
    report: dict[str, Any] = {}
    # Each axis's values in the order of the experiment file, spelt as in the records.
    order: dict[str, list[str]] = {}
    failed: list[MissingPoint] = []
    left_out: list[MissingPoint] = []
    # Until then, points may be missing, or have the records of an earlier sweep.
    finished: bool = True
