"""Points of HQC, GHASH and CRC-32, and the known answers of HQC's authors."""

import hashlib
import os
import subprocess
from functools import cache

import pytest

from gfsim.crypto.binary.field.methods import available_backends
from gfsim.crypto.parameters import HQC_LEVELS
from gfsim.crypto.reference.hqc import Hqc, known_answer_randomness
from gfsim.engines.base import Job
from gfsim.model.point import Point
from gfsim.model.target import host_target

EXHAUSTIVE = bool(os.environ.get("GFSIM_EXHAUSTIVE"))


def point_of(workload, words):
    """From words such as "rv64 mlagf level=3". The first is a machine or "native"."""
    machine, *rest = words.split()
    settings = dict(word.split("=") for word in rest if "=" in word)
    preset = settings.pop("preset", "constant-time")
    if machine != "native":
        return Point(workload, None, rest[0], preset, machine, settings=settings)
    if settings.get("backend", "portable") not in available_backends(host_target()):
        pytest.skip(f"this host lacks {settings['backend']}")
    return Point(workload, preset=preset, engine="native", settings=settings)


def output_of(plan, program, stdin):
    """Natively the program is not timed, and so makes one pass."""
    if not plan.engine.simulated:
        return subprocess.run(
            [program], input=stdin, capture_output=True, check=True
        ).stdout.decode()
    run = plan.engine.execute(Job(program, plan.isa, plan.machine, stdin))
    assert run.exit_code == 0
    return run.stdout


@cache
def response_file(level, cases):
    """The start of the authors' file, made again by the reference."""
    hqc, text = Hqc(HQC_LEVELS[level]), f"# HQC-{level}\n\n"
    seeds = hashlib.shake_256(bytes(range(48)) + b"\0").digest(48 * cases)
    for count in range(cases):
        seed = seeds[48 * count : 48 * count + 48]
        key_seed, message, salt = known_answer_randomness(hqc.level, seed)
        pk, sk = hqc.keygen(key_seed)
        ss, ct = hqc.encaps(pk, message, salt)
        fields = {"seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss}
        lines = "".join(f"{name} = {value.hex().upper()}\n" for name, value in fields.items())
        text += f"count = {count}\n{lines}\n"
    return text
