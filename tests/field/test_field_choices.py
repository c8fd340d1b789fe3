"""Which methods a target gets, and the combinations that are refused."""

import pytest

import gfsim
from gfsim.crypto.binary.field import FIELD, methods
from gfsim.model.options import PRESETS, resolve_options
from gfsim.model.point import Point
from gfsim.model.target import Target, host_target
from gfsim.runs.plan import resolve
from gfsim.runs.runner import prepare
from gfsim.support.errors import Inapplicable
from gfsim.support.process import run_tool
from support.field import field_context, riscv_target

# The generic preset has a library of its own.
KERNEL_PRESETS = [name for name in PRESETS if name != "generic"]
OLD_HOST = Target(64, native=True, features=frozenset({"sse2", "ssse3"}))


def resolved(target, preset="constant-time", **settings):
    return resolve_options([FIELD], preset, settings, field_context((233, 74, 0), target))


@pytest.mark.parametrize("preset", KERNEL_PRESETS)
def test_a_host_without_pclmulqdq_gets_plain_c(preset):
    options = resolved(OLD_HOST, preset)
    assert options["backend"] == "portable"
    assert methods.compiler_flags(options, OLD_HOST) == ()


def test_the_portable_program_has_no_carry_less_instruction():
    def has_pclmulqdq(backend):
        point = Point("field-mul", "B-163", engine="native", settings={"backend": backend})
        return "pclmul" in run_tool(["objdump", "-dw", prepare(resolve(point))], "objdump").decode()

    assert not has_pclmulqdq("portable")
    if "pclmul" in methods.available_backends(host_target()):
        assert has_pclmulqdq("pclmul")


@pytest.mark.parametrize(
    ("target", "settings", "reason"),
    [
        (OLD_HOST, {"backend": "pclmul"}, "host lacks. Valid choices here: portable, ssse3"),
        (riscv_target("zbc", 32), {"backend": "mulgf"}, "ISA lacks"),
        (riscv_target("base", 32), {"word_bits": "64"}, "the machine's, 32"),
        (riscv_target("base", 64), {"mul": "shuffle"}, "x86 vectors"),
        (riscv_target("base", 32), {"mul": "montgomery", "lazy": "on"}, "no lazy reduction"),
    ],
)
def test_an_impossible_choice_is_refused_with_its_reason(target, settings, reason):
    with pytest.raises(Inapplicable, match=reason):
        resolved(target, **settings)


def test_a_choice_displaces_the_presets_conflicting_one():
    assert resolved(OLD_HOST, mul="montgomery")["lazy"] == "off"
    assert resolved(OLD_HOST, mul="shuffle")["backend"] == "ssse3"


@pytest.mark.parametrize("preset", KERNEL_PRESETS)
def test_a_lesser_back_end_gets_the_methods_that_suit_it(preset):
    assert resolved(host_target(), preset, backend="portable") == resolved(OLD_HOST, preset)
    mlagf, mulgf = riscv_target("mlagf", 32), riscv_target("mulgf", 32)
    assert resolved(mlagf, preset, backend="mulgf") == resolved(mulgf, preset)


@pytest.mark.parametrize("curve", ["B-233", "B-571"])
def test_zbc_is_compiled_as_well_as_mulgf(curve):
    """On xscale both take two cycles for a word product. A gap would be the compiler's spills."""
    zbc, mulgf = (gfsim.run("field-mul", curve=curve, isa=isa).cycles for isa in ("zbc", "mulgf"))
    assert zbc == pytest.approx(mulgf, rel=0.03)
