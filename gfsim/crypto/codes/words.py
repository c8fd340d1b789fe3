"""The word product as a layer of its own, and what the workloads over it share."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from gfsim.build.c_text import defines
from gfsim.crypto.binary.field import methods, own_kernels
from gfsim.crypto.binary.field.layer import AS_WRITTEN, backend_conflicts, word_conflicts
from gfsim.crypto.binary.field.options import OPTIONS
from gfsim.model.options import Conflict, Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Workload
from gfsim.support.errors import Inapplicable
from gfsim.support.paths import resource

_NAMES = ("backend", "word_bits", "word_mul", "word_mul_file")
# The last keeps an unrolled loop from becoming a call of memset or memcpy, which are not unrolled.
_SCALAR_FLAGS = (*AS_WRITTEN, "-fno-tree-loop-distribute-patterns")


def has_product(options: Options) -> bool:
    """Whether the word product is an instruction. A user's file is taken for one."""
    return methods.has_multiplier(options) or bool(options["word_mul_file"])


def product_adds(options: Options) -> bool:
    return options["backend"] == "mlagf" and not options["word_mul_file"]


def multiplies_vectors(options: Options) -> bool:
    own = options["word_mul_file"]
    return methods.has_vectors(options) and methods.has_multiplier(options) and not own


def limb_words(options: Options) -> int:
    if not methods.has_vectors(options):
        return 1
    return 4 if options["backend"] == "vpclmul" else 2


def word_options(context: Context) -> dict[str, str]:
    """As every preset has them, given what was asked for."""
    target, asked = context.target, context.asked
    return {
        "backend": methods.preset_backend(context),
        "word_bits": asked.get("word_bits", "64") if target.native else str(target.word_bits),
        "word_mul": asked.get("word_mul", "masked"),
        "word_mul_file": asked.get("word_mul_file", ""),
    }


def wants_products(context: Context) -> bool:
    """Whether a preset should choose the method that multiplies words."""
    options = word_options(context)
    return has_product(options) or options["word_mul"] != "masked"


def unit(
    source: Path, options: Options, context: Context, headers: Mapping[str, str]
) -> TranslationUnit:
    """A unit that may include word_product.h and limb.h."""
    target = context.target
    product = defines(
        GF_WORD_MUL_FILE=f'"{methods.stage_file("word_mul", options, context)}"',
        GF_HAS_MULTIPLIER=int(has_product(options)),
        GF_PIPELINED=int(methods.is_pipelined(options, target)),
    )
    generated = {
        "word_config.h": f"#define GF_WORD_BITS {methods.word_bits(options)}\n",
        "product_config.h": product,
        "limb_config.h": defines(LIMB_WORDS=limb_words(options)),
        **own_kernels.headers(options),
    }
    flags = methods.compiler_flags(options, target) if target.native else _SCALAR_FLAGS
    if "-mavx2" in flags and {"bmi1", "bmi2"} <= target.features:
        flags += ("-mbmi", "-mbmi2")
    return TranslationUnit(source, generated | dict(headers), flags)


def kernel(name: str) -> Path:
    return resource("kernels", f"{name}.c")


class WordWorkload(Workload[None], Layer[None]):
    """A workload without a curve, which is its own only layer."""

    # The option that chooses the method, and the one of its values that multiplies words.
    method: tuple[str, str]
    word_product_options = tuple(option for option in OPTIONS if option.name in _NAMES)

    def parameters(self, curve: str | None) -> None:
        return None

    def layers(self, parameters: None) -> Sequence[Layer[None]]:
        return [self]

    def multiplies(self, options: Options) -> bool:
        name, value = self.method
        return options[name] == value

    def preset(self, name: str, context: Context[None]) -> Options:
        if name == "thesis":
            raise Inapplicable(
                f"Branović's thesis has no {self.name}. Choose the preset constant-time or fastest."
            )
        return word_options(context) | {"word_mul": "masked", "word_mul_file": ""}

    def conflicts(self, options: Options, context: Context[None]) -> Iterable[Conflict]:
        yield from word_conflicts(options, context.target)
        if options["word_mul_file"] and not self.multiplies(options):
            name, value = self.method
            yield Conflict(
                (name, "word_mul_file"),
                f"nothing would call the word product of word_mul_file with "
                f"{name}={options[name]}. Choose {name}={value}.",
            )
        yield from backend_conflicts(options, context.target)

    def unused(self, options: Options, context: Context[None]) -> set[str]:
        return set() if self.multiplies(options) and not has_product(options) else {"word_mul"}

    def constant_time(self, options: Options, context: Context[None]) -> bool:
        unused = self.unused(options, context)
        used = {name: value for name, value in options.items() if name not in unused}
        return not options["word_mul_file"] and super().constant_time(used, context)
