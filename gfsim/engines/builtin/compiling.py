"""Compiling the driver in timing/. An edit there recompiles only the files that it reaches."""

import os
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gfsim.engines.builtin.spike import Spike, build_digest, compile_against
from gfsim.model.isa.semantics import HEADERS
from gfsim.support.cache import cached_file, is_cached
from gfsim.support.paths import cache_folder, digest, resource, tree_digest
from gfsim.support.warden import scratch_folder
from gfsim.support.workers import workers

_WHAT = "the builtin engine"
_OWN_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
# It takes longest by far, and so starts first.
_SLOWEST = "json.cc"
_USUAL_HEADERS = (
    *("algorithm", "array", "deque", "map", "memory", "optional", "set", "stdexcept", "string"),
    *("system_error", "unordered_map", "vector", "nlohmann/json_fwd.hpp"),
)
_WORTH_PRECOMPILING = 4


def driver(spike: Spike) -> Path:
    """The simulator. One serves every machine and ISA."""
    shared = (header.read_bytes() for header in HEADERS)
    key = digest(build_digest(spike), tree_digest(resource("timing")), *shared)
    return cached_file(cache_folder("spike") / f"driver-{key}", partial(_link, spike))


def _link(spike: Spike, output: Path) -> None:
    slowest = resource("timing", _SLOWEST)
    others = sorted(set(resource("timing").rglob("*.cc")) - {slowest})
    with scratch_folder() as scratch, workers() as threads:
        first = threads.submit(compiled_object, spike, slowest)
        missing = [source for source in others if not is_cached(_object_path(spike, source))]
        flags = _precompile(spike, scratch) if len(missing) >= _WORTH_PRECOMPILING else []
        objects = [
            *threads.map(partial(compiled_object, spike, flags=flags), others),
            first.result(),
        ]
    libraries = (f"-L{spike.library.parent}", "-lriscv", "-ldl")
    compile_against(spike, _WHAT, [*objects, *libraries, "-o", output])


def _precompile(spike: Spike, folder: Path) -> list[str | Path]:
    """Flags that spare each file the reading of the usual headers, and change no object."""
    header = folder / "usual.h"
    header.write_text("".join(f"#include <{name}>\n" for name in _USUAL_HEADERS))
    compile_against(spike, _WHAT, ["-x", "c++-header", header, "-o", f"{header}.gch"])
    return ["-include", header]


def compiled_object(spike: Spike, source: Path, flags: Sequence[str | Path] = ()) -> Path:
    arguments = [*flags, *_own_flags(source), "-c", source]
    return cached_file(
        _object_path(spike, source),
        lambda output: compile_against(spike, _WHAT, [*arguments, "-o", output]),
    )


def _own_flags(source: Path) -> list[str]:
    """The slowest file runs only at the start and the end, and so needs little optimising."""
    return ["-O1"] if source.name == _SLOWEST else []


def _object_path(spike: Spike, source: Path) -> Path:
    texts = _with_includes(source, {}).values()
    key = digest(build_digest(spike), os.environ.get("CXX", ""), *_own_flags(source), *texts)
    return cache_folder("spike") / f"{source.stem}-{key}.o"


def _with_includes(path: Path, texts: dict[Path, str]) -> dict[Path, str]:
    """Add the text of `path`, and of the files that it names in quotes, to `texts`."""
    if path not in texts:
        texts[path] = path.read_text(encoding="utf-8")
        for name in _OWN_INCLUDE.findall(texts[path]):
            _with_includes((path.parent / name).resolve(), texts)
    return texts
