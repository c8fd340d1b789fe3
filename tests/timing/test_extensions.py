"""Cycle counts of the ratified extensions, which follow by hand from xscale's file."""

import pytest

from support.guest import EXIT, run

MISS = 24 + 8
FPU, FMISC, FDIV, LOAD = 4, 2, 20, 2


def measure(body, isa="rv32imafd", fields=None, machine="xscale-ideal", before=""):
    text = f"""
        la s0, data; {before}; .rept 4; nop; .endr
        .balign 32; gfsim_region_begin; {body}; gfsim_region_end; {EXIT}
        .bss; .balign 4096; data: .skip 4096
    """
    return run(text, isa, machine, fields)


def stalls(result):
    return {cause: cycles for cause, cycles in result.stalls.items() if cycles and cause != "issue"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("fadd.d f5, f1, f2; fmul.s f3, f1, f5", {"dependency": FPU - 1}),
        # f0 is a register like any other, and f5 is not x5.
        ("fadd.d f0, f1, f2; fmadd.d f3, f1, f2, f0", {"dependency": FPU - 1}),
        ("fadd.d f5, f1, f2; add x6, x5, x5; mul x7, x6, x6; fadd.d f1, f7, f7", {}),
        ("feq.d t1, f1, f2; add t2, t1, t1", {"dependency": FMISC - 1}),
        ("mul t1, t2, t2; fcvt.s.w f1, t1", {"dependency": 3 - 1}),
        ("fld f31, 8(s0); fadd.d f1, f31, f31", {"load_use": LOAD - 1}),
        ("fsqrt.s f1, f2; fsw f1, 0(s0)", {"dependency": FDIV - 1}),
        ("fdiv.s f1, f2, f2; fdiv.s f3, f2, f2", {"unit": FDIV - 1}),
        # Three sources, and yet one slot: the ports are the integer registers'.
        ("fmadd.d f1, f2, f3, f4; fmadd.d f5, f2, f3, f4", {}),
        # The flags wait for the division, though the addition came later.
        ("fdiv.s f1, f2, f2; fadd.s f3, f2, f2; frflags t1", {"dependency": FDIV - 2}),
        ("fdiv.s f1, f2, f2; frrm t1", {}),
        ("amoadd.w t1, t2, (s0); add t2, t1, t1", {"load_use": LOAD - 1}),
    ],
)
def test_what_an_instruction_waits_for(body, expected):
    assert stalls(measure(body)) == expected


def test_zfinx_pays_for_the_integer_ports():
    assert stalls(measure("fmadd.s t1, t2, t3, t4", "zfinx")) == {"ports": 1}
    # Four sources and two results, on two read ports and one write port.
    assert stalls(measure("fadd.d a0, a2, a4", "zdinx")) == {"ports": 1}
    assert stalls(measure("fmadd.d a0, a2, a4, a6", "zdinx")) == {"ports": 2}


@pytest.mark.parametrize(
    "access",
    ["fld f1, (s0)", "fsw f1, (s0)", "amoswap.w s0, s0, (s0)", "lr.w t1, (s0)", "cbo.zero (s0)"],
)
def test_every_access_goes_through_the_data_cache(access):
    result = measure(access, "rv32imafd_zicboz", {"icache": "none"}, "xscale")
    assert (result.dcache.accesses, result.dcache.misses, stalls(result)) == (
        1,
        1,
        {"dcache": MISS},
    )


@pytest.mark.parametrize(
    ("isa", "instruction", "unit", "mix_class"),
    [
        ("b", "sh1add t1, t1, t1", "alu", "alu"),
        ("zbkc", "clmulh t1, t1, t1", "gf", "clmul"),
        ("zkn", "aes32esmi t1, t1, t1, 2", "crypto", "crypto"),
        ("zks", "sm3p0 t1, t1", "alu", "crypto"),
        ("zfh", "fmin.h f1, f1, f1", "fmisc", "float"),
        ("d", "fdiv.d f1, f1, f1", "fdiv", "fdiv"),
    ],
)
def test_an_instruction_has_its_unit_and_its_class(isa, instruction, unit, mix_class):
    result = measure(f".rept 5; {instruction}; .endr", isa, {f"{unit}.latency": "25"})
    assert (result.cycles, result.mix, result.notes) == (1 + 4 * 25, {mix_class: 5}, [])
