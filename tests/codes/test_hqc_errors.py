"""What honest ciphertexts almost never reach: the decoders' limits, and implicit rejection."""

import hashlib
import random
from pathlib import Path

import pytest

from gfsim.build.compiling import build
from gfsim.crypto.codes.hqc import spare_draws
from gfsim.crypto.parameters import HQC_LEVELS
from gfsim.crypto.reference import hqc_code
from gfsim.crypto.reference.hqc import Hqc
from gfsim.runs.plan import resolve
from gfsim.runs.runner import prepare
from support.codes import output_of, point_of

POINTS = [
    "native",
    "native backend=portable level=3",
    "native backend=pclmul level=5",
    "xscale base",
]


def wrong_symbols(level, rng):
    """Messages, and their words with up to delta errors: anywhere, first and last."""
    for count in range(level.delta + 1):
        for places in (
            rng.sample(range(level.n1), count),
            range(count),
            range(level.n1 - count, level.n1),
        ):
            message = rng.randbytes(level.k)
            word = bytearray(hqc_code.reed_solomon_encode(level, message))
            for place in places:
                word[place] ^= rng.randrange(1, 256)
            yield message, bytes(word)


def wrong_bits(level, rng):
    """Every symbol, with the most errors that its block must survive, all towards another word."""
    for start in range(0, 256, level.n1):
        symbols, noisy = bytes((start + i) % 256 for i in range(level.n1)), 0
        for i, symbol in enumerate(symbols):
            word = hqc_code.reed_muller_encode(level, bytes([symbol]))
            apart = hqc_code.reed_muller_encode(level, bytes([rng.randrange(1, 128)]))
            places = [j for j in range(level.n2) if apart >> j & 1]
            errors = sum(1 << j for j in rng.sample(places, level.n2 // 4 - 1))
            noisy |= (word ^ errors) << level.n2 * i
        yield symbols, noisy


@pytest.mark.parametrize("words", POINTS)
def test_the_decoders_correct_errors_up_to_their_limits(words):
    plan, rng = resolve(point_of("hqc-decaps", words)), random.Random(words)
    level = HQC_LEVELS[plan.options["level"]]
    outer, inner = list(wrong_symbols(level, rng)), list(wrong_bits(level, rng))
    assert all(hqc_code.reed_solomon_decode(level, word) == sent for sent, word in outer[::4])
    assert all(hqc_code.reed_muller_decode(level, word) == sent for sent, word in inner)
    # Clean words have the highest peaks, and random ones have ties.
    clean = bytes([0, 128, 127, 255]).ljust(level.n1, b"\x55")
    inner.append((clean, hqc_code.reed_muller_encode(level, clean)))
    noise = rng.getrandbits(level.n1 * level.n2)
    inner.append((hqc_code.reed_muller_decode(level, noise), noise))

    driver = Path(__file__).with_name("decoder_driver.c")
    units = plan.workload.units_with(driver, plan.options, plan.context)
    program = build([*units, *plan.engine.platform.runtime(plan.toolchain)], plan.toolchain)
    stdin = b"".join(b"\1" + word for _, word in outer)
    stdin += b"".join(b"\2" + w.to_bytes(level.n1 * level.n2 // 8, "little") for _, w in inner)
    decoded = output_of(plan, program, stdin + b"\0").split()
    assert decoded == [sent.hex() for sent, _ in (*outer, *inner)]


@pytest.mark.parametrize("words", POINTS)
def test_a_changed_ciphertext_gives_the_rejection_key(words):
    plan, rng = resolve(point_of("hqc-decaps", words)), random.Random(words)
    hqc, program = Hqc(HQC_LEVELS[plan.options["level"]]), prepare(plan)
    public_key, secret_key = hqc.keygen(rng.randbytes(32))
    shared, ciphertext = hqc.encaps(public_key, rng.randbytes(hqc.level.k), rng.randbytes(16))

    def decapsulated(given):
        trial = plan.workload.trial_with(hqc, secret_key, given)
        assert output_of(plan, program, trial.stdin) == trial.expected
        return trial.expected.strip()

    assert decapsulated(ciphertext) == shared.hex()
    v, end = 8 * hqc.level.ring_bytes, 8 * len(ciphertext)
    whole = int.from_bytes(ciphertext, "little")
    # The ends of u, of the unused bits after it, of v and of the salt.
    bits = (0, hqc.level.n - 1, hqc.level.n, v - 1, v, end - 129, end - 128, end - 1)
    prefix = hashlib.sha3_256(public_key + b"\1").digest() + secret_key[-32 - hqc.level.k : -32]
    for number in (*(whole ^ 1 << bit for bit in bits), 0, rng.getrandbits(end)):
        changed = number.to_bytes(len(ciphertext), "little")
        assert decapsulated(changed) == hashlib.sha3_256(prefix + changed + b"\3").hexdigest()


@pytest.mark.parametrize("level", HQC_LEVELS.values())
def test_the_spare_draws_run_out_less_often_than_the_message_is_guessed(level):
    # The chance of each number of rejections so far, by the exact rate at each accepted draw.
    spare = spare_draws(level)
    chances = [1.0] + [0.0] * (4 * spare)
    for accepted in range(level.weight):
        rate = 1 - (level.n - accepted) * (2**24 // level.n) / 2**24
        for k in range(1, len(chances)):
            chances[k] += chances[k - 1] * rate
        chances = [chance * (1 - rate) for chance in chances]
    assert 0 < sum(chances[spare + 1 :]) < 2.0 ** (-8 * level.k)
    assert spare <= level.weight
