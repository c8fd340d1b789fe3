// Makes a library of a bench. It compiles only beside what Verilator generates.
#include "Vbench.h"

extern "C" [[gnu::visibility("default")]] void gfsim_cycle(bool running) {
    static Vbench *const bench = new Vbench;
    bench->running = running;
    bench->clock = 0;
    bench->eval();
    bench->clock = 1;
    bench->eval();
}
