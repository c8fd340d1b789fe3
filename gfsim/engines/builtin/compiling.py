"""Compiling the driver in timing/. An edit there recompiles only the files that it reaches."""

import os
import re
from functools import partial
from pathlib import Path

from gfsim.engines.builtin.spike import Spike, build_digest, compile_against
from gfsim.support.cache import cached_file
from gfsim.support.paths import cache_folder, digest, resource, tree_digest
from gfsim.support.workers import workers

_WHAT = "the builtin engine"
_OWN_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
# It takes longest by far, and so starts first.
_SLOWEST = "json.cc"


def driver(spike: Spike) -> Path:
    """The simulator. One serves every machine and ISA."""
    key = digest(build_digest(spike), tree_digest(resource("timing")))
    return cached_file(cache_folder("spike") / f"driver-{key}", partial(_link, spike))


def _link(spike: Spike, output: Path) -> None:
    sources = sorted(resource("timing").rglob("*.cc"), key=lambda s: (s.name != _SLOWEST, s))
    with workers() as threads:
        objects = list(threads.map(partial(_object, spike), sources))
    libraries = (f"-L{spike.library.parent}", "-lriscv", "-ldl")
    compile_against(spike, _WHAT, [*objects, *libraries, "-o", output])


def _object(spike: Spike, source: Path) -> Path:
    texts = _with_includes(source, {}).values()
    key = digest(build_digest(spike), os.environ.get("CXX", ""), *texts)
    return cached_file(
        cache_folder("spike") / f"{source.stem}-{key}.o",
        lambda output: compile_against(spike, _WHAT, ["-c", source, "-o", output]),
    )


def _with_includes(path: Path, texts: dict[Path, str]) -> dict[Path, str]:
    """Add the text of `path`, and of the files that it names in quotes, to `texts`."""
    if path not in texts:
        texts[path] = path.read_text(encoding="utf-8")
        for name in _OWN_INCLUDE.findall(texts[path]):
            _with_includes((path.parent / name).resolve(), texts)
    return texts
