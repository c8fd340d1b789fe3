"""Extension files whose instructions replace something, and random programs that hold those."""

import json

from gfsim.model.isa import load_isa
from gfsim.model.isa.pattern import Computation, Pattern, Varying
from gfsim.tools.suggest import texts

ROTATE = {
    "mnemonic": "rotate",
    "immediate": 5,
    "reads": ["rs1"],
    "writes": ["rd"],
    "replaces": "srli t0, rs1, imm; slli t1, rs1, XLEN - imm; or rd, t0, t1",
    "semantics": "rd = rs1 >> imm | rs1 << -imm % XLEN;",
}
_BINARY = ("add", "sub", "xor", "xor", "and", "or", "mul", "sltu")
_LAYOUTS = (
    (("rs1",), 1),
    (("rs1", "rs2"), 1),
    (("rs1", "rs2", "rd"), 1),
    (("rs1", "rs2", "rs3"), 1),
    (("rs1", "rs2"), 2),
    (("rs1", "rs2", "rd", "rd2"), 2),
)


def extension(folder, *instructions, head=""):
    """Each instruction gets an encoding of its own."""
    lines = ['name = "xtest"', head]
    for number, keys in enumerate(instructions):
        keys = {"opcode": f"custom-{1 + number // 8}", "funct3": number % 8, "unit": "alu"} | keys
        lines.append("[[instruction]]")
        if bits := keys.pop("immediate", None):
            lines.append(f"immediate = {{ bits = {bits} }}")
        else:
            keys["funct2" if {"rs3", "rd2"} & {*keys["reads"], *keys["writes"]} else "funct7"] = 0
        lines += (f"{key} = {json.dumps(value)}" for key, value in keys.items())
    (folder / "xtest.toml").write_text("\n".join(lines) + "\n")
    return str(folder / "xtest.toml")


def random_patterns(random):
    """One for each way to lay out the operands."""
    return {f"new{n}": _random_pattern(random, *layout) for n, layout in enumerate(_LAYOUTS)}


def _random_pattern(random, inputs, outputs):
    has_immediate = outputs == 1 and "rs3" not in inputs
    computations, unused, values = [], list(inputs), list(inputs)

    def compute(operation, *arguments):
        name = f"t{len(computations)}"
        computations.append(Computation(operation, (name,), arguments))
        unused[:] = [each for each in unused if each not in arguments] + [name]
        values.append(name)
        return name

    distance = Varying(0, 1) if has_immediate else random.randrange(1, 32)
    compute(random.choice(("sll", "srl")), inputs[0], distance)
    compute("srl", inputs[-1], random.randrange(1, 32))
    compute("xor", "t0", "t1")
    while len(unused) > 1:
        compute(random.choice(_BINARY), *random.sample(unused, 2))
    results = [unused[0]]
    if outputs == 2:
        results.append(compute(random.choice(_BINARY), inputs[1], random.choice(values[-3:])))
    immediates = range(32) if has_immediate else None
    return Pattern(tuple(computations), inputs, tuple(results), (), immediates)


def extension_of(folder, patterns):
    forms = load_isa("base").forms(32)
    described = (
        {
            "mnemonic": mnemonic,
            "immediate": pattern.immediates and 5,
            "reads": pattern.inputs,
            "writes": ("rd", "rd2")[: len(pattern.outputs)],
            "replaces": texts.assembly(pattern, forms),
            "semantics": texts.cxx(pattern),
        }
        for mnemonic, pattern in patterns.items()
    )
    return extension(folder, *described)


def _instance(random, pattern, variables, scratch):
    """Its steps as (operation, result, first, second)."""
    names = {name: random.choice(variables) for name in pattern.inputs}
    imm = random.randrange(1, 32)
    for operation, (result,), given in pattern.computations:
        arguments = [a.at(imm) if isinstance(a, Varying) else names.get(a, a) for a in given]
        is_kept = result in pattern.outputs or not scratch or random.random() < 0.03
        names[result] = random.choice(variables) if is_kept else scratch.pop()
        yield operation, names[result], *arguments


def stretch(random, patterns, variables, scratch):
    """Instances of patterns and other steps, shuffled into each other."""
    spare = random.sample(scratch, len(scratch))
    strands = [
        list(_instance(random, random.choice(list(patterns.values())), variables, spare))
        for _ in range(random.randrange(1, 3))
    ]
    others = random.choices(("xor", "xor", "add", "load", "store"), k=random.randrange(5))
    strands.append([(each, *some(random, variables, scratch, 3)) for each in others])
    while strands := [each for each in strands if each]:
        yield random.choice(strands).pop(0)


def some(random, variables, scratch, count):
    """Now and then an intermediate value, which must then survive."""
    return [random.choice(scratch if random.random() < 0.1 else variables) for _ in range(count)]
