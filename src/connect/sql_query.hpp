// The query of `via sql(...)`: where its arguments go.
#pragma once

#include "compile/declarations.hpp"

namespace tenet::connect {

struct QueryPiece {
  std::string_view text;
  std::optional<std::size_t> argument{};  // The position of the one that follows the text.
};

// Cuts the query at each `{Name}` or `:Name`, at `$1` for the first argument that is not `out`, or,
// if it has none of these, at each `?`. Throws `std::invalid_argument` with what is wrong, in words
// that follow the action's name.
std::vector<QueryPiece> cut_query(const ActionDeclaration& action);

}  // namespace tenet::connect
