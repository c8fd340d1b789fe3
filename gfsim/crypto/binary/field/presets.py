"""The field's side of the presets. benchmarks/field.py measures the choices made here."""

from gfsim.crypto.binary.field import methods
from gfsim.crypto.binary.field.config import field_of
from gfsim.crypto.binary.field.polynomials import HasModulus
from gfsim.model.options import Context
from gfsim.model.target import Target

_PLAIN = {
    "mul": "karatsuba",
    "mul_window": "4",
    "karatsuba_leaf": "1",
    "word_mul": "masked",
    "sqr": "spread",
    "reduce": "shift",
    "lazy": "on",
    "fuse": "on",
    "inv": "itoh-tsujii",
    "multisqr": "squarings",
    "half_trace": "squarings",
    "count_ops": "off",
    **{f"{stage}_file": "" for stage in methods.STAGES},
}


def preset(name: str, context: Context[HasModulus]) -> dict[str, str]:
    field, target, backend = field_of(context), context.target, methods.preset_backend(context)
    options = _PLAIN | {"backend": backend, "word_bits": str(target.word_bits)}
    if target.native:
        options["word_bits"] = context.asked.get("word_bits", options["word_bits"])
    # A user's word product is taken for an instruction.
    own_product = bool(context.asked.get("word_mul_file"))
    multiplier = own_product or methods.has_multiplier(options)
    if name == "thesis":
        software = {"sqr": "table", "word_mul": "shift-add"}
        options |= {"inv": "almost", "lazy": "off", "fuse": "off"}
        return options | ({"sqr": "clmul"} if multiplier else software)

    words, pentanomial = -(-field.m // methods.word_bits(options)), len(field.poly) == 5
    if methods.has_vectors(options) and not own_product:
        options |= _with_vectors(words, pentanomial) if multiplier else _with_shuffles(name)
    elif multiplier:
        options |= _with_multiplier(words, pentanomial, accumulates=backend == "mlagf")
    elif name == "fastest":
        options |= _with_tables(words, target)
    return options | ({"half_trace": "table"} if name == "fastest" else {})


def _with_shuffles(name: str) -> dict[str, str]:
    tables = {"mul": "comb", "inv": "euclid"} if name == "fastest" else {}
    return {"sqr": "shuffle", "multisqr": "masked", **tables}


def _with_vectors(words: int, pentanomial: bool) -> dict[str, str]:
    # Small fields wait for latencies, and large ones for the multiplier.
    return {
        "mul": "schoolbook" if words <= 3 else "karatsuba",
        "sqr": "clmul",
        "reduce": "clmul" if pentanomial and words <= 5 else "shift",
        "multisqr": "masked",
    }


def _with_multiplier(words: int, pentanomial: bool, accumulates: bool) -> dict[str, str]:
    # A word product costs only two additions, so Karatsuba must also pay for its spills. It does so
    # where it splits evenly within the registers, and where the schoolbook would be a loop.
    splits = words > 2 * methods.STRAIGHT_WORDS or (words in (6, 8, 9) and not accumulates)
    return {
        "mul": "karatsuba" if splits else "schoolbook",
        "karatsuba_leaf": "9" if accumulates else "3",
        "sqr": "clmul",
        "reduce": "clmul" if accumulates or pentanomial else "shift",
    }


def _with_tables(words: int, target: Target) -> dict[str, str]:
    # The integer multiplier beats the tables on RV64, and where the comb's window would
    # outgrow the registers and its code the cache.
    if (target.word_bits == 64 and not target.native) or words > 2 * methods.STRAIGHT_WORDS:
        return {"inv": "euclid"}
    window = "4" if words <= 13 else "5"
    return {
        "mul": "comb-registers",
        "mul_window": window,
        "sqr": methods.fastest_plain_square(target),
        "inv": "euclid",
    }
