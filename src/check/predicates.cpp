#include "check/predicates.hpp"

#include <algorithm>
#include <cctype>

#include "term/hash.hpp"

namespace tenet::checker {
namespace {

constexpr std::size_t longest_misspelt_name = 64;
constexpr std::size_t most_per_spelling = 4;
constexpr std::size_t shortest_slip = 4;

// So that `goHome` and `go_home` are one.
std::string folded(std::string_view name) {
  std::string letters;
  for (const unsigned char c : name)
    if (c != '_') letters += static_cast<char>(std::tolower(c));
  return letters;
}

// The name, and the name without each of its letters. Two names share one of these if a letter was
// added, dropped, changed or moved.
std::vector<std::uint64_t> spellings_of(std::string_view name) {
  const std::string whole = folded(name);
  std::vector<std::uint64_t> hashes{hash_text(whole)};
  if (whole.size() > longest_misspelt_name) return hashes;
  std::string shorter;
  for (std::size_t i = 0; i < whole.size(); ++i)
    hashes.push_back(hash_text(shorter.assign(whole).erase(i, 1)));
  return hashes;
}

}  // namespace

Term predicate_of(const Term& literal) {
  const Term& core = literal.is(Role::Decorated) ? literal[1] : literal;
  if (!core.is_literal()) return {};
  if (!core.symbol().space) return core.functor();
  return intern({.name = core.name(), .arity = core.arity(), .negated = core.symbol().negated});
}

std::string describe(const Term& predicate) {
  return (predicate.symbol().negated ? "~" : "") + std::string(predicate.name()) + "/" +
         std::to_string(predicate.arity());
}

void Predicates::add(const Mention& mention) {
  if (!positions_.try_emplace(mention.predicate.bits(), mentions_.size()).second) return;
  mentions_.push_back(mention);
  spellings_.clear();
}

const Mention* Predicates::find(const Term& predicate) const {
  const auto found = positions_.find(predicate.bits());
  return found == positions_.end() ? nullptr : &mentions_[found->second];
}

void Predicates::add_similar(const Term& predicate, std::vector<const Mention*>& similar) const {
  if (spellings_.empty()) {
    for (std::size_t i = 0; i < mentions_.size(); ++i)
      for (const std::uint64_t spelling : spellings_of(mentions_[i].predicate.name()))
        spellings_.emplace_back(spelling, i);
    std::ranges::sort(spellings_);
  }
  for (const std::uint64_t spelling : spellings_of(predicate.name())) {
    auto entry = std::ranges::lower_bound(spellings_, std::pair(spelling, std::size_t{0}));
    for (std::size_t taken = 0;
         taken < most_per_spelling && entry != spellings_.end() && entry->first == spelling;
         ++taken, ++entry) {
      const Mention& other = mentions_[entry->second];
      if (!other.predicate.identical(predicate) &&
          other.predicate.symbol().negated == predicate.symbol().negated)
        similar.push_back(&other);
    }
  }
}

bool looks_like_slip(std::string_view a, std::string_view b) {
  if (folded(a) == folded(b)) return true;
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() < shortest_slip) return false;

  const std::size_t same_start = std::ranges::mismatch(a, b).in1 - a.begin();
  const std::string_view before = a.substr(0, same_start);
  a.remove_prefix(same_start);
  b.remove_prefix(same_start);
  std::size_t same_end = 0;
  for (; !a.empty() && a.back() == b.back(); ++same_end) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }

  const auto is_marker = [](unsigned char c) { return std::islower(c) == 0; };
  if (std::ranges::any_of(a, is_marker) || std::ranges::any_of(b, is_marker)) return false;
  if (a.size() == 2 && b.size() == 2) return a[0] == b[1] && a[1] == b[0];
  if (b.size() != 1 || before.empty()) return false;
  if (same_end == 0) return a.empty() && b != "s" && b != "d" && before.size() >= shortest_slip;
  return before.back() != '_' && (a.empty() || before.size() + same_end >= shortest_slip);
}

}  // namespace tenet::checker
