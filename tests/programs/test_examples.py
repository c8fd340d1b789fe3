"""The projects that `gfsim new` writes."""

import random
import re
import subprocess
import tomllib

import pytest

import gfsim as api
from gfsim.support.paths import resource
from support.command import gfsim

GHASH = resource("examples", "ghash")
AES_KEY = bytes(range(16)).hex()


def openssl(arguments, data):
    command = ["openssl", *arguments.split()]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


def aes(number):
    return openssl(f"enc -aes-128-ecb -nopad -K {AES_KEY}", number.to_bytes(16))


def ghash(data):
    """With an IV of zero, GMAC is GHASH under the key AES(0), plus AES(1)."""
    options = f"-macopt hexkey:{AES_KEY} -macopt hexiv:{bytes(12).hex()}"
    tag = openssl(f"mac -cipher AES-128-GCM {options} GMAC", data)
    return f"{int(tag, 16) ^ int.from_bytes(aes(1)):032x}\n"


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
@pytest.mark.parametrize(
    ("isa", "product"), [("base", None), ("zbc", "clmul"), ("mulgf", "mulgf"), ("mlagf", "mlagf")]
)
def test_ghash_agrees_with_openssl(tmp_path, machine, isa, product):
    rng = random.Random(isa + machine)
    data = rng.randbytes(4096 + rng.randrange(100))
    (tmp_path / "my data").write_bytes(data)
    settings = {"args": f"{aes(0).hex()} 'my data'", "files": tmp_path / "my data"}
    record = api.run(GHASH / "ghash.c", isa=isa, machine=machine, settings=settings)
    assert record.stdout == ghash(data)
    assert {"clmul", "mulgf", "mlagf"} & set(record.mix) == {product} - {None}


def test_the_ghash_experiment_expects_what_openssl_gives():
    sweep = tomllib.loads((GHASH / "experiment.toml").read_text())["sweep"]
    assert sweep["args"] == aes(0).hex()
    assert (GHASH / sweep["expect"]).read_text() == ghash(bytes(range(256)) * 16)
    settings = {"args": sweep["args"], "expect": GHASH / sweep["expect"]}
    assert api.run(GHASH / "ghash.c", settings=settings).checked


def filter_digest():
    state, numbers = 1, []
    for _ in range(32 + 1024):
        state = (state * 1664525 + 1013904223) % 2**32
        numbers.append(int.from_bytes(state.to_bytes(4), signed=True))
    taps, samples, digest = [number >> 5 for number in numbers[:32]], numbers[32:], 0
    for start in range(1024 - 31):
        output = sum(tap * samples[start + i] for i, tap in enumerate(taps)) >> 31
        digest = (digest * 31 + output) % 2**32
    return f"{digest:08x}\n"


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
def test_the_filter_is_exact_with_and_without_the_loading_mac(machine):
    folder = resource("examples", "loading-mac")
    base, own = (
        api.run(folder / "fir.c", isa=isa, machine=machine)
        for isa in ("base", folder / "extension.toml")
    )
    assert base.stdout == own.stdout == (folder / "expected.txt").read_text() == filter_digest()
    assert own.mnemonics["mac.load"] == 32 * 993
    # Each waits for the one before: two cycles of the load, and three of the product.
    assert own.cycles > 5 * own.mnemonics["mac.load"]


def test_the_starter_runs_with_and_without_its_instruction(tmp_path):
    folder = tmp_path / "new" / "my idée"
    assert gfsim("new", folder).returncode == 0
    settings = {"expect": folder / "expected.txt"}
    base, own = (
        api.run(folder / "program.c", isa=isa, settings=settings)
        for isa in ("base", folder / "extension.toml")
    )
    assert own.mix["xorsh"] == 20_000
    assert own.cycles < base.cycles
    assert gfsim("sweep", folder / "experiment.toml", "--dry-run").stdout == "6 points\n"


def test_new_replaces_nothing(tmp_path):
    (tmp_path / "program.c").write_text("mine")
    done = gfsim("new", cwd=tmp_path)
    assert (done.returncode, re.search("replace (.*)[.] ", done.stderr)[1]) == (2, "program.c")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
