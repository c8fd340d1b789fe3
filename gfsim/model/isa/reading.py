"""What the text of an instruction's semantics shows before it is compiled."""

import re
from collections.abc import Iterator

# In one execution, as in isa-ext/extension_table.h.
MAX_ACCESSES = 8

_NOT_CODE = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_ACCESS = re.compile(r"\b(load|store)\s*<[\w\s:]+>\s*\(")
# A loop, a macro or a lambda.
_CAN_REPEAT = re.compile(r"\b(?:for|while|goto|this)\b|#|\[\s*[&=]")
_CAN_SKIP = re.compile(r"\b(?:if|switch|return|and|or|sizeof|decltype)\b|\?|&&|\|\|")
_OPENS_STATEMENT = re.compile(r"(?:^|[;{}():?=]|\+\+|\belse|\bdo)$")


def code_of(semantics: str) -> str:
    """Without its comments and strings. Every line keeps its number."""
    return _NOT_CODE.sub(lambda found: " " + "\n" * found[0].count("\n"), semantics)


def accesses(semantics: str) -> Iterator[tuple[str, int]]:
    """Each "load" and "store", with the number of lines above it."""
    code = code_of(semantics)
    return ((each[1], code.count("\n", 0, each.start())) for each in _ACCESS.finditer(code))


def most_accesses(semantics: str) -> tuple[int, int]:
    """Bounds on the loads and on the stores of one execution."""
    code = code_of(semantics)
    loads, stores = (len(re.findall(rf"\b{kind}\s*<", code)) for kind in ("load", "store"))
    if _CAN_REPEAT.search(code):
        return MAX_ACCESSES if loads else 0, MAX_ACCESSES if stores else 0
    return min(loads, MAX_ACCESSES), min(stores, MAX_ACCESSES)


def fixed_accesses(semantics: str) -> int | None:
    """The loads and stores of every execution. None where their number may vary."""
    code = code_of(semantics)
    if _CAN_REPEAT.search(code) or _CAN_SKIP.search(code):
        return None
    return sum(most_accesses(semantics))


def read_before_assignment(semantics: str, name: str) -> int | None:
    """The number of lines above the first mention of `name`, unless that gives it a fresh value."""
    code = code_of(semantics)
    first = re.search(rf"\b{name}\b", code)
    if not first or re.match(rf"\s*=(?!=)(?![^;]*\b{name}\b)", code[first.end() :]):
        return None
    return code.count("\n", 0, first.start())


def assigns_latency(semantics: str) -> bool:
    """A local variable may have the name too, and is then declared where it is first mentioned.

    Where this says no, `latency` does not exist, so a mistake here cannot pass the compiler.
    """
    before, *after = re.split(r"\blatency\b", code_of(semantics), maxsplit=1)
    return bool(after and _OPENS_STATEMENT.search(before.rstrip()))


def declares_unused_latency(semantics: str) -> bool:
    """A local variable of that name which nothing reads was surely meant for the instruction's."""
    code = code_of(semantics)
    mentions = re.findall(r"\blatency\b\s*([-+*]?=(?!=)|;)?", code)
    return bool(mentions) and all(mentions) and not assigns_latency(semantics)
