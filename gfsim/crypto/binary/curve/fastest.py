"""The table of the `fastest` preset, which benchmarks/fastest.py derives."""

import csv
from functools import cache
from pathlib import Path

from gfsim.crypto.binary.field.methods import STAGES, preset_backend
from gfsim.crypto.curves.named import named_curves
from gfsim.crypto.parameters import BinaryCurve
from gfsim.model.options import Context
from gfsim.support.paths import resource

# The columns that say what a row is for. The others are options.
KEYS = ("curve", "target")


def table_path() -> Path:
    return resource("configs", "fastest.csv")


def read_table() -> dict[tuple[str, str], dict[str, str]]:
    with table_path().open(encoding="utf-8", newline="") as file:
        return {(row.pop("curve"), row.pop("target")): row for row in csv.DictReader(file)}


_table = cache(read_table)


def row_key(context: Context[BinaryCurve]) -> tuple[str, str]:
    """A target is named by its width and its best back end: rv32-zbc, x86-vpclmul."""
    target = context.target
    family = "x86" if target.native else f"rv{target.word_bits}"
    return context.parameters.name, f"{family}-{preset_backend(context)}"


def measured_options(context: Context[BinaryCurve]) -> dict[str, str]:
    # A row was measured with gfsim's own kernels in the target's own words.
    own_kernels = any(context.asked.get(f"{stage}_file") for stage in STAGES)
    bits = str(context.target.word_bits)
    if own_kernels or context.asked.get("word_bits", bits) != bits:
        return {}
    if context.parameters not in named_curves():
        return {}
    options = dict(_table().get(row_key(context), {}))
    # The table was measured without Zbkb, which has a square of its own.
    if "zbkb" in context.target.features:
        options.pop("sqr", None)
    return options
