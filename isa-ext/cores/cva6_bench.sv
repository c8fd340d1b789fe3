module gfsim_bench (
    input clock,
    input running
);
  `include "host.svh"

  // The core's defaults with the guest's addresses. The monitor's page stays out of the caches.
  function automatic ariane_pkg::ariane_cfg_t configuration();
    ariane_pkg::ariane_cfg_t chosen = ariane_pkg::ArianeDefaultConfig;
    chosen.NrExecuteRegionRules = 1;
    chosen.ExecuteRegionAddrBase = 0;
    chosen.ExecuteRegionLength = 64'd1 << 32;
    chosen.CachedRegionAddrBase = 'h1000;
    chosen.CachedRegionLength = (64'd1 << 32) - 'h1000;
    return chosen;
  endfunction

  ariane_axi::req_t asked;
  ariane_axi::resp_t given;

  // The inputs that are left out are zero.
  cva6 #(.ArianeCfg(configuration())) core (
      .clk_i(clock), .rst_ni(running), .boot_addr_i(BOOT_ADDRESS),
      .axi_req_o(asked), .axi_resp_i(given)
  );

  // An AXI memory that takes one read and one write at a time. It answers a cycle later, with eight
  // bytes a cycle. The core writes no bursts.
  logic reading, written;
  logic [31:0] next_address;
  logic [7:0] beats_left;
  logic [63:0] beat;
  ariane_axi::id_t read_id, write_id;

  always_comb begin
    given = '0;
    given.ar_ready = !reading;
    given.r_valid = reading;
    given.r.id = read_id;
    given.r.data = beat;
    given.r.last = beats_left == 0;
    given.aw_ready = asked.aw_valid && asked.w_valid && !written;
    given.w_ready = given.aw_ready;
    given.b_valid = written;
    given.b.id = write_id;
  end

  task automatic read_beat(input [31:0] address);
    beat <= {gfsim_load(address | 4), gfsim_load(address & ~4)};
    next_address <= address + 8;
  endtask

  always_ff @(posedge clock) begin
    if (!running) begin
      reading <= 0;
      written <= 0;
    end else begin
      if (given.aw_ready) begin
        gfsim_store(asked.aw.addr & ~4, asked.w.data[31:0], asked.w.strb[3:0]);
        gfsim_store(asked.aw.addr | 4, asked.w.data[63:32], asked.w.strb[7:4]);
        write_id <= asked.aw.id;
        written <= 1;
      end else if (asked.b_ready) begin
        written <= 0;
      end

      if (!reading && asked.ar_valid) begin
        read_beat(asked.ar.addr);
        read_id <= asked.ar.id;
        beats_left <= asked.ar.len;
        reading <= 1;
      end else if (reading && asked.r_ready) begin
        read_beat(next_address);
        beats_left <= beats_left - 1;
        reading <= beats_left != 0;
      end

      for (int port = 0; port < ariane_pkg::NR_COMMIT_PORTS; port++)
        if (core.commit_ack[port] && !core.commit_instr_id_commit[port].ex.valid)
          gfsim_retire(core.commit_instr_id_commit[port].pc);
    end
  end
endmodule
