// The `via` clause of an action that a connector performs: its parts, and what is wrong with it.
#pragma once

#include <functional>

#include "compile/declarations.hpp"
#include "connect/config.hpp"

namespace tenet::connect {

// The name of an atom or the text of a string. Empty for any other term.
std::string_view spelling_of(const Term& term);
std::string_view service_name(const Term& via);

// A path or a prompt, cut at each `{Argument}` and `{mind}`. Other braces are text.
struct Piece {
  std::string_view text;
  bool is_placeholder = false;
};
std::vector<Piece> pieces_of(std::string_view text);
// The position of the argument that is not `out` and has this name.
std::optional<std::size_t> input_named(const ActionDeclaration& action, std::string_view name);

// Nothing if `config` defines the service, and it can be used.
std::optional<Problem> find_obstacle(const Term& via, const Config& config);

// How far a program's services have to be ready.
enum class Readiness : std::uint8_t {
  None,
  Defined,
  Usable,  // Their environment variables are set, too.
};

// An action that has a script may never reach its service, so that need not be ready.
void review(const Program& program, const Config& config, Readiness readiness, Problems& problems);

}  // namespace tenet::connect
