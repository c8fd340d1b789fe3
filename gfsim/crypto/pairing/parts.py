"""Cutting a pairing into parts, for threads to take."""

from collections.abc import Callable, Iterator
from functools import cache

from gfsim.build.c_text import braces, defines
from gfsim.crypto.common import threads
from gfsim.model.options import Choice, Conflict, Context, Option, Options

_COUNTS = (1, 2, 4, 8)

OPTIONS = (
    threads.option(*_COUNTS),
    Option(
        "parts",
        "the parts that a pairing is cut into; by default, one for each thread",
        tuple(Choice(str(count)) for count in _COUNTS),
    ),
)


def count(options: Options) -> int:
    return int(options["parts"])


def preset(context: Context) -> dict[str, str]:
    return {"threads": "1", "parts": context.asked.get("threads", "1")}


def conflicts(options: Options, context: Context) -> Iterator[Conflict]:
    yield from threads.conflicts(options, context)
    if int(options["threads"]) > count(options):
        yield Conflict(
            ("parts", "threads"),
            f"parts={options['parts']} is too few for threads={options['threads']}: "
            "each thread needs a part. Leave parts out.",
        )


def headers(options: Options, starts: list[int] | list[list[int]]) -> dict[str, str]:
    """What a unit needs in order to include pairing/parts.h."""
    config = defines(PARTS=count(options), PARTS_STARTS=braces(starts))
    return threads.headers(options) | {"parts_config.h": config}


def balanced_starts(steps: int, pieces: int, cost: Callable[[int, int], float]) -> list[int]:
    """Each piece's first step, and then `steps`, so that the greatest cost(first, end) is least."""

    @cache
    def best(first: int, left: int) -> tuple[float, list[int]]:
        if left == 1:
            return cost(first, steps), [first, steps]
        rests = (best(end, left - 1) for end in range(first + 1, steps - left + 2))
        return min((max(cost(first, rest[0]), worst), [first, *rest]) for worst, rest in rests)

    return best(0, pieces)[1]
