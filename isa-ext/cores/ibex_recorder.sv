// Ibex's bench, which also writes the core's ports in each of its first cycles to a file.
// gfsim/tools/hardware/core.py plays them to the synthesised core.
module gfsim_recorder #(
    parameter int STAGES = 3,
    parameter int CYCLES = 0
) (
    input clock,
    input running
);
  gfsim_bench #(STAGES) bench (.*);

  int file, now = 0;
  // The engine keeps what a run leaves in this folder.
  initial file = $fopen("scratch/gfsim-ports.txt", "w");

  wire retiring = bench.core.u_ibex_core.instr_id_done && bench.core.u_ibex_core.instr_perf_count_id;
  always_ff @(posedge clock)
    if (now < CYCLES) begin
      now <= now + 1;
      $fdisplay(file, "%0h %0h %0h %0h %0h %0h %0h %0h %0h %0h %0h %0h", running, retiring,
                bench.core.u_ibex_core.pc_id,
                bench.fetch_request, bench.fetch_address, bench.fetch_answered, bench.fetch_answer,
                bench.data_request, bench.data_address, bench.data_answered, bench.data_answer,
                bench.data_write ? bench.data_written : 0);
    end
endmodule
