// Prints a core's writes as `mipsoc check` reads them, and ends the simulation once they stop.
// Put one beside any core, in Icarus or Verilator. Tie a port that the core lacks to 0.
module monitor #(
    parameter QUIET_CYCLES = 1000  // with no write, after which the program has ended
) (
    input wire        clk,
    input wire        reset,
    // The instruction in WB.
    input wire        reg_write,
    input wire [31:0] reg_pc,
    input wire [ 4:0] reg_number,
    input wire [31:0] reg_value,
    // The store in MEM, and the whole word as it leaves it.
    input wire        store,
    input wire [31:0] store_pc,
    input wire [31:0] store_address,
    input wire [31:0] store_word
);
  integer cycle = 1, last_write = 0;

  always @(posedge clk)
    if (!reset) begin
      if (reg_write && reg_number !== 0) begin
        $display("%0d@%h: $%d <= %h", cycle, reg_pc, reg_number, reg_value);
        last_write <= cycle;
      end
      if (store) begin
        $display("%0d@%h: *%h <= %h", cycle, store_pc, store_address & ~32'd3, store_word);
        last_write <= cycle;
      end
      if (cycle > last_write + QUIET_CYCLES) $finish;
      cycle <= cycle + 1;
    end
endmodule
