// Where a database is, as a user writes it: a file's path, or a PostgreSQL URL.
#pragma once

#include <string>
#include <string_view>

namespace tenet::store {

struct Location {
  // Throws `StoreError` for a URL of another kind, or one whose password could be misread as some
  // other part, and so be repeated in a message.
  explicit Location(std::string_view text);

  bool is_postgres = false;
  std::string address;  // The path, or the URL as libpq takes it.
  std::string schema;   // From `?schema=`, which libpq does not know; or empty.
  std::string name;     // For messages: without a password or any setting but the schema.
};

// Whether it is a URL or a SQLite file. It opens the file, which a process that has it open as a
// database must not do.
bool names_store(const std::string& text);

}  // namespace tenet::store
