module gfsim_bench #(
    parameter int STAGES = 3
) (
    input clock,
    input running
);
  `include "host.svh"

  wire fetch_request, fetch_answered, data_request, data_write, data_answered;
  wire [3:0] data_bytes;
  wire [31:0] fetch_address, fetch_answer, data_address, data_written, data_answer;

  gfsim_ibex #(STAGES) core (.fetch_granted(fetch_request), .data_granted(data_request), .*);
  gfsim_memory_port fetch (
      clock, running, fetch_request, '0, '0, fetch_address, '0, fetch_answered, fetch_answer
  );
  gfsim_memory_port data (
      clock, running, data_request, data_write, data_bytes, data_address, data_written,
      data_answered, data_answer
  );

  // An instruction is seen as it leaves the second stage, which is where every stall happens.
  always_ff @(posedge clock)
    if (running && core.u_ibex_core.instr_id_done && core.u_ibex_core.instr_perf_count_id)
      gfsim_retire(core.u_ibex_core.pc_id);
endmodule
