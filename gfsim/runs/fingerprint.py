"""Naming a job by everything that decides its result, and by nothing else."""

import ast
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from gfsim.engines.base import Engine, Job
from gfsim.support.cache import cached_value, file_digest
from gfsim.support.paths import digest


def engine_identity(engine: Engine) -> str:
    return f"{engine.version()}, driven by {code_digest(engine.sources)}"


def job_digest(job: Job, engine: Engine, folder: Path) -> str:
    """The executable counts by its bytes, and a guest's file also by their path from `folder`."""
    isa = job.isa
    instructions = [replace(each, file=Path(), line=0) for each in isa.instructions] if isa else []
    return digest(
        engine_identity(engine),
        file_digest(job.executable),
        repr(isa and (isa.name, isa.ratified, isa.given_as, instructions)),
        job.machine.model_dump_json() if job.machine else "",
        job.stdin,
        repr((job.arguments, job.max_instructions, job.region, job.inlined)),
        *(digest(os.path.relpath(path, folder), file_digest(path)) for path in job.files),
    )


@cache
def code_digest(sources: tuple[Path, ...]) -> str:
    """Of shipped files and folders. Python's comments, docstrings and layout do not count."""
    found = (path for source in sources for path in [source, *sorted(source.rglob("*"))])
    files = [path for path in found if path.is_file() and path.suffix != ".pyc"]
    contents = [path.read_bytes() for path in files]

    def compute() -> str:
        pairs = zip(files, contents, strict=True)
        return digest(*(repr(_code(ast.parse(c))) if p.suffix == ".py" else c for p, c in pairs))

    return str(cached_value("code", digest(*contents), compute))


def _code(node: object) -> object:
    """Unlike ast.dump, this is the same under every Python."""
    if isinstance(node, ast.AST):
        fields = [(name, _code(value)) for name, value in ast.iter_fields(node)]
        return type(node).__name__, [field for field in fields if field[1] not in (None, [])]
    if isinstance(node, list):
        return [_code(each) for each in node if not _is_docstring(each)]
    return node


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
