"""A guest's files on gem5, which numbers the flags of `open` differently at each width."""

import pytest

from gfsim.engines import load_engine
from support import guest
from support.gem5 import gem5_for

EVERY_MODE = r"""
    #include <fcntl.h>
    #include <stdio.h>
    #include <unistd.h>
    static void put(const char *mode, const char *text) {
        FILE *file = fopen("made", mode);
        fputs(text, file);
        fclose(file);
    }
    int main(void) {
        char text[16] = "";
        put("a", "too long"), put("w", "one"), put("a", "two");
        write(open("made", O_CREAT | O_WRONLY, 0600), "O", 1);
        read(open("made", O_RDONLY), text, 15);
        printf("%s %d", text, open("made", O_CREAT | O_EXCL | O_WRONLY, 0600));
    }
"""


@pytest.mark.parametrize("machine", ["xscale", "rv64"])
@pytest.mark.parametrize("engine", ["builtin", "gem5"])
def test_creating_emptying_and_appending(engine, machine):
    if engine == "gem5":
        gem5_for("base", patched=False)
    assert load_engine(engine).execute(guest.job(EVERY_MODE, machine=machine)).stdout == "Onetwo -1"
