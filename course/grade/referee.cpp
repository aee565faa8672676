#include "course/grade/referee.h"

#include <fmt/core.h>

#include <utility>

#include "course/grade/host_trouble.h"
#include "run/figures.h"
#include "soc/linux/names.h"
#include "soc/measure.h"

namespace mipsoc {
namespace {

// A syscall takes a few cycles whatever it does, so max-cycles alone does not bound a run. These
// do, and at the same point on any host.
constexpr uint64_t syscall_bytes_for_any_run = uint64_t{1} << 28, syscall_bytes_a_cycle = 16;
constexpr uint64_t most_opens = 100'000;

constexpr uint32_t device_register_bytes = 0x18;  // beyond them is uncached memory
constexpr uint32_t set_seed = 40, last_mars_syscall = 59;
constexpr uint64_t most_seedings = 64;  // each generator can keep a word

}  // namespace

Referee::Referee(const TestSpec& test, SocOptions& options, const std::string& private_dir)
    : test_(test),
      files_(options.allowed_dirs, *this, writing_rules(options.writing, private_dir)) {
  options.observer = this;
  options.files = this;
  options.stop = &stopped_;
  options.on_input = [this](std::string_view) { prompt_size_ = output.size(); };
}

WritingRules Referee::writing_rules(WritingRules rules, const std::string& private_dir) {
  rules.private_dir = private_dir;
  rules.before_open = [this](const std::string& path) { opening_ = path; };
  return rules;
}

void Referee::stop(std::string why) {
  if (!stopped_.exchange(true)) why_stopped_ = std::move(why);
}

void Referee::went_round_cache(std::string_view how) {
  const bool matters = !test_.tiers.empty() && test_.settings.soc.machine.dcache.present();
  if (matters && counting_ && way_round_cache_.empty()) way_round_cache_ = how;
}

void Referee::write(Stream stream, std::string_view bytes) {
  printed_ += bytes.size();
  if (printed_ <= test_.max_output) return MemoryConsole::write(stream, bytes);
  stop(fmt::format("it printed more than {} bytes", with_commas(test_.max_output)));
}

void Referee::on_resume(uint32_t next_pc, const Measure* measure) {
  measure_ = measure;
  counting_ = measure == nullptr || (measure->under_way() && next_pc != measure->to());
  if (at_start_of_count && (measure == nullptr || next_pc == measure->from()))
    std::exchange(at_start_of_count, nullptr)();
}

std::optional<uint32_t> Referee::unreached_end() const {
  if (measure_ == nullptr || !measure_->under_way() || measure_->from() == measure_->to())
    return std::nullopt;
  return measure_->to();
}

// A test that expects a frame needs the display and the sprite engines.
void Referee::on_device_access(uint32_t address) {
  const AddressRange& devices = test_.settings.map.devices;
  if (test_.frame || !devices.contains(address) || address - devices.base < device_register_bytes)
    return;
  if (way_round_cache_.empty())
    went_round_cache(fmt::format("it used the uncached memory at {:#010x}", address));
}

void Referee::on_syscall(uint32_t number, uint64_t bytes) {
  if (number == set_seed && counting_ && ++seedings_ > most_seedings)
    went_round_cache("it kept data in the seeds of random generators");
  if (number > last_mars_syscall && number < first_linux_call && !test_.frame)
    went_round_cache("it used a game's syscalls");

  syscall_bytes_ += bytes;
  if (syscall_bytes_ > syscall_bytes_for_any_run &&
      syscall_bytes_ / syscall_bytes_a_cycle > test_.settings.soc.max_cycles) {
    stop(fmt::format("its syscalls moved {} bytes", with_commas(syscall_bytes_)));
  }
}

void Referee::before_naming() {
  if (++opens_ > most_opens)
    stop(fmt::format("it opened files more than {} times", with_commas(most_opens)));
  opening_.clear();
}

void Referee::note_opened(bool writing) {
  if (writing) {
    written_.insert(opening_);
  } else if (written_.contains(opening_)) {
    went_round_cache("it read back a file that it had written");
  }
}

FileReply Referee::request(const FileRequest& request) {
  if (request.handle < 0) before_naming();
  FileReply reply = files_.request(request);
  if (const int error = static_cast<int>(reply.error); is_host_trouble(error))
    throw std::system_error(error, std::generic_category(), "cannot use a test's file");
  if (request.kind == FileRequest::Kind::rename) note_opened(true);
  if (reply.handle >= 0) note_opened(request.mode.write);
  if (reply.handle >= 0 && request.mode.write) writable_.insert(reply.handle);
  if (request.kind == FileRequest::Kind::close) writable_.erase(request.handle);
  if (request.kind == FileRequest::Kind::read && writable_.contains(request.handle))
    went_round_cache("it read back a file that it had written");
  return reply;
}

int Referee::open(const std::string& name, int32_t flags) {
  before_naming();
  errno = 0;
  const int descriptor = files_.open(name, flags);
  if (descriptor < 0) {
    if (!opening_.empty() && is_host_trouble(errno))
      throw std::system_error(errno, std::generic_category(), "cannot open " + opening_);
  } else {
    note_opened(flags != 0);
  }
  return descriptor;
}

bool Referee::is_open(int32_t descriptor, bool writing) {
  return files_.is_open(descriptor, writing);
}

std::string Referee::read(int32_t descriptor, size_t size) {
  errno = 0;
  std::string bytes = files_.read(descriptor, size);
  if (bytes.size() < size && is_host_trouble(errno))
    throw std::system_error(errno, std::generic_category(), "cannot read a test's file");
  return bytes;
}

int Referee::write(int32_t descriptor, std::string_view bytes) {
  if (const int error = files_.write(descriptor, bytes); error != 0)
    throw std::system_error(error, std::generic_category(), "cannot write a test's file");
  return 0;
}

std::optional<std::string> Referee::contents_of(const std::string& name) {
  counting_ = false;
  const int descriptor = open(name, 0);
  if (descriptor < 0) return std::nullopt;
  std::string bytes;
  for (std::string piece; !(piece = read(descriptor, 1 << 14)).empty();) bytes += piece;
  close(descriptor);
  return bytes;
}

}  // namespace mipsoc
