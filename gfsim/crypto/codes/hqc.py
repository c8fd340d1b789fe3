"""HQC's three operations, and the product in its ring."""

import random
import struct
from collections.abc import Sequence
from itertools import count
from math import comb
from pathlib import Path

from gfsim.build.c_text import defines
from gfsim.crypto.binary.field.methods import word_bits
from gfsim.crypto.codes import keccak, reed_solomon, words
from gfsim.crypto.codes.ring import ring_header
from gfsim.crypto.common.inputs import hex_lines, seeded_bytes
from gfsim.crypto.common.workload import guest_source
from gfsim.crypto.parameters import HQC_LEVELS, HqcLevel
from gfsim.crypto.reference.hqc import Hqc
from gfsim.model.options import Choice, Context, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial

_OPTIONS = (
    Option(
        "level",
        "HQC's parameter set",
        tuple(Choice(name, f"n = {level.n:,}") for name, level in HQC_LEVELS.items()),
    ),
    Option(
        "ring_mul",
        "the product in HQC's ring",
        (
            Choice("dense", "Toom and Cook's and Karatsuba's splits, down to word products"),
            Choice("fft", "Schönhage's transform and bit-sliced products, with no multiplier"),
            Choice("sparse", "a masked shift for each term of the sparse factor"),
            Choice("indexed", "a shift by address for each term", constant_time=False),
        ),
    ),
    Option(
        "scatter",
        "how HQC turns positions into bits",
        (
            Choice("masked", "a sorting network, then masks for each block of words"),
            Choice("indexed", "each position is an address", constant_time=False),
        ),
    ),
)
# Enough that some need a second chunk of draws for the key, and some do not.
_SECRETS = 8


def spare_draws(level: HqcLevel) -> int:
    """So many that the key's sampler runs out less often than the message is guessed."""
    # Of the 2^24 values of a draw, at most these are rejected.
    bad = 2**24 % level.n + (level.weight - 1) * (2**24 // level.n)
    return next(
        spare
        for spare in count()
        if comb(level.weight + spare, spare + 1) * bad ** (spare + 1) << 8 * level.k
        < 2 ** (24 * (spare + 1))
    )


def _reference(options: Options) -> Hqc:
    return Hqc(HQC_LEVELS[options["level"]])


def _seeded_strings(seed: int, label: str, size: int) -> dict[str, bytes]:
    extremes = {"zeros": bytes(size), "ones": b"\xff" * size}
    return extremes | {
        f"random {i}": seeded_bytes(seed, f"{label} {i}", size) for i in range(1, _SECRETS - 1)
    }


class _OverRing(words.WordWorkload):
    method = ("ring_mul", "dense")
    options = (*words.WordWorkload.word_product_options, *_OPTIONS)
    # Beside the ring's.
    kernels: Sequence[str] = (
        *("keccak/permutation", "keccak/sponge"),
        *("hqc/sample", "hqc/reed_muller", "hqc/reed_solomon", "hqc/kem"),
    )

    # The word sizes on which, at level 1, the sparse product is quicker than the transform.
    sparse_word_bits: tuple[int, ...] = (64,)

    def preset(self, name: str, context: Context[None]) -> Options:
        return {
            **super().preset(name, context),
            "level": "1",
            "ring_mul": self._best_product(name, context),
            "scatter": "indexed" if name == "fastest" else "masked",
        }

    def _best_product(self, preset: str, context: Context[None]) -> str:
        options = words.word_options(context)
        is_wide = word_bits(options) == 64
        if preset == "fastest" and not options["word_mul_file"]:
            beats_addresses = words.multiplies_vectors(options) or (
                is_wide and words.product_adds(options)
            )
            return "dense" if beats_addresses else "indexed"
        if words.wants_products(context):
            return "dense"
        is_small = context.asked.get("level", "1") == "1"
        return "sparse" if is_small and word_bits(options) in self.sparse_word_bits else "fft"

    def units(self, options: Options, context: Context[None]) -> Sequence[TranslationUnit]:
        return self.units_with(guest_source(self.name), options, context)

    def units_with(
        self, main: Path, options: Options, context: Context[None]
    ) -> list[TranslationUnit]:
        level = HQC_LEVELS[options["level"]]
        parameters = defines(
            HQC_N=level.n,
            HQC_N1=level.n1,
            HQC_N2=level.n2,
            HQC_K=level.k,
            HQC_DELTA=level.delta,
            HQC_WEIGHT=level.weight,
            HQC_WEIGHT_R=level.weight_r,
            HQC_SPARE_DRAWS=spare_draws(level),
        )
        headers = {
            "hqc_params.h": parameters,
            **ring_header(level, options),
            **reed_solomon.tables_header(level),
            **keccak.constants_header(word_bits(options)),
        }
        on_vectors = self.multiplies(options) and words.multiplies_vectors(options)
        product = "dense_x86" if on_vectors else options["ring_mul"]
        ring = (f"mul_{product}", f"scatter_{options['scatter']}", "reduce")
        names = (*(f"hqc/ring/{name}" for name in ring), *self.kernels)
        sources = (*map(words.kernel, names), main)
        return [words.unit(source, options, context, headers) for source in sources]


class HqcKeygen(_OverRing):
    name = "hqc-keygen"
    summary = "an HQC key pair"
    sparse_word_bits = (32, 64)

    def _trial(self, options: Options, key_seed: bytes) -> Trial:
        return Trial(key_seed, hex_lines(*_reference(options).keygen(key_seed)))

    def trial(self, options: Options, context: Context[None], seed: int) -> Trial:
        return self._trial(options, seeded_bytes(seed, "key", 32))

    def secret_trials(
        self, options: Options, context: Context[None], seed: int
    ) -> dict[str, Trial]:
        seeds = _seeded_strings(seed, "key", 32)
        return {f"seed = {label}": self._trial(options, each) for label, each in seeds.items()}


class HqcEncaps(_OverRing):
    name = "hqc-encaps"
    summary = "an HQC encapsulation"

    def _trial(self, hqc: Hqc, message: bytes, seed: int) -> Trial:
        public_key, _ = hqc.keygen(seeded_bytes(seed, "key", 32))
        salt = seeded_bytes(seed, "salt", 16)
        return Trial(message + salt + public_key, hex_lines(*hqc.encaps(public_key, message, salt)))

    def trial(self, options: Options, context: Context[None], seed: int) -> Trial:
        hqc = _reference(options)
        return self._trial(hqc, seeded_bytes(seed, "message", hqc.level.k), seed)

    def secret_trials(
        self, options: Options, context: Context[None], seed: int
    ) -> dict[str, Trial]:
        hqc = _reference(options)
        messages = _seeded_strings(seed, "message", hqc.level.k)
        return {f"m = {label}": self._trial(hqc, each, seed) for label, each in messages.items()}


class HqcDecaps(_OverRing):
    name = "hqc-decaps"
    summary = "an HQC decapsulation"

    def trial_with(self, hqc: Hqc, secret_key: bytes, ciphertext: bytes) -> Trial:
        stdin = b"".join(each + bytes(-len(each) % 8) for each in (secret_key, ciphertext))
        return Trial(stdin, hex_lines(hqc.decaps(secret_key, ciphertext)))

    def _exchange(self, hqc: Hqc, key_seed: bytes, seed: int) -> tuple[bytes, bytes]:
        public_key, secret_key = hqc.keygen(key_seed)
        message, salt = seeded_bytes(seed, "message", hqc.level.k), seeded_bytes(seed, "salt", 16)
        return secret_key, hqc.encaps(public_key, message, salt)[1]

    def trial(self, options: Options, context: Context[None], seed: int) -> Trial:
        hqc = _reference(options)
        return self.trial_with(hqc, *self._exchange(hqc, seeded_bytes(seed, "key", 32), seed))

    def secret_trials(
        self, options: Options, context: Context[None], seed: int
    ) -> dict[str, Trial]:
        """Whether a ciphertext is rejected, and how many errors it has, are secrets too."""
        hqc, trials = _reference(options), {}
        for label, key_seed in _seeded_strings(seed, "key", 32).items():
            secret_key, ciphertext = self._exchange(hqc, key_seed, seed)
            trials[f"seed = {label}"] = self.trial_with(hqc, secret_key, ciphertext)
        for symbols in (1, hqc.level.delta, hqc.level.n1):
            change = bytes(hqc.level.ring_bytes) + b"\xff" * (symbols * hqc.level.n2 // 8)
            padded = change.ljust(len(ciphertext), b"\0")
            changed = bytes(a ^ b for a, b in zip(ciphertext, padded, strict=True))
            trials[f"wrong symbols = {symbols}"] = self.trial_with(hqc, secret_key, changed)
        return trials


class RingMul(_OverRing):
    name = "ring-mul"
    summary = "a sparse element of HQC's ring times a dense one"
    kernels = ()

    def unused(self, options: Options, context: Context[None]) -> set[str]:
        idle = {"scatter"} if options["ring_mul"] in ("sparse", "indexed") else set()
        return super().unused(options, context) | idle

    def _trial(self, hqc: Hqc, positions: Sequence[int], seed: int) -> Trial:
        dense = hqc.element(seeded_bytes(seed, "dense", hqc.level.ring_bytes))
        return Trial(
            struct.pack(f"<{len(positions)}H", *positions) + hqc.string(dense),
            hex_lines(hqc.string(hqc.product(positions, dense))),
            start="warm",
        )

    def _positions(self, level: HqcLevel, seed: int) -> list[int]:
        return random.Random(seeded_bytes(seed, "sparse", 32)).sample(
            range(level.n), level.weight_r
        )

    def trial(self, options: Options, context: Context[None], seed: int) -> Trial:
        hqc = _reference(options)
        return self._trial(hqc, self._positions(hqc.level, seed), seed)

    def secret_trials(
        self, options: Options, context: Context[None], seed: int
    ) -> dict[str, Trial]:
        hqc = _reference(options)
        n, weight = hqc.level.n, hqc.level.weight_r
        terms: dict[str, Sequence[int]] = {
            "lowest": range(weight),
            "highest": range(n - weight, n),
            "whole words": range(0, 64 * weight, 64),
            "random": self._positions(hqc.level, seed),
        }
        return {f"terms = {label}": self._trial(hqc, each, seed) for label, each in terms.items()}


HQC_KEYGEN = HqcKeygen()
HQC_WORKLOADS = (HQC_KEYGEN, HqcEncaps(), HqcDecaps(), RingMul())
