#include "connect/settings.hpp"

#include <fmt/format.h>

// Debian has no archive of the library, and a shared one would slow every start.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <iomanip>
#include <ranges>
#include <sstream>

#include "connect/url.hpp"
#include "syntax/reporter.hpp"

namespace tenet::connect {
namespace {

// Scrubbing a short word, such as the "none" that stands in for a local model's key, would spoil
// replies and protect nothing.
constexpr std::size_t shortest_secret = 8;
constexpr std::size_t shortest_named_secret = 4;
constexpr std::size_t shortest_token_in_url = 16;

bool sounds_secret(std::string_view name) {
  constexpr std::array<std::string_view, 8> hints{"auth", "cookie", "credential", "key",
                                                  "pass", "secret", "signature",  "token"};
  return std::ranges::any_of(hints,
                             [&](std::string_view hint) { return boost::icontains(name, hint); });
}

std::string base64(std::string_view text) {
  using namespace boost::archive::iterators;
  using Digits = base64_from_binary<transform_width<std::string_view::const_iterator, 6, 8>>;
  return {Digits(text.begin()), Digits(text.end())};
}

void note_secret(Secrets& secrets, std::string_view text, std::size_t shortest) {
  // "Bearer abc" may come back without its first word.
  for (const std::string_view part : {text, text.substr(text.find(' ') + 1)})
    if (part.size() >= shortest) secrets.add(part);
}

void note_secrets_of_url(Secrets& secrets, std::string_view url) {
  const UrlParts parts(url);
  if (!parts.credentials.empty()) {
    note_secret(secrets, parts.credentials.substr(parts.credentials.find(':') + 1),
                shortest_named_secret);
    note_secret(secrets, base64(percent_decoded(parts.credentials)), shortest_secret);
  }
  for (const auto pair : std::views::split(parts.query, '&')) {
    const std::string_view text(pair.begin(), pair.end());
    if (sounds_secret(text.substr(0, text.find('='))))
      note_secret(secrets, text.substr(text.find('=') + 1), shortest_named_secret);
  }
}

// `before` is the text that it follows.
void note_variable(Secrets& secrets, std::string_view name, std::string_view value, Secrecy secrecy,
                   std::string_view before) {
  const bool is_in_host = secrecy == Secrecy::Url && UrlParts(before).path.empty() &&
                          before.find('?') == std::string_view::npos;
  if (is_in_host && value.find("://") != std::string_view::npos) {
    const UrlParts parts(value);
    for (const auto segment : std::views::split(parts.path, '/'))
      note_secret(secrets, {segment.begin(), segment.end()}, shortest_token_in_url);
    for (const auto pair : std::views::split(parts.query, '&')) {
      const std::string_view text(pair.begin(), pair.end());
      note_secret(secrets, text.substr(text.find('=') + 1), shortest_token_in_url);
    }
  } else if (sounds_secret(name)) {
    // AUTH_PORT is no secret, and a password there is found as a part of the whole URL.
    const bool is_address = is_in_host && value.find_first_of("/?") == std::string_view::npos;
    note_secret(secrets, value, is_address ? shortest_token_in_url : shortest_named_secret);
  } else if (secrecy != Secrecy::None && !is_in_host && !value.starts_with('/')) {
    note_secret(secrets, value, shortest_secret);
  }
}

// A diagnostic quotes its line, so the line is one that holds nothing but the key.
Span span_of_key(const std::string& path, toml::source_position at, std::string_view key) {
  std::string text = std::string(std::max(at.line, 1U) - 1, '\n');
  text.append(std::max(at.column, 1U) - 1, ' ');
  const auto begin = static_cast<std::uint32_t>(text.size());
  text.append(key);
  const auto end = static_cast<std::uint32_t>(text.size());
  return {std::make_shared<SourceFile>(path, path, std::move(text)), begin, end};
}

}  // namespace

struct Settings::File {
  const std::string& path;
  Secrets& secrets;
  Problems& problems;
};

struct Settings::Node {
  const toml::table& table;
  toml::source_position at;
};

void Settings::read_file(const std::string& path, std::string_view text, Secrets& secrets,
                         Problems& problems, const Reader& read) {
  try {
    const toml::table whole = toml::parse(text);
    File file{path, secrets, problems};
    const Node node{whole, {1, 1}};
    Settings(file, node, "", "").read_all(read);
  } catch (const toml::parse_error& error) {
    // What it saw may be a secret.
    std::string_view cause = error.description();
    cause = cause.substr(0, std::min(cause.find(", saw"), cause.find(": '")));
    problems.push_back({.code = "config",
                        .span = span_of_key(path, error.source().begin, ""),
                        .message = fmt::format("this is not TOML: {}", cause)});
  }
}

void Settings::read_all(const Reader& read) {
  read(*this);
  const std::vector<std::string_view> known(asked_.begin(), asked_.end());
  for (const std::string& key : keys())
    if (std::ranges::find(known, key) == known.end())
      refuse(
          key, "is unknown",
          syntax::suggestion(key, known, fmt::format("the keys are {}", fmt::join(known, ", "))));
}

std::vector<std::string> Settings::keys() const {
  std::vector<std::string> found;
  for (const auto& [key, value] : node_.table) found.emplace_back(key.str());
  return found;
}

void Settings::table(std::string_view key, const Reader& read) {
  asked_.emplace_back(key);
  const auto entry = node_.table.find(key);
  if (entry == node_.table.end()) return;
  if (!entry->second.is_table()) return refuse(key, "must be a table");
  const Node node{*entry->second.as_table(), entry->first.source().begin};
  Settings inner(file_, node, std::string(key),
                 fmt::format("{}{}{}", title_, title_.empty() ? "" : ".", key));
  inner.read_all(read);
  if (!unset_variable) unset_variable = std::move(inner.unset_variable);
}

void Settings::tables(std::string_view key, const Reader& read) {
  table(key, [&](Settings& all) {
    for (const std::string& name : all.keys()) all.table(name, read);
  });
}

bool Settings::has(std::string_view key) const { return node_.table.contains(key); }

std::optional<std::string> Settings::text(std::string_view key, Secrecy secrecy) {
  asked_.emplace_back(key);
  if (const auto written = node_.table[key].value_exact<std::string>())
    return expand(key, *written, secrecy);
  if (has(key)) refuse(key, "must be a string");
  return std::nullopt;
}

std::optional<double> Settings::number(std::string_view key, double least, double most) {
  asked_.emplace_back(key);
  const auto value = node_.table[key].is_number() ? node_.table[key].value<double>() : std::nullopt;
  if (value && *value >= least && *value <= most) return value;
  if (has(key))
    refuse(key, std::isinf(most) ? fmt::format("must be a number, {} or more", least)
                                 : fmt::format("must be a number from {} to {}", least, most));
  return std::nullopt;
}

std::optional<bool> Settings::flag(std::string_view key) {
  asked_.emplace_back(key);
  const std::optional<bool> value = node_.table[key].value_exact<bool>();
  if (!value && has(key)) refuse(key, "must be true or false");
  return value;
}

std::vector<std::string> Settings::words(std::string_view key, Secrecy secrecy) {
  asked_.emplace_back(key);
  std::vector<std::string> found;
  const toml::array* array = node_.table[key].as_array();
  if (array != nullptr && array->is_homogeneous<std::string>())
    for (const toml::node& word : *array) found.push_back(word.as_string()->get());
  std::istringstream line(node_.table[key].value_or(std::string()));
  for (std::string word; line >> std::quoted(word);) found.push_back(word);
  if (has(key) && found.empty()) refuse(key, "must be an array of strings, or a string");
  for (std::string& word : found) word = expand(key, word, secrecy);
  return found;
}

std::vector<std::pair<std::string, std::string>> Settings::pairs(std::string_view key,
                                                                 Secrecy secrecy) {
  std::vector<std::pair<std::string, std::string>> found;
  table(key, [&](Settings& inner) {
    for (const std::string& name : inner.keys())
      if (const auto value = inner.text(name, secrecy)) found.emplace_back(name, *value);
  });
  return found;
}

std::string Settings::expand(std::string_view key, std::string_view written, Secrecy secrecy) {
  std::string text;
  bool has_variables = false;
  for (std::size_t start = 0; (start = written.find("${")) != std::string_view::npos;) {
    text += written.substr(0, start);
    const std::size_t end = written.find('}', start);
    if (end == std::string_view::npos) {
      refuse(key, "has a ${ that is not closed");
      return text;
    }
    const std::string_view inside = written.substr(start + 2, end - start - 2);
    written.remove_prefix(end + 1);
    const std::string name(inside.substr(0, inside.find(":-")));
    const char* const value = std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe)
    const bool has_default = name.size() < inside.size();
    if (value != nullptr && (*value != '\0' || !has_default)) {
      note_variable(file_.secrets, name, value, secrecy, text);
      text += value;
      has_variables = true;
    } else if (has_default) {
      text += inside.substr(name.size() + 2);
    } else if (!unset_variable) {
      unset_variable =
          problem_at(key, fmt::format("needs the environment variable {}, which is not set", name),
                     fmt::format("set it, or give it a default: ${{{}:-value}}", name));
    }
  }
  text += written;
  if (secrecy == Secrecy::Url) note_secrets_of_url(file_.secrets, text);
  if (secrecy == Secrecy::Variables && sounds_secret(key) && !unset_variable)
    note_secret(file_.secrets, text, has_variables ? shortest_named_secret : shortest_secret);
  return text;
}

void Settings::require(std::string_view key) {
  if (!has(key)) refuse(key, "is missing");
}

void Settings::refuse(std::string_view key, const std::string& message, std::string help) {
  file_.problems.push_back(problem_at(key, message, std::move(help)));
}

Problem Settings::problem_at(std::string_view key, const std::string& message,
                             std::string help) const {
  const auto entry = node_.table.find(key);
  return {.code = "config",
          .span = entry != node_.table.end()
                      ? span_of_key(file_.path, entry->first.source().begin, key)
                      : span_of_key(file_.path, node_.at, name_),
          .message = fmt::format("the key '{}'{} {}", key,
                                 title_.empty() ? "" : fmt::format(" of [{}]", title_), message),
          .help = std::move(help)};
}

}  // namespace tenet::connect
