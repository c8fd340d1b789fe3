"""The workloads without a curve, in the tools that every workload has."""

import pytest

import gfsim
from gfsim.analysis.baselines import pair_named
from gfsim.analysis.results import load_results
from gfsim.runs.plan import resolve
from gfsim.runs.runner import run
from gfsim.sweeps.experiment import load_experiment
from gfsim.tools.explain.leak import compare_secrets
from gfsim.tools.explain.observe import Observer
from support.codes import EXHAUSTIVE, point_of

SAMPLE = [
    ("hqc-keygen", "xscale base"),
    ("hqc-encaps", "rv64 zbc+zbb"),
    ("hqc-decaps", "ibex b+zbkb+mlagf"),
    ("ring-mul", "xscale base"),
    ("ghash", "xscale base"),
    ("crc32", "rv64 zbc"),
]
EVERY_POINT = [
    (workload, f"{machine} {isa}")
    for workload, _ in SAMPLE
    for machine in ("xscale", "rv64")
    for isa in ("base", "b+zbkb", "zbc", "mulgf", "mlagf")
    if workload != "crc32" or isa in ("zbc", "mulgf", "mlagf")
]


def leaks(workload, words):
    observer = Observer(point_of(workload, words))
    plan = observer.plan
    trials = plan.workload.secret_trials(plan.options, plan.context, 1)
    found = {
        each.difference.function for each in compare_secrets(observer, trials) if each.difference
    }
    assert plan.constant_time == (not found)
    return found


@pytest.mark.parametrize(("workload", "words"), EVERY_POINT if EXHAUSTIVE else SAMPLE)
def test_secrets_do_not_leak(workload, words):
    assert leaks(workload, words) == set()


@pytest.mark.parametrize(
    ("workload", "words", "function"),
    [
        ("ring-mul", "xscale base preset=fastest", "ring_mul"),
        ("ring-mul", "rv64 mlagf preset=fastest", "ring_add_sparse"),
        ("ghash", "xscale base preset=fastest", "ghash_blocks"),
        ("crc32", "xscale base", "crc32_sliced"),
    ],
)
def test_variable_time_methods_leak(workload, words, function):
    assert {name.partition(".")[0] for name in leaks(workload, words)} == {function}


def test_a_users_word_product_serves_each_workload(tmp_path):
    own = tmp_path / "product.c"
    own.write_text(
        "gf_dword gf_word_mul(gf_word a, gf_word b) {\n"
        "    unsigned long lo, hi;\n"
        "    gfsim_mulgf(&lo, &hi, a, b);\n"
        "    return (gf_dword){lo, hi};\n"
        "}\n"
    )
    for workload in ("ring-mul", "ghash", "crc32"):
        record = run(point_of(workload, f"xscale zbc+mulgf backend=zbc word_mul_file={own}"))
        assert record.checked and record.mnemonics["mulgf"] > 0 and "clmul" not in record.mnemonics


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("xscale base level=2", "level"),
        ("xscale base backend=mlagf", "this ISA lacks"),
        ("xscale base preset=thesis", "thesis has no hqc-keygen"),
        ("xscale base preset=generic", "generic preset has no hqc-keygen"),
    ],
)
def test_what_does_not_apply_is_refused(words, message):
    with pytest.raises(gfsim.InputError, match=message):
        resolve(point_of("hqc-keygen", words))


def test_no_level_is_the_baseline_of_another(tmp_path):
    blocks = [
        {"workload": "ring-mul", "preset": "fastest", "isa": ["base", "zbb"]},
        {"workload": "ring-mul", "preset": "fastest", "isa": "zbb", "level": 3},
    ]
    gfsim.sweep({"sweep": blocks, "report": {"table": {"metric": "cycles"}}}, tmp_path, jobs=1)
    results = load_results(tmp_path)
    paired = pair_named(results, {"isa": "base"}).rows
    assert list(results.frame.loc[list(paired), "level"]) == ["", ""]


def test_modern_has_each_instruction_and_both_baselines_for_every_task():
    found = {}
    for plan in map(resolve, load_experiment("modern").points()):
        assert {"zba", "zbb", "zbs", "zbkb"} <= plan.context.target.features
        task = found.setdefault((plan.workload.name, plan.machine.name), set())
        task.add((plan.point.preset, plan.options["backend"]))
    wanted = {("constant-time", name) for name in ("portable", "zbc", "mulgf", "mlagf")}
    assert list(found.values()) == [wanted | {("fastest", "portable")}] * 18


def test_a_projects_own_level_does_not_reach_the_other_workloads(tmp_path):
    (tmp_path / "zip").mkdir()
    (tmp_path / "zip/main.c").write_text("int main(void) { return 0; }\n")
    (tmp_path / "zip/workload.toml").write_text(
        'sources = "main.c"\nargs = "{level}"\n[option.level]\nvalues = [6, 9]\n'
    )
    (tmp_path / "e.toml").write_text('[sweep]\nworkload = ["zip", "crc32"]\nlevel = 9\n')
    plans = map(resolve, load_experiment(tmp_path / "e.toml").points())
    assert [plan.options.get("level") for plan in plans] == ["9", None]
