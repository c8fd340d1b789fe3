"""The errors that reach users, each with a cause and a remedy."""

import difflib
from collections.abc import Iterable
from functools import lru_cache


class GfsimError(Exception):
    """A failure that is reported as a message, with no traceback."""

    exit_status = 1


class RunError(GfsimError):
    """A build, a run or a check failed."""


class InputError(GfsimError):
    """The request cannot be carried out as it was written."""

    exit_status = 2


class Inapplicable(InputError):
    """Each choice is valid but their combination is not. Sweeps leave such points out."""


def changed_meanwhile(what: object) -> RunError:
    return RunError(f"{what} changed while gfsim was running. Run the same command again.")


def unknown(kind: str, name: str, choices: Iterable[str]) -> str:
    """Say that `name` is no valid `kind`, with the nearest valid one and all the others."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.5)
    hint = f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""
    return (
        f"unknown {kind} {name!r}.{hint} Valid choices: {', '.join(by_folded.values()) or 'none'}."
    )


def choose(kind: str, name: str, choices: Iterable[str]) -> str:
    """Return the choice that `name` spells, in any letter case and with `-` or `_`."""
    by_spelling = {spelling(choice): choice for choice in choices}
    if spelling(name) not in by_spelling:
        raise InputError(unknown(kind, name, by_spelling.values()))
    return by_spelling[spelling(name)]


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """What all accepted spellings of a name have in common."""
    return name.strip().casefold().replace("_", "-")
