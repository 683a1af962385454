// A whole store as JSON Lines, which docs/stores.md describes. Both functions return the number of
// rows, and throw `StoreError`.
#pragma once

#include <iosfwd>

#include "store/store.hpp"

namespace tenet::store {

// How every export begins.
inline constexpr std::string_view export_opening = R"({"tenet":"export",)";

std::uint64_t export_store(Store& store, std::ostream& out);

// The store must be empty, and stays so unless all of `in` is sound. `name` is for messages.
std::uint64_t import_store(Store& store, std::istream& in, std::string_view name);

}  // namespace tenet::store
