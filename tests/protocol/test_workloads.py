import hashlib
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import gfsim
from gfsim.cli import app
from gfsim.crypto.common.inputs import Inputs
from gfsim.crypto.curves import load_curve
from gfsim.model.target import host_target
from gfsim.runs.catalog import WORKLOADS
from gfsim.support.errors import InputError
from support.openssl import OpenSslCurve

ON_BINARY_CURVES = [
    name for name in WORKLOADS if name.startswith(("e", "point", "field", "openssl"))
]


def natively(workload, **settings):
    return gfsim.run(workload, curve="K-163", engine="native", settings=settings)


@pytest.mark.parametrize("workload", ON_BINARY_CURVES)
def test_each_workload_gives_the_references_result(workload):
    record = natively(workload)
    assert record.checked and record.cycles > 0


@pytest.mark.parametrize("message", [b"", b"\0\xff\r\n" * 700])
def test_a_users_file_is_signed_byte_for_byte(message, tmp_path):
    (tmp_path / "my message").write_bytes(message)
    output = natively("ecdsa-sign", message_file=tmp_path / "my message").stdout.strip()
    signature = int(output[:42], 16), int(output[42:], 16)
    key = Inputs(load_curve("K-163"), seed=1).point("d")
    assert OpenSslCurve("sect163k1").verify(key, hashlib.sha256(message).digest(), signature)


def test_the_message_is_hashed_inside_the_region():
    def blocks(size):
        record = gfsim.run("ecdsa-verify", curve="K-163", settings={"message_bytes": size})
        return next(each.calls for each in record.functions if each.name == "sha2_compress")

    assert (blocks(55), blocks(56), blocks("2 KiB")) == (1, 2, 33)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"message_bytes": "-1"}, "not a size"),
        ({"message_bytes": "1 GiB"}, "above the limit"),
        ({"message_file": "absent.txt"}, "absent.txt"),
        ({"message_file": __file__, "message_bytes": 5}, "Set only one"),
    ],
)
def test_a_bad_message_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        natively("ecdsa-sign", **settings)


def test_a_host_without_pclmulqdq_takes_the_portable_path_and_says_so(monkeypatch):
    plain = replace(host_target(), features=frozenset({"sse2"}))
    for module in ("gfsim.runs.plan", "gfsim.engines.native.engine"):
        monkeypatch.setattr(f"{module}.host_target", lambda: plain)
    record = natively("ecdh")
    assert record.checked and record.options["backend"] == "portable"
    assert "no PCLMULQDQ" in record.notes[0]
    done = CliRunner().invoke(app, ["bench", "--curve", "K-163"])
    assert done.exit_code == 0 and "no PCLMULQDQ" in done.output
