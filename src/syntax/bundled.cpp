#include "syntax/loader.hpp"

namespace tenet {

std::optional<std::string_view> bundled_source(std::string_view path) {
  using std::literals::operator""sv;
  static const std::map<std::string_view, std::string_view> sources{
#include "bundled_sources.inc"
  };
  const auto found = sources.find(path);
  return found == sources.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace tenet
