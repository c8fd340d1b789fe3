import pytest

from gfsim.support.errors import InputError
from gfsim.support.paths import shipped_names
from gfsim.sweeps.experiment import load_experiment
from gfsim.sweeps.survey import survey
from support.command import gfsim

CLEAN = """[sweep]
workload = ["ecdh", "ecdsa-sign"]
curve = ["B-163", "B-233"]
isa = "mulgf"
"machine.icache.size" = [2048, 32768]
"""
AS_TYPED = """\ufeff
[Sweep]

Workload = ["ECDH", "ECDSA_sign", "ecdh"]
CURVE = ["b163", "sect233r1", "B-233"]
ISA = ["MULGF"]
machine.icache.size = ["2kB", "32 KiB"]
""".replace("\n", "\r\n")


def surveyed(tmp_path, text):
    (tmp_path / "study.toml").write_bytes(text.encode())
    return survey(load_experiment(tmp_path / "study.toml"), need_tools=False)


def identities(tmp_path, text, *axes):
    plans = surveyed(tmp_path, text).plans(simulated=True)
    return [tuple(plan.identity[axis] for axis in axes) for _, plan in plans]


def test_a_file_as_people_type_it_gives_the_same_points(tmp_path):
    clean = surveyed(tmp_path, CLEAN)
    assert len(clean.names) == 8
    typed = surveyed(tmp_path, AS_TYPED)
    assert (typed.names, typed.order) == (clean.names, clean.order)


def test_blocks_seeds_and_exclusions(tmp_path):
    text = """
    [[sweep]]
    workload = "ecdh"
    curve = ["B-163", "B-233"]
    isa = ["base", "zbc"]
    [[sweep]]
    label = "spread"
    workload = "ecdh"
    curve = "B-233"
    seed = [1, 2]
    [[exclude]]
    curve = "sect163r2"
    isa = "ZBC"
    [[exclude]]
    isa = "base"
    seed = 2
    """
    assert identities(tmp_path, text, "label", "curve", "isa", "seed") == [
        ("", "B-163", "base", 1),
        ("", "B-233", "base", 1),
        ("", "B-233", "zbc", 1),
        ("spread", "B-233", "base", 1),
    ]


def test_a_senseless_combination_is_left_out_and_listed(tmp_path):
    text = '[sweep]\nworkload = "point-mul"\ncurve = ["B-163", "K-163"]\nscalar = "tnaf"'
    assert identities(tmp_path, text, "curve") == [("K-163",)]
    (missing,) = surveyed(tmp_path, text).left_out
    assert "B-163" in missing.point
    assert "Koblitz" in missing.reason


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('curv = "B-163"', "sweep: curv: unknown key 'curv'. Did you mean 'curve'?"),
        ("curve = []", "sweep: curve: the list is empty"),
        ('curve = [["B-163"]]', "sweep: curve: ['B-163'] is not a name"),
        ("seed = -1", "sweep: seed: '-1' is not a whole number"),
        ('"machine.gf.latency" = 0', "gf.latency"),
        ('"machine.dcache.size" = 1500', "The nearest valid size is 1024"),
        ('isa = "zbc"\n[[exclude]]\nisa = "zcb"', "exclude 1: isa: unknown value 'zcb'"),
        ("[[exclude]]", "exclude 1 is empty"),
        ("[reprot]", "Did you mean 'report'?"),
        ('[report]\ntitel = "x"', "Did you mean 'title'?"),
        (f"seed = {list(range(1001))}\nlabel = {list(range(1000))}", "limit is 1,000,000"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_with_the_file_and_the_key(tmp_path, lines, message):
    with pytest.raises(InputError) as refusal:
        surveyed(tmp_path, f'[sweep]\nworkload = "ecdh"\n{lines}\n')
    assert "study.toml" in str(refusal.value)
    assert message in str(refusal.value)


def test_two_files_of_one_name_are_not_taken_for_one(tmp_path):
    for folder, latency in (("a", 2), ("b", 9)):
        (tmp_path / folder).mkdir()
        text = f'extends = "xscale"\nunits.gf.latency = {latency}'
        (tmp_path / folder / "core.toml").write_text(text)
    with pytest.raises(InputError, match="one name"):
        surveyed(tmp_path, '[sweep]\nworkload = "ecdh"\nmachine = ["a/core.toml", "b/core.toml"]')


def test_a_dry_run_counts_and_writes_nothing(tmp_path):
    (tmp_path / "study.toml").write_text(CLEAN)
    done = gfsim("sweep", "study.toml", "-o", "out", "--dry-run", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "8 points\n")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", shipped_names("experiments"))
def test_every_shipped_experiment_has_points(name):
    assert survey(load_experiment(name), need_tools=False).names
