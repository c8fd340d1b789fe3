"""A user's C file in place of one of the field's methods. docs/own-kernels.md is the contract."""

from pathlib import Path

from gfsim.model.options import Options
from gfsim.support.errors import InputError
from gfsim.support.files import read_text

# By stage: the function's name and its declaration. These are public.
_FUNCTIONS = {
    "word_mul": ("gf_word_mul", "gf_dword {}(gf_word a, gf_word b)"),
    "mul": ("gf_poly_mul", "void {}(gf_wide_t *c, const gf_t *a, const gf_t *b)"),
    "sqr": ("gf_poly_sqr", "void {}(gf_wide_t *c, const gf_t *a)"),
    "reduce": ("gf_reduce", "void {}(gf_t *r, const gf_wide_t *c)"),
}

# An intrinsic that the ISA lacks is then an error at the user's line, and not the linker's.
_STRICT = '#pragma GCC diagnostic error "-Wimplicit-function-declaration"\n'
# Once this is in, a copy that `gfsim export` left beside the user's file has no effect.
_INTRINSICS = "#if __has_include(<gfsim_isa.h>)\n#include <gfsim_isa.h>\n#endif\n"


def _header(stage: str, path: str) -> str:
    name, template = _FUNCTIONS[stage]
    declaration = template.format(name)
    if '"' in path or not path.isprintable():
        raise InputError(
            f"C cannot include {path!r}: the path has a quotation mark or an unprintable "
            "character. Rename it."
        )
    if name not in read_text(Path(path)):
        raise InputError(f"{path} has no function {name}. {stage}_file must define {declaration}.")
    # Declared first, the function is inlined as the shipped ones are, and its type is checked.
    linkage = "static inline" if stage == "word_mul" else "GF_STAGE"
    return f'{_INTRINSICS}{_STRICT}{linkage} {declaration};\n#include "{path}"\n'


def headers(options: Options) -> dict[str, str]:
    paths = {stage: options.get(f"{stage}_file") for stage in _FUNCTIONS}
    return {f"user_{stage}.h": _header(stage, path) for stage, path in paths.items() if path}
