import itertools
import random
from pathlib import Path

import pytest

from gfsim.build.compiling import build
from gfsim.build.toolchain import native_toolchain
from gfsim.crypto.common.order import modulus_headers, order_headers
from gfsim.crypto.curves import load_curve
from gfsim.crypto.reference.protocols import leading_bits
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import resource
from gfsim.support.process import run_tool

# Just above and just below a power of two, and lengths that fill whole words or whole limbs.
PRIMES = [11, 2**64 - 59, 2**186 - 371, load_curve("K-163").n, load_curve("B-571").n, 2**256 - 189]


@pytest.mark.parametrize("word_bits", [32, 64])
@pytest.mark.parametrize("n", PRIMES, ids=int.bit_length)
def test_arithmetic_equals_pythons(n, word_bits):
    headers = order_headers(n, word_bits) | modulus_headers(n, word_bits)
    sources = [resource("kernels", "order", "order.c"), Path(__file__).with_name("order_driver.c")]
    toolchain = native_toolchain(
        cflags=["-O0", "-fsanitize=address,undefined", "-fno-sanitize-recover"]
    )
    program = build([TranslationUnit(source, headers) for source in sources], toolchain)

    rng, size = random.Random(n), (n.bit_length() + 7) // 8
    edges = [0, 1, 2, n - 1, n - 2, n // 2, 1 << n.bit_length() - 1]
    pairs = [*itertools.product(edges, edges)]
    pairs += [(rng.randrange(n), rng.randrange(n)) for _ in range(500)]
    starts = [value.to_bytes(size) for value in (0, 1, n - 1, n, 256**size - 1)] + [b""]
    stdin, expected = b"", []
    for a, b in pairs:
        string, length = (rng.choice(starts) + rng.randbytes(255))[:255], rng.randrange(256)
        stdin += a.to_bytes(size) + b.to_bytes(size) + bytes([length]) + string
        results = [a + b, a - b, a * b, a * pow(b, -1, n) if b else 0]
        results += [int.from_bytes(string[:length]), leading_bits(string[:length], n)]
        expected.append([0 < int.from_bytes(string[:size]) < n, *(r % n for r in results)])
    lines = run_tool([program], "the driver", stdin=stdin).splitlines()
    assert [[int(word, 16) for word in line.split()] for line in lines] == expected
