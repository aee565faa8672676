// What the stages hold, and what they tell each other.
package pipeline_pkg;
  import mipsoc_pkg::*;

  // Why a cycle retires nothing. StallNone is the pipeline filling, or fetch past the text.
  typedef enum logic [2:0] {
    StallNone, StallData, StallControl, StallStructural, StallTrap, StallIcache, StallDcache
  } stall_e;

  // The kinds of data and structural stall. An instruction that has several has the first.
  typedef enum logic [2:0] {
    HazardNone, HazardRaw, HazardWaw, HazardDivider, HazardDrain, HazardPort, HazardFetch,
    HazardBusy
  } hazard_e;

  function automatic stall_e cause_of(hazard_e hazard);
    return hazard == HazardNone ? StallNone : hazard <= HazardWaw ? StallData : StallStructural;
  endfunction

  // The low bits of the number of a fetch: enough to tell apart all that is in flight.
  typedef logic [9:0] id_t;

  function automatic logic younger(id_t a, id_t b);
    return $signed(id_t'(a - b)) > 0;
  endfunction

  // Whom a bubble is blamed on.
  typedef struct packed {
    id_t   id;
    word_t pc;
  } culprit_t;

  // Why the instruction in ID must wait.
  typedef struct packed {
    id_t        culprit;
    hazard_e    kind;
    reg_t       number;
    logic [7:0] cycles;
  } wait_t;

  typedef enum logic [1:0] {
    GuessNotTaken, GuessTaken, GuessNone  // none: fetch waits for the outcome
  } guess_e;

  // Where an operand came from. The first three are the textbook's ForwardA and ForwardB values.
  typedef enum logic [2:0] {
    FromRegfile, FromMemWb, FromExMem, FromAluOutput, FromMemoryOutput
  } bypass_e;

  typedef struct packed {
    id_t     writer;
    bypass_e path;
  } source_t;

  // What the predictor read for a branch, and will train.
  typedef struct packed {
    logic        two_bit_taken;  // the guesses of a tournament's two tables
    logic        gshare_taken;
    logic [15:0] history;
  } reading_t;

  typedef struct packed {
    reading_t reading;
    logic     stand_in;  // an overlapped operation is in its unit, and this only keeps its turn
    hazard_e  hazard;    // a bubble's kind
    id_t      id;
  } label_t;

  // What has happened to an instruction on its way.
  typedef struct packed {
    exception_e exception;
    logic [2:0] stale;   // with interlocks off: operands C, B and A were read too early
    guess_e     guess;
    logic       taken;
    logic       wrong;   // fetch did not go the way that the branch or jump goes
    logic       in_delay_slot;
    logic       in_taken_slot;
    stall_e     bubble;  // a bubble's cause
    logic       valid;   // an instruction, not a bubble
    dest_t      writes;  // its destination, unless it turns out to write nothing
  } status_t;

  // What a stage holds: an instruction, or a bubble with the id and the PC of its culprit.
  typedef struct packed {
    label_t   label;
    status_t  status;
    control_t control;
    word_t    word;
    word_t    pc;
  } slot_t;

  function automatic slot_t bubble(stall_e cause, hazard_e hazard, id_t id, word_t pc);
    return '{
        label: '{id: id, hazard: hazard, default: '0},
        status: '{
            exception: ExcNone, guess: GuessNotTaken, bubble: cause, writes: NoDest, default: '0
        },
        control: Nop,
        word: '0,
        pc: pc
    };
  endfunction

  // The pipeline registers.
  typedef struct packed {
    word_t guessed_target;
    slot_t slot;
  } if_id_t;

  typedef struct packed {
    word_t successor;  // of a branch or jump: as decided in ID, or else as guessed
    pair_t c;
    pair_t b;
    pair_t a;
    slot_t slot;
  } id_ex_t;

  typedef struct packed {
    pair_t store_data;
    pair_t result;  // a load or store: its address. A branch or jump: {successor, link}
    slot_t slot;
  } ex_mem_t;

  typedef struct packed {
    pair_t result;  // after an address exception: the address
    slot_t slot;
  } mem_wb_t;

  // Why each stage's contents are removed at the end of this cycle.
  typedef struct packed {
    stall_e mem_stage;
    stall_e ex_stage;
    stall_e id_stage;
    stall_e if_stage;
  } flush_t;

  // The stages that keep what they have at the end of this cycle.
  typedef struct packed {
    logic ex_stage;
    logic id_stage;
    logic if_stage;
  } held_t;

  // The stages whose instruction turns out, in this cycle, to be a delay slot.
  typedef struct packed {
    logic taken_ex;  // of a taken branch
    logic taken_id;
    logic taken_if;
    logic any_if;
  } delay_slot_t;

  // A branch or jump that is resolved in this cycle, for the predictor to learn from.
  typedef struct packed {
    reading_t reading;
    logic     calls;    // jal or jalr
    logic     returns;  // jr $ra
    logic     conditional;
    logic     taken;    // but never jr or jalr, whose targets vary
    logic     valid;
    word_t    target;
    word_t    pc;
  } lesson_t;

  // jr $ra, with or without its hint
  function automatic logic is_return(word_t word);
    return (word | 32'h400) == 32'h03e0_0408;
  endfunction

  typedef logic [63:0] count_t;
  typedef count_t bank_t[8];

  typedef enum logic [1:0] {
    CacheNone, CacheHit, CacheMiss, CacheMissAndWriteback
  } cache_event_e;

  // The lookups of this clock.
  typedef struct packed {
    logic         l2_for_data;
    logic         l2_write;
    cache_event_e l2;
    logic         dcache_write;
    cache_event_e dcache;
    cache_event_e icache;
  } accesses_t;

  typedef logic [33:0] penalty_t;

  typedef struct packed {
    logic  valid;
    logic  write;
    word_t address;
  } l2_request_t;

  typedef struct packed {
    logic     has_port;  // it is moving a block of its own
    logic     done;
    penalty_t penalty;   // in the clock of its lookup
  } l2_reply_t;

  // How the cycle counts, by what is in WB.
  typedef struct packed {
    logic    retires;
    logic    branch;   // a conditional one; the next two describe it
    logic    taken;
    logic    mispredicted;
    stall_e  lost_to;  // if nothing retires
    hazard_e hazard;
  } verdict_t;

  typedef enum logic [2:0] {
    HaltRunning, HaltSyscall, HaltNoInstruction, HaltMainReturned, HaltException
  } halt_e;

endpackage
