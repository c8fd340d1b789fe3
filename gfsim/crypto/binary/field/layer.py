"""The field arithmetic as a layer of a program."""

from collections.abc import Iterator, Sequence

from gfsim.crypto.binary.field import maps, methods, presets
from gfsim.crypto.binary.field.config import field_of, unit
from gfsim.crypto.binary.field.options import OPTIONS
from gfsim.crypto.binary.field.polynomials import HasModulus
from gfsim.model.options import Conflict, Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.paths import resource

# The methods are scheduled by hand for in-order cores. The first three passes of GCC would move
# operations far from their operands, and spill registers. The last lets a load start early.
AS_WRITTEN = ("-fno-schedule-insns", "-fno-tree-reassoc", "-fno-tree-ter", "-frename-registers")


def word_conflicts(options: Options, target: Target) -> Iterator[Conflict]:
    if not target.native and methods.word_bits(options) != target.word_bits:
        yield Conflict(
            ("word_bits",),
            f"on RISC-V word_bits is the machine's, {target.word_bits}. "
            "Choose a machine of the other width.",
        )
    if target.native and methods.has_multiplier(options) and options["word_mul"] != "masked":
        yield Conflict(
            ("word_mul", "backend"),
            f"backend={options['backend']} has an instruction for the word product. "
            f"word_mul={options['word_mul']} needs backend=portable.",
        )


def backend_conflicts(options: Options, target: Target) -> Iterator[Conflict]:
    available = methods.available_backends(target)
    if options["backend"] not in available:
        yield Conflict(
            ("backend",),
            f"backend={options['backend']} needs instructions that this "
            f"{'host' if target.native else 'ISA'} lacks. "
            f"Valid choices here: {', '.join(available)}.",
        )


class _FieldLayer(Layer[HasModulus]):
    options = OPTIONS

    def preset(self, name: str, context: Context[HasModulus]) -> Options:
        return presets.preset(name, context)

    def conflicts(self, options: Options, context: Context[HasModulus]) -> Iterator[Conflict]:
        yield from word_conflicts(options, context.target)
        for stage in ("mul", "sqr"):
            if options[stage] == "shuffle" and not methods.has_vectors(options):
                yield Conflict(
                    (stage, "backend"),
                    f"{stage}=shuffle works on x86 vectors. It needs the native engine, "
                    "word_bits=64 and backend=ssse3, pclmul or vpclmul.",
                )
        if options["word_mul_file"] and not methods.needs_word_product(options):
            yield Conflict(
                ("mul", "word_mul_file"),
                f"nothing would call the word product of word_mul_file with mul={options['mul']}. "
                "Choose mul=karatsuba, schoolbook or montgomery, or sqr=clmul or reduce=clmul.",
            )
        if methods.method("mul", options) == "montgomery" and options["lazy"] == "on":
            yield Conflict(
                ("lazy", "mul"),
                "mul=montgomery reduces as it multiplies, so it has no lazy reduction.",
            )
        # Last, so that a refusal blames what was asked for, and not a back end tried in its stead.
        yield from backend_conflicts(options, context.target)

    def unused(self, options: Options, context: Context[HasModulus]) -> set[str]:
        replaced = {stage for stage in methods.STAGES if methods.method(stage, options) is None}
        leaf = {"karatsuba_leaf"} if methods.is_vector("mul", options) else set()
        return methods.unused(options) | replaced | leaf

    def constant_time(self, options: Options, context: Context[HasModulus]) -> bool:
        if any(options[f"{stage}_file"] for stage in methods.STAGES):
            return False
        unused = methods.unused(options)
        used = {name: value for name, value in options.items() if name not in unused}
        return super().constant_time(used, context)

    def units(self, options: Options, context: Context[HasModulus]) -> Sequence[TranslationUnit]:
        field = field_of(context)
        half_trace = "squarings" if options["half_trace"] == "squarings" else "stored"
        flags = () if context.target.native else AS_WRITTEN
        sources = {
            "product.c": {},
            "element.c": {},
            "multisqr.c": maps.multisqr_header(field, options),
            f"half_trace/{half_trace}.c": maps.half_trace_header(field, options),
            f"inv/{options['inv'].replace('-', '_')}.c": {},
        }
        return [
            unit(resource("kernels", "field", source), options, context, generated, flags)
            for source, generated in sources.items()
        ]


FIELD = _FieldLayer()
