// Searching and paging, which are done here so that the browser is never sent a long list.
#pragma once

#include "serve/http.hpp"
#include "serve/result.hpp"
#include "syntax/source.hpp"
#include "term/term.hpp"

namespace tenet::inspect {

using json::Value;

// A literal with arguments, such as `stock(bolts, N)`, finds what unifies with it. Anything else
// finds the texts that contain it, whatever their case.
class Search {
 public:
  explicit Search(const serve::Request& request);

  bool is_empty() const { return text_.empty(); }
  // None unless it is such a literal.
  const Term& pattern() const { return pattern_; }
  bool finds(std::string_view text) const;
  bool finds(const Term& term) const;

 private:
  std::string text_;
  Term pattern_;
  mutable std::string printed_;
};

// One page of the items that it is offered.
class Listing {
 public:
  Listing(const serve::Request& request, std::size_t limit);

  // For each item that the search finds. True if it belongs on the page, and has to be added.
  bool takes_next();
  // Passes over so many at once, if they all come before the page.
  bool skips(std::size_t count);
  // It has been offered one more than fits, so nothing further matters.
  bool is_done() const { return offered_ > offset_ + limit_; }
  void add(Value item) { items_.push_back(std::move(item)); }
  // `total` counts those too that the search leaves out.
  Value finish(std::size_t total);

  const Search search;

 private:
  std::size_t offset_;
  std::size_t limit_;
  std::size_t offered_ = 0;
  Value items_ = Value::array();
};

// As it would be written, unless it is long: then it ends in "...".
std::string shown(const Term& term);
// The same for a piece of source.
std::string on_one_line(const Span& span);

}  // namespace tenet::inspect
