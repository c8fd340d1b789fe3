"""Static Linux programs, as a stock toolchain links them with glibc."""

from dataclasses import replace

import pytest

from gfsim.build.elf import read_program
from gfsim.engines import load_engine
from gfsim.engines.builtin.driver import simulate
from gfsim.support.errors import Inapplicable, InputError, RunError
from support.gem5 import gem5_for
from support.guest import EXIT, foreign, job

COMPILER = "riscv64-linux-gnu-gcc"
PROGRAM = r"""
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

static __thread int own = 42;

static void *nothing(void *argument) { return argument; }

static void memory(void) {
    char *large = malloc(1 << 20);
    large[(1 << 20) - 1] = 7;
    large = realloc(large, 4 << 20);
    assert(large[(1 << 20) - 1] == 7);
    int both = PROT_READ | PROT_WRITE, flags = MAP_PRIVATE | MAP_ANONYMOUS;
    char *page = mmap(0, 5000, both, flags, -1, 0);
    page[4999] = 1;
    munmap(page, 5000);
    assert(mmap(page, 5000, both, flags | MAP_FIXED, -1, 0) == page && page[4999] == 0);
    printf("%d %lu %.2f", own, getauxval(AT_PAGESZ), own / 8.0);
}

static void files(const char *secret) {
    struct stat status;
    char word[8] = "";
    int given = open("given", O_RDONLY);
    assert(!fstat(given, &status) && S_ISREG(status.st_mode) && status.st_size == 7);
    assert(pread(given, word, 3, 4) == 3 && lseek(given, 0, SEEK_CUR) == 0);
    char *mapped = mmap(0, 7, PROT_READ, MAP_PRIVATE, given, 0);
    struct iovec parts[] = {{word, 3}, {mapped, 3}};
    int made = open("made", O_WRONLY | O_CREAT, 0600);
    assert(writev(made, parts, 2) == 6 && !fclose(fdopen(made, "w")));
    assert(!rename("made", "moved") && stat("made", &status) && errno == ENOENT);
    assert(!stat("moved", &status) && status.st_size == 6);
    assert(open(secret, O_RDONLY) < 0 && stat(secret, &status) && access(secret, R_OK));
    assert(rename("moved", secret) && rename("given", "mine") && rename("moved", "../out"));
    assert(freopen("moved", "r", stdin) && !isatty(1));
    fputs(fgets(word, sizeof word, stdin), stdout);
}

static void surroundings(void) {
    struct timespec before, after;
    clock_gettime(CLOCK_MONOTONIC, &before);
    sleep(3);
    clock_gettime(CLOCK_MONOTONIC, &after);
    assert(after.tv_sec == before.tv_sec + 3 && after.tv_nsec > before.tv_nsec);
    assert(time(0) == 3 && clock() > 0 && clock() < CLOCKS_PER_SEC);
    struct rusage usage;
    assert(!getrusage(RUSAGE_SELF, &usage) && usage.ru_utime.tv_usec > 0);
    assert(signal(SIGINT, SIG_IGN) == SIG_DFL && sysconf(_SC_PHYS_PAGES) == 1 << 18);
    struct utsname names;
    unsigned long random[2];
    assert(!uname(&names) && getrandom(random, 16, 0) == 16 && random[0] != random[1]);
    printf("%s %lx %ld", names.machine, random[0], after.tv_nsec);
}

int main(int argc, char **argv) {
    pthread_t thread;
    switch (argv[1][0]) {
    case 'm': memory(); break;
    case 'f': files(argv[2]); break;
    case 's': surroundings(); break;
    case 'h': assert(!malloc(1ul << 33)); break;
    case 't': pthread_create(&thread, 0, nothing, 0); break;
    default: assert(argc == 1);
    }
    return 3;
}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("glibc")
    return foreign(folder, PROGRAM, "-static", compiler=COMPILER, isa="rv64gc", machine="rv64")


def run(program, *arguments, **changes):
    return simulate(replace(program, arguments=arguments, **changes)).measurement


def test_memory(program):
    result = run(program, "memory")
    assert (result.stdout, result.exit_code, result.notes) == ("42 4096 5.25", 3, [])


def test_a_huge_allocation_fails(program):
    assert run(program, "huge").exit_code == 3


def test_files_keep_to_the_sandbox(program, tmp_path):
    given, secret = tmp_path / "given", tmp_path / "secret"
    given.write_text("one two")
    secret.write_text("kept")
    result = run(program, "files", str(secret), files=(given,), artifacts=tmp_path / "made")
    assert result.stdout == (tmp_path / "made" / "moved").read_text() == "twoone"
    assert secret.read_text() == "kept"


def test_time_and_chance_are_the_same_in_every_run(program, tmp_path):
    moved = tmp_path / "another name"
    moved.write_bytes(program.executable.read_bytes())
    first = run(program, "surroundings")
    assert first.stdout.startswith("riscv64 ")
    assert run(program, "surroundings", executable=moved) == first


@pytest.mark.parametrize(
    ("argument", "cause"),
    [("thread", "it starts a thread"), ("assert", r"(?s)it called abort.*argc == 1")],
)
def test_what_stops_a_program(program, argument, cause):
    with pytest.raises(RunError, match=cause):
        run(program, argument)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ((), "linked dynamically. Link it with -static"),
        (("-no-pie",), "linked dynamically. Link it with -static"),
        (("-shared",), "position-independent or a shared library"),
    ],
)
def test_other_links_are_refused(tmp_path, flags, advice):
    linked = foreign(tmp_path, "int main(void) { return 0; }", *flags, compiler=COMPILER)
    with pytest.raises(InputError, match=advice):
        read_program(linked.executable)


def test_newlibs_conventions(tmp_path):
    """Its own flags for "w", and on RV32 an lseek that returns the position."""
    text = """
        .option norelax
        .globl _start, _impure_ptr
        _start: la a0, name; li a1, 0x601; li a7, 1024; ecall; mv s0, a0
        la a1, name; li a2, 4; li a7, 64; ecall
        mv a0, s0; li a1, -1; li a2, 2; li a3, 99; li a7, 62; ecall
        li a7, 93; ecall
        .data; _impure_ptr: .word 0; name: .asciz "made"
    """
    linked = foreign(
        tmp_path, text, "-march=rv32im", "-mabi=ilp32", "-nostdlib", artifacts=tmp_path
    )
    assert (run(linked).exit_code, (tmp_path / "made").read_text()) == (3, "made")


def test_gem5_runs_glibc(program):
    gem5_for("base")
    result = load_engine("gem5").execute(replace(program, arguments=("memory",)))
    assert (result.stdout, result.exit_code) == ("42 4096 5.25", 3)


def test_an_abort_on_gem5_alone_is_no_success(program):
    gem5_for("base")
    with pytest.raises(RunError, match="called abort on gem5"):
        load_engine("gem5").execute(replace(program, arguments=("huge",)))


@pytest.mark.parametrize(
    ("text", "region", "message"),
    [
        (EXIT, "_start", "cannot honour region=_start"),
        (
            f"{EXIT}; .data; .globl tohost; tohost: .dword 0; .text; la a0, tohost",
            "",
            "bare program",
        ),
        (f".word 0xb0002573; {EXIT}", "", "cannot read mcycle"),
    ],
)
def test_gem5_refuses_by_name(text, region, message):
    gem5_for("base", patched=False)
    with pytest.raises(Inapplicable, match=message):
        load_engine("gem5").execute(job(text, region=region))
