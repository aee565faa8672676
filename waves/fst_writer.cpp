#include "waves/fst_writer.h"

#include <fstapi.h>
#include <sys/stat.h>

namespace mipsoc {
namespace {

// The library holds a block in memory, and compresses it several times as fast if it fits the
// cache.
constexpr uint64_t cycles_in_a_block = 1 << 12;

}  // namespace

FstWriter::FstWriter(const std::vector<Signal>& signals, File file)
    : file_(std::move(file)), variables_(signals.size()) {
  call_library([this] {
    context_ = fstWriterCreate(file_.path.c_str(), 1);
    if (context_ == nullptr) throw std::system_error(errno, std::generic_category());
  });
  fstWriterSetPackType(context_, FST_WR_PT_LZ4);
  fstWriterSetTimescale(context_, -10);
  fstWriterSetVersion(context_, "mipsoc");
  fstWriterSetDate(context_, "");  // the same run gives the same bytes
  walk_hierarchy(
      signals,
      [&](const std::string& scope) {
        fstWriterSetScope(context_, FST_ST_VCD_MODULE, scope.c_str(), nullptr);
      },
      [&](const Signal& signal, std::optional<size_t> index) {
        const std::string name = signal.declaration();
        Variable& variable = index ? variables_[*index] : clock_;
        variable.width = signal.width;
        variable.handle = fstWriterCreateVar(context_, FST_VT_VCD_WIRE, FST_VD_IMPLICIT,
                                             signal.width, name.c_str(), 0);
      },
      [&] { fstWriterSetUpscope(context_); });
}

void FstWriter::start_cycle(uint64_t cycle) {
  if (cycle_ != 0 && cycle != cycle_ + 1) {  // nothing is known about a gap
    const std::string unknown(64, 'x');
    fstWriterEmitTimeChange(context_, 10 * (cycle_ + 1));
    fstWriterEmitValueChange(context_, clock_.handle, unknown.data());
    for (const Variable& variable : variables_) {
      fstWriterEmitValueChange(context_, variable.handle, unknown.data());
    }
  }
  cycle_ = cycle;
  fstWriterEmitTimeChange(context_, 10 * cycle);
  fstWriterEmitValueChange(context_, clock_.handle, "1");
}

void FstWriter::put(size_t signal, uint64_t value) {
  fstWriterEmitValueChange64(context_, variables_[signal].handle, variables_[signal].width, value);
}

void FstWriter::end_cycle() {
  fstWriterEmitTimeChange(context_, 10 * cycle_ + 5);
  fstWriterEmitValueChange(context_, clock_.handle, "0");
  const uint64_t in_block = ++cycles_written_ % cycles_in_a_block;
  if (in_block == 0) fstWriterFlushContext(context_);  // takes effect in the next cycle
  struct stat status {};
  if (in_block == 1 && stat(file_.path.c_str(), &status) == 0)
    bytes_ = static_cast<uint64_t>(status.st_size);
}

void FstWriter::finish() {
  call_library([this] {
    fstWriterEmitTimeChange(context_, 10 * (cycle_ + 1));
    fstWriterClose(context_);
  });
}

}  // namespace mipsoc
