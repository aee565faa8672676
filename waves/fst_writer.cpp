#include "waves/fst_writer.h"

#include <fstapi.h>
#include <sys/stat.h>

#include <system_error>

namespace mipsoc {
namespace {

// The library holds a block in memory, and compresses it several times as fast if it fits the
// cache.
constexpr uint64_t cycles_in_a_block = 1 << 12;

}  // namespace

FstWriter::FstWriter(const std::vector<Signal>& signals, std::string path)
    : path_(std::move(path)),
      file_(fstWriterCreate(path_.c_str(), 1), fstWriterClose),
      variables_(signals.size()) {
  void* const file = file_.get();
  if (file == nullptr) fail();
  fstWriterSetPackType(file, FST_WR_PT_LZ4);
  fstWriterSetTimescale(file, -10);
  fstWriterSetVersion(file, "mipsoc");
  fstWriterSetDate(file, "");  // the same run gives the same bytes
  walk_hierarchy(
      signals,
      [&](const std::string& scope) {
        fstWriterSetScope(file, FST_ST_VCD_MODULE, scope.c_str(), nullptr);
      },
      [&](const Signal& signal, std::optional<size_t> index) {
        const std::string name = signal.declaration();
        Variable& variable = index ? variables_[*index] : clock_;
        variable.width = signal.width;
        variable.handle = fstWriterCreateVar(file, FST_VT_VCD_WIRE, FST_VD_IMPLICIT, signal.width,
                                             name.c_str(), 0);
      },
      [&] { fstWriterSetUpscope(file); });
}

void FstWriter::start_cycle(uint64_t cycle) {
  if (cycle_ != 0 && cycle != cycle_ + 1) {  // nothing is known about a gap
    const std::string unknown(64, 'x');
    fstWriterEmitTimeChange(file_.get(), 10 * (cycle_ + 1));
    fstWriterEmitValueChange(file_.get(), clock_.handle, unknown.data());
    for (const Variable& variable : variables_) {
      fstWriterEmitValueChange(file_.get(), variable.handle, unknown.data());
    }
  }
  cycle_ = cycle;
  fstWriterEmitTimeChange(file_.get(), 10 * cycle);
  fstWriterEmitValueChange(file_.get(), clock_.handle, "1");
}

void FstWriter::put(size_t signal, uint64_t value) {
  fstWriterEmitValueChange64(file_.get(), variables_[signal].handle, variables_[signal].width,
                             value);
}

void FstWriter::end_cycle() {
  fstWriterEmitTimeChange(file_.get(), 10 * cycle_ + 5);
  fstWriterEmitValueChange(file_.get(), clock_.handle, "0");
  const uint64_t in_block = ++cycles_written_ % cycles_in_a_block;
  if (in_block == 0) fstWriterFlushContext(file_.get());  // takes effect in the next cycle
  struct stat status {};
  if (in_block == 1 && stat(path_.c_str(), &status) == 0)
    bytes_ = static_cast<uint64_t>(status.st_size);
}

// The library does not report a failed write, so the proof is that it can read the file back.
void FstWriter::finish() {
  fstWriterEmitTimeChange(file_.get(), 10 * (cycle_ + 1));
  file_.reset();
  void* const reader = fstReaderOpen(path_.c_str());
  if (reader == nullptr) fail();
  fstReaderClose(reader);
}

void FstWriter::fail() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
}

}  // namespace mipsoc
