"""A guest reaches only the files that it was given and its scratch folder."""

import resource
from dataclasses import replace

import pytest

from gfsim.engines.builtin.driver import simulate
from gfsim.support.errors import RunError
from support.guest import job

# Each argument is a letter for what to do, and then a path.
TOOL = r"""
#include <errno.h>
#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        const char mode[] = {argv[i][0], 0}, *path = argv[i] + 1;
        char text[32] = "done";
        if (*mode == 'x') {
            puts(remove(path) ? strerror(errno) : text);
            continue;
        }
        FILE *file = fopen(path, mode);
        if (file && *mode == 'r') {
            fseek(file, -4, SEEK_END);
            fgets(text, sizeof text, file);
        } else if (file) {
            fputs("some text", file);
        }
        puts(file ? text : strerror(errno));
        if (file)
            fclose(file);
    }
}
"""
DENIED, MISSING = "Permission denied", "No such file or directory"


@pytest.fixture(params=["xscale", "rv64"])
def tool(request, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "given é.txt").write_text("mine")
    (tmp_path / "data" / "other.txt").write_text("not for the guest")
    given = (tmp_path / "data" / "given é.txt",)
    built = job(TOOL, machine=request.param, files=given, artifacts=tmp_path / "kept")
    return lambda *arguments: simulate(replace(built, arguments=arguments)).measurement


def test_a_given_file_opens_by_any_ending_of_its_path(tool, tmp_path):
    paths = ("given é.txt", "./data/given é.txt", "../data/given é.txt")
    result = tool(*(f"r{path}" for path in (*paths, tmp_path / "data" / "given é.txt")))
    assert result.stdout.splitlines() == ["mine"] * 4


def test_a_given_file_cannot_be_changed(tool, tmp_path):
    assert tool(*(f"{mode}given é.txt" for mode in "wax")).stdout.splitlines() == [DENIED] * 3
    assert (tmp_path / "data" / "given é.txt").read_text() == "mine"


def test_other_files_are_out_of_reach(tool, tmp_path):
    other = tmp_path / "data" / "other.txt"
    paths = (other, f"{tmp_path}/data/given é.txt/../other.txt", "../stdin", "a/../../stdin", "..")
    result = tool(*(f"{mode}{path}" for path in paths for mode in "rwx"), f"w{tmp_path}/new")
    assert result.stdout.splitlines() == [DENIED] * 16
    assert "--set files=" in result.notes[0]
    assert other.read_text() == "not for the guest"
    assert not (tmp_path / "new").exists()


def test_the_scratch_folder_starts_empty_and_is_kept(tool, tmp_path):
    result = tool("rout", "wout", "aout", "r./out", "wgone", "xgone", "rgone")
    assert result.stdout.splitlines() == [MISSING, "done", "done", "text", "done", "done", MISSING]
    assert [path.read_text() for path in (tmp_path / "kept").iterdir()] == ["some text" * 2]
    assert tool("rout").stdout.splitlines() == [MISSING]


def under_limit(kind, limit, guest):
    # The first run builds the simulator, which the limit is not meant for.
    simulate(guest)
    usual = resource.getrlimit(kind)
    resource.setrlimit(kind, (limit, usual[1]))
    try:
        simulate(guest)
    finally:
        resource.setrlimit(kind, usual)


def test_a_write_that_the_host_cuts_short_stops_the_run():
    guest = job("""
        #include <fcntl.h>
        #include <unistd.h>
        char block[1 << 24];
        int main(void) { write(open("big", O_WRONLY | O_CREAT, 0600), block, sizeof block); }
    """)
    with pytest.raises(RunError, match=r"cannot write /.*/big: File too large"):
        under_limit(resource.RLIMIT_FSIZE, 1 << 23, guest)


def test_a_host_without_descriptors_stops_the_run():
    guest = job("""
        #include <fcntl.h>
        int main(void) { for (int i = 0; i < 61; i++) open("many", O_WRONLY | O_CREAT, 0600); }
    """)
    with pytest.raises(RunError, match=r"cannot open /.*/many: Too many open files"):
        under_limit(resource.RLIMIT_NOFILE, 60, guest)


def test_a_given_file_that_has_gone_stops_the_run(tool, tmp_path):
    (tmp_path / "data" / "given é.txt").unlink()
    with pytest.raises(RunError, match=r"cannot open /.*/given é\.txt: No such file"):
        tool("rgiven é.txt")
