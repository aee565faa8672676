// The debugging sections are those of DWARF 3.
#include "gdb/symbol_file.h"

#include <dwarf.h>
#include <elf.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "gdb/call_frames.h"

namespace mipsoc::gdb {
namespace {

struct Bytes : std::string {
  template <class T>
  Bytes& raw(const T& value) {
    append(reinterpret_cast<const char*>(&value), sizeof value);
    return *this;
  }
  Bytes& bytes(std::initializer_list<int> values) {
    for (const int value : values) push_back(static_cast<char>(value));
    return *this;
  }
  Bytes& word(size_t value) { return raw(static_cast<uint32_t>(value)); }
  Bytes& text(std::string_view value) {
    append(value);
    return bytes({0});
  }

  // Signed LEB128, which for a number that is not negative is unsigned LEB128 too.
  Bytes& leb(int64_t value) {
    for (; value < -64 || value > 63; value >>= 7) bytes({static_cast<int>(value & 0x7f) | 0x80});
    return bytes({static_cast<int>(value & 0x7f)});
  }
  Bytes& with_length(const std::string& part) {
    word(part.size()).append(part);
    return *this;
  }
};

constexpr uint16_t dwarf_version = 3;
enum Abbreviation : uint8_t { of_unit = 1, of_function, of_type, of_variable };

Bytes abbreviations() {
  Bytes out;
  const auto add = [&](Abbreviation code, int tag, std::initializer_list<int> attributes) {
    out.bytes({code, tag, code == of_unit ? 1 : 0, DW_AT_name, DW_FORM_string});
    out.bytes(attributes).bytes({0, 0});
  };
  add(of_unit, DW_TAG_compile_unit,
      {DW_AT_comp_dir, DW_FORM_string, DW_AT_language, DW_FORM_data2, DW_AT_stmt_list,
       DW_FORM_data4, DW_AT_low_pc, DW_FORM_addr, DW_AT_high_pc, DW_FORM_addr});
  add(of_function, DW_TAG_subprogram,
      {DW_AT_external, DW_FORM_flag, DW_AT_type, DW_FORM_ref4, DW_AT_low_pc, DW_FORM_addr,
       DW_AT_high_pc, DW_FORM_addr});
  add(of_type, DW_TAG_base_type, {DW_AT_byte_size, DW_FORM_data1, DW_AT_encoding, DW_FORM_data1});
  add(of_variable, DW_TAG_variable, {DW_AT_type, DW_FORM_ref4, DW_AT_location, DW_FORM_block1});
  return out.bytes({0});
}

// A function lasts until the next. A label of data is a word, or a byte if it is not aligned.
Bytes unit_info(const Listing& listing, const CallFrames& frames) {
  const Program& program = listing.program();
  const auto end_before = [&](uint32_t number) { return listing[number - 1].decoded.pc + 4; };
  const uint32_t count = listing.size() - 1;
  Bytes out;
  out.raw(dwarf_version).word(0).bytes({4, of_unit}).text(program.sources.at(0).name());
  out.text(std::filesystem::current_path().native()).raw(uint16_t{DW_LANG_Mips_Assembler}).word(0);
  out.word(listing[0].decoded.pc).word(count == 0 ? 0 : end_before(count));
  const size_t word_type = out.size() + 4;
  out.bytes({of_type}).text("int").bytes({4, DW_ATE_signed});
  const size_t byte_type = out.size() + 4;
  out.bytes({of_type}).text("char").bytes({1, DW_ATE_signed_char});

  const CodeNames labels(program);
  for (auto entry = frames.entries.begin(); entry != frames.entries.end();) {
    const uint32_t pc = listing[*entry].decoded.pc;
    const uint32_t next = ++entry == frames.entries.end() ? count : *entry;
    const bool handler = pc == program.image.map.exception_handler();
    const std::optional<std::string> label =
        program.address_of("main") == pc ? "main" : labels.at(pc);
    out.bytes({of_function}).text(label.value_or(handler ? "__handler" : "__start")).bytes({1});
    out.word(word_type).word(pc).word(end_before(next));
  }
  for (const Symbol& symbol : program.symbols) {
    if (!program.image.map.is_data(symbol.address)) continue;
    out.bytes({of_variable})
        .text(symbol.name)
        .word(symbol.address % 4 == 0 ? word_type : byte_type);
    out.bytes({5, DW_OP_addr}).word(symbol.address);
  }
  return Bytes().with_length(out.bytes({0}));
}

Bytes line_table(const Listing& listing) {
  Bytes header;
  header.bytes({1, 1, 0, 1, 13}).bytes({0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0});
  for (const SourceFile& file : listing.program().sources)
    header.text(file.name()).bytes({0, 0, 0});
  Bytes out;
  out.raw(dwarf_version).with_length(header.bytes({0}));
  for (const TextBlock& block : listing.program().image.text) {
    const Listing::Entry* previous = nullptr;
    for (uint32_t pc = block.base; pc != block.end(); pc += 4) {
      const Listing::Entry& entry = listing[listing.number_at(pc)];
      if (previous != nullptr && entry.line == previous->line && entry.file == previous->file)
        continue;
      out.bytes({0, 5, DW_LNE_set_address}).word(pc).bytes({DW_LNS_set_file}).leb(entry.file + 1);
      out.bytes({DW_LNS_advance_line})
          .leb(int64_t{entry.line} - (previous != nullptr ? previous->line : 1));
      out.bytes({DW_LNS_set_prologue_end, DW_LNS_copy});  // so `break f` is at f's first line
      previous = &entry;
    }
    out.bytes({0, 5, DW_LNE_set_address}).word(block.end()).bytes({0, 1, DW_LNE_end_sequence});
  }
  return Bytes().with_length(out);
}

void describe_frame(const CallFrame& frame, Bytes& out) {
  out.bytes({DW_CFA_def_cfa_sf, reg::sp}).leb(static_cast<int32_t>(frame.size));
  switch (frame.return_address) {
    case CallFrame::in_register: out.bytes({DW_CFA_register, reg::ra, frame.where}); break;
    case CallFrame::on_stack:
      out.bytes({DW_CFA_offset_extended_sf, reg::ra}).leb(frame.where);
      break;
    case CallFrame::lost: out.bytes({DW_CFA_val_expression, reg::ra, 1, DW_OP_lit0}); break;
    case CallFrame::none: out.bytes({DW_CFA_undefined, reg::ra}); break;
  }
}

// GDB looks a caller up one byte before its return address, so a row starts inside its instruction.
Bytes frame_table(const Listing& listing, const CallFrames& frames) {
  const auto padded = [](Bytes part) { return part.append((4 - part.size() % 4) % 4, DW_CFA_nop); };
  Bytes out;
  out.with_length(padded(Bytes().word(UINT32_MAX).bytes({dwarf_version, 0, 1, 1, reg::ra})));
  for (const TextBlock& block : listing.program().image.text) {
    Bytes rows;
    rows.word(0).word(block.base).word(4 * block.words.size());
    std::optional<CallFrame> previous;
    for (uint32_t pc = block.base, row = pc; pc != block.end(); pc += 4) {
      for (uint32_t at = pc; const CallFrame& frame : frames.around[listing.number_at(pc)]) {
        if (std::exchange(previous, frame) != frame)
          describe_frame(frame,
                         rows.bytes({DW_CFA_advance_loc4}).word(at - std::exchange(row, at)));
        ++at;
      }
    }
    out.with_length(padded(rows));
  }
  return out;
}

class ElfWriter {
 public:
  void add(std::string_view name, Elf32_Shdr header, std::string_view contents) {
    file_.resize((file_.size() + 3) / 4 * 4);
    header.sh_name = add_name(name);
    header.sh_offset = static_cast<uint32_t>(file_.size());
    if (header.sh_type != SHT_NOBITS) header.sh_size = static_cast<uint32_t>(contents.size());
    sections_.push_back(header);
    file_ += contents;
  }

  void add_symbols(const std::vector<Symbol>& symbols) {
    Bytes table;
    table.raw(Elf32_Sym{});
    for (const Symbol& symbol : symbols) {
      const auto home = std::ranges::find_if(sections_, [&](const Elf32_Shdr& section) {
        return (section.sh_flags & SHF_ALLOC) != 0 &&
               symbol.address - section.sh_addr < section.sh_size;
      });
      const auto section =
          static_cast<uint16_t>(home == sections_.end() ? SHN_ABS : home - sections_.begin());
      table.raw(Elf32_Sym{add_name(symbol.name), symbol.address, 0, STB_LOCAL, 0, section});
    }
    Elf32_Shdr header = section(SHT_SYMTAB);
    header.sh_link = static_cast<uint32_t>(sections_.size() + 1);
    header.sh_info = static_cast<uint32_t>(symbols.size() + 1);
    header.sh_entsize = sizeof(Elf32_Sym);
    add(".symtab", header, table);
  }

  std::string finish(uint32_t entry) {
    constexpr uint32_t o32 = 0x1000;
    add(".strtab", section(SHT_STRTAB), Bytes(names_).text(".strtab"));
    file_.resize((file_.size() + 3) / 4 * 4);
    const auto count = static_cast<uint16_t>(sections_.size());
    const Elf32_Ehdr header{{ELFMAG0, 'E', 'L', 'F', ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
                            ET_EXEC,
                            EM_MIPS,
                            EV_CURRENT,
                            entry,
                            0,
                            static_cast<uint32_t>(file_.size()),
                            EF_MIPS_ARCH_32R2 | o32,
                            sizeof(Elf32_Ehdr),
                            0,
                            0,
                            sizeof(Elf32_Shdr),
                            count,
                            static_cast<uint16_t>(count - 1)};
    for (const Elf32_Shdr& section : sections_) file_.raw(section);
    return file_.replace(0, sizeof header, Bytes().raw(header));
  }

  static Elf32_Shdr section(uint32_t type, uint32_t flags = 0, AddressRange range = {}) {
    return {0, type, flags, range.base, 0, range.size, 0, 0, 1, 0};
  }

 private:
  uint32_t add_name(std::string_view name) {
    const size_t at = names_.size();
    names_.text(name);
    return static_cast<uint32_t>(at);
  }

  Bytes file_ = Bytes().raw(Elf32_Ehdr{});
  Bytes names_ = Bytes().text("");
  std::vector<Elf32_Shdr> sections_{1};
};

// Debian's code suits an FPU of either width. GDB takes that for none, and would look for a
// function's result in the wrong registers. So it is told which width this one is.
std::string with_our_fpu(std::string elf) {
  constexpr int tag_of_file = 1, tag_of_float_abi = 4;
  const std::string attribute = Bytes()
                                    .text("gnu")
                                    .bytes({tag_of_file})
                                    .word(7)
                                    .bytes({tag_of_float_abi, Val_GNU_MIPS_ABI_FP_XX});
  if (const size_t at = elf.rfind(attribute); at != std::string::npos)
    elf[at + attribute.size() - 1] = Val_GNU_MIPS_ABI_FP_DOUBLE;
  return elf;
}

}  // namespace

std::string elf_for_gdb(const Program& program, bool delay_slots) {
  if (program.compiled()) return with_our_fpu(std::string(program.elf->text()));
  const Listing listing(program);
  const CallFrames frames(listing, delay_slots);
  const MemoryMap& map = program.image.map;
  ElfWriter elf;
  for (const TextBlock& block : program.image.text) {
    elf.add(map.text.contains(block.base) ? ".text" : ".ktext",
            ElfWriter::section(SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, {block.base}),
            {reinterpret_cast<const char*>(block.words.data()), 4 * block.words.size()});
  }
  elf.add(".data", ElfWriter::section(SHT_NOBITS, SHF_ALLOC | SHF_WRITE, map.data), "");
  elf.add(".kdata", ElfWriter::section(SHT_NOBITS, SHF_ALLOC | SHF_WRITE, map.kernel_data), "");
  const Elf32_Shdr debugging = ElfWriter::section(SHT_MIPS_DWARF);
  elf.add(".debug_abbrev", debugging, abbreviations());
  elf.add(".debug_info", debugging, unit_info(listing, frames));
  elf.add(".debug_line", debugging, line_table(listing));
  elf.add(".debug_frame", debugging, frame_table(listing, frames));
  elf.add_symbols(program.symbols);
  return elf.finish(program.image.start());
}

}  // namespace mipsoc::gdb
