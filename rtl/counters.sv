// The performance counters. Every cycle either retires an instruction or is lost to one cause.
module counters
  import mipsoc_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         hold_i,
  input  logic [2:0]   sweep_i,   // the counter to clear during reset

  input  logic         counts_i,  // this clock is a cycle
  input  stall_e       frozen_i,
  input  retirement_t  retirement_i,
  input  cache_event_e icache_i,
  input  cache_event_e dcache_i,

  output count_t       cycles_o,
  output count_t       outcomes_o[8],  // cycles lost to each stall_e, and last the instructions
  output count_t       branches_o[4],  // by {mispredicted, taken}
  output count_t       icache_o[4],    // by cache_event_e
  output count_t       dcache_o[4]
);

  localparam logic [2:0] Retired = 3'd7;

  // Reset goes through the counters' one write port, a counter a clock.
  function automatic count_t next(count_t count);
    return rst_ni ? count + 64'd1 : '0;
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni || !hold_i) begin
      logic [2:0] outcome;
      logic [1:0] branch, icache, dcache;
      outcome = frozen_i != StallNone ? frozen_i :
                retirement_i.retired  ? Retired : retirement_i.lost_to;
      branch  = {retirement_i.mispredicted, retirement_i.taken};
      icache  = icache_i;
      dcache  = dcache_i;
      if (!rst_ni) {outcome, branch, icache, dcache} = {sweep_i, {3{sweep_i[1:0]}}};

      if (!rst_ni || counts_i) begin
        cycles_o            <= next(cycles_o);
        outcomes_o[outcome] <= next(outcomes_o[outcome]);
        if (!rst_ni || (outcome == Retired && retirement_i.branch)) begin
          branches_o[branch] <= next(branches_o[branch]);
        end
      end
      icache_o[icache] <= next(icache_o[icache]);
      dcache_o[dcache] <= next(dcache_o[dcache]);
    end
  end

endmodule
