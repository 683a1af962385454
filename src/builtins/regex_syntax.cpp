#include "builtins/regex_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "builtins/scanner.hpp"
#include "builtins/text.hpp"
#include "term/error.hpp"

namespace tenet::builtins {
namespace {

constexpr std::array<std::string_view, 13> posix_classes{
    "ASCII", "Alnum", "Alpha", "Blank", "Cntrl", "Digit", "Graph",
    "Lower", "Print", "Punct", "Space", "Upper", "XDigit"};

class Translator : Scanner {
 public:
  explicit Translator(std::string_view java) : Scanner{java}, java_(java) {}

  std::string run() {
    std::string out;
    while (!rest.empty()) {
      if (accept("\\")) {
        out += escape(false);
      } else if (accept("[")) {
        out += character_class();
      } else if (accept("(?")) {
        out += "(?" + flags();
      } else {
        if (rest.starts_with("(*")) reject_pattern(java_, "* has nothing to repeat");
        out += take(1);
      }
    }
    return out;
  }

 private:
  std::string take_until(std::string_view end) {
    std::string taken(take(rest.find(end)));
    accept(end);
    return taken;
  }

  unsigned take_number(std::size_t fewest_digits, std::size_t most_digits, int base) {
    const char* const first = rest.data();
    unsigned value = 0;
    const char* const last =
        std::from_chars(first, first + std::min(most_digits, rest.size()), value, base).ptr;
    if (take(last - first).size() < fewest_digits)
      reject_pattern(java_, "a character code lacks digits");
    return value;
  }

  std::string flags() {
    std::string letters(take_any_of("idmsuxU-"));
    if (letters.find_first_of("dU") != nowhere)
      reject_pattern(java_, "the flags d and U are not supported");
    std::erase(letters, 'u');  // Case is always Unicode's.
    return letters;
  }

  std::string escape(bool in_class) {
    if (accept("Q")) return "\\Q" + take_until("\\E") + "\\E";
    if (accept("u")) return code_point(utf16_escape());
    if (accept("0")) return code_point(take_number(1, rest < "4" ? 3 : 2, 8));
    if (accept("p{")) return property(false, in_class);
    if (accept("P{")) return property(true, in_class);
    return std::string("\\").append(take(rest.starts_with('c') ? 2 : 1));
  }

  static std::string code_point(unsigned code) { return fmt::format("\\x{{{:x}}}", code); }

  unsigned utf16_escape() {
    const unsigned unit = take_number(4, 4, 16);
    const bool starts_pair = (unit & 0xFC00) == 0xD800 && accept("\\u");
    return starts_pair ? 0x10000 + ((unit & 0x3FF) << 10) + (take_number(4, 4, 16) & 0x3FF) : unit;
  }

  std::string property(bool negated, bool in_class) {
    const std::string name = take_until("}");
    if (std::ranges::find(posix_classes, name) == posix_classes.end())
      return (negated ? "\\P{" : "\\p{") + name.substr(name.starts_with("Is") ? 2 : 0) + "}";
    const std::string member =
        (negated ? "[:^" : "[:") + std::string(to_lower_case(name).text()) + ":]";
    return in_class ? member : "[" + member + "]";
  }

  std::string class_member() {
    if (!accept("\\")) {
      // After a bracket, these would negate the class or start POSIX syntax.
      const bool is_special = std::string_view("^:.=]").find(rest.front()) != nowhere;
      return std::string(is_special ? "\\" : "").append(take(1));
    }
    const bool is_set = rest.substr(0, 1).find_first_of("dDhHpPsSvVwW") != nowhere;
    const std::string member = escape(true);
    return is_set && accept("-") ? member + "\\-" : member;
  }

  // The members up to the next bracket or `&&`. A `]` that comes first is a member.
  std::string class_members(bool at_start) {
    std::string members = at_start && rest.starts_with(']') ? class_member() : "";
    while (!rest.starts_with('[') && !rest.starts_with(']') && !rest.starts_with("&&")) {
      if (rest.empty()) reject_pattern(java_, "a [ is not closed");
      members += class_member();
    }
    return members;
  }

  // PCRE2 can neither nest nor intersect classes, so those become tests of the next character:
  // `[a-z&&[^b]]` is "a to z is ahead, and b is not; take it".
  std::string character_class() {
    std::string test;
    int depth = 0;
    bool opens = true;
    do {
      const bool negated = opens && accept("^");
      const std::string members = class_members(opens);
      if (depth == 0 && accept("]")) return (negated ? "[^" : "[") + members + "]";
      if (opens) {
        test += negated ? "(?!(?=(*FAIL)" : "(?=(?=(*FAIL)";
        ++depth;
      }
      if (!members.empty()) test += "|[" + members + "]";
      opens = accept("[");
      if (opens) {
        test += "|";
      } else if (accept("&&")) {
        test += ")(?=(*FAIL)";
      } else if (accept("]")) {
        test += "))";
        --depth;
      }
    } while (depth > 0);
    return "(?:" + test + "(?s:.))";
  }

  std::string_view java_;
};

}  // namespace

std::string translate_pattern(std::string_view java) { return Translator(java).run(); }

void reject_pattern(std::string_view pattern, std::string_view reason) {
  throw StepError("wrong_arguments",
                  fmt::format("cannot use the regular expression \"{}\": {}", pattern, reason));
}

}  // namespace tenet::builtins
