"""What GHASH and CRC-32 share: a message of any length, at any address."""

import struct
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from gfsim.build.c_text import defines
from gfsim.crypto.codes import words
from gfsim.crypto.common.inputs import hex_lines
from gfsim.crypto.common.message import (
    DEFAULT_MESSAGE,
    MESSAGE_OPTIONS,
    message_conflicts,
    message_of,
)
from gfsim.crypto.common.workload import guest_source
from gfsim.model.options import Conflict, Context, Option, Options
from gfsim.model.point import whole_number
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial
from gfsim.support.errors import InputError

_ALIGNMENT = 64


def _parse_offset(text: str) -> str:
    offset = whole_number(text.strip(), 0, "message_offset")
    if offset >= _ALIGNMENT:
        raise InputError(f"message_offset is {offset}, and must be below {_ALIGNMENT}.")
    return str(offset)


SHARED_OPTIONS = (
    *words.WordWorkload.word_product_options,
    *MESSAGE_OPTIONS,
    Option("message_offset", "the message's distance from an aligned address", parse=_parse_offset),
)


class OverMessage(words.WordWorkload):
    @abstractmethod
    def preset_method(self, name: str, context: Context[None]) -> str: ...

    @abstractmethod
    def method_file(self, options: Options) -> tuple[str, Mapping[str, str]]:
        """Its name in the workload's folder of kernels, and the headers that it needs."""

    def preset(self, name: str, context: Context[None]) -> Options:
        own = {"message_offset": "0", self.method[0]: self.preset_method(name, context)}
        return {**super().preset(name, context), **DEFAULT_MESSAGE, **own}

    def conflicts(self, options: Options, context: Context[None]) -> Iterable[Conflict]:
        return [*message_conflicts(options), *super().conflicts(options, context)]

    def unused(self, options: Options, context: Context[None]) -> set[str]:
        length = {"message_bytes"} if options["message_file"] else set()
        return super().unused(options, context) | length

    def units(self, options: Options, context: Context[None]) -> Sequence[TranslationUnit]:
        method, headers = self.method_file(options)
        room = defines(MESSAGE_ROOM=len(message_of(options, seed=0)) + _ALIGNMENT)
        kernels = (words.kernel(f"{self.name}/{name}") for name in ("message", method))
        main = guest_source(self.name)
        return [
            *(words.unit(source, options, context, headers) for source in kernels),
            words.unit(main, options, context, {**headers, "message_params.h": room}),
        ]

    def message_trial(self, options: Options, key: bytes, message: bytes, result: bytes) -> Trial:
        place = struct.pack("<II", int(options["message_offset"]), len(message))
        return Trial(
            key + place + message,
            hex_lines(result),
            start="warm",
            seeded=bool(key) or not options["message_file"],
            message_bytes=len(message),
        )
