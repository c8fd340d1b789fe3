import hashlib
import re
import subprocess
from pathlib import Path

import pytest

from gfsim.crypto.curves import load_curve
from gfsim.crypto.reference import group_of, protocols
from support.command import gfsim
from support.openssl import OpenSslCurve

MANUAL = Path(__file__).parents[2] / "docs" / "c-api.md"


def link_and_run(source, folder):
    warnings = ["-std=c11", "-Wall", "-Wextra", "-Werror"]
    command = ["cc", *warnings, source, f"-I{folder}", f"-L{folder}", "-lgfsim", "-o", folder / "a"]
    subprocess.run(command, check=True)
    return subprocess.run([folder / "a"], check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize("name", ["sect163k1", "secp256r1", "curve13318"])
def test_a_users_program_links_and_agrees_with_others(name, tmp_path):
    # Unoptimised, the prime curves' assembly has the fewest registers to choose from.
    settings = [] if name.startswith("sect") else ["--set", "cflags=-O0"]
    assert gfsim("library", "--curve", name, "-o", tmp_path, *settings).returncode == 0
    *points, signature = link_and_run(Path(__file__).with_name("api_user.c"), tmp_path).split()

    curve = load_curve(name)
    group, size = group_of(curve), curve.scalar_bytes
    keys = [int.from_bytes(bytes([filler]) * (size + 8)) % curve.n for filler in range(1, 9)]
    for d, encoded in zip(keys, points, strict=True):
        x, y = group.public_key(d)
        if name == "curve13318":
            assert encoded == f"0{2 + y % 2}{x:064x}"
        else:
            assert encoded == OpenSslCurve(name).compress((x, y)).hex()
    digest = hashlib.sha256(b"sample").digest()
    r, s = protocols.ecdsa_sign_rfc6979(group, keys[-1], digest, "sha256")
    assert signature == (r.to_bytes(size) + s.to_bytes(size)).hex()

    example = tmp_path / "example.c"
    example.write_text(re.search(r"```c\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    assert link_and_run(example, tmp_path) == f"{name}: verified\n"
