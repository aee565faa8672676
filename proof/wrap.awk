# Yosys's write_aiger2 maps only the bits that matter, far sooner than write_aiger, but takes no
# flip-flops. So each has become two ports, NAME!Q and NAME!D. From the list of ports, this writes a
# module with the flip-flops last and in the same order at both ends, for ABC to join up again. It
# lists the checks, which come first, in the file `checks`.
function connect(port, bus, first, width) {
  connections = connections sprintf("%s\n  .\\%s (%s[%d+:%d])", connections ? "," : "", port, bus,
                                    first, width)
}

/^(input|output) / {
  split(substr($2, 2), range, ":")
  width = range[1] - range[2] + 1
  if (sub(/!Q$/, "", $3)) {
    connect($3 "!Q", "q", flops, width)
    connect($3 "!D", "d", flops, width)
    flops += width
  } else if ($1 == "input") {
    connect($3, "free", inputs, width)
    inputs += width
  } else if ($3 !~ /!/) {
    connect($3, "checks", outputs, width)
    outputs += width
    print $3 >"checks"
  }
}

END {
  print flops >"flops"
  printf "module wrapper(input [%d:0] i, output [%d:0] o);\n", flops + inputs - 1,
         flops + outputs - 1
  printf "wire [%d:0] q, d;\nwire [%d:0] free;\nwire [%d:0] checks;\n", flops - 1, inputs - 1,
         outputs - 1
  printf "assign {q, free} = i;\nassign o = {d, checks};\n"
  printf "%s proof(%s);\nendmodule\n", top, connections
}
