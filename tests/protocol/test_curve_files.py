from dataclasses import replace
from pathlib import Path

import pytest

import gfsim
from gfsim.crypto.curves import load_curve
from gfsim.support.errors import InputError
from gfsim.support.paths import resource

B283 = load_curve("B-283")
# As Branović's Table 4.2 prints it: B-233's order, less a digit.
MISPRINTED_ORDER = "6901746346790563787434755862277025 55839812737345013555379383634485463"


def table(order=B283.n):
    b = f"{B283.b:x}"
    return f"""\
| the degrees of the irreducible | 283 12 7 5 0 |
|---|---|
| polynomial | |
| the curve term b (hex) | {b[:36]} |
| | {b[36:]} |
| the base point coordinate x (hex) | {B283.gx:x} |
| the base point coordinate y (hex) | {B283.gy:x} |
| the base point order | {order} |
"""


def toml(**changes):
    values = {"poly": [283, 12, 7, 5, 0]}
    values |= {key: f'"{getattr(B283, key):x}"' for key in ("a", "b", "gx", "gy", "n")}
    return "".join(f"{key} = {value}\n" for key, value in (values | changes).items())


def load(tmp_path, text, name):
    (tmp_path / name).write_bytes(text.encode())
    return load_curve(str(tmp_path / name))


@pytest.mark.parametrize("name", ["B-233", "b233", "b_233", "SECT233R1"])
def test_names_in_any_spelling(name):
    assert load_curve(name).name == "sect233r1"


def test_an_unknown_name_lists_the_valid_ones():
    with pytest.raises(InputError, match=r"unknown curve 'B-234'.*sect571r1"):
        load_curve("B-234")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", table()),
        ("a.txt", table(hex(B283.n))),
        ("a.txt", "\ufeff" + table().replace("|", "\t").upper().replace("\n", "\r\n\r\n")),
        ("a.csv", table().replace("|", '","')),
        ("a.csv", table(f"{B283.n:,}").replace("|", ";")),
        ("a.par", f"283 12 7 5 0\n{B283.b:x}\n{B283.gx:#x}\n{B283.gy:X}\n{B283.n}\n"),
        (
            "a.txt",
            "degrees: 283, 12, 7, 5, 0\nb: {b:x}\nx={gx:x}\ny {gy:x}\norder {n:x}".format(
                **vars(B283)
            ),
        ),
        ("a.toml", toml()),
        ("a.toml", toml(n=B283.n, b=hex(B283.b), h=2, poly=[0, 5, 7, 12, 283]).replace("gx", "GX")),
        ("a.toml", resource("configs", "curves", "sect283r1.toml").read_text()),
    ],
    ids=range(10),
)
def test_every_form_gives_the_same_curve(name, text, tmp_path):
    assert load(tmp_path, text, name) == B283


def test_another_curve_never_takes_a_standard_name(tmp_path):
    text = toml(name='"sect283r1"', nist='"B-283"', gy=B283.gx ^ B283.gy)
    curve = load(tmp_path, text, "negated.toml")
    assert (curve.label, curve.h) == ("negated", 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (toml(poly=[283, 12, 7, 4, 0]), "reducible"),
        (toml(poly=[283, 12, 7, 5]), "no constant term"),
        (toml(poly=[283, 12, 7, 0]), "4 terms"),
        (toml(poly=[10**9, 1, 0]), "above the limit of 1223"),
        (toml(m=233), "m is 233"),
        (toml(b=0), "singular"),
        (toml(gx=1 << 283), "gx is no element"),
        (toml(gy=B283.gy ^ 1), "generator .* not on the curve"),
        (toml(n=B283.n + 2), "wrong order"),
        (toml(n=B283.n * 2), "wrong order: n is not an odd prime"),
        (toml(h=4), "wrong cofactor.* must be 2"),
        (toml(gz=1), "unknown key 'gz'. Did you mean"),
        (table(MISPRINTED_ORDER), "wrong order"),
        (table().replace("point order", "point odor"), "cannot read"),
        (table() + "order 5", "given twice"),
        ("283 12 7 5 0\n12\n34\n", "3 lines without a label"),
    ],
    ids=lambda value: value if len(value) < 40 and "\n" not in value else "",
)
def test_each_fault_is_refused_by_name(text, message, tmp_path):
    with pytest.raises(InputError, match=f"mine.txt.*{message}"):
        load(tmp_path, text, "mine.txt")


@pytest.mark.parametrize("form", ["toml", "text"])
def test_the_manuals_examples_are_k163(form, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "workloads.md").read_text()
    curve = load(tmp_path, manual.split(f"```{form}\n")[1].split("```")[0], f"a.{form}")
    assert replace(curve, name="sect163k1", nist="K-163") == load_curve("K-163")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_toy_curve_verifies_though_its_order_is_shorter_than_a_byte(seed, tmp_path):
    (tmp_path / "toy.toml").write_text('poly = [7, 1, 0]\nb = 1\ngx = "31"\ngy = "17"\nn = 71\n')
    assert gfsim.run("ecdsa-verify", curve=tmp_path / "toy.toml", seed=seed).checked
