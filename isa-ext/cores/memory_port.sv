// A port of a memory that grants at once, and answers a cycle later.
module gfsim_memory_port (
    input clock,
    input running,
    input request,
    input write,
    input [3:0] bytes,
    input [31:0] address,
    input [31:0] written,
    output logic answered,
    output logic [31:0] answer
);
  `include "host.svh"

  always_ff @(posedge clock) begin
    answered <= running && request;
    if (running && request) begin
      if (write) gfsim_store(address, written, 32'(bytes));
      else answer <= gfsim_load(address);
    end
  end
endmodule
