#include "assembler/elf.h"

#include <fmt/core.h>
#include <libelf.h>

#include <cstring>
#include <memory>

#include "model/isa/encoding.h"

namespace mipsoc {
namespace {

constexpr uint32_t largest_span = 64 << 20;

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
  require(header.e_type != ET_REL, "it is an object file; link it, with -static -nostdlib");
  require(header.e_type == ET_EXEC, "it is dynamically linked; link it with -static -nostdlib");
  require((header.e_phoff | header.e_shoff) % 4 == 0, "it is damaged");
  constexpr uint32_t mips32r6 = 0x90000000, mips16_or_micromips = 0x06000000;
  require((header.e_flags & EF_MIPS_ARCH) < mips32r6 && (header.e_flags & mips16_or_micromips) == 0,
          "it is built for Release 6, MIPS16 or microMIPS; build it with -march=mips32");
}

bool is_float_compare(uint32_t word) { return (word & 0xffc00030) == 0x46000030; }

// Compilers fill fields that MARS leaves zero, and give hints that mean nothing on this core.
uint32_t in_mars_encoding(uint32_t word) {
  const uint32_t opcode = word >> 26, function = word & 0x3f;
  const bool has_code = opcode == 0 && (function == 0x0c || (function >= 0x30 && function <= 0x36));
  if (has_code) return word & (function == 0x0c ? 0x3f : ~0xffc0U);  // syscall, traps
  if (opcode == 0x1c && (function & ~1U) == 0x20)
    return word & ~bits_of(Field::rt).mask();                         // clz, clo
  if ((opcode == 0 && function == 0x0f) || opcode == 0x33) return 0;  // sync, pref
  return is_float_compare(word) && (function == 0x34 || function == 0x36) ? word | 8
                                                                          : word;  // c.olt, c.ole
}

class Loader {
 public:
  Loader(Elf* elf, const SourceFile& file) : elf_(elf), file_(file) {}

  Program load() {
    check_header(elf_);
    size_t count = 0;
    require(elf_getphdrnum(elf_, &count) == 0 && count > 0, "it has nothing to load");
    const std::span segments(whole(elf32_getphdr(elf_)), count);
    for (const Elf32_Phdr& segment : segments) load_segment(segment);

    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_, section)) != nullptr;) {
      const Elf32_Shdr& header = *whole(elf32_getshdr(section));
      if (header.sh_type == SHT_SYMTAB) load_symbols(section, header.sh_link);
      if ((header.sh_flags & SHF_EXECINSTR) != 0)
        load_text(header.sh_addr, header.sh_offset, header.sh_size);
    }
    if (words_.empty()) {  // it has no section table
      for (const Elf32_Phdr& segment : segments) {
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
          load_text(segment.p_vaddr, segment.p_offset, segment.p_filesz);
        }
      }
    } else {
      refuse_unknown_instructions();
    }

    image_.entry = elf32_getehdr(elf_)->e_entry;
    require(words_.contains(*image_.entry),
            fmt::format("no instruction stands at its entry point, {:#010x}", *image_.entry));
    lay_out_memory();
    gather_text();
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
            "it is dynamically linked; link it with -static -nostdlib");
    if (segment.p_type != PT_LOAD || segment.p_memsz == 0) return;
    const uint64_t end = uint64_t{segment.p_vaddr} + segment.p_memsz;
    require(segment.p_filesz <= segment.p_memsz && end <= UINT32_MAX, "it is damaged");

    const MemoryMap& map = image_.map;
    if (!map.data.contains(segment.p_vaddr) || !map.data.contains(static_cast<uint32_t>(end - 1))) {
      low_ = std::min<uint64_t>(low_, segment.p_vaddr);
      high_ = std::max(high_, end);
      require(high_ - low_ <= largest_span, "its segments spread over more than 64 MiB");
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
    constexpr size_t most_words = 1 << 20;
    require(address % 4 == 0 && uint64_t{address} + size <= UINT32_MAX, "it is damaged");
    require(words_.size() + size / 4 <= most_words, "it has over 4 MiB of code");
    const std::string_view bytes = contents(offset, size);
    for (uint32_t at = 0; at + 4 <= size; at += 4) {
      uint32_t word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      words_[address + at] = in_mars_encoding(word);
    }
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

  void refuse_unknown_instructions() const {
    for (const auto& [address, word] : words_) {
      if (identify(word) != nullptr) continue;
      const Symbol* function = nullptr;
      for (const Symbol& symbol : program_.symbols) {
        if (symbol.address <= address &&
            (function == nullptr || symbol.address > function->address))
          function = &symbol;
      }
      throw std::runtime_error(fmt::format(
          "the instruction {:#010x} at {:#010x}{} is not one of MARS's; {}", word, address,
          function == nullptr ? "" : ", in " + in_quotes(function->name) + ",",
          is_float_compare(word) ? "it has no unordered comparison, so write x != x for isnan(x)"
                                 : "build everything with -march=mips32 -mfp32 -nostdlib, since "
                                   "Debian's libraries use MIPS32 Release 2"));
    }
  }

  // Whatever lies outside the usual data memory gets the RAM that .kdata would have had.
  void lay_out_memory() {
    MemoryMap& map = image_.map;
    map.sp &= ~15U;  // C wants it aligned
    if (high_ == 0) return;
    const auto base = static_cast<uint32_t>(low_ - low_ % page_size);
    const uint64_t size = (high_ - base + page_size - 1) / page_size * page_size;
    for (const AddressRange& taken : {map.data, map.stack, map.devices}) {
      require(base + size <= taken.base || base > taken.last(),
              fmt::format("its segments run into the memory at {:#010x}", taken.base));
    }
    map.text = map.kernel_data = {base, static_cast<uint32_t>(size)};
  }

  void gather_text() {
    for (const auto& [address, word] : words_) {
      if (image_.text.empty() || image_.text.back().end() != address)
        image_.text.push_back({address, {}});
      image_.text.back().words.push_back(word);
    }
  }

  Elf* elf_;
  const SourceFile& file_;
  Program program_;
  Image& image_ = program_.image;
  std::map<uint32_t, uint32_t> words_;
  uint64_t low_ = UINT32_MAX;  // of what lies outside the usual data memory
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
