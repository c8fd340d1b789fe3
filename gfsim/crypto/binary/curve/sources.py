"""Which C files a choice of options means, and the generated headers of each."""

from gfsim.crypto.binary.curve import config, tau_config
from gfsim.crypto.binary.curve.options import (
    has_base_naf,
    has_comb,
    has_naf,
    is_tau_adic,
    naf_width,
)
from gfsim.crypto.binary.field.methods import is_paired
from gfsim.crypto.common import threads
from gfsim.crypto.parameters import BinaryCurve
from gfsim.model.options import Options

_SCALAR_FILES = {
    "window": "naf",
    "tnaf": "naf",
    "masked-tau": "masked_tau",
    "tnaf-right": "tau_right",
    "tnaf-inverse": "tau_inverse",
}
_TWO_THREAD_FILES = _SCALAR_FILES | {"tnaf": "tau_tau", "halving": "double_halve"}
_FIXED_BASE_FILES = {"window": "naf", "masked-comb": "masked_comb"}


def coords_sources(options: Options) -> list[str]:
    coords = "xs_paired" if config.has_paired_points(options) else options["coords"]
    return [f"curve/coords/{coords.replace('-', '_')}.c", "curve/normalize.c"]


def _mul_headers(curve: BinaryCurve, options: Options) -> dict[str, str]:
    width = int(options["width"])
    match options["scalar"]:
        case "halving":
            return config.halving_header(curve, options)
        case "masked-tau":
            return tau_config.masked_header(curve, width)
        case "tnaf-right":
            return tau_config.naf_header(curve, width, int(options["base_width"]))
        case "tnaf-inverse":
            return config.split_header(curve)
    return {}


def sources(curve: BinaryCurve, options: Options) -> dict[str, dict[str, str]]:
    """By path under kernels/, the headers that each file needs beyond those of curve.h."""
    scalar, fixed_base, width = options["scalar"], options["fixed_base"], int(options["width"])
    shared = config.coefficients_header(curve, options) | config.coords_header(options)
    if has_naf(options):
        shared |= config.naf_header(curve, options)
    if is_tau_adic(options):
        shared |= tau_config.reduction_header(curve, width)

    mul_files = _SCALAR_FILES if options["threads"] == "1" else _TWO_THREAD_FILES
    for_mul = _mul_headers(curve, options) | threads.headers(options)
    for_base = config.comb_header(curve, options) if has_comb(options) else {}
    files = {
        "curve/point.c": {},
        "curve/validate.c": {},
        f"scalar/mul/{mul_files.get(scalar, scalar)}.c": for_mul,
        f"scalar/base/{_FIXED_BASE_FILES.get(fixed_base, fixed_base)}.c": for_base,
        f"scalar/mul_add/{options['mul_add']}.c": {},
    }
    if scalar == "ladder" or not config.small_cofactor(curve):
        files[f"scalar/ladder/{'paired' if is_paired(options) else 'single'}.c"] = {}
    if scalar != "ladder" or has_comb(options) or has_naf(options):
        files |= {path: {} for path in coords_sources(options)}
    if is_tau_adic(options):
        files["scalar/tau.c"] = {}
    if has_naf(options):
        files["scalar/naf.c"] = {}
        if is_tau_adic(options):
            widths = naf_width(options), int(options["base_width"])
            files["scalar/radix/tau.c"] = tau_config.naf_header(curve, *widths)
        else:
            files["scalar/radix/two.c"] = {}
    if has_base_naf(options):
        files["scalar/naf_base.c"] = config.naf_base_header(curve, options)
    return {path: shared | generated for path, generated in files.items()}
