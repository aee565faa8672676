// Remembers the control unit's decisions. A decision depends only on what the stages hold and on a
// few events, and loops meet the same ones again and again, so each is made once and linked to
// those that follow it. This is where the model's speed comes from; it changes no result.
#pragma once

#include <memory>
#include <unordered_map>

#include "model/control_unit.h"

namespace mipsoc {

class ControlStore {
 public:
  struct Key {
    PipelineState state;
    Status status;
  };

  struct Entry {
    Entry* next_cycle = nullptr;
    Decision decision;
    std::array<Entry*, static_cast<size_t>(Event::jump)>
        after{};  // the same cycle, once more is known
    const Key* key = nullptr;
  };

  explicit ControlStore(ControlContext context) : context_(std::move(context)) {}

  Entry* find(const Key& key);

  Entry* next_cycle(Entry* entry) {
    if (entry->next_cycle == nullptr) [[unlikely]] {
      entry->next_cycle = find({entry->decision.next, {}});
    }
    return entry->next_cycle;
  }

  Entry* after(Entry* entry, Event event) {
    Entry*& link = entry->after[static_cast<size_t>(event)];
    if (link == nullptr) [[unlikely]]
      link = find_after(entry, event, 0);
    return link;
  }

  // For an event with a value. One entry can have any number of these links, so they are cached.
  Entry* after(Entry* entry, Event event, uint32_t value) {
    Link& link = links_[(reinterpret_cast<uintptr_t>(entry) / 64 + value / 4) % links_.size()];
    if (link.from != entry || link.value != value || link.event != event) [[unlikely]] {
      link = {entry, find_after(entry, event, value), value, event};
    }
    return link.to;
  }

  // Forgets everything if it has grown large, or the text has changed. Returns the same entry, or
  // its replacement.
  Entry* trim(Entry* entry);

 private:
  struct Link {
    Entry* from = nullptr;
    Entry* to = nullptr;
    uint32_t value = 0;
    Event event = Event::jump;
  };

  struct AsBytes {
    size_t operator()(const Key& key) const;
    bool operator()(const Key& a, const Key& b) const;
  };

  Entry* find_after(const Entry* entry, Event event, uint32_t value);

  ControlContext context_;
  std::unordered_map<Key, Entry, AsBytes, AsBytes> entries_;
  std::array<Link, 1024> links_;
};

}  // namespace mipsoc
