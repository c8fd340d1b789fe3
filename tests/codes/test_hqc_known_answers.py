import hashlib
import re

import pytest
from typer.testing import CliRunner

from gfsim.cli import app
from gfsim.tools.check.run import run_cases
from gfsim.tools.check.vector_files import read_cases
from support.codes import EXHAUSTIVE, point_of, response_file

# Of the HQC team's files of 100 cases, from their implementation v5.0.0.
DIGESTS = {
    "1": "84c3812eedbddde674e0a5370ecc9bfd0f71a0006cf7bcf2b1e2e26363d638a7",
    "3": "ba3f3d1e70fe73c666bede150ca7dbd0f332fc02959fe5178f8de8141b712b14",
    "5": "43dd50d6f91d9d85085558e66e2ec0168b403ded47c6dad43cd2acfddca2f618",
}
SAMPLE = [
    ("1", "native"),
    ("3", "native backend=portable"),
    ("5", "native backend=pclmul"),
    ("1", "xscale base"),
    ("1", "ibex b+zbkb+mlagf"),
    ("1", "rv64 zbc+zbb"),
    ("3", "xscale zbkb preset=fastest"),
]
EVERY_POINT = [
    (level, words)
    for level in DIGESTS
    for words in (
        *(f"native backend={name}" for name in ("vpclmul", "pclmul", "ssse3", "portable")),
        "native word_bits=32",
        "native preset=fastest",
        *(
            f"{machine} {rest}"
            for machine in ("xscale", "rv64")
            for rest in (
                *("zbb ring_mul=fft", "base ring_mul=sparse", "base ring_mul=dense"),
                *("zbkb preset=fastest", "zbc", "b+zbkb+mulgf", "mlagf"),
            )
        ),
    )
]


@pytest.mark.parametrize("level", DIGESTS)
def test_the_reference_gives_the_authors_whole_file(level):
    assert hashlib.sha256(response_file(level, 100).encode()).hexdigest() == DIGESTS[level]


@pytest.mark.parametrize(("level", "words"), EVERY_POINT if EXHAUSTIVE else SAMPLE)
def test_the_kernels_give_the_known_answers(level, words, tmp_path):
    count = 100 if words.startswith("native") else 3
    (tmp_path / "hqc.rsp").write_text(response_file(level, count))
    outcomes = run_cases(list(read_cases(tmp_path / "hqc.rsp")), point_of("hqc-keygen", words))
    assert [(each.verdict, each.reason) for each in outcomes] == [("passed", "")] * count


def check(folder, text, *flags, name="cases.rsp"):
    (folder / name).write_bytes(text.encode())
    done = CliRunner().invoke(app, ["check", str(folder / name), "--engine", "native", *flags])
    return done.exit_code, done.output + str(done.exception)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.lower().replace(" = ", "=").replace("\n\n", "\n").rstrip(),
        lambda text: re.sub(r"count.*\n", "", text).upper(),
    ],
)
def test_a_file_is_read_however_it_was_saved_or_named(saved, tmp_path):
    status, output = check(tmp_path, saved(response_file("1", 2)), name="answers.txt")
    assert status == 0 and "2 passed, 0 failed, 0 skipped" in output


@pytest.mark.parametrize(
    ("field", "fault"),
    [
        ("pk", "key generation gave another pk; encapsulation gave another ct"),
        ("sk", "key generation gave another sk; decapsulation gave another ss"),
        ("ct", "encapsulation gave another ct; decapsulation gave another ss"),
        ("ss", "encapsulation gave another ss; decapsulation gave another ss"),
    ],
)
def test_a_wrong_value_fails_its_case_by_name(field, fault, tmp_path):
    text = re.sub(f"{field} = ....", f"{field} = 0000", response_file("1", 2), count=1)
    status, output = check(tmp_path, text)
    assert status == 1 and f"cases.rsp:3: failed: {fault}" in output
    assert "1 passed, 1 failed" in output


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (lambda text: text.replace("pk = ", "pk = " + "00" * 8), (), "2025-08-22, has 2,249 bytes"),
        (lambda text: text.replace("ct = B1", "ct = "), (), "ct has 4,432 bytes"),
        (lambda text: text[: text.index("ss =")], (), "ss: Field required"),
        (lambda text: "[K-163,SHA-1]\nMsg = 00\n", (), "cases.rsp:1 is not `name = value`"),
        (lambda text: text, ("--set", "level=3"), "Leave out --set level"),
    ],
)
def test_what_cannot_be_checked_is_named(change, flags, message, tmp_path):
    status, output = check(tmp_path, change(response_file("1", 1)), *flags)
    assert status != 0 and message in output
