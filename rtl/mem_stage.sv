// MEM: sends a load or store to the data cache or, if no RAM is at its address, to the devices.
module mem_stage
  import mipsoc_pkg::*, pipeline_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       hold_i,

  input  ex_mem_t    in_i,
  input  logic       enable_i,  // nothing older faults, and the instruction cache is done

  // The access. Data is in its byte lanes of the addressed word.
  output logic       write_o,
  output word_t      first_o,
  output logic [3:0] size_o,
  output logic [3:0] write_lanes_o,
  output pair_t      write_data_o,
  output pair_t      read_data_o,

  input  logic       is_ram_i,
  output logic       cache_request_o,
  input  pair_t      cache_data_i,

  // A device answers at the next clock edge.
  output logic       device_request_o,
  input  pair_t      device_data_i,
  input  logic       device_error_i,

  output mem_wb_t    out_o
);

  logic accesses, misaligned;
  assign accesses = enable_i && is(in_i.slot.control.kind, AccessKinds);
  assign write_o  = is(in_i.slot.control.kind, KindStore);

  pair_t loaded;

  load_store_unit u_load_store_unit (
    .enable_i     (accesses),
    .write_i      (write_o),
    .op_i         (in_i.slot.control.op),
    .address_i    (in_i.result[31:0]),
    .register_i   (in_i.store_data),
    .misaligned_o (misaligned),
    .first_o,
    .size_o,
    .store_lanes_o(write_lanes_o),
    .store_data_o (write_data_o),
    .load_data_i  (read_data_o),
    .loaded_o     (loaded)
  );

  logic  answered_q, error_q;
  pair_t device_data_q;

  always_comb begin
    cache_request_o  = 1'b0;
    device_request_o = 1'b0;
    if (accesses && !misaligned) begin
      cache_request_o  = is_ram_i;
      device_request_o = !is_ram_i && !answered_q;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      answered_q <= 1'b0;
    end else if (!hold_i) begin
      answered_q <= device_request_o;
      if (device_request_o) begin
        error_q       <= device_error_i;
        device_data_q <= device_data_i;
      end
    end
  end

  assign read_data_o = answered_q ? device_data_q : cache_data_i;

  always_comb begin
    out_o.slot   = in_i.slot;
    out_o.result = in_i.result;
    if (accesses) begin
      if (misaligned || (answered_q && error_q)) begin
        out_o.slot.status.exception = write_o ? ExcStoreAddress : ExcLoadAddress;
        out_o.slot.status.writes    = NoDest;
      end else begin
        out_o.result = loaded;
      end
    end
  end

  `ASSERTIONS begin
    `ASSERT(a_faulted_instruction_accesses_nothing, !(cache_request_o || device_request_o) ||
            (in_i.slot.status.valid && in_i.slot.status.exception == ExcNone))
    `ASSERT(a_device_answers_the_one_that_asked, !answered_q || accesses)
  end

endmodule
