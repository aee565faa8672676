#include "assembler/choose_dialect.h"

#include <algorithm>

#include "assembler/snippet.h"

namespace mipsoc {
namespace {

Diagnostic note(Location where, std::string message, std::string hint = {}) {
  return {Diagnostic::Severity::note, where, std::move(message), std::move(hint), {}};
}

}  // namespace

Assembly assemble_in_any_dialect(const Sources& files, AssemblerOptions options) {
  const auto in = [&](Dialect dialect) {
    options.dialect = dialect;
    return assemble(files, options);
  };
  Assembly mars = in(Dialect::mars);
  if (mars.ok) return mars;

  // With no main, data in the text is a forgotten .data, and would be run.
  Assembly spim = in(Dialect::spim);
  const Image& image = spim.program.image;
  const bool runs_data = !image.entry && image.text_holds_data;
  const Location refused =
      std::ranges::find(mars.diagnostics, Diagnostic::Severity::error, &Diagnostic::severity)
          ->location;
  if (!spim.ok && is_snippet(files)) {
    mars.diagnostics.push_back(note({}, "--dialect textbook reads this"));
  } else if (spim.error_count() < mars.error_count() && !runs_data &&
             refused.file < spim.program.sources.size()) {
    spim.diagnostics.insert(spim.diagnostics.begin(),
                            note(refused, "MARS refuses this, so --dialect spim is used",
                                 "--dialect mars says what MARS wants"));
    return spim;
  }
  return mars;
}

}  // namespace mipsoc
