// Reads the tables of a TOML file: checks keys and types, fills in `${VARIABLES}` and notes
// secrets.
#pragma once

#include <functional>
#include <memory>

#include "connect/secrets.hpp"
#include "syntax/diagnostic.hpp"

namespace tenet::connect {

// How much of a text is kept out of every output.
enum class Secrecy : std::uint8_t {
  None,
  Variables,  // What came from the environment; all of it if its key sounds like a credential's.
  Url,        // The password, and what came from the environment and looks like a token.
};

class Settings {
 public:
  using Reader = std::function<void(Settings&)>;

  // Each table's keys that its reader did not ask for are errors.
  static void read_file(const std::string& path, std::string_view text, Secrets& secrets,
                        Problems& problems, const Reader& read);
  void table(std::string_view key, const Reader& read);
  // `[key.NAME]`, for each NAME.
  void tables(std::string_view key, const Reader& read);

  const std::string& name() const { return name_; }
  bool has(std::string_view key) const;
  // These give nothing if the key is absent or wrong.
  std::optional<std::string> text(std::string_view key, Secrecy secrecy = Secrecy::None);
  std::optional<double> number(std::string_view key, double least, double most);
  std::optional<bool> flag(std::string_view key);
  // An array of texts, or one text that is split at the blanks outside double quotes.
  std::vector<std::string> words(std::string_view key, Secrecy secrecy);
  std::vector<std::pair<std::string, std::string>> pairs(std::string_view key, Secrecy secrecy);

  void require(std::string_view key);
  // At the key if it is there, or else at the table.
  void refuse(std::string_view key, const std::string& message, std::string help = {});

  // The first variable that was needed and is not set. It is not among the problems.
  std::optional<Problem> unset_variable;

 private:
  struct File;
  struct Node;

  Settings(File& file, const Node& node, std::string name, std::string title)
      : file_(file), node_(node), name_(std::move(name)), title_(std::move(title)) {}

  void read_all(const Reader& read);
  std::vector<std::string> keys() const;
  Problem problem_at(std::string_view key, const std::string& message, std::string help) const;
  std::string expand(std::string_view key, std::string_view written, Secrecy secrecy);

  File& file_;
  const Node& node_;
  std::string name_;
  std::string title_;  // "endpoints.ops"
  std::vector<std::string> asked_;
};

}  // namespace tenet::connect
