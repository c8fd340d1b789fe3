"""Running the gfsim command as a user does."""

import os
import subprocess
import sys
from pathlib import Path

GFSIM = Path(sys.executable).with_name("gfsim")


def gfsim(*arguments, cwd=None, file_size_limit=None, **environment):
    command = [GFSIM, *map(str, arguments)]
    if file_size_limit:
        command[:0] = ["prlimit", f"--fsize={file_size_limit}"]
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=environment)
