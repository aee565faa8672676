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
  input  lesson_t           late_i,
  input  lesson_t           early_i
);

  localparam int MaxEntries = 65536;

  typedef struct packed {
    logic        valid;
    logic [31:2] pc;  // the whole address is the tag
    logic [31:2] target;
  } btb_entry_t;

  logic [1:0] counters_q[MaxEntries];
  btb_entry_t btb_q[MaxEntries];

  logic has_btb;
  assign has_btb = config_i.btb_entries != '0;

  function automatic logic [15:0] index(logic [31:2] pc, logic [16:0] entries);
    return 16'(pc % 30'(entries));
  endfunction

  function automatic logic expects_taken();
    unique case (config_i.kind)
      PredictTaken:  expects_taken = 1'b1;
      PredictBtfn:   expects_taken = offset_i[15];
      PredictOneBit: expects_taken = counters_q[index(pc_i[31:2], config_i.entries)] != 2'd0;
      PredictTwoBit: expects_taken = counters_q[index(pc_i[31:2], config_i.entries)] >= 2'd2;
      default:       expects_taken = 1'b0;
    endcase
  endfunction

  always_comb begin
    btb_entry_t entry;
    entry    = '0;
    guess_o  = GuessNotTaken;
    target_o = '0;
    if (is(kind_i, KindBranch | KindJump)) begin
      if (kind_i == KindBranch && config_i.kind == PredictStall) begin
        guess_o = GuessNone;
      end else if (kind_i == KindJump ? has_btb : expects_taken()) begin
        if (has_btb) entry = btb_q[index(pc_i[31:2], config_i.btb_entries)];
        if (!has_btb || (entry.valid && entry.pc == pc_i[31:2])) guess_o = GuessTaken;
        target_o = has_btb ? {entry.target, 2'b00} : branch_target(pc_i, offset_i);
      end
    end
  end

  function automatic logic [1:0] trained(logic [1:0] counter, logic taken);
    if (config_i.kind == PredictOneBit) trained = {1'b0, taken};
    else if (taken) trained = counter == 2'd3 ? counter : counter + 2'd1;
    else trained = counter == 2'd0 ? counter : counter - 2'd1;
  endfunction

  // Reset goes through the write ports.
  always_ff @(posedge clk_i) begin
    if (!rst_ni || (late_i | early_i) != '0) begin
      logic        taken;
      logic [15:0] at;
      if (!rst_ni || (learn_i && config_i.kind >= PredictOneBit &&
                      (late_i.conditional || early_i.conditional))) begin
        taken = late_i.conditional ? late_i.taken : early_i.taken;
        at    = index(late_i.conditional ? late_i.pc : early_i.pc, config_i.entries);
        if (!rst_ni) at = sweep_i;
        counters_q[at] <= rst_ni ? trained(counters_q[at], taken) : config_i.init;
      end
      if (!rst_ni || (learn_i && has_btb && late_i.taken)) begin
        at = rst_ni ? index(late_i.pc, config_i.btb_entries) : sweep_i;
        btb_q[at] <= '{rst_ni, late_i.pc, late_i.target};
      end
      if (rst_ni && learn_i && has_btb && early_i.taken) begin
        at = index(early_i.pc, config_i.btb_entries);
        btb_q[at] <= '{1'b1, early_i.pc, early_i.target};
      end
    end
  end

endmodule
