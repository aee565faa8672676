#include "assembler/assembler.h"

#include <list>

#include "assembler/choose_dialect.h"
#include "assembler/data_claims.h"
#include "assembler/data_segment.h"
#include "assembler/directives.h"
#include "assembler/hex_image.h"
#include "assembler/hints.h"
#include "assembler/literals.h"
#include "assembler/macros.h"
#include "assembler/snippet.h"
#include "assembler/spim_statement.h"
#include "assembler/text_segment.h"

namespace mipsoc {
namespace {

using Kind = Token::Kind;

constexpr auto directives = [] {
  std::array<std::string_view, directive_table.size()> names;
  std::ranges::transform(directive_table, names.begin(), &Directive::name);
  return names;
}();

// What compilers write for a debugger.
constexpr auto spim_passes_over = std::to_array<std::string_view>(
    {".set", ".ent", ".end", ".frame", ".mask", ".fmask", ".file", ".loc", ".option", ".verstamp",
     ".alias", ".noalias", ".asm0", ".bgnb", ".endb", ".livereg", ".vreg"});

// Sends each statement to the segment that it belongs in.
class Assembler {
 public:
  Assembler(Workspace& workspace, Program& program, const AssemblerOptions& options,
            InlineStubs& inline_stubs)
      : workspace_(workspace),
        diagnostics_(workspace.diagnostics),
        program_(program),
        options_(options),
        dialect_(options.dialect.value()),
        symbols_(workspace.sources, dialect_ == Dialect::spim),
        constants_(symbols_, diagnostics_, options.harness_files),
        text_(options, symbols_, diagnostics_, inline_stubs),
        data_(program.image, symbols_, diagnostics_, options.warn_of_unsigned_data),
        segments_{{{".text", false, options.map.text.base},
                   {".ktext", false, options.map.kernel_text.base},
                   {".data", true, options.map.data_base},
                   {".kdata", true, options.map.kernel_data.base}}},
        extern_counter_(options.map.extern_base) {}

  void run(uint32_t file_count) {
    std::list<File> files;
    for (uint32_t number = 0; number < file_count; ++number) {
      File& file = files.emplace_back(File{number, Reader(workspace_, options_), {}});
      file.lines = file.reader.read(number);
      if (dialect_ == Dialect::spim && declare(file) && options_.harness_files == 0)
        files.splice(files.begin(), files, std::prev(files.end()));
    }
    for (File& file : files) {
      add_file(file);
      if (file.number + 1 == options_.harness_files) choose_entry();
    }
    if (options_.harness_files == 0) choose_entry();

    data_.finish();
    text_.finish(program_);
    claims_.report(options_.harness_files, symbols_, diagnostics_);
    program_.symbols = symbols_.symbols();
    program_.dialect = dialect_;
    if (dialect_ == Dialect::spim) take_spims_system();
    if (dialect_ == Dialect::mips32r2) program_.image.isa = Isa::mips32r2;
  }

 private:
  struct File {
    uint32_t number;
    Reader reader;
    std::vector<Line> lines;
  };

  struct Segment {
    std::string_view directive;
    bool holds_data;
    uint32_t counter;
  };

  // Its constants. Returns whether it is a runtime, such as Cool's, which SPIM loads before the
  // rest.
  bool declare(const File& file) {
    bool starts = false;
    for (const Line& line : file.lines) {
      const Tokens statement = without_labels(line);
      if (Constants::is_definition(statement)) constants_.declare(statement, file.number);
      starts = starts || (line[0].text == "__start" && statement.size() < line.size());
    }
    return starts;
  }

  void add_file(File& file) {
    file_ = file.number;
    enter(segments_[0], {});
    symbols_.begin_file();
    data_.begin_file();
    globals_.clear();

    MacroExpander macros(workspace_, file.reader,
                         [&](Tokens line, const MacroCall* call) { add_line(line, call, macros); });
    macros.run(file.lines);
    for (const Token& name : globals_) {
      diagnostics_.attempt(nullptr, [&] { symbols_.make_global(name); });
    }
  }

  // From the labels so far, so that a submission's main cannot take the place of a harness.
  void choose_entry() {
    std::optional<uint32_t>& entry = program_.image.entry;
    if (options_.harness_files != 0) entry = options_.map.text.base;
    if (dialect_ != Dialect::spim) return;
    program_.symbols = symbols_.symbols();
    for (const char* name : {"main", "__start"}) {
      const std::optional<uint32_t> address = program_.address_of(name);
      if (address && options_.map.is_text(*address)) entry = address;
    }
  }

  // Its heap starts 64 KiB into the data, which Cool's collector shows, or else after the data.
  void take_spims_system() {
    program_.image.spim_syscalls = true;
    MemoryMap& map = program_.image.map;
    if (!map.compact()) map.heap_base = std::max(map.data_base + 0x10000, (data_end_ + 7) & ~7U);
  }

  void add_line(Tokens line, const MacroCall* call, const MacroExpander& macros) {
    const Tokens statement = without_labels(line);
    for (size_t i = 0; i < line.size() - statement.size(); i += 2) {
      diagnostics_.attempt(
          call, [&] { symbols_.define(line[i], segment_->counter, segment_->holds_data); });
    }
    if (statement.empty()) return;
    if (dialect_ == Dialect::spim) return add_spim_statement(statement, call, macros);
    add_statement(statement, call, macros);
  }

  void add_spim_statement(Tokens statement, const MacroCall* call, const MacroExpander& macros) {
    if (Constants::is_definition(statement)) return constants_.check(statement, file_);
    const Token& first = statement[0];
    const std::string name = to_lower(first.text);
    if (std::ranges::count(spim_passes_over, name) != 0) return;
    if (name == ".rdata" || name == ".sdata") return enter(segments_[2], {});
    if (name == ".comm" || name == ".lcomm") return reserve(statement, call);
    if (name == "rfe") {  // of MIPS I, and so undefined if it is ever run, as in SPIM
      Line word(2, first);
      word[0].text = ".word";
      word[1].text = "0x42000010";
      word[1].kind = Kind::number;
      return run_directive(word, call);
    }
    const bool known = is_directive(name) || forms_of(name, dialect_) != nullptr;
    const bool only_values =
        !known && segment_->holds_data && !(first.is(Kind::name) && name[0] == '.');
    if (!known && !only_values) return add_statement(statement, call, macros);
    add_statement(respelled(statement, only_values, file_, constants_, workspace_), call, macros);
  }

  // .comm LABEL BYTES makes room in .data, from any segment. .lcomm's label is not global.
  void reserve(Tokens statement, const MacroCall* call) {
    if (statement.size() < 3 || !statement[1].is(Kind::name)) {
      throw SourceError(location_of(statement),
                        in_quotes(statement[0].text) + " needs a label and its size in bytes");
    }
    Line space = respelled(statement.subspan(1), false, file_, constants_, workspace_);
    space[0].text = ".space";
    space.resize(2);  // GCC adds an alignment
    Segment& current = *segment_;
    enter(segments_[2], {});
    data_.align(8);
    diagnostics_.attempt(call, [&] {
      symbols_.define(statement[1], segment_->counter, true);
      if (statement[0].is_word(".comm")) globals_.push_back(statement[1]);
      run_directive(space, call);
    });
    enter(current, {});
  }

  void add_statement(Tokens statement, const MacroCall* call, const MacroExpander& macros) {
    const Token& first = statement[0];
    if (first.is(Kind::name) && first.text[0] == '.') return run_directive(statement, call);
    const Forms* forms = forms_of(first.text, dialect_);
    if (segment_->holds_data) return add_to_data(statement, forms != nullptr, call);
    if (forms == nullptr && is_hex_image(workspace_.sources[first.location.file])) {
      throw LimitError({first.location.file}, "this is a hex image, and not assembly",
                       "an image runs by itself, or with the image of its data");
    }
    if (forms == nullptr) throw unknown_instruction(statement, macros);
    if (dialect_ == Dialect::spim) data_.align(4);
    text_.add(*forms, statement, call, segment_->counter);
  }

  void add_to_data(Tokens statement, bool is_instruction, const MacroCall* call) {
    if (is_instruction) {
      if (std::exchange(warned_of_instructions_, true)) return;
      return diagnostics_.warning(location_of(statement),
                                  "instructions in a data segment are left out of the program",
                                  "put .text before them");
    }
    if (statement.size() > 1 && DataSegment::handles(to_lower(statement[1].text))) {
      // Defined, so that its uses are not errors too.
      symbols_.define(statement[0], segment_->counter, true);
      throw SourceError(statement[0].location, "a label needs a ':' after it");
    }
    claiming(statement, [&] { data_.continue_values(statement, call); });
  }

  template <class LayOut>
  void claiming(Tokens statement, const LayOut& lay_out) {
    const uint32_t begin = segment_->counter;
    lay_out();
    if (!segment_->holds_data)
      return text_.add_data(begin, segment_->counter, location_of(statement));
    if (options_.map.data.contains(segment_->counter))
      data_end_ = std::max(data_end_, segment_->counter);
    if (!statement[0].is_word(".align"))
      claims_.add(file_, begin, segment_->counter, location_of(statement));
  }

  SourceError unknown_instruction(Tokens statement, const MacroExpander& macros) const {
    const Token& first = statement[0];
    std::string hint = hint_for_statement(statement);
    if (!first.is(Kind::name)) {
      SourceError error = unexpected(first, "an instruction or a directive");
      error.hint = hint;
      return error;
    }
    if (hint.empty() && forms_of(first.text, Dialect::mips32r2) != nullptr)
      hint = "MARS lacks it; --dialect mips32r2 has it";
    if (hint.empty()) hint = suggest(first.text, macros.names());
    if (hint.empty()) hint = suggest(first.text, mnemonics(dialect_));
    if (hint.empty() && (statement.size() == 1 || is_mnemonic(statement[1].text))) {
      hint = "a label needs a ':' after it";
    }
    return {first.location, "unknown instruction " + in_quotes(first.text), hint};
  }

  void run_directive(Tokens statement, const MacroCall* call) {
    const Location where = statement[0].location;
    const std::string name = to_lower(statement[0].text);
    for (Segment& segment : segments_) {
      if (name == segment.directive) return enter(segment, statement.subspan(1));
    }
    if (DataSegment::handles(name)) {
      const bool text_takes_data = !options_.map.compact() && !options_.map.shares_addresses();
      if (segment_->holds_data ||
          (dialect_ == Dialect::spim && (name == ".align" || text_takes_data)) ||
          (dialect_ == Dialect::mips32r2 && name == ".word" && text_takes_data))
        return claiming(statement, [&] { data_.run_directive(statement, call); });
      throw SourceError(where, in_quotes(name) + " cannot stand in a text segment",
                        name == ".align" ? "SPIM allows this; here, instructions are always aligned"
                                         : "put .data before it");
    }
    if (name == ".globl") return declare_globals(statement);
    if (name == ".extern") return declare_external(statement);
    if (name == ".end_macro") throw SourceError(where, ".end_macro without a .macro");
    if (name == ".set") return diagnostics_.mars_warning(where, ".set is ignored");
    diagnostics_.mars_warning(where,
                              "unknown directive " + in_quotes(name) + "; the line is ignored",
                              suggest(name, directives));
  }

  void enter(Segment& segment, Tokens operands) {
    segment_ = &segment;
    warned_of_instructions_ = false;
    data_.enter(segment.counter, !segment.holds_data);
    if (operands.empty()) return;
    if (operands[0].is(Kind::number)) {
      segment.counter = static_cast<uint32_t>(integer_value(operands[0], diagnostics_));
    } else if (!operands.back().is(Kind::colon) || operands.size() > 1) {
      diagnostics_.warning(location_of(operands), "this is not an address, so it is ignored",
                           "each statement takes a line");
    }
  }

  void declare_globals(Tokens statement) {
    if (statement.size() < 2) throw SourceError(statement[0].location, ".globl needs a label");
    for (const Token& name : statement.subspan(1)) {
      if (!name.is(Kind::name)) throw unexpected(name, "a label");
      globals_.push_back(name);
    }
  }

  void declare_external(Tokens statement) {
    const int32_t size = statement.size() == 3 ? integer_value(statement[2], diagnostics_) : -1;
    if (size < 0 || !statement[1].is(Kind::name)) {
      throw SourceError(location_of(statement), ".extern needs a label and its size in bytes");
    }
    if (symbols_.define_external(statement[1], extern_counter_)) {
      const uint32_t end = extern_counter_ + static_cast<uint32_t>(size);
      claims_.add(file_, std::exchange(extern_counter_, end), end, location_of(statement));
    }
  }

  Workspace& workspace_;
  Diagnostics& diagnostics_;
  Program& program_;
  const AssemblerOptions& options_;
  Dialect dialect_;
  SymbolTable symbols_;
  Constants constants_;
  TextSegment text_;
  DataSegment data_;
  DataClaims claims_;
  size_t file_ = 0;
  std::array<Segment, 4> segments_;
  Segment* segment_ = nullptr;
  uint32_t extern_counter_;
  uint32_t data_end_ = 0;
  std::vector<Token> globals_;  // settled at the end of the file
  bool warned_of_instructions_ = false;
};

Assembly assemble_once(Sources files, const AssemblerOptions& options, InlineStubs& inline_stubs) {
  const auto count = static_cast<uint32_t>(files.size());
  Workspace workspace;
  workspace.sources = std::move(files);

  Assembly result;
  result.program.image.map = options.map;
  try {
    Assembler(workspace, result.program, options, inline_stubs).run(count);
  } catch (const LimitError& failure) {
    workspace.diagnostics.error(failure);
  }
  result.diagnostics = workspace.diagnostics.sorted();
  result.ok = !workspace.diagnostics.has_errors();
  result.program.sources = std::move(workspace.sources);
  return result;
}

Assembly assemble_program(Sources files, const AssemblerOptions& options) {
  // A stub can put another branch out of reach. After the last pass, that is an error.
  constexpr int most_passes = 16;
  const auto count = std::ssize(files);
  InlineStubs inline_stubs;
  for (int pass = 1;; ++pass) {
    const size_t known = inline_stubs.size();
    Assembly result = assemble_once(std::move(files), options, inline_stubs);
    if (inline_stubs.size() == known || pass == most_passes) return result;
    files = std::move(result.program.sources);
    files.erase(files.begin() + count, files.end());  // those that were included
  }
}

}  // namespace

std::string Assembly::messages() const {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += render(diagnostic, program.sources);
  return text;
}

size_t Assembly::error_count() const {
  return static_cast<size_t>(
      std::ranges::count(diagnostics, Diagnostic::Severity::error, &Diagnostic::severity));
}

bool is_directive(std::string_view lower_case) {
  return std::ranges::count(directives, lower_case) != 0;
}

Assembly assemble(Sources files, const AssemblerOptions& options) {
  if (options.harness_files == 0 && !files.empty() && is_hex_image(files[0]))
    return load_hex_image(std::move(files), options.map);
  if (!options.dialect) return assemble_in_any_dialect(files, options);
  if (options.dialect == Dialect::textbook) return assemble_snippet(std::move(files), options);
  return assemble_program(std::move(files), options);
}

}  // namespace mipsoc
