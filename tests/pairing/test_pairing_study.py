"""The tables of the pairings experiment, from made-up records whose ratios are known."""

import math

import pytest

from gfsim.analysis.results import load_results
from gfsim.analysis.studies.pairing_threads import critical_path
from gfsim.analysis.studies.pairings import sections
from gfsim.analysis.tables import Table
from gfsim.model.record import FunctionProfile
from support.records import record, write_sweep

HOST = {"engine": "native", "machine": "host", "isa": "native"}


def in_parts(cycles, inclusive, **point):
    functions = [
        FunctionProfile(name=name, cycles=1, instructions=1, inclusive_cycles=own)
        for name, own in inclusive.items()
    ]
    return record(cycles, **point).model_copy(update={"functions": functions})


def tables(folder, notes=()):
    eta, ate = {"workload": "pairing-eta"}, {"workload": "pairing-ate"}
    records = [
        record(9000, **eta),
        record(8000, **eta, preset="fastest"),
        record(1800, **eta, **HOST, threads="1"),
        record(1000, **eta, **HOST, threads="2").model_copy(update={"notes": list(notes)}),
        record(7000, **eta, multisqr="table"),
        record(1200, **eta, **HOST, parts="2"),
        record(6000, **ate, machine="rv64", compressed_sqr="on", lazy="on"),
        in_parts(
            9000,
            {f"weil_share_part_{i}": 1000 + i // 7 * 500 for i in range(8)},
            workload="pairing-beta",
            machine="rv64",
            parts="8",
        ),
        record(5000, **ate, compressed_sqr="off", lazy="off"),
        record(4200, **ate, compressed_sqr="off", lazy="on"),
        record(4500, **ate, compressed_sqr="on", lazy="off"),
        record(3600, **ate, compressed_sqr="on", lazy="on"),
    ]
    parts = sections(load_results(write_sweep(folder, records)))
    return {item.name: item for part in parts for item in part.items if isinstance(item, Table)}


def test_ratios_and_savings(tmp_path):
    found = tables(tmp_path)
    assert found["eta-by-isa"].rows == [["xscale", "base", "8,000", "9,000", "2.50"]]
    assert found["ate-options"].rows[1] == ["xscale", "5,000", "4,500", "10.0", "3,600", "20.0"]


@pytest.mark.parametrize(
    ("notes", "cells"), [([], ["1,000", "1.80"]), (["Measure again on an idle host."], ["–", "–"])]
)
def test_two_threads_count_only_on_an_idle_host(tmp_path, notes, cells):
    assert tables(tmp_path, notes)["two-threads"].rows[4] == ["η_T, walk", "1,800", *cells, "1.84"]


def test_the_critical_path_has_the_slowest_part_of_each_stage():
    stages = {"a_part_0": 300, "a_part_1": 400, "b_part_0": 50, "b_part_1": 20, "gf_mul": 700}
    assert critical_path(in_parts(1000, stages, parts="2")) == 1000 - 300 - 20


def test_a_profile_without_the_parts_cycles_gives_no_estimate():
    for stages in ({"gf_mul": 700}, {"a_part_0": None, "a_part_1": None}):
        assert math.isnan(critical_path(in_parts(1000, stages, parts="2")))


def test_weil_pairings_are_estimated_against_the_serial_ate_pairing(tmp_path):
    table = tables(tmp_path)["estimates-bn"]
    assert (table.header[4], table.rows[3][0]) == ("8 (estimate)", "β Weil")
    assert table.rows[3][1:5] == ["–", "–", "–", "3.00"]
