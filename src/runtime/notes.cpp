#include "runtime/notes.hpp"

namespace tenet {

const Notes::Note* Notes::find(const std::string& name) const {
  const auto found = notes_.find(name);
  if (found != notes_.end()) return &found->second;
  // One that has changed and is not here has been erased.
  std::optional<Note> stored = fetch && !changed->contains(name) ? fetch(name) : std::nullopt;
  if (!stored) return nullptr;
  if (stored->expires != never) by_expiry_.emplace(stored->expires, name);
  return &(notes_[name] = *std::move(stored));
}

void Notes::put(const std::string& name, std::string value, Time expires) {
  Note& note = notes_[name];
  if (note.expires != never) by_expiry_.erase({note.expires, name});
  note = {std::move(value), expires};
  if (expires != never) by_expiry_.emplace(expires, name);
  if (changed) changed->insert(name);
}

void Notes::erase(const std::string& name) {
  find(name);
  const auto entry = notes_.extract(name);
  if (entry.empty()) return;
  by_expiry_.erase({entry.mapped().expires, name});
  if (changed) changed->insert(name);
}

}  // namespace tenet
