#include "assembler/elf.h"

#include <fmt/core.h>
#include <libelf.h>

#include <cstring>
#include <memory>

namespace mipsoc {
namespace {

// A little over 256 MiB, so that a program can have that much beside the C library's own.
constexpr AddressRange heap_range = {0x10400000, 260 << 20};
constexpr AddressRange stack_range = {0x7f800000, 8 << 20};

void require(bool condition, const std::string& otherwise) {
  if (!condition) throw std::runtime_error(otherwise);
}

template <class T>
T* whole(T* part) {
  require(part != nullptr, fmt::format("it is damaged or cut short ({})", elf_errmsg(-1)));
  return part;
}

void check_header(Elf* elf) {
  const char* identity = whole(elf_getident(elf, nullptr));
  require(identity[EI_CLASS] == ELFCLASS32,
          "it is a 64-bit program; build it with mipsel-linux-gnu-gcc");
  const Elf32_Ehdr& header = *whole(elf32_getehdr(elf));
  require(header.e_machine == EM_MIPS,
          "it is not a MIPS program; build it with mipsel-linux-gnu-gcc");
  require(identity[EI_DATA] == ELFDATA2LSB, "it is big-endian; build it with -EL");
  require(header.e_type != ET_REL, "it is an object file; link it, with -static");
  require(header.e_type == ET_EXEC, "it is dynamically linked; link it with -static");
  require((header.e_phoff | header.e_shoff) % 4 == 0, "it is damaged");
  constexpr uint32_t mips32r6 = 0x90000000, mips16_or_micromips = 0x06000000;
  require((header.e_flags & EF_MIPS_ARCH) < mips32r6 && (header.e_flags & mips16_or_micromips) == 0,
          "it is built for Release 6, MIPS16 or microMIPS; build it with -march=mips32r2");
}

// Release 2's FPU may have 32 registers of 64 bits. Ours has the 32 words of every other.
void check_float_registers(std::string_view abi_flags) {
  constexpr size_t float_abi = 7;
  require(abi_flags.size() <= float_abi || abi_flags[float_abi] < Val_GNU_MIPS_ABI_FP_64,
          "it needs 64-bit floating-point registers; build it without -mfp64 and -mmsa");
}

class Loader {
 public:
  Loader(Elf* elf, const SourceFile& file) : elf_(elf), file_(file) {}

  Program load() {
    check_header(elf_);
    size_t count = 0;
    require(elf_getphdrnum(elf_, &count) == 0 && count > 0, "it has nothing to load");
    const std::span segments(whole(elf32_getphdr(elf_)), count);
    image_.isa = Isa::mips32r2;
    image_.program_headers = {0, static_cast<uint32_t>(count)};
    for (const Elf32_Phdr& segment : segments) load_segment(segment);

    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_, section)) != nullptr;) {
      const Elf32_Shdr& header = *whole(elf32_getshdr(section));
      if (header.sh_type == SHT_SYMTAB) load_symbols(section, header.sh_link);
      if ((header.sh_flags & SHF_EXECINSTR) != 0)
        load_text(header.sh_addr, header.sh_offset, header.sh_size);
    }
    if (code_.empty()) {  // it has no section table
      for (const Elf32_Phdr& segment : segments) {
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
          load_text(segment.p_vaddr, segment.p_offset, segment.p_filesz);
        }
      }
    }

    image_.entry = elf32_getehdr(elf_)->e_entry;
    gather_text();
    require(image_.word_at(*image_.entry).has_value(),
            fmt::format("no instruction stands at its entry point, {:#010x}", *image_.entry));
    lay_out_memory();
    program_.elf = std::make_shared<const SourceFile>(file_);
    return std::move(program_);
  }

 private:
  std::string_view contents(uint32_t offset, uint32_t size) const {
    require(uint64_t{offset} + size <= file_.text().size(), "it is cut short");
    return file_.text().substr(offset, size);
  }

  void load_segment(const Elf32_Phdr& segment) {
    require(segment.p_type != PT_INTERP && segment.p_type != PT_DYNAMIC,
            "it is dynamically linked; link it with -static");
    if (segment.p_type == PT_MIPS_ABIFLAGS)
      check_float_registers(contents(segment.p_offset, segment.p_filesz));
    if (segment.p_type != PT_LOAD || segment.p_memsz == 0) return;
    const uint64_t end = uint64_t{segment.p_vaddr} + segment.p_memsz;
    require(segment.p_filesz <= segment.p_memsz && end <= UINT32_MAX, "it is damaged");

    if (const uint32_t offset = elf32_getehdr(elf_)->e_phoff - segment.p_offset;
        offset < segment.p_filesz)
      image_.program_headers->address = segment.p_vaddr + offset;

    const MemoryMap& map = image_.map;
    if (!map.data.contains(segment.p_vaddr) || !map.data.contains(static_cast<uint32_t>(end - 1))) {
      low_ = std::min<uint64_t>(low_, segment.p_vaddr);
      high_ = std::max(high_, end);
    } else {
      image_.map.heap_base = std::max(map.heap_base, static_cast<uint32_t>(end + 7) & ~7U);
    }
    uint32_t address = segment.p_vaddr;
    for (std::string_view bytes = contents(segment.p_offset, segment.p_filesz); !bytes.empty();) {
      const uint32_t offset = address % page_size;
      const size_t size = std::min<size_t>(bytes.size(), page_size - offset);
      std::memcpy(&image_.data[address - offset][offset], bytes.data(), size);
      address += static_cast<uint32_t>(size);
      bytes.remove_prefix(size);
    }
  }

  void load_text(uint32_t address, uint32_t offset, uint32_t size) {
    require(address % 4 == 0 && uint64_t{address} + size <= UINT32_MAX, "it is damaged");
    if (size >= 4) code_.emplace(address, contents(offset, size / 4 * 4));
  }

  void load_symbols(Elf_Scn* table, size_t names) {
    require(elf32_getshdr(table)->sh_offset % 4 == 0, "it is damaged");
    const Elf_Data& data = *whole(elf_getdata(table, nullptr));
    for (size_t i = 0; i < data.d_size / sizeof(Elf32_Sym); ++i) {
      const Elf32_Sym& symbol = static_cast<const Elf32_Sym*>(data.d_buf)[i];
      const std::string_view name = whole(elf_strptr(elf_, names, symbol.st_name));
      if (name == "_gp") image_.map.gp = symbol.st_value;
      const bool marker = name == "_ftext" || name == "_fdata" || name == "_gp";  // of the linker's
      if (name.empty() || marker || symbol.st_shndx == SHN_UNDEF ||
          ELF32_ST_TYPE(symbol.st_info) > STT_FUNC)
        continue;
      program_.symbols.push_back({std::string(name.substr(0, 2000)), symbol.st_value,
                                  ELF32_ST_BIND(symbol.st_info) != STB_LOCAL,
                                  ELF32_ST_TYPE(symbol.st_info) == STT_FUNC});
    }
  }

  // Whatever lies outside the usual data memory gets the RAM that .kdata would have had.
  void lay_out_memory() {
    MemoryMap& map = image_.map;
    map.sp &= ~15U;  // C wants it aligned
    map.heap = heap_range;
    map.stack = stack_range;
    if (high_ == 0) return;
    const auto base = static_cast<uint32_t>(low_ - low_ % page_size);
    const uint64_t size = (high_ - base + page_size - 1) / page_size * page_size;
    for (const AddressRange& taken : {map.data, map.heap, map.stack, map.devices}) {
      require(
          base + size <= taken.base || base > taken.last(),
          fmt::format("its code and static data, {} MiB in all, run into the memory at {:#010x}",
                      size >> 20, taken.base));
    }
    map.text = map.kernel_data = {base, static_cast<uint32_t>(size)};
  }

  void gather_text() {
    std::vector<TextBlock>& text = image_.text;
    for (size_t size = 0; const auto& [address, bytes] : code_) {
      require((size += bytes.size()) <= 16 << 20, "it has over 16 MiB of code");
      require(text.empty() || text.back().end() <= address, "it is damaged");
      if (text.empty() || text.back().end() != address) text.push_back({address, {}});
      std::vector<uint32_t>& words = text.back().words;
      words.resize(words.size() + bytes.size() / 4);
      std::memcpy(&words[words.size() - bytes.size() / 4], bytes.data(), bytes.size());
    }
  }

  Elf* elf_;
  const SourceFile& file_;
  Program program_;
  Image& image_ = program_.image;
  std::map<uint32_t, std::string_view> code_;  // by address
  uint64_t low_ = UINT32_MAX;                  // of what lies outside the usual data memory
  uint64_t high_ = 0;
};

}  // namespace

Program load_elf(const SourceFile& file) {
  std::string bytes(file.text());
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(bytes.data(), bytes.size()),
                                                     elf_end);
  return Loader(whole(elf.get()), file).load();
}

}  // namespace mipsoc
