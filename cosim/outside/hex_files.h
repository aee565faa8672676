// code.txt and data.txt: a word a line, from the start of the text and of .data.
#pragma once

#include <string>

#include "model/isa/image.h"

namespace mipsoc {

// Each throws UsageError if the program has something that the file cannot hold.
std::string code_in_hex(const Image& image);
std::string data_in_hex(const Image& image);

}  // namespace mipsoc
