// MEM: sends a load or store to the data cache or, if no RAM is at its address, to the devices.
module mem_stage
  import mipsoc_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       hold_i,

  input  ex_mem_t    in_i,
  input  logic       enable_i,  // nothing older faults, and the instruction cache is done

  // The data cache.
  input  logic       is_ram_i,
  output logic       cache_request_o,
  output logic       double_o,
  output logic [3:0] write_lanes_o,
  output pair_t      write_data_o,
  input  pair_t      read_data_i,

  // A device answers at the next clock edge.
  output logic       device_request_o,
  input  pair_t      device_data_i,
  input  logic       device_error_i,

  output access_t    request_o,
  output logic       done_o,    // the access takes place in this cycle
  output pair_t      bytes_o,   // what it moves
  output mem_wb_t    out_o
);

  control_t control;
  word_t    address;
  logic     accesses, write;
  assign control  = in_i.slot.control;
  assign address  = in_i.result[31:0];
  assign accesses = enable_i && is_access(control.kind);
  assign write    = control.kind == KindStore;

  logic       misaligned;
  word_t      first;
  logic [3:0] size;
  pair_t      store_bytes, load_bytes, loaded;

  load_store_unit u_load_store_unit (
    .enable_i     (accesses),
    .op_i         (control.op),
    .address_i    (address),
    .register_i   (in_i.store_data),
    .misaligned_o (misaligned),
    .first_o      (first),
    .size_o       (size),
    .store_bytes_o(store_bytes),
    .load_bytes_i (load_bytes),
    .loaded_o     (loaded)
  );

  assign request_o = '{write: write, size: size, address: first, data: store_bytes};

  assign cache_request_o = accesses && !misaligned && is_ram_i;
  assign double_o        = size == 4'd8;
  assign write_lanes_o   = write ? ~(4'hf << size) << first[1:0] : '0;
  assign write_data_o    = store_bytes << {first[1:0], 3'b0};

  logic  answered_q, error_q;
  pair_t device_data_q;
  assign device_request_o = accesses && !misaligned && !is_ram_i && !answered_q;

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

  logic fault;
  assign fault      = misaligned || (answered_q && error_q);
  assign done_o     = accesses && !fault;
  assign load_bytes = is_ram_i ? read_data_i >> {first[1:0], 3'b0} : device_data_q;
  assign bytes_o    = write ? store_bytes : load_bytes;

  always_comb begin
    out_o.slot   = in_i.slot;
    out_o.result = in_i.result;
    if (fault) begin
      out_o.slot.status.exception = write ? ExcStoreAddress : ExcLoadAddress;
      out_o.slot.status.cancelled = 1'b1;
    end else if (accesses) begin
      out_o.result = write ? 64'd1 : loaded;  // sc always succeeds
    end
  end

endmodule
