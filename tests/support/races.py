"""Running a program under ThreadSanitizer."""

import os
import subprocess
from functools import cache

RACE_FLAGS = "-O1 -fsanitize=thread"


@cache
def _fixed_addresses():
    """Random addresses can clash with the sanitizer's. Some containers forbid turning them off."""
    allowed = subprocess.run(["setarch", "-R", "true"], capture_output=True).returncode == 0
    return ["setarch", "-R"] if allowed else []


def run_without_races(program, stdin, prefix=(), **environment):
    """The program's standard output and error."""
    environment |= {"PATH": os.environ["PATH"], "TSAN_OPTIONS": "atexit_sleep_ms=0"}
    command = [*prefix, *_fixed_addresses(), program]
    done = subprocess.run(command, input=stdin, env=environment, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode(), done.stderr.decode()
