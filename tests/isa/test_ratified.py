"""Naming the ratified extensions, and running no instruction outside the ISA."""

from dataclasses import replace

import pytest

from gfsim.engines import load_engine
from gfsim.engines.builtin.driver import simulate
from gfsim.model.isa import isa_of_attributes, load_isa, ratified
from gfsim.model.machine import load_machine
from gfsim.support.errors import Inapplicable, InputError, RunError
from support.guest import EXIT, job, run

GC_IN_FULL = "rv64i2p1_m2p0_a2p1_f2p2_d2p2_c2p0_zicsr2p0_zifencei2p0_zmmul1p0_zca1p0_zcd1p0"
FADD, C_NOP, RDCYCLE = ".word 0x00b57553", ".half 1, 1", ".word 0xc0002373"


@pytest.mark.parametrize(
    ("spellings", "name", "march"),
    [
        (["m", "Base"], "base", "rv32im"),
        (["zbkb+zbc"], "zbc+zbkb", "rv32im_zbc_zbkb"),
        (["zbkb+mlagf+zbc"], "zbc+mlagf+zbkb", "rv32im_zbc_zbkb"),
        (["zbs+ZBA+zbb", "b+zbb"], "b", "rv32im_zba_zbb_zbs"),
        (["d", "d+f+zicsr"], "f+d", "rv32imfd_zicsr"),
        (["zalrsc+zaamo"], "a", "rv32ima"),
        (["zfhmin+zfh"], "f+zfh", "rv32imf_zicsr_zfh"),
        (["rv32i2p1"], "rv32i", "rv32i"),
        (["RV64GC", GC_IN_FULL, "rv64g+c"], "rv64gc", "rv64imafdc_zicsr_zifencei"),
        (["rv32imac_zbb_zba", "zbb+rv32imaczba"], "rv32imac_zba_zbb", "rv32imac_zba_zbb"),
        (["mlagf+rv32im_zca+zksh"], "rv32imc_zksh+mlagf", "rv32imc_zksh"),
    ],
)
def test_equal_isas_have_one_name(spellings, name, march):
    isa = load_isa(name)
    assert (isa.name, isa.march(isa.xlen or 32)) == (name, march)
    assert all(load_isa(spelling) == isa for spelling in spellings)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("rv64gcv", "extension v: vectors are not modelled yet"),
        ("zvbc", "extension zvbc: vectors are not modelled yet"),
        ("rv32im_zve32x1p0", "extension zve32x: vectors"),
        ("rv32imc_zcmt", "extension zcmt: its jumps"),
        ("zk", r"includes zkr.* zkn\+zkt"),
        ("rv32emc", "16 registers"),
        ("rv32im_zbbb", "unknown extension 'zbbb'. Did you mean 'zbb'"),
        ("rv32im+rv64im", "both rv32 and rv64"),
        ("zfh+zdinx", "both f and zfinx"),
        ("rv32ifc_zclsd", "zclsd has the encodings of zcf"),
    ],
)
def test_what_cannot_run_is_refused_by_name(spec, message):
    with pytest.raises(InputError, match=message):
        load_isa(spec)


def test_spike_takes_every_extension_by_itself():
    guest = job(EXIT)
    for name in ratified.EXTENSIONS:
        assert simulate(replace(guest, isa=load_isa(name))).measurement.instructions == 3


@pytest.mark.parametrize("engine", ["builtin", "gem5"])
@pytest.mark.parametrize(
    ("isa", "machine", "fields", "message"),
    [
        ("rv64gc", "xscale", {}, "rv64gc is RV64, and the machine xscale is RV32"),
        ("zilsd", "rv64", {}, "zilsd exists on RV32 only"),
        ("f", "xscale", {"units.fdiv": "none"}, r"fdiv.s cannot run .*\[units.fdiv\]"),
    ],
)
def test_a_machine_that_does_not_fit_is_inapplicable(engine, isa, machine, fields, message):
    with pytest.raises(Inapplicable, match=message):
        load_engine(engine).admit(load_isa(isa), load_machine(machine, fields))


@pytest.mark.parametrize(
    ("isa", "code", "advice"),
    [
        ("base", FADD, r"\(fadd.s\), which is not in base. Add f to --isa"),
        ("zfinx", ".word 0x02c57553", "Add zdinx to --isa"),
        ("zbkc", ".word 0x0ab52533", r"\(clmulr\).* Add zbc to"),
        ("base", ".half 0x9d65", r"Add zcb\+zbb to"),
        ("rv32im", C_NOP, "Add c to"),
        ("rv32im", RDCYCLE, "Add zicsr to"),
        ("rv32i_zmmul", ".word 0x02b54533", r"\(div\).* Add m to"),
        ("g", ".word 0x0d0572d7", "vectors are not modelled yet"),
        ("g", ".word 0x02056087", "vectors are not modelled yet"),
    ],
)
def test_an_instruction_outside_the_isa_names_what_it_needs(isa, code, advice):
    with pytest.raises(RunError, match=f"illegal instruction .*{advice}"):
        run(f"{code}; {EXIT}", isa)


def test_names_tolerate_compressed_instructions_and_counters():
    assert run(f"{C_NOP}; {RDCYCLE}; {EXIT}", "zbb").instructions == 6


def test_attributes_leave_out_what_is_not_modelled():
    isa = isa_of_attributes(f"{GC_IN_FULL}_v1p0_zvl128b1p0_xtheadba1p0")
    assert (isa.name, isa.ratified, isa.xlen) == ("rv64gc", load_isa("rv64gc").ratified, 64)
    for arch in ("rv32i2p1_m2p0_c2p0_zicsr2p0_zmmul1p0", "rv32i2p0", "rv32e1p9", "", "other"):
        assert isa_of_attributes(arch).name == "base"


def test_attributes_need_a_unit_only_when_an_instruction_does():
    older = {"fields": {"units.fpu": "none"}}
    isa = isa_of_attributes("rv32i2p1_f2p2")
    assert simulate(replace(job(EXIT, **older), isa=isa)).measurement.notes == []
    with pytest.raises(RunError, match=r"fadd.s.* needs a table \[units.fpu\]"):
        simulate(replace(job(f"{FADD}; {EXIT}", **older), isa=isa))


def test_an_extension_that_goes_unused_is_noted():
    notes = run(f"andn t1, t1, t1; {EXIT}", "rv32imc_zba_zbb_zkn").notes
    assert notes == ["No instruction of zba ran in the measured region."]


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
def test_rounding_modes_flags_and_reservations_work(machine):
    text = """
        li t1, 1; fcvt.s.w f1, t1; li t1, 3; fcvt.s.w f3, t1
        fsrmi 1; fdiv.s f4, f1, f3; fmv.x.w t1, f4
        fsrmi 3; fdiv.s f4, f1, f3; fmv.x.w t2, f4
        sub a0, t2, t1                          /* up is one more than down */
        frcsr t1; add a0, a0, t1                /* mode 3, and inexact */
        addi t3, sp, -16; lr.w t1, (t3); sc.w t1, a0, (t3); sc.w t2, x0, (t3)
        amoadd.w x0, t2, (t3); lw a0, (t3); add a0, a0, t1
        .word 0x81c04373, 0x00d00073            /* mop.r.0 t1, x0 and wrs.nto */
        li a7, 93; ecall
    """
    guest = replace(job(text, "g", machine), isa=load_isa("g+zimop+zawrs"))
    assert simulate(guest).measurement.exit_code == 1 + (3 << 5 | 1) + 1


def test_a_custom_instruction_may_have_the_name_of_a_standard_one_outside_the_isa(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("""
        name = "mine"
        [[instruction]]
        mnemonic = "clz"
        opcode = "custom-1"
        funct3 = 0
        funct7 = 0
        reads = []
        writes = ["rd"]
        unit = "alu"
        semantics = "rd = 1;"
    """)
    assert load_isa(f"zba+{path}").name == "zba+mine"
    with pytest.raises(
        InputError, match=r"zbb\+mine has a standard instruction or class called clz"
    ):
        load_isa(f"zbb+{path}")
