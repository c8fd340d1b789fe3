// What a bench calls in harness.cc. Memory is 32-bit words, and an address's low bits are ignored.
import "DPI-C" function int gfsim_load(input int address);
import "DPI-C" function void gfsim_store(input int address, input int word, input int bytes);
import "DPI-C" function void gfsim_retire(input int pc);

// Where monitor.S has them.
localparam int TRAP_ADDRESS = 0, BOOT_ADDRESS = 'h80;
