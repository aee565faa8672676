// An ordered JSON object copies all that it holds, however deep, each time that it grows. So one
// that is large, or one of thousands, is made here, with room for all its members.
#pragma once

#include <nlohmann/json.hpp>

namespace mipsoc {

struct JsonMember {
  const char* key;
  mutable nlohmann::ordered_json value;  // so that it can be moved out of a list
};

// `later` more may be added.
inline nlohmann::ordered_json json_object(std::initializer_list<JsonMember> members,
                                          size_t later = 0) {
  nlohmann::ordered_json::object_t object;
  object.reserve(members.size() + later);
  for (const JsonMember& member : members) object.emplace_back(member.key, std::move(member.value));
  return object;
}

}  // namespace mipsoc
