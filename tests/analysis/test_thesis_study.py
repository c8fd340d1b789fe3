"""Branović's claims: on made-up records for the experiment's own points, and on a few real ones."""

from pathlib import Path

import pytest

import gfsim
from gfsim.analysis.figures import Chart
from gfsim.analysis.results import load_results
from gfsim.analysis.studies import thesis
from gfsim.analysis.studies.thesis.runs import (
    PRODUCTS,
    SOFTWARE,
    WORD_PRODUCT,
    Task,
    per_call,
    profile,
)
from gfsim.analysis.tables import Table
from gfsim.model.record import CacheStatistics, FunctionProfile
from support.records import record, write_experiment

RELEASED = Path(__file__).parents[1] / "release" / "53ba6a0" / "thesis.toml"
FIELD = dict.fromkeys(["gf_poly_sqr", "gf_reduce", "gf_add", "gf_inv"], 0.05)
SHARES = {
    "thesis": {WORD_PRODUCT: 0.65, **FIELD, "gfsim_digest": 0.15},
    "generic": {WORD_PRODUCT: 0.3, **FIELD, "gf_word_sqr": 0.04, "read_digest": 0.4, "fgetc": 0.1},
    "fastest": FIELD,
}
FACTORS = {"mulgf": 0.5, "zbc": 0.625, "mlagf": 0.45, "clmul": 0.8, "xscale-1k": 2, "affine": 3}
FACTORS |= {"fastest": 0.75, "generic": 6, "-O2": 0.5}
# What sets the savings of each software apart.
WITH_MULGF = {("generic", ""): 1.5, ("generic", "-O2"): 1.25}


def made_up(plan, axes):
    cycles = 1e6 if plan.options.get("message_bytes", "1024") == "1024" else 4e6
    for value in axes.values():
        cycles *= FACTORS.get(value, 1)
    if axes["isa"] != "base":
        cycles *= WITH_MULGF.get((axes["preset"], axes.get("cflags")), 1)
    made = record(cycles, **axes)
    made.mix["mulgf"] = 1
    made.stalls["dcache"] = 0
    made.options = dict(plan.options)
    made.icache = made.dcache = CacheStatistics(accesses=1000, misses=10)
    made.provenance.machine = plan.machine.model_dump()
    made.functions = [
        FunctionProfile(
            name=name,
            cycles=share * cycles,
            inclusive_cycles=share * cycles,
            instructions=1000,
            calls=cycles / 1e4,
        )
        for name, share in SHARES[axes["preset"]].items()
    ]
    return made


def report(folder):
    everything = [item for part in thesis.sections(load_results(folder)) for item in part.items]
    named = {item.name: item for item in everything if isinstance(item, Chart | Table)}
    return named | {"text": " ".join(item for item in everything if isinstance(item, str))}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_experiment(tmp_path_factory.mktemp("thesis"), "thesis", made_up)


@pytest.fixture(scope="module")
def items(folder):
    return report(folder)


def test_each_claim_compares_the_points_that_it_names(items):
    assert items["claims"].header[2:] == ["Branović", "generic", "generic -O2", "thesis"]
    ours = {row[1]: row[3:] for row in items["claims"].rows}
    assert [claim for claim, cells in ours.items() if "–" in cells] == ["Reading the message"]
    expected = {
        "Loads and stores": ["50.0%"] * 3,
        "Its share in ECDH": ["30.0%", "30.0%", "65.0%"],
        "Hashing, in signing": ["30.0%", "30.0%", "15.0%"],
        "Reading the message": ["10.0%", "10.0%", "–"],
        "Word squaring": ["4.0%", "4.0%", "5.0%"],
        "Other field operations in ECDH": ["20.0%"] * 3,
        "ECDH on B-233: cycles saved": ["25.0%", "37.5%", "50.0%"],
        "Squares too: further cycles saved": ["15.0%", "12.5%", "10.0%"],
        "MULGF for both: cycles saved": ["40.0%", "50.0%", "60.0%"],
        "1 KiB: the same with MULGF": ["2.00×"] * 3,
        "Affine software over projective MULGF": ["5.00×", "6.00×", "7.50×"],
        "MLAGF over MULGF, montgomery: cycles saved": ["10.0%"] * 3,
    }
    assert {claim: ours[claim] for claim in expected} == expected
    assert items["text"] == ""


def test_every_benchmark_has_its_saving_on_every_curve(items):
    rows = items["savings"].rows
    assert len(rows) == 5 * 3 + 2
    assert rows[1] == ["ecdh", "B-233", "55", "25.0", "37.5", "50.0"]
    assert rows[-1][2:] == ["37", "40.0", "50.0", "60.0"]


def test_savings_stand_beside_baselines_that_sign_the_same_message(items):
    ours = {tuple(row[:2]): row[2:] for row in items["baselines"].rows}
    for name in ("ecdh, B-233", "ecdsa-sign, B-233"):
        assert ours["best software", name] == ["-500.0", "-150.0", "33.3"]
        assert ours["Zbc", name] == ["20.0"] * 3
    assert ours["best software", "mean of all, squares too"] == ["-380.0", "-100.0", "46.7"]


def test_every_figure_of_both_chapters_is_there(items):
    charts = {name: item for name, item in items.items() if name.startswith("figure-")}
    numbers = {name[len("figure-") :][:3] for name in charts}
    assert numbers == {f"{chapter}-{number}" for chapter in (5, 6) for number in range(1, 7)}
    assert all(chart.data["label"].nunique() == 3 for chart in charts.values())
    cpi = items["figure-6-3"].data.iloc[0]
    assert (cpi["stalls.processor"], cpi["stalls.memory"]) == pytest.approx((1.1875, 0.0625))


def test_the_tables_read_every_point(folder, monkeypatch):
    read = set()

    def noting(find):
        def noted(task, wanted):
            found = find(task, wanted)
            read.add(found.key)
            return found

        return noted

    for name in ("__getitem__", "with_options"):
        monkeypatch.setattr(Task, name, noting(getattr(Task, name)))
    report(folder)
    assert read == {path.stem for path in folder.glob("records/*.json")}


def test_the_released_experiment_still_has_its_report(tmp_path):
    items = report(write_experiment(tmp_path, str(RELEASED), made_up))
    assert items["savings"].header[3:] == ["thesis"]
    assert items["savings"].rows[-1][3:] == ["60.0"]
    assert items["baselines"].rows[0][2:] == ["33.3"]
    assert [row[1] for row in items["claims"].rows if "–" in row] == ["Reading the message"]
    assert "no point of the preset generic" in items["text"]
    assert "points have other labels" in items["text"]


def test_the_real_kernels_have_the_functions_that_the_study_reads():
    real = gfsim.run("ecdsa-sign", curve="B-163", preset="thesis")
    assert all(per_call(real, name) > 0 for name in SHARES["thesis"])
    # Six words take three products of three words, each with six word products.
    assert profile(real, WORD_PRODUCT, "calls") == 18 * profile(real, "gf_poly_mul", "calls")


def on_generic(workload):
    point = {"preset": "generic", "settings": {"sqr": "table", "coords": "jacobian"}}
    records = [gfsim.run(workload, curve="B-233", isa=isa, **point) for isa in ("base", "mulgf")]
    return Task(records, workload, "B-233")


def test_the_generic_library_gives_the_published_saving_in_ecdh():
    assert on_generic("ecdh").saving(PRODUCTS) == pytest.approx(55, abs=10)


def test_the_generic_library_gives_the_published_saving_in_signing():
    task = on_generic("ecdsa-sign")
    assert task.saving(PRODUCTS) == pytest.approx(17, abs=7)
    assert all(per_call(task[SOFTWARE], name) > 0 for name in SHARES["generic"])
