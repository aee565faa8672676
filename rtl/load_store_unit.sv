// Works out which bytes a load or store moves, and what a load makes of them.
module load_store_unit
  import mipsoc_pkg::*;
(
  input  logic       enable_i,
  input  op_e        op_i,
  input  word_t      address_i,
  input  pair_t      register_i,    // a store's data, or the value that lwl and lwr merge into

  output logic       misaligned_o,
  output word_t      first_o,       // the address of the first byte
  output logic [3:0] size_o,
  output pair_t      store_bytes_o,

  input  pair_t      load_bytes_i,  // from the first byte on
  output pair_t      loaded_o
);

  logic [1:0] offset;
  assign offset = address_i[1:0];

  always_comb begin
    misaligned_o  = 1'b0;
    first_o       = address_i;
    size_o        = 4'd0;
    store_bytes_o = register_i;
    if (enable_i) begin
      unique case (op_i)
        OpByte, OpByteu: size_o = 4'd1;
        OpHalf, OpHalfu: {size_o, misaligned_o} = {4'd2, address_i[0]};
        OpWord:          {size_o, misaligned_o} = {4'd4, address_i[1:0] != '0};
        OpDouble:        {size_o, misaligned_o} = {4'd8, address_i[2:0] != '0};
        OpRight:         size_o = 4'd4 - 4'(offset);
        default: begin  // OpLeft: the register's top bytes, and memory from the word's start
          size_o        = 4'd1 + 4'(offset);
          first_o[1:0]  = '0;
          store_bytes_o = 64'(register_i[31:0]) >> {~offset, 3'b0};
        end
      endcase
    end
  end

  always_comb begin
    word_t bytes, old;
    bytes    = load_bytes_i[31:0];
    old      = register_i[31:0];
    loaded_o = load_bytes_i;
    if (enable_i) begin
      unique case (op_i)
        OpByte:  loaded_o[31:0] = 32'($signed(bytes[7:0]));
        OpByteu: loaded_o[31:0] = 32'(bytes[7:0]);
        OpHalf:  loaded_o[31:0] = 32'($signed(bytes[15:0]));
        OpHalfu: loaded_o[31:0] = 32'(bytes[15:0]);
        OpLeft:  loaded_o[31:0] = bytes << {~offset, 3'b0} | old & ~('1 << {~offset, 3'b0});
        OpRight: loaded_o[31:0] = bytes & '1 >> {offset, 3'b0} | old & ~('1 >> {offset, 3'b0});
        default: ;
      endcase
    end
  end

endmodule
