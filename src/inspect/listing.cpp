#include "inspect/listing.hpp"

#include <algorithm>

#include "serve/parameters.hpp"
#include "term/print.hpp"
#include "why/question.hpp"

namespace tenet::inspect {
namespace {

const PrintOptions& as_shown() {
  static const PrintOptions options{.variable_name = [](std::uint32_t /*index*/) { return "_"; },
                                    .readable = true,
                                    .bare_code = true,
                                    .abbreviate_after = 1000};
  return options;
}

char lowered(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool contains(std::string_view text, std::string_view part) {
  return !std::ranges::search(text, part, {}, lowered, lowered).empty();
}

}  // namespace

Search::Search(const serve::Request& request) : text_(serve::text_in(request, "search")) {
  if (!text_.ends_with(')')) return;
  const Term term = why::parse_subject(text_);
  if (term && term.is_literal() && term.arity() > 0) pattern_ = term;
}

bool Search::finds(std::string_view text) const { return is_empty() || contains(text, text_); }

bool Search::finds(const Term& term) const {
  if (is_empty()) return true;
  if (pattern_) return why::matches(pattern_, term);
  printed_.clear();
  print(printed_, term, as_shown());
  return finds(printed_);
}

Listing::Listing(const serve::Request& request, std::size_t limit)
    : search(request), offset_(serve::count_in(request, "offset")), limit_(limit) {}

bool Listing::takes_next() { return ++offered_ > offset_ && !is_done(); }

bool Listing::skips(std::size_t count) {
  if (offered_ + count > offset_) return false;
  offered_ += count;
  return true;
}

Value Listing::finish(std::size_t total) {
  return {{"items", std::move(items_)},
          {"offset", offset_},
          {"limit", limit_},
          {"has_more", is_done()},
          {"total", total}};
}

std::string shown(const Term& term) { return to_text(term, as_shown()); }

std::string on_one_line(const Span& span) {
  if (!span.file) return {};
  std::string line;
  for (const char c : span.file->text().substr(span.begin, span.end - span.begin)) {
    const bool is_blank = c == ' ' || c == '\t' || c == '\r' || c == '\n';
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? ' ' : c;
  }
  return json::excerpt(line, as_shown().abbreviate_after);
}

}  // namespace tenet::inspect
