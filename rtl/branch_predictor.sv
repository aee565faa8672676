// Guesses, in IF, whether a branch or jump is taken and where it goes. It holds the table of
// counters and the branch target buffer.
module branch_predictor
  import mipsoc_pkg::*;
(
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic [15:0]       sweep_i,  // the entry to clear during reset
  input  predictor_config_t config_i,

  input  word_t             pc_i,
  input  kind_e             kind_i,
  input  logic [15:0]       offset_i,
  output guess_e            guess_o,
  output word_t             target_o,

  // A late branch and a younger jump can be resolved in the same cycle.
  input  logic              learn_i,
  input  lesson_t           branch_i,
  input  lesson_t           jump_i
);

  localparam int MaxEntries = 65536;

  typedef struct packed {
    logic        valid;
    logic [29:0] pc;  // the whole word address is the tag
    word_t       target;
  } btb_entry_t;

  logic [1:0] counters_q[MaxEntries];
  btb_entry_t btb_q[MaxEntries];

  logic has_btb;
  assign has_btb = config_i.btb_entries != '0;

  function automatic logic [15:0] index(word_t pc, logic [16:0] entries);
    return 16'((pc >> 2) % 32'(entries));
  endfunction

  always_comb begin
    logic       taken;
    btb_entry_t entry;
    guess_o  = GuessNotTaken;
    target_o = '0;
    taken    = kind_i == KindJump && has_btb;
    entry    = '0;

    if (kind_i == KindBranch) begin
      target_o = branch_target(pc_i, offset_i);
      unique case (config_i.kind)
        PredictStall:  guess_o = GuessNone;
        PredictTaken:  taken = 1'b1;
        PredictBtfn:   taken = offset_i[15];
        PredictOneBit: taken = counters_q[index(pc_i, config_i.entries)] != 2'd0;
        PredictTwoBit: taken = counters_q[index(pc_i, config_i.entries)] >= 2'd2;
        default: ;
      endcase
    end

    if (taken && has_btb) begin
      entry    = btb_q[index(pc_i, config_i.btb_entries)];
      taken    = entry.valid && entry.pc == pc_i[31:2];
      target_o = entry.target;
    end
    if (taken) guess_o = GuessTaken;
  end

  function automatic logic [1:0] trained(logic [1:0] counter, logic taken);
    if (config_i.kind == PredictOneBit) return {1'b0, taken};
    if (taken) return counter == 2'd3 ? counter : counter + 2'd1;
    return counter == 2'd0 ? counter : counter - 2'd1;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      counters_q[sweep_i] <= config_i.init;
    end else if (learn_i && branch_i.valid && config_i.kind >= PredictOneBit) begin
      logic [15:0] counter;
      counter = index(branch_i.pc, config_i.entries);
      counters_q[counter] <= trained(counters_q[counter], branch_i.taken);
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      btb_q[sweep_i] <= '0;
    end else if (learn_i && has_btb) begin
      if (branch_i.valid && branch_i.taken) begin
        btb_q[index(branch_i.pc, config_i.btb_entries)] <= {1'b1, branch_i.pc[31:2], branch_i.target};
      end
      if (jump_i.valid && jump_i.taken) begin
        btb_q[index(jump_i.pc, config_i.btb_entries)] <= {1'b1, jump_i.pc[31:2], jump_i.target};
      end
    end
  end

endmodule
