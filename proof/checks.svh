// Each check makes wires, which prove.sh hands to the solver to see whether they can rise.
//
//   NAME.unproved   in the second of any two clocks, given the lemmas that it rests on
//   NAME.violated   in a run from reset
//   NAME.reached    the same, for a cover

// A group of lemmas, which are proved together by induction. Each may also rest on those above it,
// and on `basis`. `group` says that they hold, and `group_q` that they held a clock ago, or else
// that the last clock was a reset.
`define LEMMAS(group, basis) \
  logic group, group``_q; \
  always_ff @(posedge clk_i) group``_q <= assumed && (!rst_ni || group); \
  always_comb begin : group``_lemmas \
    automatic logic given = running && group``_q, so_far = basis;

`define LEMMA(name, condition) \
  begin : name \
    logic holds, unproved; \
    holds    = condition; \
    unproved = given && so_far && !holds; \
    so_far &= holds; \
  end

`define END_LEMMAS(group) \
    group = so_far; \
  end

`define GIVEN(group) (`TOP.running && `TOP.group && `TOP.group``_q)

`define PROPERTY(name, given, condition) \
  begin : name \
    logic holds, unproved, violated; \
    holds    = condition; \
    unproved = given && !holds; \
    violated = `TOP.running && `TOP.from_reset_q && !holds; \
  end

`define COVER(name, condition) \
  begin : name \
    logic reached; \
    reached = running && from_reset_q && (condition); \
  end

// In place of rtl/assertions.svh.
`define ASSERTIONS always_comb
`define ASSERT(name, condition) \
  begin : name \
    logic holds, unproved; \
    holds    = condition; \
    unproved = `TOP.assertions_given && !holds; \
  end
