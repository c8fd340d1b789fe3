"""What a user's C program may expect of start-up, exit, the clock, errno and stdio."""

import pytest

from support.guest import run

HEADERS = "".join(
    f"#include <{name}.h>\n"
    for name in ("errno", "fcntl", "stdarg", "stdio", "stdlib", "sys/time", "time", "unistd")
)


@pytest.fixture(params=["xscale", "rv64"])
def guest(request):
    def measure(body, before="", **keywords):
        text = f"{HEADERS}{before}\nint main(int argc, char **argv) {{ {body} }}"
        return run(text, machine=request.param, **keywords)

    return measure


def test_start_up_and_exit_run_in_order_and_lose_no_output(guest):
    hooks = [
        f"__attribute__(({kind}{priority})) static void f{kind}{name}(void) "
        f'{{ printf("{sign}{name} "); }}'
        for kind, sign in (("constructor", "+"), ("destructor", "-"))
        for priority, name in (("", "plain"), ("(1000)", 1000), ("(101)", 101), ("(200)", 200))
    ]
    hooks += [f'static void {name}(void) {{ printf("{name} "); }}' for name in ("a", "b", "pre")]
    hooks.append('__attribute__((used, section(".preinit_array"))) static void (*p)(void) = pre;')
    output = guest('atexit(a); atexit(b); printf("main ");', "\n".join(hooks)).stdout
    assert output == "pre +101 +200 +1000 +plain main b a -plain -1000 -200 -101 "


def test_the_last_destructor_s_file_is_written(guest, tmp_path):
    last = '__attribute__((destructor(101))) static void d(void) { fputs("last", file); }'
    body = 'file = fopen("log", "w"); fputs("first ", file); exit(0);'
    guest(body, f"static FILE *file; {last}", artifacts=tmp_path / "kept")
    assert [path.read_text() for path in (tmp_path / "kept").rglob("log")] == ["first last"]


def test_fflush_of_null_flushes_every_stream(guest):
    body = """char text[8] = "";
        fputs("saved", fopen("log", "w"));
        int status = fflush(NULL);
        read(open("log", O_RDONLY), text, 7);
        printf("%d %s", status, text);"""
    assert guest(body).stdout == "0 saved"


def test_time_goes_on_past_32_bits_of_cycles(guest):
    body = r"""static volatile unsigned x = 7;
        for (int i = 0; i < 500000; i++) x = x / (argc + 2) + 99999;
        struct timeval now;
        gettimeofday(&now, NULL);
        printf("%lld %lld %llu %zu", (long long)time(NULL), now.tv_sec * 1000000LL + now.tv_usec,
               (unsigned long long)clock(), sizeof(clock_t));"""
    measured = guest(body, fields={"div.latency": "10000"})
    seconds, microseconds, clock, size = map(int, measured.stdout.split())
    assert 5e9 < microseconds < measured.cycles
    assert seconds == microseconds // 10**6
    assert (clock - microseconds) % 2 ** (8 * size) < 10**6
    assert any("clock() wrapped" in note for note in measured.notes) == (size == 4)


def test_errno_has_the_library_s_numbers(guest):
    body = """char name[301] = "";
        for (int i = 0; i < 300; i++) name[i] = 'a';
        printf("%d", !fopen(name, "w") && errno == ENAMETOOLONG);
        printf("%d", !fopen("absent", "r") && errno == ENOENT);
        printf("%d", close(40) < 0 && errno == EBADF);"""
    assert guest(body).stdout == "111"


FORMATTING = """char text[64], *made;
    long double x = 2.5L;
    switch (argv[1][0]) {
    case 'p': printf(argv[2], x); break;
    case 'f': fprintf(stderr, argv[2], x); break;
    case 'n': snprintf(text, sizeof text, argv[2], x); break;
    case 'a': asprintf(&made, argv[2], x); break;
    case 's': sscanf("2.5", argv[2], &x); break;
    case 'i': scanf(argv[2], &x); break;
    }"""


@pytest.mark.parametrize(
    ("function", "text", "refused"),
    [
        ("p", "%% %-8.1Lf|", "printf has no %-8.1Lf "),
        ("f", "%1$Lg", "printf has no %1$Lg "),
        ("n", "%llf", "printf has no %llf "),
        ("a", "%ls", "printf has no %ls "),
        ("p", "ab%n", "printf has no %n "),
        ("p", "50%", "printf has no % "),
        ("s", "%*[]x]%Lf", "scanf has no %Lf "),
        ("i", "%3ls", "scanf has no %3ls "),
    ],
)
def test_a_conversion_that_the_library_lacks_is_refused(guest, function, text, refused):
    declared = "int asprintf(char **, const char *, ...);"
    measured = guest(FORMATTING, declared, arguments=(function, text))
    assert measured.exit_code == 1
    assert refused in " ".join(measured.notes)


def test_the_other_conversions_are_right(guest):
    body = """long long big; double x; char set[8]; int used;
        sscanf("1099511627776 2.5 ]%Lf,", "%Ld %lf %[]%Lf]%n", &big, &x, set, &used);
        printf("%lld %#Lx %+*.*f %a %s %zu %hhd %lc %d 100%%Lf", big, big, 6, 2, x, x, set,
               sizeof big, 300, 'w', used);"""
    assert guest(body).stdout == "1099511627776 0x10000000000  +2.50 0x1.4p+1 ]%Lf 8 44 w 22 100%Lf"


def test_the_library_s_smaller_printf_can_be_chosen(guest):
    small = guest('printf("%d %f", 7, 2.5);', cflags=["-DPICOLIBC_INTEGER_PRINTF_SCANF"])
    assert small.stdout == "7 *float*"
