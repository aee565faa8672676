#include "soc/machine/journal.h"

#include "peripherals/syscall.h"

namespace mipsoc {

void Journal::give_script(std::string input, bool typed) {
  input_ended_ = !input.empty() && !input.ends_with('\n');
  scripted_ = input.size();
  script_was_typed_ = typed;
  input_ = std::move(input);
}

bool Journal::is_news() {
  if (outside_ == nullptr || ++position.printed <= most_printed_) return false;
  most_printed_ = position.printed;
  return true;
}

void Journal::write(Stream stream, std::string_view bytes) {
  if (is_news()) outside_->write(stream, bytes);
  position.transcript.append(bytes);
}

void Journal::write_character(char code) {
  if (is_news()) outside_->write_character(code);
  position.transcript.append({&code, 1});
}

bool Journal::is_typed() const {
  if (position.typed < scripted_) return script_was_typed_;
  return outside_ == nullptr || outside_->is_typed();
}

size_t Journal::read_outside(std::span<char> buffer) {
  if (position.typed == input_.size()) {
    const size_t count = input_ended_ ? 0 : outside_->read(buffer);
    input_ended_ = count == 0;
    if (input_ended_) return 0;
    piece_ends_.insert(input_.append(buffer.data(), count).size());
  }
  const size_t left = *piece_ends_.upper_bound(position.typed) - position.typed;
  const size_t count = input_.copy(buffer.data(), std::min(buffer.size(), left), position.typed);
  position.typed += count;
  return count;
}

// A whole line at a time, however far ahead it was typed, so that the program reads the same
// whenever it was.
size_t Journal::read(std::span<char> buffer) {
  const bool from_script = position.typed < scripted_;
  if (!from_script && outside_ != nullptr) return read_outside(buffer);
  std::string_view unread =
      std::string_view(input_).substr(0, from_script ? scripted_ : SIZE_MAX).substr(position.typed);
  const size_t line_end = unread.find('\n');
  if (line_end == std::string_view::npos && !input_ended_) {
    wants_key_ = false;
    throw InputAwaited();
  }
  if (is_typed()) unread = unread.substr(0, std::min(line_end, unread.size()) + 1);
  const size_t count = unread.copy(buffer.data(), buffer.size());
  position.typed += count;
  if (!from_script) position.transcript.append(unread.substr(0, count));
  return count;
}

std::optional<char> Journal::read_key() {
  if (position.typed == input_.size() && !input_ended_) {
    wants_key_ = true;
    if (outside_ == nullptr) throw InputAwaited();
    if (const std::optional<char> key = outside_->read_key()) {
      type_key(*key);
      piece_ends_.insert(input_.size());
    }
  }
  return keys_.contains(position.typed) ? std::optional(input_[position.typed++]) : std::nullopt;
}

void Journal::warn(std::string_view message) {
  if (making_ != nullptr) return void(making_->warnings.emplace_back(message));
  if (is_news()) outside_->warn(message);
  position.transcript.append("mipsoc: warning: " + position.warnings.emplace_back(message) + "\n");
}

const Journal::FileCall& Journal::once(const std::function<void(FileCall&)>& make_call) {
  if (!has_later_file_calls()) {
    if (kept_bytes_ > 256'000'000) {
      throw FatalSyscallError("the history of file syscalls is full, at 256 MB",
                              "'mipsoc run' keeps none");
    }
    making_ = &calls_.emplace_back();
    try {
      make_call(*making_);
    } catch (...) {
      making_->failure = std::current_exception();
    }
    making_->reply.bytes.shrink_to_fit();
    kept_bytes_ += sizeof(FileCall) + making_->reply.bytes.size();
    making_ = nullptr;
  }
  const FileCall& call = calls_[position.file_calls++];
  for (const std::string& warning : call.warnings) warn(warning);
  if (call.failure) std::rethrow_exception(call.failure);
  return call;
}

int Journal::open(const std::string& name, int32_t flags) {
  return once([&](FileCall& call) { call.result = files_.open(name, flags); }).result;
}

bool Journal::is_open(int32_t descriptor, bool writing) {
  return once([&](FileCall& call) {
           call.result = files_.is_open(descriptor, writing) ? 1 : 0;
         }).result != 0;
}

std::string Journal::read(int32_t descriptor, size_t size) {
  return once([&](FileCall& call) { call.reply.bytes = files_.read(descriptor, size); })
      .reply.bytes;
}

int Journal::write(int32_t descriptor, std::string_view bytes) {
  return once([&](FileCall& call) { call.result = files_.write(descriptor, bytes); }).result;
}

FileReply Journal::request(const FileRequest& request) {
  return once([&](FileCall& call) { call.reply = files_.request(request); }).reply;
}

void Journal::close(int32_t descriptor) {
  once([&](FileCall&) { files_.close(descriptor); });
}

}  // namespace mipsoc
