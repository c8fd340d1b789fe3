"""Users' C and assembly programs, as `gfsim run` builds and runs them."""

import shutil

import pytest

import gfsim
from gfsim.runs.runner import artifact_folder
from support.guest import job

LIBRARY_USER = r"""
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include "helper.h"
int main(int argc, char **argv) {
    char *volatile big = malloc(5 << 20), word[16];
    big[4 << 20] = 1;
    void *volatile huge = malloc(1 << 30);
    scanf("%15s", word);
    printf("%d %s %s %.3f %lld %d %d\n", argc, argv[2], word, sqrt(argc), 1LL << 40,
           huge == NULL, helper() + FLAG);
}
"""
PRODUCT = r"""
#include <stdio.h>
int main(int argc, char **argv) {
    unsigned long square;
    __asm__("clmul %0, %1, %1" : "=r"(square) : "r"(argc + 2));
    printf("%lu", square);
}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_and_run(text, isa="base", machine="xscale", name="my é.c", **settings):
        (tmp_path / name).write_bytes(text.encode())
        return gfsim.run(name, isa=isa, machine=machine, settings=settings)

    return write_and_run


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
def test_arguments_input_the_library_flags_and_further_sources(run, tmp_path, machine):
    (tmp_path / "helper.h").write_text("int helper(void);")
    (tmp_path / "helper.S").write_text(".globl helper; helper: li a0, 40; ret\n")
    (tmp_path / "input").write_text("hello")
    settings = {"args": "x 'y z'", "stdin": "input", "sources": "helper.S", "cflags": "-DFLAG=2"}
    record = run(LIBRARY_USER, machine=machine, **settings)
    assert (record.stdout, record.checked) == ("3 y z hello 1.732 1099511627776 1 42\n", False)


def test_compressed_code_with_an_extension(run):
    record = run(PRODUCT, "zbc", cflags="-march=rv32imc_zbc")
    assert record.stdout == "5"
    assert {"clmul", "c.addi"} < set(record.mnemonics)


def test_assembly_as_windows_saves_it_with_markers(run):
    lines = ['\ufeff#include "gfsim_guest.h"', ".globl main", "main: gfsim_region_begin"]
    lines += ["mulgf a2, a3, a0, a0", "gfsim_region_end", "li a0, 0", "ret"]
    assert run("\r\n".join(lines), "mulgf", name="mine.S").mix == {"mulgf": 1}


def test_an_edited_header_is_noticed(run, tmp_path):
    for text in ("one", "two"):
        (tmp_path / "text.h").write_text(f'#include <stdio.h>\n#define TEXT "{text}"')
        assert run('#include "text.h"\nint main(void) { printf(TEXT); }').stdout == text


def test_a_file_that_is_left_open_is_flushed(run):
    record = run("""#include <stdio.h>
        int main(void) {
            FILE *closed = fopen("closed", "w");
            fputs("kept", fopen("open", "w"));
            fclose(closed);
        }""")
    assert (artifact_folder(record.key) / "open").read_text() == "kept"


def test_the_clock_counts_cycles(run):
    text = r"""#include <stdio.h>
        #include <time.h>
        int main(void) {
            clock_t start = clock();
            __asm__ volatile(".rept 1000; nop; .endr");
            printf("%ld %ld", (long)(clock() - start) / 100, (long)time(NULL));
        }"""
    assert run(text, machine="xscale-ideal").stdout == "10 0"


def test_a_failed_assertion_is_shown(run):
    with pytest.raises(gfsim.RunError, match=r"status 134.\n.*argc == 9"):
        run("#include <assert.h>\nint main(int argc, char **argv) { assert(argc == 9); }")


def test_a_wrong_output_is_no_result(run, tmp_path):
    (tmp_path / "expected").write_text("6\r\n")
    with pytest.raises(gfsim.RunError, match="wrong result"):
        run(PRODUCT, "zbc", expect="expected")


def test_an_elf_file_runs_as_it_is(tmp_path):
    shutil.copy(job(PRODUCT, "zbc").executable, tmp_path / "built")
    assert gfsim.run(tmp_path / "built", isa="zbc", settings={"args": "x"}).stdout == "16"
    with pytest.raises(gfsim.RunError, match=r"in main: illegal instruction .*clmul"):
        gfsim.run(tmp_path / "built", isa="base")


@pytest.mark.parametrize("cflags", ["-march=rv32imc", "-march=rv32imc_zbkb_zicsr", "@flags"])
def test_no_flag_takes_away_what_the_isa_gave(tmp_path, monkeypatch, cflags):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flags").write_text("-march=rv32imc")
    settings = {"cflags": cflags}
    (tmp_path / "p.c").write_text(
        "int main(int x) {\n#ifdef __riscv_zbc\n"
        '__asm__ volatile("clmul %0, %0, %0" : "+r"(x));\n#endif\nreturn 0; }'
    )
    mnemonics = gfsim.run("p.c", isa="zbc", settings=settings).mnemonics
    assert (mnemonics.get("clmul"), "c.li" in mnemonics) == (1, True)
