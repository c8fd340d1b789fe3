"""The generic library and one program over it, as a layer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gfsim.build.c_text import defines
from gfsim.crypto.binary.field.methods import available_backends
from gfsim.crypto.common.message import message_conflicts
from gfsim.model.options import Conflict, Context, Layer, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import resource

# Branović gives no length. This is that of MiBench's small input; see docs/generic.md.
_MESSAGE_BYTES = "311824"
_MESSAGE = {"message_bytes": _MESSAGE_BYTES, "message_file": ""}
# What the library has of the kernels' choices. The first of each is the default.
_METHODS = {
    "mul": ("karatsuba", "schoolbook", "montgomery", "comb"),
    "sqr": ("table", "clmul"),
    "inv": ("almost",),
    "coords": ("jacobian", "affine"),
    "scalar": ("window",),
    "width": ("4",),
    "fixed_base": ("none",),
    "mul_add": ("separate",),
    "hash": ("sha1",),
    "nonce": ("seeded",),
}
_BACKENDS = ("mlagf", "mulgf", "zbc", "portable")
# A user's cflags come later, and so can raise it. The C library stays as it was built.
_UNOPTIMISED = ("-O0",)


def _backends(context: Context) -> list[str]:
    return [name for name in available_backends(context.target) if name in _BACKENDS]


@dataclass(frozen=True)
class GenericProgram(Layer):
    workload: str
    # The operations in its measured region.
    calls: int
    # The workload's in the other presets, so that one which the library lacks gets a reason.
    options: Sequence[Option]

    def preset(self, name: str, context: Context) -> Options:
        backend = context.asked.get("backend", _backends(context)[0])
        defaults = {option: values[0] for option, values in _METHODS.items()} | _MESSAGE
        defaults |= {"backend": backend, "sqr": "table" if backend == "portable" else "clmul"}
        return {each.name: defaults[each.name] for each in self.options if each.name in defaults}

    def conflicts(self, options: Options, context: Context) -> Iterator[Conflict]:
        served = {**_METHODS, "backend": _backends(context)}
        for name in (each.name for each in self.options):
            if name in _MESSAGE or name not in options:
                continue
            if name not in served:
                yield Conflict((name,), f"the generic preset's library has no option {name}.")
            elif options[name] not in served[name]:
                yield Conflict(
                    (name,),
                    f"the generic preset's library has no {name}={options[name]}. "
                    f"Valid choices here: {', '.join(served[name])}.",
                )
        if "message_file" in options:
            yield from message_conflicts(options, _MESSAGE_BYTES)

    def unused(self, options: Options, context: Context) -> Sequence[str]:
        if self.workload == "field-mul":
            return ["sqr", "inv"]
        return ["message_bytes"] if options.get("message_file") else []

    def constant_time(self, options: Options, context: Context) -> bool:
        return False

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        headers = {
            "generic_backend.h": defines(**{f"BACKEND_{options['backend'].upper()}": 1}),
            "part_params.h": defines(CALLS=self.calls),
        }
        library = [
            *("number", "modular", "field", "inverse", "curve", "sha1"),
            *(["word_mul"] if options["backend"] == "portable" else []),
            f"mul/{options['mul']}",
            f"sqr/{options['sqr']}",
            f"coords/{options.get('coords', 'jacobian')}",
        ]
        programs = ("files", self.workload.replace("-", "_"))
        sources = [
            *(resource("kernels", "generic", f"{name}.c") for name in library),
            *(resource("workloads", "generic", f"{name}.c") for name in programs),
        ]
        return [TranslationUnit(source, headers, _UNOPTIMISED) for source in sources]
