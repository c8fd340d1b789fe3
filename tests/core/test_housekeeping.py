"""`gfsim --help`, `--version` and `cache`, and paths that begin with a tilde."""

import os
import re
import time
from importlib.metadata import version

import pytest
import typer

from gfsim.cli import app
from gfsim.support.cache import cached_value
from gfsim.support.paths import cache_folder, digest
from support.command import gfsim


def test_the_version_is_the_packages():
    assert gfsim("--version").stdout == f"gfsim {version('gfsim')}\n"


def test_the_help_gives_every_command_a_whole_sentence():
    printed = gfsim("--help").stdout
    listed = dict(re.findall(r"^  ([a-z0-9]+)  +(.*(?:\n     .*)*)", printed, re.MULTILINE))
    assert set(listed) == set(typer.main.get_command(app).commands)
    assert [text for text in listed.values() if not re.search(r"[^.]\.$", text)] == []


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """It has a new entry, an old one of 2 MB, and an old file that is not gfsim's."""
    monkeypatch.setenv("GFSIM_CACHE", str(tmp_path))
    cached_value("code", digest("new"), lambda: "new")
    old = cache_folder("headers", digest("old"))
    (old / "field.h").write_bytes(bytes(2_000_000))
    (tmp_path / "code" / "mine.c").write_text("int mine;")
    for path in (old / "field.h", old, tmp_path / "code" / "mine.c"):
        os.utime(path, (time.time() - 40 * 24 * 3600,) * 2)
    return tmp_path


def test_the_cache_shows_its_size_and_deletes_nothing_unasked(cache):
    assert re.search(r"headers +2\.0", gfsim("cache").stdout)
    assert "Freed 0.0 MB" in gfsim("cache", "--prune", "41").stdout
    assert (cache / "headers" / digest("old") / "field.h").exists()


def test_pruning_keeps_what_was_used_lately(cache):
    assert "Freed 2.0 MB" in gfsim("cache", "--prune", "39").stdout
    assert not any((cache / "headers").iterdir())
    assert cached_value("code", digest("new"), lambda: "made again") == "new"


def test_pruning_everything_leaves_a_users_files(cache):
    gfsim("cache", "--prune", "0")
    assert [path.name for path in cache.glob("*/*")] == ["mine.c"]


@pytest.mark.parametrize("command", [("run", "field-sqr", "--machine"), ("sweep", "-o", "out")])
def test_a_file_in_an_unknown_users_home_is_named(tmp_path, command):
    done = gfsim(*command, "~nobody-here/mine.toml", cwd=tmp_path)
    assert (done.returncode, "~nobody-here/mine.toml" in done.stderr) == (2, True)
