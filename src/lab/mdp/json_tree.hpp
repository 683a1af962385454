// JSON that remembers where each value was written, so that errors can point at it.
#pragma once

#include <string>
#include <vector>

#include "syntax/source.hpp"

namespace tenet::lab::mdp {

struct Json {
  enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

  Kind kind = Kind::Null;
  Span span;  // Its key, or that of the nearest value around it that has one.
  std::string key;
  double number = 0;  // Also a boolean's value.
  std::string text;
  std::vector<Json> items;  // Of an array or object, as written.

  // Throws `Error` for bad syntax, a key that is repeated, or input past the limits.
  static Json parse(const std::shared_ptr<const SourceFile>& file);

  const Json* find(std::string_view name) const;
  // Throws `Error`.
  [[noreturn]] void reject(std::string message, std::string help = {}) const;
};

}  // namespace tenet::lab::mdp
