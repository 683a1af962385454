#include "testing/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <span>
#include <sstream>

#include "syntax/diagnostic.hpp"

namespace tenet::testing {
namespace {

// XML cannot hold control characters, broken UTF-8, U+FFFE or U+FFFF, even escaped.
std::string xml_safe(const std::string& text) {
  std::string safe;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    safe += printable(line) + (lines.eof() ? "" : "\n");
  for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    for (std::size_t at = 0; (at = safe.find(banned, at)) != std::string::npos;)
      safe.replace(at, banned.size(), "\xEF\xBF\xBD");
  return safe;
}

void set(pugi::xml_node node, const char* attribute, const std::string& value) {
  node.append_attribute(attribute) = xml_safe(value).c_str();
}

void set_totals(pugi::xml_node node, std::span<const Result> results) {
  node.append_attribute("tests") = results.size();
  node.append_attribute("failures") = std::ranges::count(results, false, &Result::passed);
}

void add_case(pugi::xml_node suite, const Result& result) {
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "classname", result.suite);
  set(node, "name", result.name);
  set(node, "time", fmt::format("{:.3f}", result.seconds));
  if (result.passed()) return;

  pugi::xml_node failure = node.append_child("failure");
  set(failure, "message", result.failures.front().message);
  set(failure, "type", result.failures.front().code);
  std::string account;
  for (const Diagnostic& diagnostic : result.failures) account += diagnostic.text;
  if (result.seed) account += fmt::format("with --seed {}\n", *result.seed);
  failure.text() = xml_safe(account).c_str();
  if (!result.output.empty())
    node.append_child("system-out").text() = xml_safe(result.output).c_str();
}

}  // namespace

std::string as_junit(const std::vector<Result>& results) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set_totals(root, results);
  for (auto first = results.begin(); first != results.end();) {
    const auto last = std::find_if(first, results.end(),
                                   [&](const Result& each) { return each.suite != first->suite; });
    const pugi::xml_node suite = root.append_child("testsuite");
    set(suite, "name", first->suite);
    set_totals(suite, {first, last});
    for (; first != last; ++first) add_case(suite, *first);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace tenet::testing
