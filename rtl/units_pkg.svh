// The operations in the overlapped units, as long_operations.sv shows them to the stages.
package units_pkg;
  import mipsoc_pkg::*, pipeline_pkg::*;

  localparam int MaxOverlappedLatency = 100;
  localparam int MaxOperations = MaxOverlappedLatency + 2;  // one starts a cycle, and stays to WB
  localparam int RingSize = 2 ** $clog2(MaxOperations);

  typedef logic [$clog2(RingSize)-1:0] place_t;
  typedef logic [7:0] moment_t;

  // The cycles from now to an instruction's WB. It is negative once that is past.
  typedef logic signed [7:0] distance_t;
  localparam distance_t InWb = 8'sd0, InMem = 8'sd1, InLastCycle = 8'sd2;

  // Known as it leaves ID.
  typedef struct packed {
    kind_e   kind;
    moment_t issued;  // its last cycle in ID
    id_t     id;
    dest_t   dest;
    moment_t due;     // its WB
    word_t   word;
    word_t   pc;
  } operation_t;

  // Known after its first cycle.
  typedef struct packed {
    dest_t writes;
    pair_t result;
  } outcome_t;

  typedef operation_t operations_t[RingSize];
  typedef outcome_t outcomes_t[RingSize];

  // The part of the ring that is in use, the oldest operation first. Some in it may be finished.
  typedef struct packed {
    place_t     first;
    moment_t    now;
    logic [7:0] count;
  } window_t;

  function automatic place_t place_of(window_t window, int n);
    logic unused = ^{window, n};
    return window.first + place_t'(n);
  endfunction

  function automatic distance_t distance(window_t window, moment_t due);
    logic unused = ^window;
    return due - window.now;
  endfunction

  // The setting of an operand_mux. Near wins over far, and far over a long result.
  typedef struct packed {
    source_t long_result;
    logic    from_far;
    logic    from_near;
  } route_t;

endpackage
