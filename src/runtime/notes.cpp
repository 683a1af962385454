#include "runtime/notes.hpp"

namespace tenet {

const Notes::Note* Notes::find(const std::string& name) const {
  const auto found = notes_.find(name);
  return found != notes_.end() ? &found->second : nullptr;
}

void Notes::put(const std::string& name, std::string value, Time expires) {
  Note& note = notes_[name];
  if (note.expires != never) by_expiry_.erase({note.expires, name});
  note = {std::move(value), expires};
  if (expires != never) by_expiry_.emplace(expires, name);
  if (changed) changed->insert(name);
}

void Notes::erase(const std::string& name) {
  const auto entry = notes_.extract(name);
  if (entry.empty()) return;
  by_expiry_.erase({entry.mapped().expires, name});
  if (changed) changed->insert(name);
}

}  // namespace tenet
