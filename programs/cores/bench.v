// A clock, two memories and the monitor, round a core with the ports of Beihang's P6. The memories
// answer in the same cycle. For other ports or addresses, change the instance and the parameters.
module bench;
  parameter TEXT_BASE = 32'h3000, TEXT_WORDS = 4096, DATA_WORDS = 3072;

  reg clk = 0, reset = 1;
  initial forever #5 clk = !clk;
  initial #20 reset = 0;

  reg [31:0] text[0:TEXT_WORDS-1], data[0:DATA_WORDS-1];
  integer n;
  initial begin
    for (n = 0; n < TEXT_WORDS; n = n + 1) text[n] = 0;
    for (n = 0; n < DATA_WORDS; n = n + 1) data[n] = 0;
    $readmemh("code.txt", text);
    $readmemh("data.txt", data);
  end

  wire [31:0] fetch_pc, address, store_data, store_pc, reg_value, reg_pc;
  wire [4:0] reg_number;
  wire [3:0] lanes;
  wire reg_write;

  // Beyond the text there are only nops.
  wire [31:0] line = (fetch_pc - TEXT_BASE) / 4;
  wire [31:0] instruction = line < TEXT_WORDS ? text[line] : 0;

  wire [31:0] old_word = data[address/4%DATA_WORDS];
  wire [31:0] mask = {{8{lanes[3]}}, {8{lanes[2]}}, {8{lanes[1]}}, {8{lanes[0]}}};
  wire [31:0] new_word = store_data & mask | old_word & ~mask;
  always @(posedge clk) if (!reset && lanes != 0) data[address/4%DATA_WORDS] <= new_word;

  mips core (
      .clk(clk), .reset(reset),
      .i_inst_addr(fetch_pc), .i_inst_rdata(instruction),
      .m_data_addr(address), .m_data_rdata(old_word), .m_data_wdata(store_data),
      .m_data_byteen(lanes), .m_inst_addr(store_pc),
      .w_grf_we(reg_write), .w_grf_addr(reg_number), .w_grf_wdata(reg_value), .w_inst_addr(reg_pc)
  );

  monitor monitor (
      .clk(clk), .reset(reset),
      .reg_write(reg_write), .reg_pc(reg_pc), .reg_number(reg_number), .reg_value(reg_value),
      .store(lanes != 0), .store_pc(store_pc), .store_address(address), .store_word(new_word)
  );
endmodule
