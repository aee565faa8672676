// Watches a test's run for what its cycles do not show: endless output, work done by syscalls, and
// ways round the data cache. It is the run's console and file system.
#pragma once

#include <set>

#include "course/grade/spec.h"
#include "soc/memory_console.h"
#include "soc/run_observer.h"

namespace mipsoc {

class Referee : public MemoryConsole, private RunObserver, private FileSystem {
 public:
  // It joins the run that `options` set up. What the program writes to files is kept in
  // `private_dir`, unless that is empty.
  Referee(const TestSpec& test, SocOptions& options, const std::string& private_dir);

  // Called once, just before the first counted cycle.
  std::function<void()> at_start_of_count;

  // In words for the student. Each is empty if it did not happen.
  const std::string& why_stopped() const { return why_stopped_; }
  const std::string& way_round_cache() const { return way_round_cache_; }

  // Where the measured passage should have ended, if the run ended inside it.
  std::optional<uint32_t> unreached_end() const;

  // How much had been printed when input was last read.
  size_t prompt_size() const { return prompt_size_; }

  // After the run, a file as the program left it.
  std::optional<std::string> contents_of(const std::string& name);

 private:
  void write(Stream stream, std::string_view bytes) override;

  void on_resume(uint32_t next_pc, const Measure* measure) override;
  void on_device_access(uint32_t address) override;
  void on_syscall(uint32_t number, uint64_t bytes) override;

  // These throw std::system_error for the host's trouble, which the program must not see.
  int open(const std::string& name, int32_t flags) override;
  bool is_open(int32_t descriptor, bool writing) override;
  std::string read(int32_t descriptor, size_t size) override;
  int write(int32_t descriptor, std::string_view bytes) override;
  void close(int32_t descriptor) override { files_.close(descriptor); }
  void close_all() override { files_.close_all(); }
  FileReply request(const FileRequest& request) override;
  using MemoryConsole::read;

  WritingRules writing_rules(WritingRules rules, const std::string& private_dir);
  void before_naming();
  void note_opened(bool writing);
  void stop(std::string why);
  void went_round_cache(std::string_view how);

  const TestSpec& test_;
  FileTable files_;
  std::atomic<bool> stopped_ = false;
  std::string why_stopped_;
  std::string way_round_cache_;

  const Measure* measure_ = nullptr;
  bool counting_ = false;

  uint64_t printed_ = 0;
  size_t prompt_size_ = 0;
  uint64_t syscall_bytes_ = 0;
  uint64_t opens_ = 0;
  uint64_t seedings_ = 0;
  std::string opening_;            // the real path of the file, if it is one that may be used
  std::set<std::string> written_;  // real paths
  std::set<int> writable_;         // Linux's handles
};

}  // namespace mipsoc
