// What the layers around a world must remember with it, such as budgets and the requests already
// answered. With a store, a note is committed together with what the agents did meanwhile.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "mind/time.hpp"

namespace tenet {

class Notes {
 public:
  struct Note {
    std::string value;
    Time expires = never;  // On the world's clock.
  };

  // Null if there is none. It lasts until the next change.
  const Note* find(const std::string& name) const;
  // Names and values are UTF-8.
  void put(const std::string& name, std::string value, Time expires = never);
  void erase(const std::string& name);
  void forget_expired(Time now) {
    while (!by_expiry_.empty() && by_expiry_.begin()->first <= now)
      erase(std::string(by_expiry_.begin()->second));
  }
  // In the order of their names.
  const std::map<std::string, Note>& all() const { return notes_; }

  // Kept only once it has a value.
  std::optional<std::set<std::string>> changed;
  // If set, it is asked for a note that is not in memory.
  std::function<std::optional<Note>(const std::string&)> fetch;

 private:
  mutable std::map<std::string, Note> notes_;
  mutable std::set<std::pair<Time, std::string>> by_expiry_;
};

}  // namespace tenet
