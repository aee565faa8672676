// The program's documents, and the requests that pages make of them. workbench/page/documents.js is
// the other end.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <set>

#include "assembler/assembler.h"
#include "workbench/document.h"

namespace mipsoc {

class Editor {
 public:
  explicit Editor(Disk& disk) : disk_(disk) {}

  // From the documents, as they would be saved. Opens each file that the program names or includes.
  // Throws std::runtime_error.
  Assembly assemble(const std::vector<std::string>& paths, AssemblerOptions options);

  // The latest assembly is the one that is shown, and its documents' lines are followed from here.
  // If it has errors, nothing `runs`.
  void mark_loaded(bool runs);

  // Offers pages a file that no program names, such as its data. Throws std::runtime_error.
  void offer(const std::string& path) { offered_.insert(&open(path)); }

  // The document that a source of an assembly came from.
  const Document& document_of(const std::string& path) const { return *by_path_.at(path); }
  const std::deque<Document>& documents() const { return documents_; }

  // What goes wrong is in the answer.
  nlohmann::ordered_json obey(const nlohmann::ordered_json& request);

 private:
  struct Message {
    const Document* document;
    uint32_t line;
    Diagnostic::Severity severity;
    std::string text;
  };

  Document& open(const std::string& path);
  Document& named(const std::string& name);
  void carry_out(const nlohmann::ordered_json& request, std::vector<std::string>& errors);
  nlohmann::ordered_json describe(const nlohmann::ordered_json& known_versions) const;

  Disk& disk_;
  std::deque<Document> documents_;
  std::map<std::string, Document*> by_path_;  // a file may be included by several paths

  std::set<const Document*> in_use_;  // by the latest assembly
  std::vector<Message> messages_;     // of that assembly
  std::set<const Document*> loaded_;  // those of the program that runs
  std::set<const Document*> offered_;
};

}  // namespace mipsoc
