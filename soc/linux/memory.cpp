// The heap. brk takes it from the bottom, and mmap from the top. What is not taken is all zeros.
#include "soc/linux/kernel.h"

namespace mipsoc {
namespace {

uint64_t whole_pages(uint64_t size) { return (size + page_size - 1) / page_size * page_size; }

class Heap {
 public:
  Heap(Kernel& kernel, const LinuxCall& call)
      : kernel_(kernel), call_(call), range_(kernel.map.heap), mappings_(kernel.state.mappings) {}

  uint32_t move_break(uint32_t wanted) {
    const uint32_t limit = mappings_.empty() ? top() : mappings_.begin()->first;
    if (wanted >= range_.base && wanted <= limit) {
      const uint32_t old_floor = floor();
      kernel_.state.break_size = wanted - range_.base;
      if (floor() < old_floor) empty(floor(), old_floor);
    }
    return range_.base + kernel_.state.break_size;
  }

  // The offset into a file is in units of so many bytes.
  uint32_t map(int64_t unit) {
    constexpr uint32_t shared = 1, writable = 2, fixed = 0x10, anonymous = 0x800;
    const uint32_t flags = call_[3];
    if (call_[1] == 0) throw Errno{std::errc::invalid_argument};
    const uint64_t size = whole_pages(call_[1]);
    if (size > range_.size) throw Errno{std::errc::not_enough_memory};

    std::string contents;
    if ((flags & anonymous) == 0) {
      // The program gets a copy, so its stores would never reach the file.
      if ((flags & shared) != 0 && (call_[2] & writable) != 0)
        throw Errno{std::errc::no_such_device};
      contents = kernel_.read_at(call_.number(4), unit * call_[5], call_[1]);
    }
    const uint32_t start = (flags & fixed) != 0 ? call_[0] : room_for(size);
    if (start < floor() || start + size > top()) throw Errno{std::errc::not_enough_memory};
    unmap(start, size);
    mappings_[start] = static_cast<uint32_t>(start + size);
    call_.syscall.write(start, std::move(contents));
    return start;
  }

  void unmap(uint32_t start, uint64_t size) {
    if (start % page_size != 0) throw Errno{std::errc::invalid_argument};
    const auto end = static_cast<uint32_t>(std::min<uint64_t>(start + whole_pages(size), top()));
    start = std::max(start, floor());
    if (start >= end) return;
    cut_out(start, end);
    empty(start, end);
  }

  uint32_t remap(uint32_t start, uint32_t old_size, uint32_t size, bool may_move) {
    if (start < floor() || start + whole_pages(old_size) > top())
      throw Errno{std::errc::bad_address};
    if (size == 0 || start % page_size != 0) throw Errno{std::errc::invalid_argument};
    if (whole_pages(size) <= whole_pages(old_size)) {
      unmap(start + static_cast<uint32_t>(whole_pages(size)),
            whole_pages(old_size) - whole_pages(size));
      return start;
    }
    // Its own room counts as free, so that a block can grow to fill the heap.
    const std::map<uint32_t, uint32_t> before = mappings_;
    const uint32_t end = start + static_cast<uint32_t>(whole_pages(old_size));
    cut_out(start, end);
    const auto above = mappings_.lower_bound(start);
    const bool fits =
        start + whole_pages(size) <= (above == mappings_.end() ? top() : above->first);
    const uint32_t moved = fits ? start : may_move ? room_for(whole_pages(size)) : 0;
    if (moved == 0) {
      mappings_ = before;
      throw Errno{std::errc::not_enough_memory};
    }
    if (moved != start) {
      Pages held;  // the two places may overlap
      empty(start, end, &held);
      for (auto& [page, bytes] : held) call_.syscall.write(page - start + moved, std::move(bytes));
    }
    mappings_[moved] = static_cast<uint32_t>(moved + whole_pages(size));
    return moved;
  }

 private:
  using Pages = std::map<uint32_t, std::string>;

  // Only the pages that have been used are looked at, so a large block that is not costs nothing.
  void empty(uint32_t start, uint32_t end, Pages* held = nullptr) {
    const std::string zeros(page_size, '\0');
    for (const uint32_t page : kernel_.ram.pages_in({start, end - start})) {
      std::string bytes = call_.syscall.read(page, page_size);
      if (bytes == zeros) continue;
      call_.syscall.write(page, zeros);
      if (held != nullptr) held->emplace(page, std::move(bytes));
    }
  }

  uint32_t floor() const {
    return range_.base + static_cast<uint32_t>(whole_pages(kernel_.state.break_size));
  }
  uint32_t top() const { return range_.base + range_.size; }

  // The highest, or 0.
  uint32_t room_for(uint64_t size) const {
    uint32_t end = top();
    for (auto taken = mappings_.rbegin(); taken != mappings_.rend() && end - taken->second < size;
         ++taken)
      end = taken->first;
    return end - floor() >= size ? static_cast<uint32_t>(end - size) : 0;
  }

  void cut_out(uint32_t start, uint32_t end) {
    for (auto next = mappings_.lower_bound(end); next != mappings_.begin();) {
      const auto [first, last] = *--next;
      if (last <= start) break;
      next = mappings_.erase(next);
      if (last > end) next = mappings_.emplace(end, last).first;
      if (first < start) mappings_[first] = start;
    }
  }

  Kernel& kernel_;
  const LinuxCall& call_;
  AddressRange range_;
  std::map<uint32_t, uint32_t>& mappings_;
};

}  // namespace

void add_memory_calls(Kernel& kernel) {
  kernel.add("brk", [&](const LinuxCall& call) { return Heap(kernel, call).move_break(call[0]); });
  kernel.add("mmap", [&](const LinuxCall& call) { return Heap(kernel, call).map(1); });
  kernel.add("mmap2", [&](const LinuxCall& call) { return Heap(kernel, call).map(page_size); });
  kernel.add("munmap", [&](const LinuxCall& call) {
    Heap(kernel, call).unmap(call[0], call[1]);
    return 0;
  });
  kernel.add("mremap", [&](const LinuxCall& call) {
    return Heap(kernel, call).remap(call[0], call[1], call[2], call[3] % 2 != 0);
  });
  kernel.answer({"mprotect", "madvise", "msync", "mlock", "munlock", "cacheflush"}, 0);
}

}  // namespace mipsoc
