"""The patcher, on a small tree that has only the shapes which it looks for."""

import subprocess
from pathlib import Path

import pytest

from gfsim.engines.gem5 import patch
from gfsim.model.isa import load_isa
from gfsim.support.errors import InputError, RunError
from support.command import gfsim
from support.gem5_versions import V25_1, as_source, changed

DEMO = Path(__file__).with_name("data") / "xdemo.toml"
DECODER = """\
// A stand-in, written for these tests: café.
# include <riscv/decoder.hh>

Handle find(Word bits) {
\tHandle& known=instMap[bits]; // a remark
\treturn known ? known : known = decodeInst(bits);
}"""


def make_tree(root, decoder=DECODER, version="24.0.0.1"):
    files = {
        "src/arch/riscv/decoder.cc": decoder,
        "src/base/version.cc": f'auto gem5Version="{version}";',
        "src/arch/riscv/insts/static_inst.hh": "",
        "src/arch/riscv/regs/int.hh": "",
        "src/sim/probe/probe.hh": "",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode("latin-1"))
    (root / patch.DECODER).chmod(0o640)
    return root


def snapshot(root):
    return {
        path.relative_to(root): (path.stat().st_mode, path.is_file() and path.read_bytes())
        for path in root.rglob("*")
    }


def add_patch(root, isa="mlagf"):
    patch.apply(root, patch.plan_patch(root, load_isa(isa)))


def definitions(root):
    return (root / patch.OVERLAY / "definitions.hh").read_text()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_two_lines_are_inserted_and_revert_restores_every_byte(tmp_path, line_end):
    tree = make_tree(tmp_path, DECODER.replace("\n", line_end))
    before = snapshot(tree)
    add_patch(tree)
    after = snapshot(tree)
    assert [path for path in before if before[path] != after[path]] == [patch.DECODER]
    lines = before[patch.DECODER][1].splitlines(keepends=True)
    mark = f" // added by gfsim{line_end}".encode()
    lines.insert(5, b"\tif (!known) known = ::gfsim::amend(bits, decodeInst(bits));" + mark)
    lines.insert(2, b'#include "arch/riscv/gfsim/overlay.hh"' + mark)
    assert after[patch.DECODER][1] == b"".join(lines)
    patch.apply(tree, patch.plan_revert(tree))
    assert snapshot(tree) == before


def test_patching_again_changes_nothing_and_another_isa_changes_one_file(tmp_path):
    tree = make_tree(tmp_path)
    add_patch(tree)
    assert patch.plan_patch(tree, load_isa("mlagf")) == []
    assert patch.plan_patch(tree, load_isa("zbc")) == []
    changes = patch.plan_patch(tree, load_isa(str(DEMO)))
    assert [change.path.name for change in changes] == ["definitions.hh"]


def test_revert_keeps_what_the_user_did_meanwhile(tmp_path):
    tree = make_tree(tmp_path)
    add_patch(tree)
    with (tree / patch.DECODER).open("a") as decoder:
        decoder.write("\n// mine")
    (tree / patch.OVERLAY / "mine.hh").write_text("// mine")
    patch.apply(tree, patch.plan_revert(tree))
    assert (tree / patch.DECODER).read_text("latin-1") == DECODER + "\n// mine"
    assert [path.name for path in (tree / patch.OVERLAY).iterdir()] == ["mine.hh"]


@pytest.mark.parametrize("first_isa", [None, "mlagf"])
def test_a_failed_write_leaves_the_tree_as_it_was(tmp_path, monkeypatch, first_isa):
    tree = make_tree(tmp_path)
    if first_isa:
        add_patch(tree, first_isa)
    before = snapshot(tree)
    changes = patch.plan_revert(tree) if first_isa else patch.plan_patch(tree, load_isa("mlagf"))
    put = patch._put

    def fail_on_the_last(path, content):
        if path == tree / changes[-1].path:
            raise OSError(28, "No space left on device")
        put(path, content)

    monkeypatch.setattr(patch, "_put", fail_on_the_last)
    with pytest.raises(RunError, match=r"No space left on device\. Nothing was changed"):
        patch.apply(tree, changes)
    assert snapshot(tree) == before


@pytest.mark.parametrize(
    ("tree", "reason"),
    [
        ({"decoder": DECODER.replace("instMap", "table")}, "decoded instructions 0 times"),
        ({"decoder": DECODER + "\n" + DECODER}, "header 2 times"),
        ({"version": "22.1.0.0"}, "22.1.0.0, is too old"),
        ({"version": ""}, "states no version"),
    ],
)
def test_an_unrecognised_tree_is_refused_untouched(tmp_path, tree, reason):
    before = snapshot(make_tree(tmp_path, **tree))
    with pytest.raises(InputError, match=rf"{reason}.*tested on gem5 24\.0\.0\.1"):
        add_patch(tmp_path)
    assert snapshot(tmp_path) == before


def test_an_extension_joins_the_shipped_instructions_or_displaces_one(tmp_path):
    tree = make_tree(tmp_path / "gem5")
    add_patch(tree, str(DEMO))
    assert all(f'{{"{name}"' in definitions(tree) for name in ("xorsh", "mulgf", "mlagf"))
    rival = tmp_path / "rival.toml"
    text = DEMO.read_text().replace('"custom-2"', '"custom-0"')
    rival.write_text(text.replace("funct2 = 2", "funct2 = 0"))
    add_patch(tree, str(rival))
    assert '{"mulgf"' not in definitions(tree)
    assert '{"mlagf"' in definitions(tree)


def test_the_generated_definitions_compile_and_compute(tmp_path):
    tree = make_tree(tmp_path)
    add_patch(tree, str(DEMO))
    (tree / "main.cc").write_text("""
        #include <cinttypes>
        #include <cstdio>
        #include <initializer_list>
        #include "arch/riscv/gfsim/definitions.hh"
        int main() {
            for (size_t i = 0; i < gfsim::instruction_count; i++) {
                const auto &each = gfsim::instructions[i];
                if (each.state_count + each.most_loads + each.most_stores > 0)
                    continue;
                for (const auto run : {each.rv32, each.rv64}) {
                    gfsim::Execution values{};
                    const uint64_t sources[] = {0x80000000, 3, 1, 2};
                    __builtin_memcpy(values.sources, sources, sizeof sources);
                    run(values);
                    std::printf("%s %" PRIx64 " %" PRIx64 "\\n", each.mnemonic,
                                values.results[0], values.results[1]);
                }
            }
        }""")
    flags = ["-std=c++17", "-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror", "-Isrc"]
    subprocess.run(["c++", *flags, "main.cc"], cwd=tree, check=True)
    lines = subprocess.check_output([tree / "a.out"], text=True).splitlines()
    assert {
        "mulgf ffffffff80000000 1",
        "mulgf 180000000 0",
        "mlagf ffffffff80000001 3",
        "mlagf 180000001 2",
        "xorsh 80000006 0",
    } <= set(lines)


def test_the_command_previews_patches_and_reverts(tmp_path):
    tree = make_tree(tmp_path / "my gem5 é", version="99.0")
    before = snapshot(tree)
    preview = gfsim("gem5", "patch", tree, "--dry-run")
    assert "+\tif (!known)" in preview.stdout
    assert "+++ b/src/arch/riscv/gfsim/overlay.hh" in preview.stdout
    assert snapshot(tree) == before
    assert "24.0.0.1. This version is not among them" in gfsim("gem5", "patch", tree).stdout
    assert "already patched" in gfsim("gem5", "patch", tree).stdout
    assert gfsim("gem5", "patch", tree, "--revert").returncode == 0
    assert snapshot(tree) == before


def test_the_command_warns_of_a_parameter_that_the_tree_lacks(tmp_path):
    objects = make_tree(tmp_path) / "src" / "Objects.py"
    objects.write_text(as_source(V25_1))
    assert gfsim("gem5", "patch", tmp_path).stderr == ""
    objects.write_text(as_source(changed(V25_1, IQUnit="-numEntries")))
    done = gfsim("gem5", "patch", tmp_path)
    assert done.returncode == 0
    assert "Warning: gfsim cannot find IQUnit.numEntries in" in done.stderr


def test_the_command_refuses_another_folder(tmp_path):
    done = gfsim("gem5", "patch", tmp_path)
    assert done.returncode == 2
    assert "not a gem5 checkout" in done.stderr
