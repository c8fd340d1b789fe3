"""Random patterns, substituted into random programs, never change a result."""

import os
from random import Random

import pytest

import gfsim
from gfsim.build.substitution import REPLACED
from gfsim.build.substitution.listing import Listing
from gfsim.build.substitution.statements import Dialect
from gfsim.model.isa import load_isa
from gfsim.model.isa.vocabulary import mnemonic_for
from support.patterns import extension_of, random_patterns, some, stretch

EXHAUSTIVE = os.environ.get("GFSIM_EXHAUSTIVE")
SEEDS = range(6 if EXHAUSTIVE else 1)
REGISTERS = [*(f"a{n}" for n in range(8)), *(f"t{n}" for n in range(7)), "s1", "s2"]
SCRATCH = [f"t{n}" for n in range(14)]
IN_C = {"add": "+", "sub": "-", "xor": "^", "and": "&", "or": "|", "mul": "*", "sltu": "<"}
IN_C |= {"sll": "<<", "srl": ">>"}
MAIN = """
int main(void) {
    for (unsigned n = 0; n < sizeof functions / sizeof *functions; n++) {
        word sum = 0;
        for (word round = 1; round < 9; round++) {
            for (word k = 0; k < 32; k++)
                memory[k] = (round * 97 + k + n) * 0x9e3779b9u ^ k << 7;
            sum = sum * 31 + functions[n](memory);
            for (word k = 0; k < 32; k++)
                sum = sum * 31 + memory[k];
        }
        printf("%lx\\n", sum);
    }
    return 0;
}
"""


def program(definitions, count):
    names = ", ".join(f"f{n}" for n in range(count))
    return (
        f"#include <stdio.h>\ntypedef unsigned long word;\nword memory[32];\n{definitions}\n"
        f"static word (*const functions[])(word *) = {{{names}}};\n{MAIN}"
    )


def assembly_function(random, name, patterns):
    """With few registers, so that lifetimes collide. s0 points to memory."""
    used = random.sample(REGISTERS, random.randrange(12, len(REGISTERS)))
    variables, scratch = used[:5], used[5:]
    saved = list(enumerate(("ra", "s0", "s1", "s2")))
    yield from (f".globl {name}", f"{name}:", "addi sp,sp,-16")
    yield from (f"sw {each},{4 * n}(sp)" for n, each in saved)
    yield "mv s0,a0"
    yield from (f"lw {each},{4 * n}(s0)" for n, each in enumerate(REGISTERS))
    parts = random.randrange(2, 6)
    for part in range(parts):
        yield f".L{name}_{part}:"
        for _ in range(random.randrange(1, 4)):
            for operation, result, *arguments in stretch(random, patterns, variables, scratch):
                if operation in ("load", "store"):
                    yield f"{operation[0]}w {result},{4 * random.randrange(24)}(s0)"
                else:
                    operands = ",".join(map(str, (result, *arguments)))
                    yield f"{mnemonic_for(operation, arguments)} {operands}"
        one, other = some(random, variables, scratch, 2)
        later = f".L{name}_{random.randrange(part + 1, parts + 1)}"
        earlier = f".L{name}_{random.randrange(part + 1)}"
        # The loop is taken once, as it clears its own flag.
        loop = [f"lw {one},124(s0)", "sw zero,124(s0)", f"bnez {one},{earlier}"]
        call = ["#(call_insn (use (reg:SI 12 a2))", "#  (use (reg:DI 13 a3)))", "call helper"]
        by_hand = ["#APP", f"xor {one},{one},{other}; sw {one},96(s0)", "#NO_APP"]
        yield from random.choice(([f"bltu {one},{other},{later}"], loop, call, by_hand, []))
    yield f".L{name}_{parts}:"
    yield from (f"sw {each},{100 + 4 * n}(s0)" for n, each in enumerate(random.sample(used, 3)))
    yield from (f"lw {each},{4 * n}(sp)" for n, each in saved)
    yield from ("addi sp,sp,16", "ret")


@pytest.mark.parametrize("seed", SEEDS)
def test_in_random_assembly(tmp_path, seed):
    random, count = Random(seed), 300
    patterns = random_patterns(random)
    file = extension_of(tmp_path, patterns)
    # It leaves every other register alone, and its callers count on that.
    lines = [".text", "helper:", "xor a2,a2,a3", "add a2,a2,a4", "sw a2,120(s0)", "ret"]
    lines += (line for n in range(count) for line in assembly_function(random, f"f{n}", patterns))
    isa = load_isa(file)
    old = Listing((*lines, ""), Dialect(isa, 32))
    new = old.substituted(isa.patterns(32))
    for mnemonic in patterns:
        assert sum(REPLACED in line and mnemonic in line for line in new.lines) >= 30
    declarations = "".join(f"word f{n}(word *);\n" for n in range(count))
    (tmp_path / "main.c").write_text(program(declarations, count))
    outputs = []
    for listing in (old, new):
        (tmp_path / "functions.s").write_text(listing.text)
        settings = {"sources": tmp_path / "functions.s"}
        outputs.append(gfsim.run(str(tmp_path / "main.c"), isa=file, settings=settings).stdout)
    assert len(set(outputs[0].split())) == count
    assert outputs[0] == outputs[1]


def c_statements(random, patterns, variables, depth):
    for _ in range(random.randrange(2, 4)):
        for operation, result, first, second in stretch(random, patterns, variables, SCRATCH):
            if operation == "load":
                yield f"{result} += m[{first} % 32];"
            elif operation == "store":
                yield f"m[{random.randrange(32)}] ^= {result};"
            else:
                yield f"{result} = {first} {IN_C[operation]} {second};"
        a, b, c = some(random, variables, SCRATCH, 3)
        inner = [" ".join(c_statements(random, patterns, variables, 0)) for _ in range(depth)]
        cases = " ".join(f"case {n}: {b} ^= {c} >> {n}; break;" for n in range(1, 6))
        yield random.choice(
            [
                f"{a} = near({b}, {c});",
                f"{a} = far({b}, 5, {c}, {a}, 1, {b} ^ {c});",
                f'__asm__ volatile("add %0, %0, %1\\n xor %0, %0, %2" : "+&r"({a}) : "r"({b}), "r"({c}));',  # noqa: E501
                f"switch ({a} % 7) {{ {cases} }}",
                *(f"if ({a} & 8) {{ {each} }}" for each in inner * 2),
                *(f"for (word n = {a} % 3; n; n--) {{ {each} }}" for each in inner * 2),
            ]
        )


BUILDS = [("xscale", "", {}), ("rv64", "+c", {"cflags": "-O3 -g"})]
BUILDS += [("xscale", "+c+zbb", {"compiler": "clang"}), ("xscale", "", {"cflags": "-Os"})]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("machine", "more", "settings"), BUILDS[: None if EXHAUSTIVE else 2])
def test_in_random_c(tmp_path, seed, machine, more, settings):
    random, count = Random(seed), 24
    patterns = random_patterns(random)
    lines = [
        "static __attribute__((noinline)) word near(word a, word b) { return a * 3 + b; }",
        "static word sum(word a, word b, word c, word d, word e, word f)",
        "{ return a + 3 * b + 5 * c + 7 * d + 9 * e + 11 * f; }",
        "word (*volatile far)(word, word, word, word, word, word) = sum;",
    ]
    for number in range(count):
        variables = [f"v{n}" for n in range(random.randrange(4, 16))]
        lines.append(f"static word f{number}(word *m) {{")
        lines += (f"word {each} = m[{n}];" for n, each in enumerate(variables + SCRATCH))
        lines += c_statements(random, patterns, variables, 1)
        lines.append(f"return {' + '.join(variables)}; }}")
    (tmp_path / "random.c").write_text(program("\n".join(lines), count))
    isa = extension_of(tmp_path, patterns) + more
    settings = {"check": "base", **settings}
    record = gfsim.run(str(tmp_path / "random.c"), isa=isa, machine=machine, settings=settings)
    assert record.checked
    # Clang does not say what a call reads, which leaves fewer places.
    assert sum(record.replaced.values()) >= (10 if "compiler" in settings else 30)
    assert sum(record.mnemonics.get(name, 0) for name in patterns) >= 50
