"""Checking each `replaces` before a build, and counting the places that it changed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from gfsim.build.compiling import build, header_folder
from gfsim.build.substitution import REPLACED
from gfsim.engines import load_engine
from gfsim.engines.base import Job
from gfsim.engines.linux_platform import LINUX
from gfsim.model.isa import CustomInstruction, Isa
from gfsim.model.isa.pattern import Computation, Pattern, Varying
from gfsim.model.isa.semantics import instruction_digest
from gfsim.model.isa.vocabulary import Form, mnemonic_for
from gfsim.model.machine import Unit, load_machine
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.runs.plan import Plan
from gfsim.support.cache import cached_value, file_digest
from gfsim.support.errors import InputError
from gfsim.support.paths import digest

_RANDOM_CASES = 1000
_MOST_IMMEDIATES = 64

# It prints the first difference: the indices of the function, case and result, and both values.
_PROGRAM = """\
#include "gfsim_guest.h"
#include "gfsim_isa.h"
typedef unsigned long word;
static const word cases[][%(inputs)d] = {%(cases)s};
%(functions)s
static void (*const functions[])(const word *, word *, word *) = {%(names)s};

static void print(word value) {
    for (int shift = 8 * sizeof value - 4; shift >= 0; shift -= 4)
        gfsim_write(&"0123456789abcdef"[value >> shift & 15], 1);
    gfsim_write(" ", 1);
}

int main(void) {
    for (word f = 0; f < sizeof functions / sizeof *functions; f++)
        for (word c = 0; c < sizeof cases / sizeof *cases; c++) {
            word old[3], new[3];
            functions[f](cases[c], old, new);
            for (word r = 0; r < %(outputs)d; r++)
                if (old[r] != new[r]) {
                    print(f), print(c), print(r), print(old[r]), print(new[r]);
                    return 0;
                }
        }
    gfsim_write("equal", 5);
    return 0;
}
"""


def places_changed(plan: Plan, executable: Path) -> dict[str, int] | None:
    if plan.workload.executable or not plan.toolchain.substituting:
        return None

    def count() -> Mapping[str, int]:
        # A cached run has no need of the ELF reader, which is slow to import.
        from gfsim.build.elf import read_labels

        return Counter(name.partition(".")[2] for name, _ in read_labels(executable, REPLACED))

    counts = cached_value("replaces", file_digest(executable), count)
    isa, xlen = plan.toolchain.substituting
    return {mnemonic: counts.get(mnemonic, 0) for mnemonic in isa.patterns(xlen)}


def check_patterns(isa: Isa, xlen: int, compiler: str) -> None:
    """Run each instruction beside what it replaces, on Spike. A difference is an InputError."""
    rows = {each.mnemonic: each for each in isa.instructions}
    for mnemonic, pattern in isa.patterns(xlen).items():
        used = (mnemonic, *(each.operation for each in pattern.computations))
        meanings = (instruction_digest(rows[name]) for name in used if name in rows)
        key = digest(repr((pattern, xlen)), file_digest(Path(__file__)), *meanings)
        check = partial(_check, rows[mnemonic], pattern, isa, xlen, compiler)
        cached_value("replaces", f"checked-{key}", check)


def _check(row: CustomInstruction, pattern: Pattern, isa: Isa, xlen: int, compiler: str) -> None:
    cases, immediates = list(_cases(len(pattern.inputs), xlen)), _immediates(pattern)
    forms = isa.forms(xlen)
    functions = [_function(n, row, pattern, imm, forms) for n, imm in enumerate(immediates)]
    source = _PROGRAM % {
        "inputs": max(1, len(pattern.inputs)),
        "outputs": len(pattern.outputs),
        "cases": ",\n".join(f"{{{', '.join(map(hex, case))}}}" for case in cases),
        "functions": "\n".join(functions),
        "names": ", ".join(f"both_{n}" for n in range(len(functions))),
    }
    if (printed := _run(source, isa, xlen, compiler)) == "equal":
        return
    function, case, result, old, new = (int(each, 16) for each in printed.split())
    operands = [f"{n} = {value:#x}" for n, value in zip(pattern.inputs, cases[case], strict=True)]
    operands += [f"imm = {immediates[function]}"] if pattern.immediates else []
    raise InputError(
        f"{row.file}: {row.mnemonic} does not compute what it replaces at RV{xlen}: with "
        f"{', '.join(operands)}, replaces gives {row.writes[result].name} = {old:#x}, and the "
        f"semantics give {new:#x}."
    )


def _run(source: str, isa: Isa, xlen: int, compiler: str) -> str:
    target = Target(xlen, native=False, features=isa.features)
    toolchain = replace(LINUX.toolchain(target, isa, compiler), substituting=None)
    unit = TranslationUnit(
        header_folder({"replaces.c": source}) / "replaces.c", flags=("-O1",), is_runtime=True
    )
    machine = load_machine("xscale", {"xlen": str(xlen)})
    units = {name: Unit(latency=1) for name in isa.units.values()} | machine.units
    executable = build([unit, *LINUX.runtime(toolchain)], toolchain)
    job = Job(executable, isa, machine.model_copy(update={"units": units}))
    return load_engine("builtin").execute(job).stdout


def _cases(inputs: int, xlen: int) -> Iterator[Sequence[int]]:
    """Edge values in all combinations, then single bits, and then random values."""
    top = 1 << xlen - 1
    edges = [0, 1, top - 1, top, 2 * top - 1]
    # Bytes and halves have edges of their own, and so have the distances of shifts.
    finer = [0x7F, 0x80, 0xFF, 0x8000, 0xFFFF, 2**31 - 1, 2**31, 2**32 - 1, xlen - 1, xlen]
    yield from product(edges + finer if inputs <= 2 else edges, repeat=inputs)
    generator = Random(0)
    for place, bit in product(range(inputs), range(xlen)):
        yield [1 << bit if n == place else generator.getrandbits(xlen) for n in range(inputs)]
    for number in range(_RANDOM_CASES):
        values = [generator.getrandbits(xlen) for _ in range(inputs)]
        # Equal operands would otherwise never come up.
        yield generator.choices(values + finer, k=inputs) if number % 4 == 0 else values


def _immediates(pattern: Pattern) -> Sequence[int]:
    values = pattern.immediates or range(1)
    if len(values) <= _MOST_IMMEDIATES:
        return values
    edges = {values[0], values[-1], *(each for each in (-1, 0, 1) if each in values)}
    return sorted(edges.union(Random(0).sample(values, _MOST_IMMEDIATES - len(edges))))


def _function(
    number: int, row: CustomInstruction, pattern: Pattern, imm: int, forms: Mapping[str, Form]
) -> str:
    variables = {name: f"in[{n}]" for n, name in enumerate(pattern.inputs)}
    made = [name for each in pattern.computations for name in each.results]
    variables |= {name: f"t[{n}]" for n, name in enumerate(made)}
    results = tuple(f"new[{n}]" for n in range(len(pattern.outputs)))
    variables |= dict(zip(results, results, strict=True))
    own = Computation(row.mnemonic, results, (*pattern.inputs, *([imm] if row.immediate else [])))
    lines = [
        f"static void both_{number}(const word *in, word *old, word *new) {{ word t[{len(made)}];",
        *(_statement(each, variables, imm, forms) for each in (*pattern.computations, own)),
        *(f"old[{n}] = {variables[name]};" for n, name in enumerate(pattern.outputs)),
    ]
    return "\n".join([*lines, "}"])


def _statement(
    computation: Computation, variables: Mapping[str, str], imm: int, forms: Mapping[str, Form]
) -> str:
    mnemonic = computation.operation
    if not forms[mnemonic].is_custom:
        mnemonic = mnemonic_for(mnemonic, computation.arguments)
    form = forms[mnemonic]
    operands = {place: f"%{n}" for n, place in enumerate(form.results)}
    outputs = [f'"=r"({variables[name]})' for name in computation.results]
    inputs: list[str] = []
    for place, argument in zip(map(int, form.arguments), computation.arguments, strict=True):
        if form.constants and place == form.operand_count - 1:
            operands[place] = str(argument.at(imm) if isinstance(argument, Varying) else argument)
            continue
        value = variables[argument] if isinstance(argument, str) else "(word)0"
        constraint = form.results.index(place) if place in form.results else "r"
        operands.setdefault(place, f"%{len(outputs) + len(inputs)}")
        inputs.append(f'"{constraint}"({value})')
    text = ", ".join(operands[place] for place in sorted(operands))
    return f'__asm__("{mnemonic} {text}" : {", ".join(outputs)} : {", ".join(inputs)});'
