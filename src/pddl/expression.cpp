#include "pddl/expression.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tenet::pddl {
namespace {

constexpr std::size_t max_nesting = 200;

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// A variable may follow a name with no space between, as in `(aircraft?a)`. So may a type its dash.
std::uint32_t end_of_word(std::string_view text, std::uint32_t begin) {
  std::uint32_t end = begin + 1;
  if (text[begin] == '-' && end < text.size() && (text[end] < '0' || text[end] > '9')) return end;
  while (end < text.size() && !is_blank(text[end]) &&
         std::string_view("();?").find(text[end]) == std::string_view::npos)
    ++end;
  return end;
}

std::string in_lower_case(std::string_view text) {
  std::string word(text);
  for (char& c : word)
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  return word;
}

}  // namespace

void refuse(Span span, std::string message, std::string help) {
  throw Refusal{{.code = "pddl",
                 .span = std::move(span),
                 .message = std::move(message),
                 .help = std::move(help)}};
}

Expression read_expression(const std::shared_ptr<const SourceFile>& file) {
  const std::string_view text = file->text();
  std::vector<Expression> open(1);  // The first stands for the file.
  for (std::uint32_t at = 0; at < text.size();) {
    const char c = text[at];
    const auto here = [&] { return Span{file, at, at + 1}; };
    if (c == ';') {
      at = static_cast<std::uint32_t>(std::min(text.find_first_of("\r\n", at), text.size()));
    } else if (is_blank(c)) {
      ++at;
    } else if (open.size() == 1 && (c != '(' || !open[0].items.empty())) {
      refuse(here(), open[0].items.empty() ? "expected '(define'"
                                           : "there is more after the end of the definition");
    } else if (c == '(') {
      if (open.size() > max_nesting)
        refuse(here(), fmt::format("lists are nested past the limit of {}", max_nesting));
      open.push_back({.begin = at++});
    } else if (c == ')') {
      Expression list = std::move(open.back());
      open.pop_back();
      list.end = ++at;
      open.back().items.push_back(std::move(list));
    } else {
      const std::uint32_t end = end_of_word(text, at);
      open.back().items.push_back({in_lower_case(text.substr(at, end - at)), {}, at, end});
      at = end;
    }
  }
  if (open.size() > 1)
    refuse({file, open.back().begin, open.back().begin + 1}, "this '(' is never closed");
  if (open[0].items.empty()) refuse({file}, "expected '(define', but the file is empty");
  return std::move(open[0].items[0]);
}

}  // namespace tenet::pddl
