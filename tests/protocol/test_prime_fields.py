import itertools
import random
from dataclasses import replace
from pathlib import Path

import pytest

from gfsim.build.compiling import build
from gfsim.build.toolchain import native_toolchain
from gfsim.crypto.curves import load_curve
from gfsim.crypto.parameters import X25519
from gfsim.crypto.protocols.layers import group_layers
from gfsim.model.options import Context
from gfsim.model.target import host_target
from gfsim.support.process import run_tool


def awkward(rng):
    """Random values almost never carry through a whole word. These do."""
    words = (rng.choice([0, 1, 2**32 - 1, 2**32 - 1, rng.getrandbits(32)]) for _ in range(8))
    return sum(word << 32 * i for i, word in enumerate(words))


@pytest.mark.parametrize(("backend", "bits"), [("portable", 32), ("portable", 64), ("adx", 64)])
@pytest.mark.parametrize("name", ["x25519", "P-256"])
def test_arithmetic_equals_pythons(name, backend, bits):
    curve, target = load_curve(name), replace(host_target(), word_bits=bits)
    if backend == "adx" and "adx" not in target.features:
        pytest.skip("this host has no ADX")
    options = {"prime_backend": backend, "formulas": "complete"}
    (unit,) = group_layers(curve)[0].units(options, Context(curve, target))
    toolchain = native_toolchain(cflags=["-O0", "-fsanitize=undefined", "-fno-sanitize-recover"])
    program = build([replace(unit, source=Path(__file__).with_name("fp_driver.c"))], toolchain)

    # Any 256 bits stand for an element modulo 2^255 - 19. P-256's are residues, times 2^256.
    p, rng = curve.p, random.Random(name)
    limit, unscale = (2**256, 1) if curve == X25519 else (p, pow(2, -256, p))
    edges = [(near + step) % limit for near in (0, p, 2**255, 2 * p) for step in (-2, -1, 0, 1, 37)]
    pairs = [*itertools.product(edges, edges)]
    pairs += [(awkward(rng) % limit, awkward(rng) % limit) for _ in range(2000)]
    stdin = b"".join(value.to_bytes(32, "little") for pair in pairs for value in pair)
    output = run_tool([program], "the driver", stdin=stdin)
    results = (int.from_bytes(output[at : at + 32]) for at in range(0, len(output), 32))
    for pair in pairs:
        a, b = (value * unscale % p for value in pair)
        expected = [a + b, a - b, a * b, a * a, a * (p + 1) // 2, 3 * a, a and pow(a, -1, p)]
        assert [next(results) for _ in expected] == [value % p for value in expected], pair
