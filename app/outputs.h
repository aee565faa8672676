// Every file that a command will write. They are checked together, before any is touched.
#pragma once

#include <string>
#include <vector>

#include "soc/file_system.h"

namespace mipsoc {

// What is written beside a waveform, for GTKWave.
struct SaveFiles {
  std::string waveform, view, names;  // absolute

  // GTKWave drops this line when somebody saves a view of their own, which is then left alone.
  static constexpr std::string_view our_mark = "[*] Written by mipsoc\n";
  bool view_is_ours() const;
};

class Outputs {
 public:
  enum class Kind : uint8_t {
    plain,
    waveform,     // which brings its save files
    key_script,   // which may replace another
    dump,         // which may replace a hex image
    if_possible,  // the command goes on if it cannot be written
    dump_if_possible
  };

  void add(const std::string& path, Kind kind = Kind::plain);

  const std::vector<SaveFiles>& save_files() const { return save_files_; }

  // Throws UsageError if one cannot be written, or would replace one of `inputs`, another output
  // or somebody's work.
  void check(std::vector<std::string> inputs) const;

  // A program names its files only as it runs. The run ends with a UsageError if it opens one of
  // these.
  void keep_from_program(WritingRules& rules) const;

 private:
  struct Output {
    std::string path;
    Kind kind;
  };

  std::vector<Output> outputs_;
  std::vector<SaveFiles> save_files_;
};

// `stem`, or else with a number behind it, so that no such file is there. An earlier failure's
// files may have been worked on since.
std::string unused_name(const std::string& stem, const std::vector<std::string>& extensions);

// Its first bytes. None if it is not a regular file: a pipe can be read only once.
std::string start_of_file(const std::string& path, size_t size);

}  // namespace mipsoc
