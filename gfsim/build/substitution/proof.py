"""Comparing a rewritten block with the compiler's, by running both on symbols.

This shares nothing with the search and the allocation, so a fault of theirs stops the build.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from gfsim.build.substitution.statements import Statement
from gfsim.model.isa.pattern import Pattern, Varying
from gfsim.model.isa.vocabulary import ASSOCIATIVE, COMMUTATIVE
from gfsim.support.paths import digest

# A constant, a register's first value, or the name of an expression.
_Term = int | str


def are_equivalent(
    old: Sequence[Statement],
    new: Sequence[Statement],
    live: Iterable[str],
    patterns: Mapping[str, Pattern],
) -> bool:
    """They make the same accesses and leave the same live values, and `new` writes nothing more."""
    terms = _Terms(patterns)
    (old_effects, old_values), (new_effects, new_values) = terms.run(old), terms.run(new)
    return (
        old_effects == new_effects
        and new_values.keys() <= old_values.keys()
        and all(old_values.get(name, name) == new_values.get(name, name) for name in live)
        and all(len(set(each.results)) == len(each.results) for each in new)
    )


class _Terms:
    def __init__(self, patterns: Mapping[str, Pattern]) -> None:
        self._patterns = patterns
        self._commuting = COMMUTATIVE.difference(*(each.custom for each in patterns.values()))
        self._names: dict[Hashable, str] = {}
        self._sums: dict[tuple[str, _Term], int] = {}

    def run(self, statements: Iterable[Statement]) -> tuple[list[Hashable], dict[str, _Term]]:
        effects: list[Hashable] = []
        values: dict[str, _Term] = {}
        for each in statements:
            arguments = [values.get(a, a) if isinstance(a, str) else a for a in each.arguments]
            if each.operation:
                results = self._apply(each.operation, arguments, len(each.results))
            else:
                effects.append((each.template, *arguments))
                results = [f"effect {len(effects)}"] * len(each.results)
            values.update(zip(each.results, results, strict=True))
        return effects, values

    def _apply(self, operation: str, arguments: list[_Term], count: int) -> list[_Term]:
        pattern = self._patterns.get(operation)
        if pattern and (not pattern.immediates or arguments[-1] in pattern.immediates):
            return self._expand(pattern, arguments)
        if operation == "add" and 0 in arguments:
            return [arguments[0] or arguments[1]]
        if operation in ASSOCIATIVE:
            return [self._sum(operation, arguments)]
        if operation in self._commuting:
            arguments = sorted(arguments, key=str)
        name = self._names.setdefault((operation, *arguments), f"term {len(self._names)}")
        return [f"{name}.{index}" for index in range(count)]

    def _sum(self, operation: str, arguments: list[_Term]) -> str:
        """It is named by the sum of its terms' digests, which no grouping changes."""
        total = sum(
            self._sums.get((operation, each)) or int(digest(repr(each)), 16) for each in arguments
        )
        name = f"sum {digest(operation, hex(total))}"
        self._sums[operation, name] = total
        return name

    def _expand(self, pattern: Pattern, arguments: list[_Term]) -> list[_Term]:
        values = dict(zip(pattern.inputs, arguments, strict=False))
        for operation, results, given in pattern.computations:
            constant = (a.at(int(arguments[-1])) if isinstance(a, Varying) else a for a in given)
            terms = [values[each] if isinstance(each, str) else each for each in constant]
            values.update(zip(results, self._apply(operation, terms, len(results)), strict=True))
        return [values[name] for name in pattern.outputs]
