"""The thesis's claims, on made-up records for the shipped experiment's own points."""

import pytest

import gfsim
from gfsim.analysis.figures import Chart
from gfsim.analysis.results import load_results
from gfsim.analysis.studies import thesis
from gfsim.analysis.studies.thesis.runs import WORD_PRODUCT, per_call, profile
from gfsim.analysis.tables import Table
from gfsim.model.record import CacheStatistics, FunctionProfile
from support.records import record, write_experiment

FUNCTIONS = [
    "gf_mul",
    "gf_poly_mul",
    "gf_poly_sqr",
    "gf_reduce",
    "gf_add",
    "gf_inv",
    "gfsim_digest",
]
FACTORS = {"mulgf": 0.5, "zbc": 0.625, "mlagf": 0.45, "clmul": 0.8, "xscale-1k": 2, "fastest": 0.75}


def made_up(plan, axes):
    cycles = 1e6 * (3 if axes.get("coords") == "affine" else 1)
    for value in axes.values():
        cycles *= FACTORS.get(value, 1)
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
        for name, share in {WORD_PRODUCT: 0.65, **dict.fromkeys(FUNCTIONS, 0.05)}.items()
    ]
    return made


@pytest.fixture(scope="module")
def items(tmp_path_factory):
    folder = write_experiment(tmp_path_factory.mktemp("thesis"), "thesis", made_up)
    everything = (item for part in thesis.sections(load_results(folder)) for item in part.items)
    return {item.name: item for item in everything if isinstance(item, Chart | Table)}


def test_each_claim_compares_the_points_that_it_names(items):
    ours = {row[1]: row[4] for row in items["claims"].rows}
    assert "–" not in ours.values()
    expected = {
        "Loads and stores": "50.0%",
        "Its share in ECDH": "65.0%",
        "Other field operations in ECDH": "20.0%",
        "ECDH on B-233: cycles saved": "50.0%",
        "Squares too: further cycles saved": "10.0%",
        "MULGF for both: cycles saved": "60.0%",
        "1 KiB: the same with MULGF": "2.00×",
        "Affine software over projective MULGF": "7.50×",
        "MLAGF over MULGF, montgomery: cycles saved": "10.0%",
    }
    assert {claim: ours[claim] for claim in expected} == expected


def test_savings_stand_beside_the_fair_baselines(items):
    first, *_, last = items["savings"].rows
    assert first[1:] == ["55", "50.0", "33.3", "20.0"]
    assert last[1:] == ["37", "60.0", "46.7", "20.0"]


def test_every_figure_of_both_chapters_is_there(items):
    numbers = {name[len("figure-") :][:3] for name in items if name.startswith("figure-")}
    assert numbers == {f"{chapter}-{number}" for chapter in (5, 6) for number in range(1, 7)}
    cpi = items["figure-6-3"].data.iloc[0]
    assert (cpi["stalls.processor"], cpi["stalls.memory"]) == pytest.approx((1.1875, 0.0625))


def test_the_real_kernels_have_the_functions_that_the_study_reads():
    real = gfsim.run("ecdsa-sign", curve="B-163", preset="thesis")
    assert all(per_call(real, name) > 0 for name in FUNCTIONS)
    # Six words take three products of three words, each with six word products.
    assert profile(real, WORD_PRODUCT, "calls") == 18 * profile(real, "gf_poly_mul", "calls")
