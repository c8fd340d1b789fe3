"""The stored linear maps: multi-squaring and the half-trace."""

from collections.abc import Mapping

from gfsim.crypto.binary.field import methods
from gfsim.crypto.binary.field.config import initializer
from gfsim.crypto.binary.field.polynomials import Field
from gfsim.model.options import Options

_MOST_TABLES = 4
# Aligned to cache lines, so that no wide load straddles two.
_TABLE = "static const _Alignas(64) gf_t"


def _break_even(method: str, field: Field, options: Options) -> int:
    """The squares that cost about as much as a stored map."""
    if methods.has_vectors(options):
        return field.m // 18
    return 10 if method == "table" else 24


def _entries(images: list[int], method: str) -> list[int]:
    if method == "masked":
        return images
    nibbles = []
    for start in range(0, len(images), 4):
        sums = [0]
        for image in [*images[start : start + 4], 0, 0, 0][:4]:
            sums += [value ^ image for value in sums]
        nibbles += sums
    return nibbles


def _array(entries: list[int], options: Options) -> str:
    return "{\n" + "".join(f"{initializer(entry, options)},\n" for entry in entries) + "}"


def _applier(macro: str, method: str, options: Options) -> str:
    vectors = method == "masked" and methods.has_vectors(options)
    file = "x86/masked_map" if vectors else f"linear_map/{method}"
    function = "gf_map_masked" if method == "masked" else "gf_map_table"
    return f'#include "field/{file}.h"\n#define {macro} {function}\n'


def stored_maps(macro: str, tables: Mapping[str, list[list[int]]], options: Options) -> str:
    """C for maps of the kind that `multisqr` names, each given by the images of its bits."""
    method = options["multisqr"]
    text = _applier(macro, method, options)
    for name, maps in tables.items():
        rows = [_entries(images, method) for images in maps]
        arrays = ", ".join(_array(row, options) for row in rows)
        text += f"{_TABLE} {name}[][{len(rows[0])}] = {{{arrays}}};\n"
    return text


def multisqr_header(field: Field, options: Options) -> dict[str, str]:
    """Maps for the longest runs of squares in the inversion's addition chain."""
    method = options["multisqr"]
    if method == "squarings" or "multisqr" in methods.unused(options):
        return {"field_multisqr.h": ""}
    runs = [(field.m - 1) >> step for step in range(1, _MOST_TABLES + 1)]
    runs = [run for run in runs if run > _break_even(method, field, options)] or [max(runs[0], 1)]
    tables = {"gf_multisqr_images": [field.multisquare_images(run) for run in runs]}
    return {
        "field_multisqr.h": stored_maps("GF_MULTISQR_MAP", tables, options)
        + f"static const int gf_multisqr_counts[] = {{{', '.join(map(str, runs))}}};\n"
    }


def half_trace_header(field: Field, options: Options) -> dict[str, str]:
    method = options["half_trace"]
    if method == "squarings":
        return {}
    images, bits = field.half_trace_images(), methods.word_bits(options)
    array = _array(_entries(images[:bits] + images[bits + 1 :: 2], method), options)
    return {
        "field_half_trace.h": _applier("GF_HALF_TRACE_MAP", method, options)
        + f"{_TABLE} gf_half_trace_images[] = {array};\n"
    }
