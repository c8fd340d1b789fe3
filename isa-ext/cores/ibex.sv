// Ibex with its register file, and with no interrupts or debugger. It can be synthesised.
module gfsim_ibex #(
    parameter int STAGES = 3
) (
    input clock,
    input running,  // low resets
    output fetch_request,
    output [31:0] fetch_address,
    input fetch_granted,
    input fetch_answered,
    input [31:0] fetch_answer,
    output data_request,
    output data_write,
    output [3:0] data_bytes,
    output [31:0] data_address,
    output [31:0] data_written,
    input data_granted,
    input data_answered,
    input [31:0] data_answer
);
  import ibex_pkg::*;

  wire [4:0] source_a, source_b, destination;
  wire [31:0] value_a, value_b, result;
  wire writes;

  ibex_core #(
      .RV32M(STAGES == 3 ? RV32MSingleCycle : RV32MFast),
      .RV32B(RV32BOTEarlGrey),
      .BranchTargetALU(STAGES == 3),
      .WritebackStage(STAGES == 3)
  ) u_ibex_core (
      .clk_i(clock), .rst_ni(running), .fetch_enable_i(IbexMuBiOn),
      .hart_id_i('0), .boot_addr_i('0),
      .instr_req_o(fetch_request), .instr_addr_o(fetch_address), .instr_gnt_i(fetch_granted),
      .instr_rvalid_i(fetch_answered), .instr_rdata_i(fetch_answer), .instr_err_i('0),
      .data_req_o(data_request), .data_we_o(data_write), .data_be_o(data_bytes),
      .data_addr_o(data_address), .data_wdata_o(data_written), .data_gnt_i(data_granted),
      .data_rvalid_i(data_answered), .data_rdata_i(data_answer), .data_err_i('0),
      .rf_raddr_a_o(source_a), .rf_rdata_a_ecc_i(value_a),
      .rf_raddr_b_o(source_b), .rf_rdata_b_ecc_i(value_b),
      .rf_waddr_wb_o(destination), .rf_wdata_wb_ecc_o(result), .rf_we_wb_o(writes),
      .ic_tag_rdata_i('{default: '0}), .ic_data_rdata_i('{default: '0}), .ic_scr_key_valid_i('0),
      .irq_software_i('0), .irq_timer_i('0), .irq_external_i('0), .irq_fast_i('0), .irq_nm_i('0),
      .debug_req_i('0)
  );

  ibex_register_file_ff registers (
      .clk_i(clock), .rst_ni(running),
      .test_en_i('0), .dummy_instr_id_i('0), .dummy_instr_wb_i('0),
      .raddr_a_i(source_a), .rdata_a_o(value_a),
      .raddr_b_i(source_b), .rdata_b_o(value_b),
      .waddr_a_i(destination), .wdata_a_i(result), .we_a_i(writes)
  );
endmodule
