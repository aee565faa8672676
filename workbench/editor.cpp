#include "workbench/editor.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "waves/file_labels.h"
#include "workbench/line_changes.h"

namespace mipsoc {
namespace {

using Json = nlohmann::ordered_json;

// One file's trouble does not stop the others.
template <class Step>
void attempt(std::vector<std::string>& errors, const Step& step) {
  try {
    step();
  } catch (const std::exception& error) {
    errors.emplace_back(error.what());
  }
}

// An unreadable file keeps its text. Saving or reloading it gives the cause.
void glance_at_disk(Document& document) {
  std::vector<std::string> ignored;
  attempt(ignored, [&] { document.look_at_disk(); });
}

Json conflict_json(const Document& document, const Document::Rival& rival) {
  const Lines mine = lines_of(document.text()), theirs = lines_of(rival.text);
  const auto some = [](const Lines& lines, size_t begin, size_t end) {
    return Lines(lines.data() + begin, lines.data() + end);
  };
  Json differences = Json::array();
  for (const LineChange& change : line_changes(mine, theirs)) {
    differences.push_back({{"line", change.old_begin + 1},
                           {"mine", some(mine, change.old_begin, change.old_end)},
                           {"theirs", some(theirs, change.new_begin, change.new_end)}});
  }
  constexpr std::array origins = {"disk", "page", "set aside"};
  return {{"number", document.conflict_number()},
          {"origin", origins.at(rival.origin)},
          {"differences", differences}};
}

}  // namespace

Document& Editor::open(const std::string& path) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) return *known->second;
  const std::string identity = disk_.identity(path);
  const auto same = std::ranges::find(
      documents_, identity, [&](const Document& other) { return disk_.identity(other.name()); });
  Document& document = same == documents_.end() ? documents_.emplace_back(path, disk_) : *same;
  by_path_[path] = &document;
  return document;
}

// A name that is not UTF-8 comes back from a page as it was sent there.
Document& Editor::named(const std::string& name) {
  const auto sent = [](const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  for (Document& document : documents_) {
    if (sent(document.name()) == sent(name)) return document;
  }
  throw std::runtime_error(name + " is not one of the program's files");
}

Assembly Editor::assemble(const std::vector<std::string>& paths, AssemblerOptions options) {
  std::ranges::for_each(documents_, glance_at_disk);
  options.read_include = [&](const std::string& path, size_t /*from*/) {
    return SourceFile(path, open(path).bytes());
  };
  Sources sources;
  for (const std::string& path : paths) sources.push_back(options.read_include(path, 0));
  Assembly assembly = mipsoc::assemble(std::move(sources), options);

  in_use_.clear();
  for (const SourceFile& source : assembly.program.sources)
    in_use_.insert(&document_of(source.name()));
  messages_.clear();
  const auto add = [&](Location at, Diagnostic::Severity severity, const std::string& text) {
    const Document& document = document_of(assembly.program.sources.at(at.file).name());
    messages_.push_back({&document, at.line, severity, text});
  };
  for (const Diagnostic& d : assembly.diagnostics) {
    add(d.location, d.severity, d.hint.empty() ? d.message : d.message + " (" + d.hint + ")");
    for (const auto& [location, note] : d.notes) add(location, Diagnostic::Severity::note, note);
  }
  return assembly;
}

void Editor::mark_loaded(bool runs) {
  loaded_.clear();
  if (runs) loaded_ = in_use_;
  for (Document& document : documents_) document.mark_lines();
}

Json Editor::obey(const Json& request) {
  std::vector<std::string> errors;
  attempt(errors, [&] { carry_out(request, errors); });
  Json answer = describe(request.value("known", Json::object()));
  answer["errors"] = errors;
  return answer;
}

void Editor::carry_out(const Json& request, std::vector<std::string>& errors) {
  const auto seen = [](const Json& file) {
    return Document::Seen{file.at("page"), file.at("version")};
  };
  for (const Json& edit : request.value("edits", Json::array())) {
    attempt(errors, [&] {
      std::optional<size_t> caret_line;
      if (edit.contains("caretLine")) caret_line = edit["caretLine"].get<size_t>();
      named(edit.at("file")).edit(seen(edit), edit.at("number"), edit.at("text"), caret_line);
    });
  }
  std::ranges::for_each(documents_, glance_at_disk);

  const std::string name = request.at("name");
  if (name == "save") {
    for (const Json& file : request.at("files"))
      attempt(errors, [&] { named(file.at("file")).save(seen(file)); });
  } else if (name == "reload") {
    for (Document& document : documents_) attempt(errors, [&] { document.reload(); });
  } else if (name == "resolve") {
    using enum Document::Choice;
    const std::map<std::string, Document::Choice> choices = {
        {"mine", mine}, {"theirs", theirs}, {"both", both}};
    named(request.at("file")).resolve(request.at("conflict"), choices.at(request.at("choice")));
  } else if (name == "bring back") {
    named(request.at("file")).bring_back();
  } else if (name != "look") {
    throw std::runtime_error("unknown request " + in_quotes(name));
  }
}

Json Editor::describe(const Json& known_versions) const {
  std::vector<const Document*> listed;
  std::vector<std::string> names;
  for (const Document& document : documents_) {
    if (in_use_.contains(&document) || loaded_.contains(&document) || document.edited() ||
        document.conflict() || document.has_set_aside() ||
        (offered_.contains(&document) && !document.deleted())) {
      listed.push_back(&document);
      names.push_back(document.name());
    }
  }
  const std::vector<std::string> labels = file_labels(names);

  Json answer = {{"documents", Json::array()}, {"diagnostics", Json::array()}};
  for (size_t n = 0; n < listed.size(); ++n) {
    const Document& document = *listed[n];
    Json& json = answer["documents"].emplace_back(Json{
        {"name", document.name()},
        {"label", labels[n]},
        {"version", document.version()},
        {"edited", document.edited()},
        {"deleted", document.deleted()},
        {"assembled", loaded_.contains(&document) ? document.lines().first_text() == document.text()
                                                  : !in_use_.contains(&document)},
        {"unused", !loaded_.contains(&document) && !in_use_.contains(&document)},
        {"setAside", document.has_set_aside()}});
    if (known_versions.value(document.name(), Json()) != document.version())
      json["text"] = document.text();
    if (const auto rival = document.conflict()) json["conflict"] = conflict_json(document, *rival);
  }
  constexpr std::array severities = {"error", "warning", "note"};
  for (const Message& message : messages_) {
    answer["diagnostics"].push_back(
        {{"file", message.document->name()},
         {"line", message.line},
         {"severity", severities.at(static_cast<size_t>(message.severity))},
         {"message", message.text}});
  }
  return answer;
}

}  // namespace mipsoc
