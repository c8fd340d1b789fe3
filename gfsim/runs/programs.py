"""A plan's executable, built no more often than it must be."""

import json
import os
import threading
from functools import cache
from pathlib import Path

from gfsim.build.compiling import Built, build_program
from gfsim.build.inputs import stamp
from gfsim.runs.plan import Plan
from gfsim.runs.replaces import check_patterns
from gfsim.support.cache import is_cached, store
from gfsim.support.paths import PACKAGE, cache_folder, digest, resource, tree_digest

# Each gives the compiler further folders to search, where a new file can hide an old one.
_SEARCH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")


def is_all_shipped(plan: Plan) -> bool:
    """Whether gfsim's own files and the toolchain's are all that the build can read."""
    return not (
        plan.workload.hosted
        or any(path.suffix != ".toml" for path in plan.files)
        or plan.toolchain.cflags
        or any(map(os.environ.get, _SEARCH_VARIABLES))
    )


def program_of(plan: Plan) -> Built:
    """`read` has only the files that a user may edit while the program is still in use."""
    if plan.workload.executable:
        return Built(plan.workload.executable, {})
    if plan.toolchain.substituting:
        check_patterns(*plan.toolchain.substituting, plan.toolchain.compiler)
    if not is_all_shipped(plan):
        return build_program(plan.units, plan.toolchain)
    # Writing the headers and preprocessing them would take most of a cached run's time.
    # A receipt lists the files of the installation that wrote it, so it serves no other.
    key = digest(_recipe(plan), plan.toolchain.identity, _own_modules(), str(resource()))
    receipt = cache_folder("programs") / f"{key}.json"
    if is_cached(receipt):
        name, read = json.loads(receipt.read_bytes())
        path = receipt.with_name(name)
        if is_cached(path) and all(stamp(Path(file)) == was for file, was in read.items()):
            return Built(path, {})
    built = build_program(plan.units, plan.toolchain)
    text = json.dumps([built.path.name, {str(file): was for file, was in built.read.items()}])
    store(receipt, lambda output: output.write_text(text))
    return Built(built.path, {})


class Programs:
    """Those of one sweep, in which points that differ only in machine or inputs share a build."""

    def __init__(self) -> None:
        self._built: dict[str, Built] = {}
        self._locks: dict[str, threading.Lock] = {}

    def __call__(self, plan: Plan) -> Built:
        if plan.workload.executable:
            return program_of(plan)
        # A user's program has few units, which say all. Its other options are inputs.
        own = (plan.units, plan.toolchain) if plan.workload.hosted else (_recipe(plan), plan.files)
        key = digest(repr(own))
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._built:
                self._built[key] = program_of(plan)
            return self._built[key]


def _recipe(plan: Plan) -> str:
    target, isa = plan.context.target, plan.isa
    described = [
        plan.workload.name,
        repr(plan.context.parameters),
        plan.options,
        plan.names_sources,
        isa and (isa.headers, isa.march(target.word_bits)),
        isa and [each.replaces for each in isa.instructions],
    ]
    return json.dumps([*described, target.word_bits, target.native, sorted(target.features)])


@cache
def _own_modules() -> str:
    """They write the generated headers."""
    return tree_digest(PACKAGE, "*.py")
