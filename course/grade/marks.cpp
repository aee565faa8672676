#include "course/grade/marks.h"

#include <nlohmann/json.hpp>

namespace mipsoc {
namespace {

using Json = nlohmann::ordered_json;

Json packed(const TestMark& mark) {
  return {mark.score, mark.cycles ? Json(*mark.cycles) : Json(), mark.feedback, mark.missing_label};
}
TestMark unpacked(const Json& json) {
  return {json[0], json[1].is_null() ? std::nullopt : std::optional<uint64_t>(json[1]), json[2],
          json[3]};
}

std::string to_bytes(const Json& json) {
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

}  // namespace

std::string pack(const TestMark& mark) { return to_bytes(packed(mark)); }
TestMark unpack_test(const std::string& bytes) { return unpacked(Json::from_cbor(bytes)); }

std::string pack(const std::vector<std::string>& strings) { return to_bytes(Json(strings)); }
std::vector<std::string> unpack_strings(const std::string& bytes) { return Json::from_cbor(bytes); }

std::string pack(const Marks& marks) {
  Json tests = Json::array();
  for (const TestMark& test : marks.tests) tests.push_back(packed(test));
  return to_bytes(Json::array({marks.submission, marks.note, tests}));
}

Marks unpack_marks(const std::string& bytes) {
  const Json json = Json::from_cbor(bytes);
  Marks marks{json[0], json[1], {}};
  for (const Json& test : json[2]) marks.tests.push_back(unpacked(test));
  return marks;
}

}  // namespace mipsoc
