# Yosys's write_aiger2 maps only the bits that matter, far sooner than write_aiger, but takes no
# flip-flops. So each has become two ports, NAME!Q and NAME!D. From the list of ports, this writes a
# module with the flip-flops last and in the same order at both ends, for ABC to join up again. It
# lists the checks, which come first, in the file `checks`.
#
# `ties` is a list of INPUT=NUMBER. If there are any, reset is tied too, to the first clock.
function connect(port, signal) {
  connections = connections sprintf("%s\n  .\\%s (%s)", connections ? "," : "", port, signal)
}

function slice(bus, first, width) { return sprintf("%s[%d+:%d]", bus, first, width) }

BEGIN {
  for (n = split(ties, words, /[ =]+/); n > 0; n -= 2) tied[words[n - 1]] = words[n]
  if (ties) tied["rst_ni"] = "q[0]"
  flops = 1  # which is 0 in the first clock of a run
}

/^(input|output) / {
  split(substr($2, 2), range, ":")
  width = range[1] - range[2] + 1
  if (sub(/!Q$/, "", $3)) {
    connect($3 "!Q", slice("q", flops, width))
    connect($3 "!D", slice("d", flops, width))
    flops += width
  } else if ($3 in tied) {
    connect($3, tied[$3])
  } else if ($1 == "input") {
    connect($3, slice("free", inputs, width))
    inputs += width
  } else if ($3 !~ /!/) {
    connect($3, slice("checks", outputs, width))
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
  printf "assign {q, free} = i;\nassign o = {d, checks};\nassign d[0] = 1;\n"
  printf "%s proof(%s);\nendmodule\n", top, connections
}
