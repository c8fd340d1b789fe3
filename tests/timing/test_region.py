"""A function as the measured region."""

from dataclasses import replace

import pytest

from gfsim.engines.builtin.driver import simulate
from gfsim.support.errors import InputError, RunError
from support.guest import EXIT, job, run

PROGRAM = """
    #include <setjmp.h>
    #define APART __attribute__((noipa))
    static jmp_buf back;
    volatile int sink;
    APART int leaf(int n) { return sink += n; }
    APART int recursive(int n) { return n ? recursive(n - 1) ^ leaf(n) * recursive(0) : 1; }
    APART int tail(int n) { return leaf(n + 1); }
    APART void escapes(void) { leaf(1); longjmp(back, 1); }
    APART void uncalled(void) { sink = 0; }
    int main(void) {
        for (int n = 0; n < 3; n++)
            sink = recursive(n) + tail(n);
        if (!setjmp(back))
            escapes();
        if (sink == -12345)
            uncalled();
        return 0;
    }
"""


@pytest.mark.parametrize("function", ["main", "leaf", "recursive", "tail", "escapes", "_start"])
def test_the_region_is_the_functions_inclusive_cost(function):
    whole = job(PROGRAM)
    expected = next(f for f in simulate(whole).measurement.functions if f.name == function)
    result = simulate(replace(whole, region=function)).measurement
    assert result.cycles == expected.inclusive_cycles
    assert expected in result.functions


def test_markers_are_then_ignored():
    text = f"gfsim_region_begin; nop; jal f; {EXIT}; f: nop; gfsim_region_end; nop; ret"
    assert (run(text).instructions, run(text, region="f").instructions) == (3, 3)
    assert run(text, region="f").mnemonics == {"addi": 2, "jalr": 1}


def test_a_function_that_is_missing_or_never_runs():
    with pytest.raises(InputError, match=r"no such function\. Did you mean leaf"):
        run(PROGRAM, region="laef")
    with pytest.raises(RunError, match="never called"):
        run(PROGRAM, region="uncalled")
