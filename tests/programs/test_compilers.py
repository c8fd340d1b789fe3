"""Sources as they come, with the compilers that users have."""

import shutil

import pytest

import gfsim
from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import prepare

GLIBC = {"machine": "rv64", "compiler": "riscv64-linux-gnu-gcc"}
SURROUNDINGS = r"""
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
int main(int argc, char **argv, char **environment) {
    struct timespec before, after;
    struct stat output, file;
    int number = 0;
    clock_gettime(CLOCK_MONOTONIC, &before);
    sscanf("42", "%d", &number);
    FILE *made = fopen("made", "w");
    fputs("12345", made);
    fclose(made);
    clock_gettime(CLOCK_MONOTONIC, &after);
    printf("%d %d %d ", !environment[0], number, after.tv_nsec > before.tv_nsec);
    printf("%d %ld", fstat(1, &output) | stat("made", &file), (long)file.st_size);
}
"""
ATOMICS = r"""
#include <stdatomic.h>
#include <stdio.h>
atomic_char small = 3;
atomic_int word = 5;
atomic_llong wide = 1LL << 40;
_Atomic struct Triple { long long a, b, c; } large;
_Atomic struct Pair { long a, b; } pair;
int plain = 6;
int main(void) {
    int expected = 1, first = atomic_compare_exchange_strong(&word, &expected, 9);
    int second = atomic_compare_exchange_strong(&word, &expected, 9);
    small ^= 6, wide -= 1, word += 2, large = (struct Triple){1, 2, 3};
    pair = (struct Pair){4, 5};
    struct Pair both = atomic_exchange(&pair, (struct Pair){0});
    plain += both.b - 5;
    struct Triple old = atomic_exchange(&large, (struct Triple){0});
    printf("%d %d %d %d %d ", first, second, expected, small, word);
    printf("%llx %lld ", (long long)wide, old.c);
    printf("%d", __sync_fetch_and_nand(&plain, 3));
    printf(" %d", plain);
}
"""
CXX = r"""
#include <stdio.h>
#include "gfsim_guest.h"
extern "C" int from_c(void);
struct Shape { virtual int sides() = 0; virtual ~Shape() { printf("gone "); } };
template <int n> struct Polygon : Shape { int sides() override { return n; } };
struct alignas(256) Wide { char bytes[256]; };
Polygon<3> global;
int main() {
    Wide *volatile wide = new Wide;
    if ((unsigned long)wide % 256)
        return 1;
    delete wide;
    static Polygon<4> local;
    Shape *volatile made = new Polygon<5>;
    gfsim_write("> ", 2);
    printf("%d ", global.sides() * local.sides() * made->sides() + from_c());
    delete made;
}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, name="p.c", isa="", machine="xscale", engine="builtin", **settings):
        if not shutil.which(compiler := settings.get("compiler", "cc")):
            pytest.skip(f"{compiler} is not installed")
        (tmp_path / name).write_text(text)
        return gfsim.run(name, isa=isa, machine=machine, engine=engine, settings=settings)

    return run


@pytest.mark.parametrize("point", [{}, {"compiler": "clang", "machine": "rv64"}, GLIBC], ids=str)
def test_the_environment_the_clock_and_a_files_size(run, point):
    assert run(SURROUNDINGS, **point).stdout == "1 42 1 0 5"


@pytest.mark.parametrize(
    "point", [{}, {"isa": "a"}, {"compiler": "clang"}, {"machine": "rv64"}], ids=str
)
def test_atomics_with_and_without_the_instructions(run, point):
    record = run(ATOMICS, **point)
    assert record.stdout == "0 1 5 5 11 ffffffffff 3 6 -3"
    assert any(name.startswith("amo") for name in record.mnemonics) == ("isa" in point)


@pytest.mark.parametrize("point", [{}, {"compiler": "clang"}, {"engine": "native"}], ids=str)
def test_cxx_beside_c_with_flags_for_one_of_them(run, tmp_path, point):
    (tmp_path / "other.c").write_text("int from_c(void) { int class = 1; return class; }")
    record = run(CXX, "p.cpp", sources="other.c", cflags="-std=c++17 -Wall -Werror", **point)
    assert record.stdout == "> 61 gone gone gone "


@pytest.mark.parametrize(
    "settings", [{"compiler": "riscv64-unknown-elf-g++"}, {"cflags": "-x c++"}]
)
def test_asking_for_cxx_leaves_the_runtime_in_c(run, settings):
    assert run(f"{CXX}int from_c() {{ return 2; }}", **settings).stdout == "> 62 gone gone gone "


def test_a_missing_cxx_library_is_named(run, tmp_path):
    (tmp_path / "p.cc").write_text("#include <vector>\nint main() {}")
    if resolve(Point("p.cc")).toolchain.cxx_libraries:
        pytest.skip("this toolchain has a C++ library")
    with pytest.raises(gfsim.RunError, match=r"no C\+\+ library"):
        gfsim.run("p.cc")


@pytest.mark.parametrize("compiler", ["clang", "riscv64-unknown-elf-gcc"])
def test_a_custom_instruction_and_a_counter_with_either_compiler(run, compiler):
    text = """int main(void) {
        unsigned long low, high, now;
        __asm__ volatile("csrr %0, cycle" : "=r"(now));
        gfsim_mulgf(&low, &high, 3, now ? 3 : 0);
        __asm__("mlagf %0, %1, %2, %2" : "+r"(low), "+r"(high) : "r"(4));
        return low != 21;
    }"""
    assert run(text, isa="mlagf", compiler=compiler).mix["mlagf"] == 1


def test_clang_builds_a_shipped_workload(run):
    if not shutil.which("clang"):
        pytest.skip("clang is not installed")
    assert gfsim.run("field-mul", curve="B-163", isa="zbc", settings={"compiler": "clang"}).checked


def test_a_library_that_needs_more_than_the_isa_is_refused(run):
    with pytest.raises(gfsim.InputError, match="has a C library only for rv64imafdc"):
        run("int main(void) {}", isa="zbc", **GLIBC)


@pytest.mark.parametrize(
    ("cflags", "isa", "mnemonic"),
    [("-march=rv32im_zbb", "rv32im_zbb", "cpop"), ("", "base", "jal")],
)
def test_without_an_isa_the_flags_choose_it(run, cflags, isa, mnemonic):
    record = run("int main(int n) { return __builtin_popcount(n) - 1; }", cflags=cflags)
    assert (record.isa, mnemonic in record.mnemonics) == (isa, True)


def test_an_elf_file_chooses_the_isa_and_a_given_one_is_enforced(run, tmp_path):
    built = run("int main(int n) { return __builtin_popcount(n) - 1; }", isa="zbb")
    shutil.copy(prepare(resolve(Point("p.c", isa="zbb"))), tmp_path / "p.elf")
    record = gfsim.run("p.elf")
    assert (record.isa.endswith("_zbb"), record.cycles) == (True, built.cycles)
    with pytest.raises(gfsim.RunError, match=r"(?i)cpop.*zbb"):
        gfsim.run("p.elf", isa="base")


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
def test_the_library_is_compressed_too_and_needs_no_atomics(run, machine):
    plain, small, atomic = (run(SURROUNDINGS, isa=i, machine=machine) for i in ("base", "c", "a+c"))
    assert small.stdout == plain.stdout
    assert small.sizes.code < min(0.8 * plain.sizes.code, 1.05 * atomic.sizes.code)
    assert not any(name.startswith(("amo", "lr.")) for name in small.mnemonics)


@pytest.mark.parametrize(("isa", "machine"), [("f", "xscale"), ("d+c", "xscale"), ("d", "rv64")])
def test_the_library_uses_the_floating_point_unit(run, isa, machine):
    text = '#include <math.h>\n#include <stdio.h>\nint main(int n) { printf("%.4f", sinf(n)); }'
    record = run(text, isa=isa, machine=machine)
    assert record.stdout == "0.8415"
    assert "__mulsf3" not in {function.name for function in record.functions}


def test_an_extension_that_the_compiler_lacks_is_named_and_still_runs(run, tmp_path):
    gcc = "riscv64-unknown-elf-gcc"
    (tmp_path / "cc").write_text(
        f'#!/bin/sh\ncase "$*" in *zicond*) exit 1;; esac\nexec {gcc} "$@"'
    )
    (tmp_path / "cc").chmod(0o755)
    text = 'int main(int n) { __asm__(".insn r 0x33, 5, 7, %0, %0, x0" : "+r"(n)); return n; }'
    record = run(text, isa="zicond+zbb", compiler="./cc")
    assert record.mnemonics["czero.eqz"] == 1
    assert any(note.endswith("lacks zicond, so only .insn can use it.") for note in record.notes)


def test_an_isa_without_a_multiplier_gets_none_and_no_constant_time_mark(run):
    record = run("int main(int n) { return n * n - 1; }", isa="rv32i")
    assert "__mulsi3" in {function.name for function in record.functions}
    assert resolve(Point("ecdh", isa="rv32i")).constant_time is False
