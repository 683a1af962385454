#include "store/location.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include "store/error.hpp"

namespace tenet::store {
namespace {

constexpr std::string_view sqlite_opening = "SQLite format 3";
constexpr std::size_t max_schema_bytes = 63;

void check_schema(std::string_view schema) {
  if (schema.empty() || schema.size() > max_schema_bytes ||
      schema.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos)
    throw StoreError(
        fmt::format("the schema in a PostgreSQL URL should be 1 to {} lower-case letters, digits "
                    "or underscores",
                    max_schema_bytes));
}

}  // namespace

Location::Location(std::string_view text) : address(text), name(text) {
  constexpr auto none = std::string_view::npos;
  if (text.empty()) throw StoreError("the name of a database is empty");
  const std::size_t colon = text.find(':');
  const std::string_view scheme = text.substr(0, colon);
  is_postgres = colon != none && (scheme == "postgresql" || scheme == "postgres");
  const bool is_url = colon != none && text.substr(colon).starts_with("://");
  if (is_url != is_postgres)
    throw StoreError(fmt::format(
        "a database is a file or a postgresql:// URL, and '{}:...' is neither", scheme));
  if (!is_url) return;

  // As in libpq, the user's part ends at an @ that comes before any slash.
  std::string_view rest = text.substr(colon + 3);
  std::string user;
  if (const std::size_t at = rest.find_first_of("@/"); at != none && rest[at] == '@') {
    user = fmt::format("{}@", rest.substr(0, rest.find_first_of(":@")));
    rest.remove_prefix(at + 1);
  }
  if (rest.find('@') != none || user.find('?') != none)
    throw StoreError(
        "the PostgreSQL URL is ambiguous: within a name or password, write @ as %40 and / as %2F");

  const std::string_view place = rest.substr(0, rest.find('?'));
  name = fmt::format("{}://{}{}", scheme, user, place);
  rest.remove_prefix(place.size());
  address.resize(text.size() - rest.size());
  for (char separator = '?'; !rest.empty();) {
    const std::string_view setting = rest.substr(1, rest.find('&', 1) - 1);
    rest.remove_prefix(1 + setting.size());
    if (setting.starts_with("schema=")) {
      schema = setting.substr(setting.find('=') + 1);
      check_schema(schema);
    } else {
      address.append(1, std::exchange(separator, '&')).append(setting);
    }
  }
  if (!schema.empty()) name += "?schema=" + schema;
}

bool names_store(const std::string& text) {
  if (Location(text).is_postgres) return true;
  std::error_code ignored;
  std::string opening;
  if (std::filesystem::is_regular_file(text, ignored)) {
    opening.resize(sqlite_opening.size());
    std::ifstream(text).read(opening.data(), static_cast<std::streamsize>(opening.size()));
  }
  return opening == sqlite_opening;
}

}  // namespace tenet::store
