// What Linux remembers of its one process.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace mipsoc {

constexpr int32_t most_descriptors = 256;

struct OpenFile {
  enum class Kind : uint8_t { input, output, error, null, zeros, random, file, folder };

  Kind kind = Kind::file;
  uint32_t flags = 0;  // as open() had them
  int handle = -1;     // the file system's
  int64_t offset = 0;
  std::string name = {};
  std::string entries = {};  // of a folder, as FileReply has them
};

struct LinuxState {
  // Descriptors that dup() has made lead to one file, and share its offset.
  std::map<int32_t, int> descriptors = {{0, 0}, {1, 1}, {2, 2}};
  std::map<int, OpenFile> files = {{0, {OpenFile::Kind::input}},
                                   {1, {OpenFile::Kind::output, 1}},
                                   {2, {OpenFile::Kind::error, 1}}};

  uint32_t break_size = 0;                // from the bottom of the heap
  std::map<uint32_t, uint32_t> mappings;  // from its top: where each starts, and ends

  std::map<int32_t, std::string> signal_actions;
  std::set<int32_t> lacking;  // the calls that have been reported
};

}  // namespace mipsoc
