#include <fmt/format.h>

#include <charconv>

#include "durable/damage.hpp"
#include "durable/notation.hpp"
#include "term/list.hpp"
#include "term/literal.hpp"

namespace tenet::durable {
namespace {

template <class Operator>
std::optional<std::uint8_t> variant_among(const SymbolKey& key, Operator last) {
  for (std::uint8_t each = 0; each <= static_cast<std::uint8_t>(last); ++each) {
    const Term& functor = functor_of(static_cast<Operator>(each));
    if (functor.name() == key.name && functor.arity() == key.arity) return each;
  }
  return std::nullopt;
}

std::optional<std::uint8_t> variant_of(const SymbolKey& key) {
  switch (key.role) {
    case Role::Arithmetic:
      return variant_among(key, Arithmetic::Identity);
    case Role::Relation:
      return variant_among(key, Relation::Decompose);
    case Role::Connective:
      return variant_among(key, Connective::Not);
    case Role::Step:
      return variant_among(key, StepKind::Replace);
    case Role::Trigger:
      return variant_among(key, TriggerKind::TestState);
    default:
      return 0;
  }
}

class TermReader {
 public:
  TermReader(std::string_view text, const std::function<Term(Digest)>& piece)
      : text_(text), piece_(piece) {}

  Term read() {
    do {
      if (begin_term()) end_terms();
    } while (!open_.empty());
    if (at_ != text_.size()) fail();
    return values_.pop();
  }

 private:
  struct Open {
    enum class Part : std::uint8_t { Elements, Tail, Arguments, Annotations };

    Part part = Part::Elements;
    std::uint32_t first = 0;
    std::string name{};
    SymbolKey key{};
  };
  using Part = Open::Part;

  [[noreturn]] void fail() const {
    throw Damage(fmt::format("the text at byte {} is no term", at_ + 1));
  }
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  bool skip(std::string_view wanted) {
    const bool is_next = text_.substr(at_).starts_with(wanted);
    if (is_next) at_ += wanted.size();
    return is_next;
  }
  std::string_view take(std::size_t count) {
    if (text_.size() - at_ < count) fail();
    return text_.substr(std::exchange(at_, at_ + count), count);
  }

  template <class Number>
  Number number() {
    Number value{};
    const auto [end, error] = std::from_chars(text_.begin() + at_, text_.end(), value);
    if (error != std::errc()) fail();
    at_ = static_cast<std::size_t>(end - text_.begin());
    return value;
  }

  // After the opening quote.
  std::string quoted(char quote) {
    std::string text;
    for (char c = take(1)[0]; c != quote; c = take(1)[0]) {
      if (c == '\\' && skip("x")) {
        c = static_cast<char>(from_hex(take(2)));
      } else if (c == '\\') {
        c = skip("n") ? '\n' : take(1)[0];
      }
      text += c;
    }
    return text;
  }

  std::string name() {
    if (skip("`")) return quoted('`');
    if (peek() == '\'') return std::string(take(text_.find('\'', at_ + 1) + 1 - at_));
    const std::size_t begin = at_;
    while (std::isalnum(static_cast<unsigned char>(peek())) != 0 || peek() == '_') ++at_;
    if (at_ == begin) fail();
    return std::string(text_.substr(begin, at_ - begin));
  }

  Term functor(Open& open, std::uint32_t arity) const {
    open.key.name = open.name;
    open.key.arity = arity;
    const std::optional<std::uint8_t> variant = variant_of(open.key);
    if (!variant) fail();
    open.key.variant = *variant;
    return intern(open.key);
  }

  std::optional<Term> simple_term() {
    const char first = peek();
    if (first == '$' || first == '-') {
      constexpr double infinity = std::numeric_limits<double>::infinity();
      if (skip("$none")) return Term();
      if (skip("$nan")) return Term::number(std::numeric_limits<double>::quiet_NaN());
      if (skip("$inf")) return Term::number(infinity);
      if (skip("-$inf")) return Term::number(-infinity);
    }
    if (first == '-' || (first >= '0' && first <= '9')) return Term::number(number<double>());
    if (first > '_') return std::nullopt;
    if (skip("_")) return Term::variable(number<std::uint32_t>());
    if (skip("\"")) return Term::string(quoted('"'));
    if (skip("[]")) return Term::nil();
    if (!skip("#")) return std::nullopt;
    if (!piece_) fail();
    return piece_(from_hex(take(digest_length)));
  }

  // False if it has only opened something, whose first part follows.
  bool begin_term() {
    if (std::optional<Term> simple = simple_term()) {
      values_.push(std::move(*simple));
      return true;
    }
    Open open{.first = values_.size()};
    if (skip("[")) {
      if (skip("|")) open.part = Part::Tail;
      open_.push_back(std::move(open));
      return false;
    }
    read_symbol(open);
    if (skip("/")) {
      values_.push(functor(open, number<std::uint32_t>()));
      return true;
    }
    if (peek() != '(' && peek() != '[') {
      build(open, Term::nil());
      return true;
    }
    open.part = skip("(") ? Part::Arguments : Part::Annotations;
    open_.push_back(std::move(open));
    return false;
  }

  void read_symbol(Open& open) {
    if (skip("$")) {
      const auto* role = std::ranges::find(role_names, name());
      if (role == role_names.end() || !skip(":")) fail();
      open.key.role = static_cast<Role>(role - role_names.begin());
    }
    open.key.negated = skip("~");
    open.name = name();
    if (!skip("::")) return;
    open.key.space = Term::atom(open.name);
    open.key.negated = skip("~");
    open.name = name();
  }

  void build(Open& open, Term annotations) {
    const std::span<Term> args = values_.from(open.first);
    Term built = Term::structure(functor(open, static_cast<std::uint32_t>(args.size())), args,
                                 std::move(annotations));
    values_.truncate(open.first);
    values_.push(std::move(built));
  }

  // Closes all that the latest value completes.
  void end_terms() {
    for (; !open_.empty(); open_.pop_back()) {
      Open& open = open_.back();
      if (open.part == Part::Annotations) {
        build(open, values_.pop());
        continue;
      }
      if (open.part != Part::Tail && skip(",")) return;
      if (open.part == Part::Elements && skip("|")) return void(open.part = Part::Tail);
      if (!skip(open.part == Part::Arguments ? ")" : "]")) fail();
      if (open.part == Part::Arguments) {
        if (peek() == '[') return void(open.part = Part::Annotations);
        build(open, Term::nil());
        continue;
      }
      Term tail = open.part == Part::Tail ? values_.pop() : Term::nil();
      Term list = make_list(values_.from(open.first), std::move(tail));
      values_.truncate(open.first);
      // Nearly every belief has these annotations, and the VM knows them by their address.
      const Term* source = sole_source(list);
      values_.push(source != nullptr && source->identical(words.self) ? words.from_self : list);
    }
  }

  std::string_view text_;
  const std::function<Term(Digest)>& piece_;
  std::size_t at_ = 0;
  std::vector<Open> open_;
  Stack<Term, 32> values_;
};

}  // namespace

std::uint64_t from_hex(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, 16);
  if (error != std::errc() || end != text.end())
    throw Damage(fmt::format("\"{}\" is not hexadecimal", as_utf8(std::string(text))));
  return value;
}

Term read_term(std::string_view text, const std::function<Term(Digest)>& piece) {
  return TermReader(text, piece).read();
}

}  // namespace tenet::durable
