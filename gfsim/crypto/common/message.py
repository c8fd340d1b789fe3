"""The message that a workload hashes: seeded, or a user's file."""

from collections.abc import Iterable
from pathlib import Path

from gfsim.crypto.common.inputs import seeded_bytes
from gfsim.model.options import Conflict, Option, Options
from gfsim.support.errors import InputError
from gfsim.support.files import parse_size, read_bytes

_LIMIT = 16 << 20

DEFAULT_MESSAGE = {"message_bytes": "1024", "message_file": ""}


def _parse_message_bytes(text: str) -> str:
    try:
        size = int(str(parse_size(text)))
    except ValueError as error:
        raise InputError(f"message_bytes: {error}") from error
    if size > _LIMIT:
        raise InputError(f"message_bytes is {size:,}, above the limit of {_LIMIT:,}.")
    return str(size)


MESSAGE_OPTIONS = (
    Option("message_bytes", "the length of the seeded message", parse=_parse_message_bytes),
    Option("message_file", "a file to hash in place of the seeded message", names_file=True),
)


def message_conflicts(
    options: Options, default_bytes: str = DEFAULT_MESSAGE["message_bytes"]
) -> Iterable[Conflict]:
    if options["message_file"] and options["message_bytes"] != default_bytes:
        yield Conflict(
            ("message_file", "message_bytes"),
            "message_file and message_bytes each give the message. Set only one.",
        )


def message_of(options: Options, seed: int) -> bytes:
    if options["message_file"]:
        return read_bytes(Path(options["message_file"]), _LIMIT)
    return seeded_bytes(seed, "message", int(options["message_bytes"]))
