module gfsim_bench (
    input clock,
    input running
);
  `include "host.svh"

  wire fetch_request, fetch_answered, data_request, data_write, data_answered;
  wire [3:0] data_bytes;
  wire [31:0] fetch_address, fetch_answer, data_address, data_written, data_answer;

  // The core wants a coprocessor's port even where it uses none.
  if_xif idle ();

  // The inputs that are left out are zero.
  cv32e40x_core #(.B_EXT(cv32e40x_pkg::ZBA_ZBB_ZBC_ZBS)) core (
      .clk_i(clock), .rst_ni(running), .fetch_enable_i('1), .fencei_flush_ack_i('1),
      .boot_addr_i(BOOT_ADDRESS), .mtvec_addr_i(TRAP_ADDRESS),
      .instr_req_o(fetch_request), .instr_addr_o(fetch_address), .instr_gnt_i('1),
      .instr_rvalid_i(fetch_answered), .instr_rdata_i(fetch_answer),
      .data_req_o(data_request), .data_we_o(data_write), .data_be_o(data_bytes),
      .data_addr_o(data_address), .data_wdata_o(data_written), .data_gnt_i('1),
      .data_rvalid_i(data_answered), .data_rdata_i(data_answer),
      .xif_compressed_if(idle), .xif_issue_if(idle), .xif_commit_if(idle),
      .xif_mem_if(idle), .xif_mem_result_if(idle), .xif_result_if(idle)
  );
  gfsim_memory_port fetch (
      clock, running, fetch_request, '0, '0, fetch_address, '0, fetch_answered, fetch_answer
  );
  gfsim_memory_port data (
      clock, running, data_request, data_write, data_bytes, data_address, data_written,
      data_answered, data_answer
  );

  always_ff @(posedge clock)
    if (running && core.ctrl_fsm.mhpmevent.minstret) gfsim_retire(core.ex_wb_pipe.pc);
endmodule
