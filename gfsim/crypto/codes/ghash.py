"""GCM's authenticator."""

from collections.abc import Mapping

from gfsim.build.c_text import defines
from gfsim.crypto.binary.field.methods import word_bits
from gfsim.crypto.codes import words
from gfsim.crypto.codes.over_message import SHARED_OPTIONS, OverMessage
from gfsim.crypto.common.inputs import seeded_bytes
from gfsim.crypto.common.message import message_of
from gfsim.crypto.reference.ghash import ghash
from gfsim.model.options import Choice, Context, Option, Options
from gfsim.model.workload import Trial

# The blocks that share a reduction.
_GROUP = 32

_METHOD = Option(
    "ghash_mul",
    "GHASH's product",
    (
        Choice("aggregated", f"word products, with one reduction for {_GROUP} blocks"),
        Choice("table", "a look-up in 4 KiB for every byte", constant_time=False),
    ),
)


class Ghash(OverMessage):
    name = "ghash"
    summary = "GCM's authenticator over a message"
    method = (_METHOD.name, "aggregated")
    options = (*SHARED_OPTIONS, _METHOD)

    def preset_method(self, name: str, context: Context[None]) -> str:
        return "table" if name == "fastest" and not words.wants_products(context) else "aggregated"

    def method_file(self, options: Options) -> tuple[str, Mapping[str, str]]:
        element = 128 // word_bits(options)
        terms = 3 if element == 2 else 9
        if not self.multiplies(options):
            name, group, key_words = "table", 1, 256 * element
        elif words.multiplies_vectors(options):
            name, group, key_words = "x86", _GROUP, 2 * element * (_GROUP + 2)
        elif words.product_adds(options):
            name, group, key_words = "schoolbook", _GROUP, element * _GROUP
        elif words.has_product(options) or options["word_mul"] != "masked":
            name, group, key_words = "karatsuba", _GROUP, terms * _GROUP
        else:
            name, group, key_words = "masked", _GROUP, terms * _GROUP * (18 if element == 2 else 9)
        return name, {"ghash_config.h": defines(GHASH_GROUP=group, GHASH_KEY_WORDS=key_words)}

    def trial_with(self, options: Options, key: bytes, message: bytes) -> Trial:
        return self.message_trial(options, key, message, ghash(key, message))

    def trial(self, options: Options, context: Context[None], seed: int) -> Trial:
        return self.trial_with(options, seeded_bytes(seed, "key", 16), message_of(options, seed))

    def secret_trials(
        self, options: Options, context: Context[None], seed: int
    ) -> dict[str, Trial]:
        message, key = message_of(options, seed), seeded_bytes(seed, "key", 16)
        inputs = {
            "H = random": (key, message),
            "H = 0": (bytes(16), message),
            "H = 1": (b"\x80" + bytes(15), message),
            "H and message = ones": (b"\xff" * 16, b"\xff" * len(message)),
            "message = zeros": (key, bytes(len(message))),
        }
        return {label: self.trial_with(options, *each) for label, each in inputs.items()}
