// Events as bytes, which is how both a recording and the history in memory hold them. Numbers take
// seven bits to a byte, and terms are in the store's notation.
#pragma once

#include "replay/events.hpp"
#include "world/effects.hpp"

namespace tenet::replay {

// For any alternative of `Event`.
template <class Kind>
void encode(const Kind& event, std::string& bytes);
void encode_number(std::uint64_t number, std::string& bytes);

// These take it from the front of `bytes`, and throw `durable::Damage`.
Event decode(std::string_view& bytes);
std::uint64_t decode_number(std::string_view& bytes);

// Of what is printed and asked for, which no level of tracing changes. Never zero.
std::uint32_t digest_of(std::span<const Effect> effects);

}  // namespace tenet::replay
