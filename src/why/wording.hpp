// Entries in plain words.
#pragma once

#include "why/topics.hpp"

namespace tenet::why {

// "250ms", "1.5s", "2h 5min".
std::string duration_text(double milliseconds);

// "cheap(api) was inhibited: conflicts with ...". The subject of `topic` is called "it", and an
// agent is named unless it is `agent`.
std::string what_happened(const Entry& entry, std::string_view agent, const Topic* topic = nullptr);

// "cheap(api) is inhibited, since 31s".
std::string headline(const Topic& topic);

std::string_view name_of(Topic::Kind kind);

}  // namespace tenet::why
