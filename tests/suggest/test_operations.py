"""Each operation's C++ and Verilog give what the instruction gives on Spike."""

import shutil
import subprocess
from itertools import product
from random import Random

import pytest

from gfsim.model.isa import load_isa
from gfsim.model.isa.pattern import Computation, Pattern
from gfsim.support.paths import resource
from gfsim.tools.suggest import texts
from gfsim.tools.suggest.operations import OPERATIONS
from support import guest

ISA = "b+zbc+mlagf"
# Where a, b, c and d are, for the instruction, and the results.
ON_SPIKE = '__asm__("{}" : "+&r"(c), "+&r"(d) : "r"(a), "r"(b));'


def cases(xlen):
    random, top = Random(xlen), 1 << xlen - 1
    values = [0, 1, 31, 32, 0x80, 0x8000, 2**31, top - 1, top, 2 * top - 1]
    values += [random.getrandbits(xlen) for _ in range(3)]
    return [(*pair, *random.choices(values, k=2)) for pair in product(values, repeat=2)]


def patterns(xlen):
    """Each with its line of assembly."""
    forms = load_isa(ISA).forms(xlen)
    for name in sorted(OPERATIONS.keys() & forms.keys()):
        form = forms[name]
        inputs = ("rs1", "rs2", "rd", "rd2")[: len(form.arguments)]
        outputs = ("t0", "t1")[: len(form.results)]
        operands = [*("%0", "%1")[: len(outputs)], *("%2", "%3")[: len(inputs)]]
        computation = Computation(name, outputs, inputs)
        yield Pattern((computation,), inputs, outputs), f"{name} {', '.join(operands)}"
        if OPERATIONS[name].shifts and not name.startswith("rol"):
            computation = Computation(name, outputs, ("rs1", 7))
            line = f"{name[:3]}i{name[3:]} %0, %2, 7"
            yield Pattern((computation,), ("rs1",), outputs), line


def c_program(xlen, bodies, head=""):
    """For each body, it prints a digest of c and d over all cases."""
    table = ",".join(f"{{{','.join(f'{n}u' for n in case)}}}" for case in cases(xlen))
    loops = "".join(
        f"sum = 0; for (int n = 0; n < {len(cases(xlen))}; n++) {{ "
        "Word a = cases[n][0], b = cases[n][1], c = cases[n][2], d = cases[n][3];\n"
        f'{body}\nsum = (sum * 33 + c) * 33 + d; }} printf("%lu\\n", (unsigned long)sum);\n'
        for body in bodies
    )
    return (
        f"#include <stdint.h>\n#include <stdio.h>\n{head}\ntypedef uint{xlen}_t Word;\n"
        f"Word sum, cases[][4] = {{{table}}};\nint main(void) {{ {loops} return 0; }}"
    )


@pytest.fixture(scope="module", params=[32, 64])
def expected(request):
    xlen = request.param
    text = c_program(xlen, [ON_SPIKE.format(line) for _, line in patterns(xlen)])
    output = guest.run(text, ISA, "rv64" if xlen == 64 else "xscale").stdout
    return xlen, named(xlen, output)


def named(xlen, output):
    return dict(zip((line for _, line in patterns(xlen)), output.split(), strict=True))


def output_of(folder, *commands):
    for command in commands:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert not done.returncode, done.stderr
    return done.stdout


def test_all_are_covered():
    assert {p.computations[0].operation for p, _ in patterns(64)} == OPERATIONS.keys()


def test_cxx(tmp_path, expected):
    xlen, digests = expected
    names = "Word rs1 = a, rs2 = b, &rd = c, &rd2 = d;"
    bodies = [f"{names}\n{texts.cxx(pattern)}" for pattern, _ in patterns(xlen)]
    head = f'#include "{resource("isa-ext", "carryless.h")}"\nusing namespace gfsim;\n'
    head += f"#include <type_traits>\nconstexpr unsigned XLEN = {xlen};"
    (tmp_path / "all.cc").write_text(c_program(xlen, bodies, head))
    assert named(xlen, output_of(tmp_path, ["c++", "-std=c++20", "all.cc"], ["./a.out"])) == digests


@pytest.mark.skipif(not shutil.which("iverilog"), reason="Icarus Verilog is not installed")
def test_verilog(tmp_path, expected):
    xlen, digests = expected
    modules, wires, sums, prints = [], [], [], []
    for n, (pattern, _) in enumerate(patterns(xlen)):
        modules.append(texts.verilog(f"unit{n}", pattern, xlen))
        second = f"d{n}" if len(pattern.outputs) > 1 else "old_rd2"
        ports = f".*, .rd(c{n})" + (f", .rd2(d{n})" if len(pattern.outputs) > 1 else "")
        wires.append(f"wire [{xlen - 1}:0] c{n}, d{n}; reg [{xlen - 1}:0] sum{n} = 0;")
        wires.append(f"unit{n} instance{n} ({ports});")
        sums.append(f"sum{n} = (sum{n} * 33 + c{n}) * 33 + {second};")
        prints.append(f'$display("%0d", sum{n});')
    ports = "rs1, rs2, old_rd, old_rd2"
    values = (", ".join(f"{xlen}'d{n}" for n in case) for case in cases(xlen))
    steps = [f"{{{ports}}} = {{{each}}}; #1 add_up;" for each in values]
    bench = ["module bench;", f"reg [{xlen - 1}:0] {ports};", *wires]
    bench += ["task add_up; begin", *sums, "end endtask", "initial begin", *steps, *prints]
    (tmp_path / "all.v").write_text("\n".join([*modules, *bench, "end endmodule\n"]))
    output = output_of(tmp_path, ["iverilog", "-g2012", "all.v"], ["vvp", "a.out"])
    assert named(xlen, output) == digests
