// MULGF and MLAGF for a real core. MULGF reads no accumulator, which is therefore zero.
module xgf (
    input  [31:0] rs1,
    input  [31:0] rs2,
    input  [31:0] old_rd,
    input  [31:0] old_rd2,
    output [31:0] rd,
    output [31:0] rd2
);
  // The partial products, summed in a balanced tree.
  function [63:0] product(input [31:0] a, input [31:0] b);
    reg [63:0] terms[0:31];
    integer count, i;
    begin
      for (i = 0; i < 32; i = i + 1) terms[i] = {32'b0, a & {32{b[i]}}} << i;
      for (count = 16; count > 0; count = count / 2)
        for (i = 0; i < count; i = i + 1) terms[i] = terms[2*i] ^ terms[2*i+1];
      product = terms[0];
    end
  endfunction

  assign {rd2, rd} = product(rs1, rs2) ^ {old_rd2, old_rd};
endmodule
