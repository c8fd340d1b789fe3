"""Reading NIST's .rsp files of key encapsulations: lines of `name = value`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from gfsim.crypto.parameters import HQC_LEVELS, HqcLevel
from gfsim.support.errors import InputError, spelling
from gfsim.support.files import FileModel, HexBytes, validate

_ASSIGNMENT = re.compile(r"(\w+)\s*=(.*)")


class KemCase(FileModel):
    count: int | None = None
    seed: HexBytes = Field(min_length=48, max_length=48)
    pk: HexBytes = Field(min_length=1)
    sk: HexBytes
    ct: HexBytes
    ss: HexBytes

    @property
    def level(self) -> HqcLevel | None:
        """None for another scheme, or for another version of HQC."""
        fitting = (each for each in HQC_LEVELS.values() if each.public_key_bytes == len(self.pk))
        return next(fitting, None)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if level := self.level:
            sizes = {"sk": level.secret_key_bytes, "ct": level.ciphertext_bytes, "ss": 32}
            for name, size in sizes.items():
                if (found := len(getattr(self, name))) != size:
                    raise ValueError(
                        f"{name} has {found:,} bytes, and HQC-{level.level}'s has {size:,}."
                    )
        return self


def _statements(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if statement := line.partition("#")[0].strip():
            yield number, statement


def is_response_file(path: Path, text: str) -> bool:
    _, first = next(_statements(text), (0, ""))
    return path.suffix.lower() == ".rsp" or bool(_ASSIGNMENT.match(first))


def read_responses(path: Path, text: str) -> Iterator[tuple[str, KemCase]]:
    """Each case, after its place in the file."""
    cases: list[tuple[str, dict[str, str]]] = []
    for number, statement in _statements(text):
        if not (assignment := _ASSIGNMENT.fullmatch(statement)):
            raise InputError(
                f"{path}:{number} is not `name = value`. gfsim reads the .rsp files of HQC, "
                "which have count, seed, pk, sk, ct and ss, each on one line."
            )
        name = spelling(assignment[1])
        if not cases or name == "count" or name in cases[-1][1]:
            cases.append((f"{path}:{number}", {}))
        cases[-1][1][name] = assignment[2].strip()
    for place, fields in cases:
        yield place, validate(KemCase, fields, place)
