// What Linux's calls ask of the host's files. Both are plain values, so a journal can keep them.
#pragma once

#include <cstdint>
#include <string>
#include <system_error>

namespace mipsoc {

struct FileRequest {
  // clang-format off
  enum class Kind : uint8_t {
    open, open_unnamed, make_folder, remove_file, remove_folder, rename,  // by name
    status,                                                               // by handle, or else by name
    read, write, resize, close
  };
  // clang-format on

  struct Mode {
    bool write = false;
    bool create = false;
    bool truncate = false;
    bool exclusive = false;
    bool folder = false;
  };

  Kind kind;
  int handle = -1;
  int64_t offset = 0;  // or the new size
  uint32_t size = 0;   // to read
  std::string name = {};
  std::string bytes = {};  // to write, or the new name
  Mode mode = {};
};

struct FileReply {
  std::errc error = {};
  int handle = -1;
  bool folder = false;
  uint32_t inode = 0;  // not the host's
  int64_t size = 0;

  // That were read. Of a folder that is opened, its sorted entries: each is 'd' for a folder or '-'
  // for a file, then the name and a zero byte.
  std::string bytes = {};
};

}  // namespace mipsoc
