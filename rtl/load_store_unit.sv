// Works out which bytes a load or store moves, and what a load makes of them.
module load_store_unit
  import mipsoc_pkg::*;
(
  input  logic       enable_i,
  input  logic       write_i,
  input  op_e        op_i,
  input  word_t      address_i,
  input  pair_t      register_i,  // a store's data, or the value that lwl and lwr merge into

  output logic       misaligned_o,
  output word_t      first_o,        // the address of the first byte
  output logic [3:0] size_o,
  output logic [3:0] store_lanes_o,  // the bytes of the addressed word that a store writes
  output pair_t      store_data_o,

  input  pair_t      load_data_i,  // the addressed word, and the next
  output pair_t      loaded_o
);

  logic [1:0] offset;
  assign offset = address_i[1:0];

  always_comb begin
    misaligned_o  = 1'b0;
    first_o       = address_i;
    size_o        = 4'd0;
    store_lanes_o = '0;
    store_data_o  = '0;
    if (enable_i) begin
      store_data_o = register_i << {offset, 3'b0};
      unique case (op_i)
        OpByte, OpByteu: size_o = 4'd1;
        OpHalf, OpHalfu: {size_o, misaligned_o} = {4'd2, address_i[0]};
        OpWord:          {size_o, misaligned_o} = {4'd4, address_i[1:0] != '0};
        OpDouble:        {size_o, misaligned_o} = {4'd8, address_i[2:0] != '0};
        OpRight:         size_o = 4'd4 - 4'(offset);
        default: begin  // OpLeft: the register's top bytes, and memory from the word's start
          size_o       = 4'd1 + 4'(offset);
          first_o[1:0] = '0;
          store_data_o = 64'(register_i[31:0]) >> {~offset, 3'b0};
        end
      endcase
      if (write_i) store_lanes_o = ~(4'hf << size_o) << first_o[1:0];
    end
  end

  function automatic pair_t loaded();
    word_t word = load_data_i[31:0], old = register_i[31:0];
    word_t lowered = word >> {offset, 3'b0};
    unique case (op_i)
      OpByte:  loaded = 64'($signed(lowered[7:0]));
      OpByteu: loaded = 64'(lowered[7:0]);
      OpHalf:  loaded = 64'($signed(lowered[15:0]));
      OpHalfu: loaded = 64'(lowered[15:0]);
      OpLeft:  loaded = {32'b0, word << {~offset, 3'b0} | old & ~('1 << {~offset, 3'b0})};
      OpRight: loaded = {32'b0, lowered | old & ~('1 >> {offset, 3'b0})};
      default: loaded = load_data_i;
    endcase
  endfunction

  always_comb begin
    loaded_o = '0;
    if (enable_i) loaded_o = write_i ? 64'd1 : loaded();  // sc always succeeds
  end

endmodule
