// The source files as the page has edited them, beside what was last read from disk.
#pragma once

#include <map>

#include "assembler/source.h"

namespace mipsoc {

// Every member throws std::runtime_error, with a sentence for the person.
class Drafts {
 public:
  // Its draft, or else what was read the first time.
  SourceFile read(const std::string& path);

  // `text` is UTF-8 with LF line ends. Only a file that has been read can be edited.
  void edit(const std::string& path, const std::string& text);

  // Refuses if the file has changed since it was read.
  void save(const std::string& path);

  bool unsaved() const;

 private:
  struct File {
    std::string on_disk;
    std::string draft;
  };

  File& known(const std::string& path);

  std::map<std::string, File> files_;
};

}  // namespace mipsoc
