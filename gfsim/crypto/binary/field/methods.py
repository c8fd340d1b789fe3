"""Which back ends a target has, and which C file each choice of method means."""

from dataclasses import dataclass

from gfsim.model.options import Context, Options
from gfsim.model.target import Target


@dataclass(frozen=True)
class Backend:
    needs: frozenset[str]
    # The file of the word product, where there is an instruction for it.
    multiplier: str | None = None
    # Compiler flags, each used if the host has the feature of that name.
    flags: tuple[str, ...] = ()


_AVX = ("ssse3", "pclmulqdq", "avx", "avx2")

# Best first. Without a multiplier, byte shuffles are a baseline and never the default.
BACKENDS = {
    "mlagf": Backend(frozenset({"mulgf", "mlagf"}), "mlagf"),
    "mulgf": Backend(frozenset({"mulgf"}), "mulgf"),
    "zbc": Backend(frozenset({"zbc"}), "zbc"),
    "vpclmul": Backend(
        frozenset({"vpclmulqdq", "avx2"}),
        "pclmul",
        (*_AVX, "vpclmulqdq", "avx512vl", "avx512_vbmi2"),
    ),
    "pclmul": Backend(frozenset({"pclmulqdq", "ssse3"}), "pclmul", _AVX),
    "portable": Backend(frozenset()),
    "ssse3": Backend(frozenset({"ssse3"}), None, ("ssse3",)),
}

# A product is straight-line code up to this many words, and calls or loops above.
STRAIGHT_WORDS = 9

STAGES = ("word_mul", "mul", "sqr", "reduce")


def available_backends(target: Target) -> list[str]:
    # Zbkc has the two instructions of Zbc that the kernels use.
    features = target.features | ({"zbc"} if "zbkc" in target.features else set())
    return [name for name, backend in BACKENDS.items() if backend.needs <= features]


def fastest_plain_square(target: Target) -> str:
    """On 32-bit words with no multiplier, where only Zbkb's zip beats the table.

    Zbkb without Zbb keeps the table, and so the cycle counts that users have recorded.
    """
    return "spread" if {"zbkb", "zbb"} <= target.features else "table"


def preset_backend(context: Context) -> str:
    """The back end that presets are chosen for: the one asked for, or else the target's best."""
    available = available_backends(context.target)
    asked = context.asked.get("backend", "")
    return asked if asked in available else available[0]


def word_bits(options: Options) -> int:
    return int(options["word_bits"])


def has_multiplier(options: Options) -> bool:
    return BACKENDS[options["backend"]].multiplier is not None


def has_vectors(options: Options) -> bool:
    return bool(BACKENDS[options["backend"]].flags) and word_bits(options) == 64


def compiler_flags(options: Options, target: Target) -> tuple[str, ...]:
    features = BACKENDS[options["backend"]].flags
    return tuple(
        "-mpclmul" if feature == "pclmulqdq" else f"-m{feature.replace('_', '')}"
        for feature in features
        if feature in target.features
    )


def _vector_file(stage: str, options: Options) -> str | None:
    """The file in x86/ that has the chosen method, if there is one that this back end can run."""
    if not has_vectors(options):
        return None
    name = method(stage, options)
    usable = {"shuffle", "shift"}
    if has_multiplier(options) and not options["word_mul_file"]:
        usable |= {"karatsuba", "schoolbook", "clmul"}
    if options["backend"] == "ssse3" and options["mul_window"] == "4":
        usable.add("comb")
    if name not in usable:
        return None
    return name if stage == "mul" else f"{stage}_{name}"


def stage_file(stage: str, options: Options, context: Context) -> str:
    """What the C code includes for one of STAGES. A user's file is behind a generated header."""
    name = method(stage, options)
    if name is None:
        return f"user_{stage}.h"
    if stage == "word_mul":
        name = BACKENDS[options["backend"]].multiplier or name
    elif vector := _vector_file(stage, options):
        return f"field/x86/{vector}.h"
    elif name == "spread" and "zbkb" in context.target.features and word_bits(options) == 32:
        name = "zip"
    return f"field/{stage}/{name.replace('-', '_')}.h"


def is_vector(stage: str, options: Options) -> bool:
    return _vector_file(stage, options) is not None


def in_registers(options: Options) -> bool:
    """Whether whole products are straight-line vector code, which callers may expand in place."""
    return (
        all(is_vector(stage, options) for stage in ("mul", "sqr", "reduce"))
        and options["mul"] in ("karatsuba", "schoolbook")
        and options["fuse"] == "on"
        and options["count_ops"] == "off"
    )


def is_pipelined(options: Options, target: Target) -> bool:
    """Whether a word product is an instruction that later ones can overlap, on an in-order core."""
    return not target.native and (has_multiplier(options) or bool(options["word_mul_file"]))


def is_paired(options: Options) -> bool:
    return options["backend"] == "vpclmul" and options["lazy"] == "on" and in_registers(options)


def method(stage: str, options: Options) -> str | None:
    """None where a user's file replaces it."""
    return None if options[f"{stage}_file"] else options[stage]


def needs_word_product(options: Options) -> bool:
    chosen = {method(stage, options) for stage in ("mul", "sqr", "reduce")}
    return bool(chosen & {None, "karatsuba", "schoolbook", "montgomery", "clmul"})


def unused(options: Options) -> set[str]:
    """The options that select no code."""
    used = {
        "word_mul": needs_word_product(options) and not has_multiplier(options),
        "mul_window": options["mul"] in ("comb", "comb-registers"),
        "karatsuba_leaf": options["mul"] == "karatsuba",
        "multisqr": options["inv"] == "itoh-tsujii",
    }
    return {name for name, is_used in used.items() if not is_used}
