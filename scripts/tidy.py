"""Runs clang-tidy on the C and C++ files, or on those under the given paths.

The commands are those of `make editor`, made afresh.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from editor import ROOT, fill

from gfsim.build.database import Database, Entry
from gfsim.build.folder import write_folder
from gfsim.support.warden import scratch_folder


def passes(entry: Entry) -> bool:
    """One command at a time: with -p, clang-tidy would run all those of a file in turn."""
    flags = [flag for flag in entry["arguments"][1:] if flag != entry["file"]]
    command = ["clang-tidy", "--quiet", entry["file"], "--", *flags, "-Wall"]
    done = subprocess.run(command, cwd=entry["directory"], capture_output=True)
    if done.returncode:
        print((done.stdout or done.stderr).decode(), flush=True)
    return not done.returncode


def main() -> int:
    with scratch_folder() as scratch:
        database = Database(scratch)
        missing = fill(database, [Path(name).resolve() for name in sys.argv[1:]] or [ROOT])
        write_folder(scratch, database.files(), "build")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(passes, database.entries))
    for path in sorted(missing):
        print(f"{path.relative_to(ROOT)}: no point of scripts/editor.py compiles this file.")
    print(f"clang-tidy: {sum(results)} of {len(results)} units pass")
    return not all(results) or bool(missing)


if __name__ == "__main__":
    sys.exit(main())
