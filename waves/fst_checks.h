// Included by the FST library in place of its configuration. The library ignores a failed write,
// and then maps the missing bytes. It always flushes first, so that is where we throw.
#pragma once

#include <fst_config.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

inline void flush_or_throw(std::FILE* stream) {
  if (std::fflush(stream) != 0 || std::ferror(stream) != 0)
    throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
}

#define fflush flush_or_throw
