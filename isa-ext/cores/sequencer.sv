// Takes a custom instruction through Ibex's two read ports and one write port, a step each cycle:
//
//   read the first two sources        only where there are more than two
//   read the last sources             the unit's first cycle
//   ...                               the rest of its latency; its last cycle writes a result
//   write the second result           only where there is one
//
// In each step Ibex decodes an `add` on that step's registers, and so forwards and stalls as usual.
// Every source is read before any result is written.
module gfsim_sequencer (
    input clock,
    input running,
    input [31:0] word,
    input executing,
    input [31:0] port_a,
    input [31:0] port_b,
    output is_custom,
    output [31:0] stand_in,
    output [31:0] result,
    output unfinished
);
  logic [`GFSIM_STEP_BITS-1:0] step, latency;
  logic [31:0] held_a, held_b;
  wire [3:0][4:0] sources;
  wire [1:0][4:0] destinations;
  wire [1:0][31:0] results;
  wire reads_twice, writes_twice;

  wire active = is_custom && executing;
  wire gathering = reads_twice && step == 0;
  wire start = active && step == reads_twice;
  wire computed = step == reads_twice + latency - 1;
  wire writing_second = step == reads_twice + latency;
  wire [3:0][31:0] operands = {port_b, port_a, reads_twice ? {held_b, held_a} : {port_b, port_a}};

  // gfsim/engines/rtl/custom.py generates it from the extension files.
  gfsim_instructions instructions (.*);

  wire [9:0] pair = reads_twice && !gathering ? sources[3:2] : sources[1:0];
  wire [4:0] destination = computed ? destinations[0] : writing_second ? destinations[1] : 0;
  assign stand_in = {7'b0, pair, 3'b0, destination, 7'h33};
  assign result = writing_second ? held_a : results[0];
  assign unfinished = active && !(writes_twice ? writing_second : computed);

  always_ff @(posedge clock or negedge running)
    if (!running) step <= 0;
    else if (active) step <= unfinished ? step + 1 : 0;

  // The second result waits where the first source did.
  always_ff @(posedge clock)
    if (active && gathering) {held_b, held_a} <= {port_b, port_a};
    else if (active && computed && writes_twice) held_a <= results[1];
endmodule
