"""GHASH against OpenSSL and CRC-32 against zlib, at many lengths and addresses."""

import random
import zlib

import pytest

import gfsim
from gfsim.crypto.reference.ghash import ghash
from gfsim.runs.plan import resolve
from gfsim.runs.runner import prepare
from support.codes import EXHAUSTIVE, output_of, point_of
from support.openssl import openssl_ghash

LONGEST = 9000
# Around a block, a group of blocks, a round of folding and a round of the sparse multiple.
EDGES = (0, 1, 15, 16, 17, 96, 100, 104, 200, 511, 512, 529, 1024, 3600, 3608, 4800, 4808, LONGEST)
SAMPLE = [
    *(f"native backend={name}" for name in ("vpclmul", "pclmul", "portable")),
    *("native backend=portable word_bits=32", "native backend=portable preset=fastest"),
    *("native word_bits=32", "native backend=portable word_mul=window"),
    *("xscale base", "ibex zbb+mlagf", "rv64 zbc"),
]
EVERY_POINT = [
    *SAMPLE,
    *(
        f"{machine} {extra}{isa}"
        for machine in ("xscale", "rv64")
        for extra in ("", "zbkb+", "b+")
        for isa in ("m", "m preset=fastest", "zbc", "mulgf", "mlagf")
    ),
]
POINTS = EVERY_POINT if EXHAUSTIVE else SAMPLE


def runs(workload, words):
    """The options and the message of each run, with a function that gives a trial's output."""
    plan = resolve(point_of(workload, f"{words} message_bytes={LONGEST}"))
    program, rng = prepare(plan), random.Random(words)
    sizes = EDGES if plan.engine.simulated else (*EDGES, *range(2, 300, 3))
    for size in sizes:
        for offset in (0, rng.choice((1, 2, 3, 4, 7, 13, 63))):
            message = b"\xff" * size if size == 1024 else rng.randbytes(size)
            yield plan, program, {**plan.options, "message_offset": str(offset)}, message


@pytest.mark.parametrize("words", POINTS)
def test_ghash_is_openssls(words):
    for plan, program, options, message in runs("ghash", words):
        key, expected = openssl_ghash(random.Random(len(message)).randbytes(16), message)
        trial = plan.workload.trial_with(options, key, message)
        assert output_of(plan, program, trial.stdin) == trial.expected == f"{expected.hex()}\n"


@pytest.mark.parametrize("bits", [32, 64])
def test_columns_of_ones_do_not_overflow_the_integer_products(bits):
    plan = resolve(point_of("ghash", f"native backend=portable word_bits={bits}"))
    # The kernel's key is x H, with its bytes reversed. This makes its low word all ones.
    key, message = bytes(8) + b"\xff" * 8, b"\xff" * 16
    for each in (key, b"\x80" + bytes(7) + b"\x7f" + b"\xff" * 7, b"\xff" * 16):
        trial = plan.workload.trial_with(plan.options, each, message)
        assert output_of(plan, prepare(plan), trial.stdin).strip() == ghash(each, message).hex()


@pytest.mark.parametrize("words", [*POINTS, "native crc_method=slicing"])
def test_crc32_is_zlibs(words):
    for plan, program, options, message in runs("crc32", words):
        stdin = plan.workload.trial_with(options, message).stdin
        assert int(output_of(plan, program, stdin), 16) == zlib.crc32(message), len(message)


def test_a_users_file_is_reported_in_cycles_a_byte(tmp_path):
    (tmp_path / "digits").write_text("123456789")
    record = gfsim.run("crc32", settings={"message_file": tmp_path / "digits"})
    assert record.stdout == "cbf43926\n" and not record.seeded
    assert record.cycles_per_byte == record.cycles / 9
    assert gfsim.run("crc32", settings={"message_bytes": 0}).cycles_per_byte is None


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"message_offset": "64"}, "must be below 64"),
        ({"message_offset": "-1"}, "not a whole number"),
        ({"message_bytes": "1 GiB"}, "above the limit"),
        ({"message_file": __file__, "message_bytes": 5}, "Set only one"),
    ],
)
def test_a_bad_message_is_refused(settings, message):
    with pytest.raises(gfsim.InputError, match=message):
        gfsim.run("ghash", settings=settings)
