"""Finding the user's gem5, and telling what it was built with."""

import hashlib
import json
import os
import shlex
import shutil
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from gfsim.engines.gem5 import extensions
from gfsim.engines.gem5.overlay import overlay_digest
from gfsim.engines.gem5.units import OWN_CLASSES
from gfsim.model.isa import Isa
from gfsim.model.isa.semantics import instruction_digest
from gfsim.support.cache import cached_file
from gfsim.support.errors import Inapplicable, InputError, RunError
from gfsim.support.paths import at_home, cache_folder, digest, resource
from gfsim.support.process import run_tool
from gfsim.support.warden import scratch_folder

_NAMES = ("gem5.opt", "gem5.fast", "gem5", "gem5.debug")
_IDENTITY_PREFIX = b"gfsim-identity "
_IDENTIFY_SECONDS = 120


class Identity(BaseModel):
    """What configs/gem5/identify.py prints, and a digest of the binary."""

    # A user may change gem5 itself, and must not get the old build's results from the cache.
    build: str
    version: str
    riscv: bool
    # None for a stock gem5.
    overlay: str | None
    instructions: dict[str, str]
    # Whether it can print debug traces, which a gem5.fast cannot.
    traces: bool = True
    # As parts.Offer.
    offer: dict[str, list[str]]


@dataclass(frozen=True)
class Gem5:
    path: Path
    identity: Identity

    @property
    def patched(self) -> bool:
        return self.identity.overlay is not None

    @property
    def description(self) -> str:
        name = f"gem5 {self.identity.version} (build {self.identity.build})"
        if not self.patched:
            return f"{name}, stock"
        held = ", ".join(["Zbc", *self.identity.instructions])
        return f"{name}, patched for {held}"

    def require_current(self, files: Sequence[Path] = ()) -> None:
        if self.patched and self.identity.overlay != overlay_digest():
            raise self._needs_patch("is out of date: another version of gfsim patched it", files)

    def require(self, isa: Isa) -> None:
        """Refuse an ISA that this binary would not run, or would run or time wrongly."""
        own = [each.file for each in isa.extensions if each.file.parent != resource("isa-ext")]
        self.require_current(own)
        if missing := extensions.missing(isa, self.identity.offer):
            raise Inapplicable(
                f"gem5 {self.identity.version} is not known to have {', '.join(missing)}. "
                "Leave that out of --isa, or use --engine builtin."
            )
        mistimed = [name for name, unit in isa.units.items() if unit not in OWN_CLASSES]
        if (isa.instructions or mistimed) and not self.patched:
            why = (
                f"it lacks {isa.instructions[0].mnemonic}"
                if isa.instructions
                else f"it would time {mistimed[0]} and its like as one-cycle ALU operations"
            )
            raise self._needs_patch(f"is a stock gem5, so {why}", own)
        for each in isa.instructions:
            held = self.identity.instructions.get(each.mnemonic)
            if held is None:
                raise self._needs_patch(f"was patched without {each.mnemonic}", own)
            if held != instruction_digest(each):
                problem = f"is out of date: {each.mnemonic} has changed since it was patched"
                raise self._needs_patch(problem, own)

    def require_none(self, lacking: Collection[str]) -> None:
        if lacking:
            raise InputError(
                f"{self.path} lacks {', '.join(sorted(lacking))}, which gfsim must set. "
                "docs/gem5.md lists the versions of gem5 that gfsim knows."
            )

    def _needs_patch(self, problem: str, files: Sequence[Path] = ()) -> InputError:
        option = f" --isa {shlex.quote('+'.join(map(str, files)))}" if files else ""
        return InputError(
            f"{self.path} {problem}. "
            f"Run `gfsim gem5 patch DIR{option}` on its checkout, and rebuild it."
        )


def find_gem5() -> Gem5:
    path = _locate()
    status = path.stat()
    script = resource("configs", "gem5", "identify.py")
    key = digest(str(path), str(status.st_size), str(status.st_mtime_ns), script.read_bytes())
    stored = cached_file(
        cache_folder("gem5") / f"{key}.json", lambda file: file.write_text(_identify(path, script))
    )
    identity = Identity.model_validate_json(stored.read_bytes())
    if not identity.riscv:
        raise InputError(f"{path} was built without RISC-V. Name a RISC-V build in $GEM5.")
    return Gem5(path, identity)


def _locate() -> Path:
    named = os.environ.get("GEM5", "").strip()
    candidates = [str(at_home(named))] if named else _NAMES
    if found := next(filter(None, map(shutil.which, candidates)), None):
        return Path(found).resolve()
    problem = (
        f"$GEM5 is {named}, which is not a program"
        if named
        else f"gem5 is missing: $GEM5 is not set, and the PATH has none of {', '.join(_NAMES)}"
    )
    raise InputError(
        f"{problem}. Set $GEM5 to your own gem5 binary, such as gem5/build/RISCV/gem5.opt. "
        "Only --engine gem5 needs it."
    )


def _identify(path: Path, script: Path) -> str:
    with scratch_folder() as folder:
        try:
            output = run_tool(
                [path, "--quiet", script],
                "starting it",
                cwd=folder,
                timeout=_IDENTIFY_SECONDS,
            )
        except RunError as error:
            raise InputError(f"{path} is not a working gem5: {error}") from error
    for line in output.splitlines():
        if line.startswith(_IDENTITY_PREFIX):
            with path.open("rb") as binary:
                build = hashlib.file_digest(binary, "sha256").hexdigest()[:12]
            return json.dumps(json.loads(line.removeprefix(_IDENTITY_PREFIX)) | {"build": build})
    raise InputError(f"{path} is not gem5: it did not run a system script.")
