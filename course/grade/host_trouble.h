#pragma once

#include <cerrno>

namespace mipsoc {

// Whether an errno says something about the host, and nothing about the file that was asked for.
constexpr bool is_host_trouble(int error) {
  return error != 0 && error != ENOENT && error != ENOTDIR && error != EISDIR && error != EACCES &&
         error != EPERM && error != ELOOP && error != ENAMETOOLONG && error != EINVAL &&
         error != EILSEQ && error != EEXIST && error != ENOTEMPTY && error != EROFS;
}

}  // namespace mipsoc
