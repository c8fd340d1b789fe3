"""Whatever a user edits, the next run shows it and the cache never hides it."""

import shutil
import subprocess
from pathlib import Path

import pytest

import gfsim
from gfsim.model.point import Point
from gfsim.runs.fingerprint import code_digest
from gfsim.runs.plan import resolve
from gfsim.runs.runner import ready, run
from gfsim.support.errors import InputError, RunError
from support.command import gfsim as command
from support.sweeps import records_in, sweep_without_report

GCC = "riscv64-unknown-elf-gcc"
SHOW = "\n#include <stdio.h>\nint main(void) { putchar(V); }\n"
BLOB = r'__asm__(".data\nblob: .incbin \"blob\"\n.text"); extern char blob[];' + "\n#define V *blob"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "my é"
    (folder / "inc").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    return folder


HEADER, VALUE = "#define V '{}'", "char V = '{}';"
ASSEMBLER = '#!/bin/sh\nexec riscv64-unknown-elf-as --defsym digit=0x3{} "$@"'
SYMBOL = '__asm__(".data\\nV: .byte digit\\n.text"); extern char V;'
COMPILE = f"{GCC} -march=rv32im -mabi=ilp32 -c v.c"
ARCHIVE, THIN_ARCHIVE = (f"{COMPILE} && ar {how} inc/libv.a v.o" for how in ("rc", "rcT"))


@pytest.mark.parametrize(
    ("start", "edited", "text", "settings", "then"),
    [
        (BLOB, "blob", "{}", {}, ""),
        ("#include <v.h>", "inc/v.h", HEADER, {"cflags": "-isystem inc"}, ""),
        ('#include "v.h"', "v.h", HEADER, {"cflags": "-MMD -P"}, ""),
        ('#include "v.h"', "v.h", HEADER, {"cflags": "-MD -MF d -fopt-info-all=log"}, ""),
        ('#include "v.h"\nchar *when = __TIME__;', "v.h", HEADER, {}, ""),
        ('#include "system.h"', "v.h", HEADER, {}, ""),
        ("#include <v.h>", "inc/v.h", HEADER, {"C_INCLUDE_PATH": "inc"}, ""),
        ("#include <v.h>", "inc/v.h", HEADER, {"cflags": "@outer"}, ""),
        ("", "flags", "-DV=0x3{}", {"cflags": "@flags"}, ""),
        (SYMBOL, "flags", "--defsym digit=0x3{}", {"cflags": "-Wa,@flags"}, ""),
        (SYMBOL, "inc/as", ASSEMBLER, {"cflags": "-B inc"}, ""),
        ("", "cc", f'#!/bin/sh\nexec {GCC} -DV=0x3{{}} "$@"', {"compiler": "./cc"}, ""),
        ("extern char V;", "v.c", VALUE, {"cflags": "-L inc -lv"}, ARCHIVE),
        ("extern char V;", "v.c", VALUE, {"cflags": "-Wl,--library-path=inc -lv"}, ARCHIVE),
        ("extern char V;", "v.c", VALUE, {"cflags": "inc/libv.a"}, THIN_ARCHIVE),
    ],
)
def test_an_edit_reaches_the_result(folder, monkeypatch, start, edited, text, settings, then):
    (folder / "p.c").write_text(start + SHOW)
    (folder / "system.h").write_text('#pragma GCC system_header\n#include "v.h"\n')
    (folder / "outer").write_text("@inner")
    (folder / "inner").write_text("'-I' inc")
    if path := settings.get("C_INCLUDE_PATH"):
        monkeypatch.setenv("C_INCLUDE_PATH", path)
    for digit in "12":
        (folder / edited).write_text(text.format(digit))
        (folder / edited).chmod(0o755)
        subprocess.run(then, shell=True, cwd=folder, check=True)
        assert run(Point("p.c", settings={} if path else settings, folder=folder)).stdout == digit


def test_a_header_that_hides_the_librarys_reaches_a_shipped_workload(folder, monkeypatch):
    point = {"curve": "B-163", "isa": "mulgf"}
    gfsim.run("field-mul", **point)
    (folder / "string.h").write_text("#error another library\n")
    monkeypatch.setenv("CPATH", str(folder))
    with pytest.raises(RunError, match="another library"):
        gfsim.run("field-mul", **point)


def test_a_copy_of_gfsim_with_an_edited_kernel_shares_the_cache_and_not_the_program(folder):
    point = ["run", "field-mul", "--curve", "B-163", "--isa", "mulgf"]
    assert command(*point).returncode == 0
    copy = shutil.copytree(Path(gfsim.__file__).parent, folder / "gfsim")
    (copy / "data/kernels/word.h").write_text("#error an edited kernel\n")
    assert "an edited kernel" in command(*point, PYTHONPATH=folder).stderr


def test_an_updated_library_reaches_a_shipped_workload(folder):
    (folder / "cc").write_text(f'#!/bin/sh\nexec {GCC} -I"{folder}/inc" "$@"')
    (folder / "cc").chmod(0o755)
    point = {"curve": "B-163", "isa": "mulgf", "settings": {"compiler": folder / "cc"}}
    (folder / "inc/string.h").write_text("#include_next <string.h>\n")
    gfsim.run("field-mul", **point)
    (folder / "inc/string.h").write_text("#error another library\n")
    with pytest.raises(RunError, match="another library"):
        gfsim.run("field-mul", **point)


def test_a_sweep_measures_a_native_program_again_whatever_it_reads(folder):
    read = 'int main(int n, char **words) { putchar(fgetc(fopen(words[1], "r"))); }'
    (folder / "p.c").write_text(f"#include <stdio.h>\n{read}")
    (folder / "e.toml").write_text(
        f'[sweep]\nworkload = "p.c"\nengine = "native"\nargs = "\'{folder}/data\'"'
    )
    for digit in "12":
        (folder / "data").write_text(digit)
        sweep_without_report(folder / "e.toml", folder / "out")
        assert [each["stdout"] for each in records_in(folder / "out").values()] == [digit]


def test_an_edit_that_leaves_the_program_as_it_was_keeps_its_result(folder):
    keys = set()
    for comment in ("one", "two\n\n"):
        (folder / "p.c").write_text(f"/* {comment} */\n#define V '1'{SHOW}")
        keys.add(gfsim.run(folder / "p.c").key)
    assert len(keys) == 1


def test_an_engines_code_counts_and_its_comments_do_not(folder):
    texts = ["x = 1", '"""Why."""\n\nx = (1)  # Because.', "x = 0"]
    digests = []
    for number, text in enumerate(texts):
        (folder / f"{number}.py").write_text(text)
        digests.append(code_digest((folder / f"{number}.py",)))
    assert digests[0] == digests[1] != digests[2]


def test_a_program_does_not_know_its_folder(folder):
    (folder / "p.c").write_text("#include <stdio.h>\nint main(void) { puts(__FILE__); }")
    assert gfsim.run(folder / "p.c").stdout == "p.c\n"


def test_an_exported_header_does_not_stand_in_for_the_isas(tmp_path):
    (tmp_path / "gfsim_isa.h").write_text("#define GFSIM_ISA_H\n")
    (tmp_path / "p.c").write_text('#include "gfsim_isa.h"\n#define V 64 + GFSIM_HAS_MLAGF' + SHOW)
    assert gfsim.run("p.c", isa="mlagf").stdout == "A"


def test_an_edit_while_a_point_waits_is_not_cached_under_the_old_name(folder):
    # A program that no earlier test has left in the cache.
    fresh = f'const char *volatile folder = "{folder}";'
    old, new = (f"{fresh}\n#define V '{digit}' + !folder{SHOW}" for digit in "12")
    (folder / "p.c").write_text(old)
    waiting = ready(resolve(Point("p.c", folder=folder)))
    (folder / "p.c").write_text(new)
    with pytest.raises(RunError, match="changed while gfsim was running"):
        waiting.record()
    (folder / "p.c").write_text(old)
    assert gfsim.run(folder / "p.c").stdout == "1"


@pytest.mark.parametrize("edited", ["p.c", "m.toml"])
def test_a_sweep_does_not_mix_two_versions(folder, edited):
    (folder / "p.c").write_text(f"#define V '1'{SHOW}")
    (folder / "m.toml").write_text('extends = "xscale"\n')
    (folder / "e.toml").write_text(
        '[sweep]\nworkload = "p.c"\nmachine = "m.toml"\nseed = [1, 2, 3, 4, 5]'
    )
    later = {"p.c": f"#define V '2'{SHOW}", "m.toml": 'extends = "mcu"\n'}[edited]

    def edit():
        (folder / "next").write_text(later)
        (folder / "next").replace(folder / edited)

    summary = sweep_without_report(folder / "e.toml", folder / "out", jobs=1, advance=edit)
    assert "changed while gfsim was running" in summary.failed[-1].reason
    records = records_in(folder / "out").values()
    assert len({(record["stdout"], record["cycles"]) for record in records}) == 1


@pytest.mark.parametrize("mine", ["results.csv", "figures/speedup.pdf", "records/a.json"])
def test_a_sweep_replaces_no_file_of_the_users(folder, mine):
    (folder / mine).parent.mkdir(exist_ok=True)
    (folder / mine).write_text("mine")
    with pytest.raises(InputError, match="could replace"):
        gfsim.sweep({"sweep": {"workload": "field-mul"}}, folder)
    assert (folder / mine).read_text() == "mine"


def test_a_profile_replaces_no_program(folder):
    (folder / "p.c").write_text(f"#define V '1'{SHOW}")
    done = command("annotate", "p.c", "--callgrind", "p.c", cwd=folder)
    assert (done.returncode, "not a profile" in done.stderr) == (2, True)
