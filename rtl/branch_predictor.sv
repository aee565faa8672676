// Guesses, in IF, whether a branch or jump is taken and where it goes. It holds the branch target
// buffer.
module branch_predictor
  import mipsoc_pkg::*, pipeline_pkg::*, config_pkg::*;
(
  input  logic              clk_i,
  input  logic              rst_ni,
  input  logic [15:0]       sweep_i,  // the entry to clear during reset
  input  predictor_config_t config_i,
  input  logic              delay_slot_i,

  input  word_t             pc_i,
  input  kind_e             kind_i,
  input  word_t             word_i,
  output guess_e            guess_o,
  output word_t             target_o,
  output reading_t          reading_o,

  // A late branch and a younger jump can be resolved in the same cycle.
  input  logic              learn_i,
  input  lesson_t           late_i,
  input  lesson_t           early_i
);

  logic  expects_taken, has_return;
  word_t return_address;

  direction_predictor u_direction_predictor (
    .clk_i, .rst_ni, .sweep_i, .config_i, .pc_i, .reading_o, .learn_i, .late_i, .early_i,
    .enable_i  (kind_i == KindBranch),
    .backward_i(word_i[15]),
    .taken_o   (expects_taken)
  );

  return_stack u_return_stack (
    .clk_i, .rst_ni, .delay_slot_i, .learn_i, .late_i, .early_i,
    .size_i (config_i.return_stack),
    .read_i (is_return(word_i)),
    .found_o(has_return),
    .top_o  (return_address)
  );

  typedef struct packed {
    logic        valid;
    logic [31:2] pc;  // the whole address is the tag
    logic [31:2] target;
  } btb_entry_t;

  btb_entry_t btb_q[MaxPredictorEntries];

  logic has_btb;
  assign has_btb = config_i.btb_entries != '0;

  function automatic logic [15:0] index(logic [31:2] pc);
    return 16'(pc % 30'(config_i.btb_entries));
  endfunction

  always_comb begin
    btb_entry_t entry;
    entry    = '0;
    guess_o  = GuessNotTaken;
    target_o = '0;
    if (is(kind_i, KindBranch | KindJump)) begin
      if (kind_i == KindBranch && config_i.kind == PredictStall) begin
        guess_o = GuessNone;
      end else if (kind_i == KindJump ? has_btb : expects_taken) begin
        if (has_btb) entry = btb_q[index(pc_i[31:2])];
        if (!has_btb || (entry.valid && entry.pc == pc_i[31:2])) guess_o = GuessTaken;
        target_o = has_btb ? {entry.target, 2'b00} : branch_target(pc_i, word_i[15:0]);
      end
    end else if (has_return) begin
      guess_o  = GuessTaken;
      target_o = return_address;
    end
  end

  // Reset goes through the write port.
  always_ff @(posedge clk_i) begin
    if (has_btb && (!rst_ni || learn_i)) begin
      logic [15:0] at;
      if (!rst_ni || late_i.taken) begin
        at = rst_ni ? index(late_i.pc[31:2]) : sweep_i;
        btb_q[at] <= '{rst_ni, late_i.pc[31:2], late_i.target[31:2]};
      end
      if (rst_ni && early_i.taken) begin
        at = index(early_i.pc[31:2]);
        btb_q[at] <= '{1'b1, early_i.pc[31:2], early_i.target[31:2]};
      end
    end
  end

endmodule
