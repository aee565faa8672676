// The console and the files of a machine that can go back in time. It keeps all that has reached
// the program from outside. A file call is made the first time that a run gets to it, and answered
// from here ever after, so no write is repeated or lost.
#pragma once

#include <deque>
#include <exception>
#include <set>

#include "soc/file_system.h"
#include "soc/machine/transcript.h"
#include "soc/soc_options.h"

namespace mipsoc {

class Journal final : public Console, public FileSystem {
 public:
  // How far the program has got through it.
  struct Position {
    size_t typed = 0;
    size_t file_calls = 0;
    uint64_t printed = 0;  // writes and warnings
    Transcript transcript;
    std::vector<std::string> warnings;
  };

  explicit Journal(const SocOptions& options)
      : host_files_(options.allowed_dirs, *this, options.writing),
        files_(options.files != nullptr ? *options.files : host_files_) {}

  Position position;

  // Before all else. It is not echoed, and comes a line at a time only if it was `typed`. If it
  // stops within a line, it is all that there is.
  void give_script(std::string input, bool typed);

  // In place of type(): input is read from `outside`, in the pieces that it gives, and output goes
  // there too, the first time that a run gets to it.
  void connect(Console& outside) { outside_ = &outside; }

  // The run takes another way from here, so what it prints next is new.
  void forget_later_output() { most_printed_ = position.printed; }

  // Typing after the end is ignored.
  void type(std::string_view text) {
    if (!input_ended_) input_ += text;
  }
  void type_key(char key) {
    if (!input_ended_) keys_.insert(input_.size());
    type({&key, 1});
  }
  void end_input() { input_ended_ = true; }

  // What has been typed into another that has the same script.
  void take_input_of(const Journal& other) {
    input_ = other.input_;
    keys_ = other.keys_;
    input_ended_ = other.input_ended_;
  }
  bool has_unread_input() const { return position.typed < input_.size(); }
  bool input_has_ended() const { return input_ended_; }

  // Whether the read that last had to wait was for one key.
  bool wants_key() const { return wants_key_; }

  bool has_later_file_calls() const { return position.file_calls < calls_.size(); }

  // Console
  void write(Stream stream, std::string_view bytes) override;
  void write_character(char code) override;
  size_t read(std::span<char> buffer) override;
  std::optional<char> read_key() override;
  bool is_typed() const override;
  void warn(std::string_view message) override;

  // FileSystem
  int open(const std::string& name, int32_t flags) override;
  bool is_open(int32_t descriptor, bool writing) override;
  std::string read(int32_t descriptor, size_t size) override;
  int write(int32_t descriptor, std::string_view bytes) override;
  void close(int32_t descriptor) override;
  void close_all() override { files_.close_all(); }
  void flush() override { files_.flush(); }
  FileReply request(const FileRequest& request) override;

 private:
  struct FileCall {
    int result = 0;
    FileReply reply;
    std::vector<std::string> warnings;
    std::exception_ptr failure;
  };

  const FileCall& once(const std::function<void(FileCall&)>& make_call);
  size_t read_outside(std::span<char> buffer);
  bool is_news();

  FileTable host_files_;
  FileSystem& files_;
  std::string input_;
  std::set<size_t> keys_;  // where that has a key for syscall 12
  bool wants_key_ = false;
  size_t scripted_ = 0;  // bytes of that
  bool script_was_typed_ = false;
  bool input_ended_ = false;
  Console* outside_ = nullptr;
  std::set<size_t> piece_ends_;  // in the input
  uint64_t most_printed_ = 0;
  std::deque<FileCall> calls_;
  FileCall* making_ = nullptr;
  size_t kept_bytes_ = 0;
};

}  // namespace mipsoc
