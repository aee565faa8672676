// A register number is 0 if the instruction has no such operand or destination.
module hazard_unit (
    input  logic [4:0] id_rs, id_rt,
    input  logic       id_branch,  // beq, bne or jr, which use their operands in ID
    input  logic       id_store,
    input  logic [4:0] ex_rs, ex_rt, ex_dest,
    input  logic       ex_load,
    input  logic [4:0] mem_rt, mem_dest,
    input  logic       mem_load,
    input  logic [4:0] wb_dest,

    output logic [1:0] forward_a, forward_b,        // to EX: 2 from EX/MEM, 1 from MEM/WB
    output logic       forward_id_a, forward_id_b,  // to ID, from EX/MEM
    output logic       forward_store,               // to the data of a store in MEM, from MEM/WB
    output logic       stall                        // holds IF and ID, and sends EX a bubble
);
  assign forward_a = 0;
  assign forward_b = 0;
  assign forward_id_a = 0;
  assign forward_id_b = 0;
  assign forward_store = 0;
  assign stall = 0;
endmodule
