"""A pattern as a formula, as assembly, in C++ and in Verilog."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from gfsim.model.isa.pattern import Argument, Computation, Pattern, Varying
from gfsim.model.isa.vocabulary import ASSOCIATIVE, Form, mnemonic_for
from gfsim.tools.suggest.operations import CXX_HELPERS, OPERATIONS, VERILOG_HELPERS

_RESULTS = ("rd", "rd2")
_INNERMOST_BRACKETS = re.compile(r"\([^()]*\)")


def formula(pattern: Pattern, xlen: int) -> str:
    computations = _with_rotations(pattern, xlen)
    uses = Counter(argument for each in computations for argument in each.arguments)
    uses.update(pattern.outputs)
    texts: dict[Argument, str] = {}
    shared = []
    for each in computations:
        for name, template in zip(each.results, OPERATIONS[each.operation].formula, strict=True):
            given = [texts.get(argument, str(argument)) for argument in each.arguments]
            own = _operators(template.format(*["x"] * len(given)))
            chains = own if each.operation in ASSOCIATIVE else set()
            bare = (t if not own or _operators(t) <= chains else f"({t})" for t in given)
            texts[name] = template.format(*bare)
            if uses[name] > 1:
                shared.append(f"{name} = {texts.pop(name)}")
    results = zip(_RESULTS, pattern.outputs, strict=False)
    assigned = ", ".join(f"{result} = {texts.get(name, name)}" for result, name in results)
    return f"{assigned} where {', '.join(shared)}" if shared else assigned


def _operators(text: str) -> set[str]:
    """Those outside all brackets."""
    while (shorter := _INNERMOST_BRACKETS.sub("", text)) != text:
        text = shorter
    return set(re.findall(r" ([-+*&|^<>]+) ", text))


def _with_rotations(pattern: Pattern, xlen: int) -> list[Computation]:
    """Two shifts of one value that make up the word read better as a rotation."""
    makers: dict[Argument, Computation] = {each.results[0]: each for each in pattern.computations}
    computations = []
    for each in pattern.computations:
        halves = {makers[a].operation: makers[a].arguments for a in each.arguments if a in makers}
        for suffix, width in (("", xlen), ("w", 32)):
            left, right = halves.get(f"sll{suffix}"), halves.get(f"srl{suffix}")
            if left and right and left[0] == right[0] and each.operation in ("or", "xor", "add"):
                rest = width - right[1] if isinstance(right[1], int) else Varying(width, -1)
                if left[1] == rest and not isinstance(right[1], str):
                    each = Computation(f"ror{suffix}", each.results, right)
        computations.append(each)
    needed: set[Argument] = set(pattern.outputs)
    for each in reversed(computations):
        needed.update(each.arguments if needed.intersection(each.results) else ())
    return [each for each in computations if needed.intersection(each.results)]


def assembly(pattern: Pattern, forms: Mapping[str, Form]) -> str:
    results = dict(zip(pattern.outputs, _RESULTS, strict=False))
    names: dict[Argument, str] = {0: "zero"}
    lines = []
    for number, each in enumerate(pattern.computations):
        mnemonic = mnemonic_for(each.operation, each.arguments)
        form = forms[mnemonic]
        pairs = zip(map(int, form.arguments), each.arguments, strict=True)
        operands = {place: names.get(argument, str(argument)) for place, argument in pairs}
        if form.constants:
            operands[form.operand_count - 1] = str(each.arguments[-1])
        later = {a for line in pattern.computations[number + 1 :] for a in line.arguments}
        for place, name in zip(form.results, each.results, strict=True):
            if place in operands:
                lines.append(f"mv {name}, {operands[place]}")
            elif name in results and results[name] not in later and not form.ties:
                names[name] = results.pop(name)
            operands[place] = names.get(name, name)
        lines.append(f"{mnemonic} {', '.join(operands[place] for place in sorted(operands))}")
    return "\n".join([*lines, *(f"mv {result}, {name}" for name, result in results.items())])


def cxx(pattern: Pattern) -> str:
    def spelt(argument: Argument) -> str:
        return argument if isinstance(argument, str) else f"Word({argument})"

    lines = [
        f"const Word {name} = {template.format(*map(spelt, each.arguments))};"
        for each in pattern.computations
        for name, template in _templates(each, OPERATIONS[each.operation].cxx)
    ]
    lines += (
        f"{result} = {name};" for result, name in zip(_RESULTS, pattern.outputs, strict=False)
    )
    return "\n".join([*_helpers(CXX_HELPERS, lines), *lines])


def verilog(name: str, pattern: Pattern, xlen: int) -> str:
    """Every value is a wire of its own, so that none takes its width or sign from another."""
    wires: dict[Argument, str] = {
        each: f"old_{each}" if each in _RESULTS else each for each in pattern.inputs
    }
    inputs = ", ".join([*wires.values(), *(["imm"] if pattern.immediates else [])])
    lines: list[str] = []
    for each in pattern.computations:
        for result, template in _templates(each, OPERATIONS[each.operation].verilog):
            for place, argument in enumerate(each.arguments):
                if argument not in wires and f"{{{place}}}" in template:
                    wires[argument] = f"c{len(lines)}"
                    lines.append(f"wire [XLEN-1:0] {wires[argument]} = {argument};")
            wires[result] = result
            text = template.format(*map(wires.get, each.arguments))
            lines.append(f"wire [XLEN-1:0] {result} = {text};")
    outputs = dict(zip(_RESULTS, pattern.outputs, strict=False))
    lines += (f"assign {result} = {value};" for result, value in outputs.items())
    body = "\n".join([*_helpers(VERILOG_HELPERS, lines), *lines])
    return (
        f"// {formula(pattern, xlen)}\n"
        f"module {name} #(parameter XLEN = {xlen}) (\n"
        f"    input [XLEN-1:0] {inputs},\n"
        f"    output [XLEN-1:0] {', '.join(outputs)}\n"
        f");\n{textwrap.indent(body, '  ')}\nendmodule\n"
    )


def _templates(computation: Computation, texts: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each result with its text, in which a constant distance stands as a plain number."""
    distance = computation.arguments[-1]
    for result, text in zip(computation.results, texts, strict=True):
        is_constant = isinstance(distance, int)
        yield result, re.sub(r" \{1\} % \w+", f" {distance}", text) if is_constant else text


def _helpers(helpers: Mapping[str, str], lines: Sequence[str]) -> Iterator[str]:
    return (text for word, text in helpers.items() if any(word in line for line in lines))
