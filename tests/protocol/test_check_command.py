import json

import pytest

from gfsim.support.errors import InputError
from gfsim.tools.check.vector_files import read_cases
from support.command import gfsim
from support.vectors import openssl_cases, write_cases

CASES = openssl_cases("sect163k1")


def check(tmp_path, cases):
    return gfsim("check", write_cases(tmp_path / "cases.jsonl", cases), "--engine", "native")


def test_a_wrong_answer_of_any_kind_fails(tmp_path):
    spoilt = []
    for case in CASES:
        key = next(key for key in ("valid", "z", "s", "qy") if key in case)
        spoilt.append(case | {key: not case[key] if key == "valid" else case[key] + "0"})
    done = check(tmp_path, [CASES[0], *spoilt, CASES[0] | {"curve": "secp384r1"}])
    assert done.stdout.splitlines()[-1] == f"1 passed, {len(CASES)} failed, 1 skipped"
    assert "cases.jsonl:3: failed: expected a refusal, got acceptance" in done.stdout
    assert done.returncode == 1


def test_success_needs_a_case_that_passed(tmp_path):
    unknown_hash = CASES[5] | {"hash": "md5"}
    done = check(tmp_path, [unknown_hash])
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "0 passed, 0 failed, 1 skipped")
    assert check(tmp_path, [unknown_hash, CASES[0]]).returncode == 0


def test_a_file_as_people_save_it_reads_the_same(tmp_path):
    def retyped(key, value):
        if key in ("curve", "hash") or not isinstance(value, str):
            return value
        return f"0x{value[:4]} {value[4:].upper()}"

    lines = [json.dumps({k.upper(): retyped(k, v) for k, v in case.items()}) for case in CASES]
    typed = tmp_path / "typed.jsonl"
    typed.write_bytes(("\ufeff" + "\r\n\r\n".join(lines)).encode())
    clean = write_cases(tmp_path / "clean.jsonl", CASES)
    assert [case for _, case in read_cases(typed)] == [case for _, case in read_cases(clean)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"curve": "K-163", "d": "1", "qx": "2", "qyy": "3"}', "Did you mean 'qy'"),
        ('{"curve": "K-163", "d": "1", "qx": "2", "qy": "3", "z": "4"}', "cofactor: .*required"),
        ('{"curve": "K-163", "d": "one", "qx": "2", "qy": "3"}', "d: 'one' is not hexadecimal"),
        ("[1, 2]", "not a JSON object"),
        ('{"curve": ', "not JSON"),
    ],
)
def test_a_malformed_case_is_refused_with_its_line(line, message, tmp_path):
    path = tmp_path / "bad.jsonl"
    path.write_text(f"\n{line}\n")
    with pytest.raises(InputError, match=f"bad.jsonl:2.*{message}"):
        list(read_cases(path))


def test_bench_gives_each_operation_beside_openssl():
    rows = json.loads(gfsim("bench", "--curve", "k163", "--json").stdout)
    assert [(row["curve"], row["operation"]) for row in rows] == [
        ("sect163k1", operation) for operation in ("ecdh", "ecdsa-sign", "ecdsa-verify")
    ]
    assert all(row["cycles"] > 0 and row["openssl_cycles"] > 0 for row in rows)
