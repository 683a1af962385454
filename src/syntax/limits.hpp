// What source text may not exceed. Passing a limit is an error with the code "limit".
#pragma once

#include <cstddef>

namespace tenet::limits {

inline constexpr std::size_t file_bytes = std::size_t{16} << 20;
// One agent's source with everything it includes, counting a file each time it is included.
inline constexpr std::size_t expanded_bytes = std::size_t{32} << 20;
inline constexpr std::size_t inclusions = 10'000;

// Brackets, blocks, signs and `not` inside one another. Code may recurse this deep on a parsed
// term. Lists, bodies and chains of binary operators do not nest, however long they are.
inline constexpr int nesting = 500;
// The `elif` branches that lead to any one step.
inline constexpr int elif_branches = 1'000;
// The uses of `C for D` in one declaration.
inline constexpr int delays = 100;
// Lists, optionals and records inside one another, in a declared type.
inline constexpr int type_nesting = 100;
// Includes and `{begin}` blocks inside one another.
inline constexpr int directive_nesting = 64;

inline constexpr std::size_t agent_instances = 100'000'000;

// Reading stops after this many errors, and goes on in silence after this many warnings.
inline constexpr int errors = 20;
inline constexpr int warnings = 100;

}  // namespace tenet::limits
