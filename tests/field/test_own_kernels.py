"""Users' C files in place of the field's methods, and the examples of them."""

import pytest

import gfsim
from gfsim.support.paths import resource
from support import command
from support.field import check_native, check_riscv

EXAMPLES = resource("examples")
FUNNEL, ACCUMULATOR = EXAMPLES / "funnel-shift", EXAMPLES / "accumulator"
B233 = (233, 74, 0)

# Written as a user might: no `static`, and helpers that other units could collide with.
WORD_MUL = """
int word_products;
gf_dword gf_word_mul(gf_word a, gf_word b) {
    gf_dword c = {a & -(b & 1), 0};
    word_products++;
    for (int i = 1; i < GF_WORD_BITS; i++) {
        c.lo ^= (a & -(b >> i & 1)) << i;
        c.hi ^= (a & -(b >> i & 1)) >> (GF_WORD_BITS - i);
    }
    return c;
}
"""
MUL = """
static inline void gf_poly_mul(gf_wide_t *c, const gf_t *a, const gf_t *b) {
    *c = (gf_wide_t){{0}};
    for (int i = 0; i < GF_WORDS; i++)
        for (int j = 0; j < GF_WORDS; j++) {
            gf_dword product = gf_word_mul(a->w[i], b->w[j]);
            c->w[i + j] ^= product.lo;
            c->w[i + j + 1] ^= product.hi;
        }
}
"""
SQR = """
void gf_poly_sqr(gf_wide_t *c, const gf_t *a) {
    for (int i = 0; i < GF_WORDS; i++) {
        gf_dword square = gf_word_mul(a->w[i], a->w[i]);
        c->w[2 * i] = square.lo;
        c->w[2 * i + 1] = square.hi;
    }
}
"""
REDUCE = """
const int modulus_terms[] = {GF_M, GF_TERMS};
void gf_reduce(gf_t *r, const gf_wide_t *c) {
    gf_wide_t rest = *c;
    for (int i = 2 * GF_M - 2; i >= GF_M; i--) {
        gf_word bit = rest.w[i / GF_WORD_BITS] >> i % GF_WORD_BITS & 1;
        for (unsigned k = 0; k < sizeof modulus_terms / sizeof(int); k++) {
            int place = i - GF_M + modulus_terms[k];
            rest.w[place / GF_WORD_BITS] ^= bit << place % GF_WORD_BITS;
        }
    }
    for (int i = 0; i < GF_WORDS; i++)
        r->w[i] = rest.w[i];
}
"""
KERNELS = {"word_mul_file": WORD_MUL, "mul_file": MUL, "sqr_file": SQR, "reduce_file": REDUCE}


def saved(path, text):
    path.write_text(text)
    return path


def square_by(path, **point):
    return gfsim.run("field-sqr", curve="B-163", settings={"sqr_file": path}, **point)


@pytest.mark.parametrize("option", KERNELS)
def test_each_file_works_among_the_hosts_methods(option, tmp_path):
    check_native((163, 7, 6, 3, 0), **{option: saved(tmp_path / "own.c", KERNELS[option])})


def test_all_four_files_work_together(tmp_path):
    files = {option: saved(tmp_path / f"{option}.c", text) for option, text in KERNELS.items()}
    record = gfsim.run("field-inv", curve="B-163", isa="mlagf", settings=files)
    assert record.checked
    assert not record.constant_time
    assert not {"mulgf", "mlagf"} & set(record.mnemonics)


def test_a_wrong_word_product_is_used_and_caught_on_a_vector_host(tmp_path):
    wrong = saved(tmp_path / "wrong.c", WORD_MUL.replace("i = 1", "i = 2"))
    with pytest.raises(gfsim.RunError, match="reference"):
        gfsim.run("field-mul", curve="B-163", engine="native", settings={"word_mul_file": wrong})


def test_a_users_instruction_gets_the_same_code_as_a_shipped_one(tmp_path):
    own = saved(tmp_path / "own.c", resource("kernels", "field", "word_mul", "zbc.h").read_text())
    settings = {"backend": "portable", "word_mul_file": own}
    point = {"curve": "B-163", "isa": "zbc", "preset": "fastest"}
    record = gfsim.run("field-mul", settings=settings, **point)
    assert record.cycles == gfsim.run("field-mul", **point).cycles


def test_a_word_product_that_nothing_calls_is_refused(tmp_path):
    settings = {"word_mul_file": saved(tmp_path / "own.c", WORD_MUL), "mul": "comb"}
    settings |= {"sqr": "table", "reduce": "shift"}
    with pytest.raises(gfsim.InputError, match="nothing would call"):
        gfsim.run("field-mul", settings=settings)


def test_a_file_saved_on_windows_and_an_edit_to_its_header(tmp_path):
    folder = tmp_path / "my kernels é"
    folder.mkdir()
    text = '#include "step.h"\n' + SQR.replace("i++", "i += STEP").strip()
    (folder / "square.c").write_text(text, encoding="utf-8-sig", newline="\r\n")
    saved(folder / "step.h", "#define STEP 1\n")
    assert square_by(folder / "square.c").checked
    saved(folder / "step.h", "#define STEP 2\n")
    with pytest.raises(gfsim.RunError, match="reference"):
        square_by(folder / "square.c")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("own.c", REDUCE, "no function gf_poly_sqr. sqr_file must define void gf_poly_sqr"),
        ("own.c", SQR.replace("square.hi", "square.high"), r"own\.c:6:\d+: error"),
        ("own.c", SQR.replace("gf_wide_t", "gf_t"), r"own\.c:2:\d+: error: conflicting types"),
        ("own.c", SQR.replace("gf_word_mul", "gfsim_absent"), r"own\.c:4:\d+: error: implicit"),
        ('"own".c', SQR, "quotation mark"),
    ],
)
def test_a_faulty_file_is_named(name, text, message, tmp_path):
    with pytest.raises(gfsim.GfsimError, match=message):
        square_by(saved(tmp_path / name, text))


@pytest.mark.parametrize(
    ("poly", "bits"),
    [
        (B233, 32),
        (B233, 64),
        ((163, 7, 6, 3, 0), 32),
        ((128, 7, 2, 1, 0), 64),  # whole words
        ((127, 126, 0), 32),  # a term beside x^m
        ((113, 83, 0), 32),
    ],
)
def test_the_squaring_unit_and_the_funnel_shift_equal_the_reference(poly, bits):
    square = EXAMPLES / "squaring-unit"
    isa = f"zbc+{square / 'extension.toml'}+{FUNNEL / 'extension.toml'}"
    check_riscv(poly, isa, bits, sqr_file=square / "square.c", reduce_file=FUNNEL / "reduce.c")


def test_the_funnel_shift_saves_cycles():
    isa, settings = f"zbc+{FUNNEL / 'extension.toml'}", {"reduce_file": FUNNEL / "reduce.c"}
    record = gfsim.run("field-sqr", isa=isa, settings=settings)
    # Eight words of the quotient, and seven joins between them.
    assert record.mnemonics["funnel"] == 8 + 7
    assert record.cycles < gfsim.run("field-sqr", isa="zbc").cycles


ACCUMULATING = f"zbc+{ACCUMULATOR / 'extension.toml'}+{ACCUMULATOR / 'funnel.toml'}"
ACCUMULATOR_KERNELS = {"mul_file": ACCUMULATOR / "mul.c", "reduce_file": ACCUMULATOR / "reduce.c"}


@pytest.mark.parametrize(
    ("poly", "bits"), [((193, 15, 0), 32), ((113, 9, 0), 64), ((283, 12, 7, 5, 0), 32)]
)
def test_the_accumulators_kernels_equal_the_reference(poly, bits):
    check_riscv(poly, ACCUMULATING, bits, **ACCUMULATOR_KERNELS)


def test_the_accumulators_reduction_refuses_a_long_modulus():
    with pytest.raises(gfsim.GfsimError, match="g within half a word"):
        gfsim.run("field-mul", curve="B-233", isa=ACCUMULATING, settings=ACCUMULATOR_KERNELS)


def test_the_accumulators_multiply_a_point_in_250_000_cycles_and_leak_nothing():
    record = gfsim.run(
        "point-mul", curve="sect193r1", isa=ACCUMULATING, settings=ACCUMULATOR_KERNELS
    )
    assert record.checked
    assert record.cycles <= 250_000
    settings = [f"--set={option}={path}" for option, path in ACCUMULATOR_KERNELS.items()]
    done = command.gfsim("leak", "point-mul", "--curve=sect193r1", "--isa", ACCUMULATING, *settings)
    assert done.returncode == 0, done.stdout + done.stderr


def test_both_examples_have_the_same_funnel_shift():
    assert (ACCUMULATOR / "funnel.toml").read_text() == (FUNNEL / "extension.toml").read_text()


@pytest.mark.parametrize(
    ("name", "points"), [("squaring-unit", 16), ("funnel-shift", 8), ("accumulator", 4)]
)
def test_the_examples_experiments_are_valid(name, points):
    done = command.gfsim("sweep", EXAMPLES / name / "experiment.toml", "--dry-run")
    assert done.returncode == 0, done.stderr
    assert f"{points} points" in done.stdout
