// The little of URLs that is needed before libcurl is loaded.
#pragma once

#include <string>
#include <string_view>

namespace tenet::connect {

// Views of a URL's parts, without their separators. `path` keeps its leading slash.
struct UrlParts {
  explicit UrlParts(std::string_view url);

  std::string_view scheme;
  std::string_view credentials;  // "user:password"
  std::string_view host;         // With the port, if there is one.
  std::string_view path;
  std::string_view query;
};

// `base` with more of a path and more of a query, which are encoded already.
std::string extended_url(std::string_view base, std::string_view path, std::string_view query = {});

// Leaves letters, digits, "-._~" and the characters of `kept` as they are.
std::string percent_encoded(std::string_view text, std::string_view kept = {});
std::string percent_decoded(std::string_view text);

}  // namespace tenet::connect
