"""An extension with every kind of instruction, and a program that uses each."""

from pathlib import Path

KINDS = Path(__file__).parents[1] / "isa" / "data" / "xkinds.toml"

PROGRAM = r"""
#include <stdint.h>
#include <stdio.h>
#define SHOW(value) printf("%x ", (unsigned)(value))
static uint32_t words[40] = {0x8001fffe, 3, 5, 7, [8] = 20, [16] = 30};
int main(void) {
    unsigned long at = (unsigned long)words, low, high;
    SHOW(gfsim_funnel(gfsim_funnel(0x12340, 0, 4), 0, 8));
    SHOW(gfsim_rsubi(5, -2048) == -2053ul);
    SHOW(gfsim_constant(-65535) == -65535ul);
    SHOW(gfsim_constant(0xabcd));
    SHOW(gfsim_add3(1, 2, 4, 3));
    /* 257 of these wrap around 72 bits. */
    for (int k = 0; k < 257; k++)
        gfsim_macc(0xffffffff, 0xffffffff);
    gfsim_acc_shift();
    SHOW(gfsim_acc_shift());
    SHOW(gfsim_acc_shift());
    gfsim_slot_put(0xfabc, 3);
    gfsim_slot_put(1, 0);
    SHOW(gfsim_slot_get(3));
    SHOW(gfsim_slot_get(2));
    gfsim_draw();
    gfsim_draw();
    SHOW(gfsim_draw());
    SHOW(gfsim_lh_indexed(at, 1) == -0x7ffful);
    words[1] = 4;
    at += 4;
    gfsim_lw_step(&low, &at, 4);
    words[1] = 0;
    SHOW(low);
    gfsim_sh_swapped(at, 0x1234, -3);
    SHOW(words[1]);
    at = gfsim_macc_load(gfsim_macc_load(at, 10), 100);
    SHOW(gfsim_acc_shift());
    SHOW(at - (unsigned long)words);
    SHOW(gfsim_gather((unsigned long)words, 3));
    SHOW(gfsim_scatter((unsigned long)words, at));
    gfsim_pair_step(&low, &high, &at);
    SHOW(low), SHOW(high), SHOW(at - (unsigned long)words);
#ifdef GFSIM_HAS_LINGER
    SHOW(gfsim_linger(6, 9));
    gfsim_linger_load((unsigned long)&words[8], 15);
    SHOW(gfsim_acc_shift());
#endif
}
"""
SUM = 257 * 0xFFFFFFFF**2 % 2**72
EXPECTED = [
    *(0x12, 1, 1, 0xABCD, 7 << 3, SUM >> 32 & 0xFFFFFFFF, SUM >> 64, 0xABC, 0, 3, 1, 4, 0x341200),
    *(5 * 10 + 7 * 100, 16, 0xFE + 20 + 30, 0x800104FE, 0x55667788, 0x11223344, 24, 7, 20 + 15),
]
