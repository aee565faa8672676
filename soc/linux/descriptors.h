// What the calls on descriptors and those on paths share.
#pragma once

#include "soc/linux/kernel.h"

namespace mipsoc {

namespace open_flag {
constexpr uint32_t write_only = 1, read_and_write = 2, append = 0x8, create = 0x100,
                   truncate = 0x200, exclusive = 0x400, folder = 0x10000, unnamed = 0x400000;
}  // namespace open_flag

// Each throws Errno.
OpenFile& file_of(Kernel& kernel, int32_t descriptor);
int32_t add_descriptor(Kernel& kernel, OpenFile file);
FileReply ask_host(Kernel& kernel, const FileRequest& request);

}  // namespace mipsoc
