#include "term/print.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "term/code.hpp"
#include "term/collection.hpp"
#include "term/error.hpp"
#include "term/global_names.hpp"
#include "term/list.hpp"

namespace tenet {
namespace {

template <class... Format>
std::string_view format_into(std::array<char, 32>& buffer, Format... format) {
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), format...).ptr};
}

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

// The lexer keeps most escapes as written, so a backslash needs spelling out only where it would
// join the next character in one that is decoded.
void print_escaped(std::string& out, std::string_view text, char quote) {
  out += quote;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char next = i + 1 < text.size() ? text[i + 1] : quote;
    if (c == '\n') {
      out += "\\n";
    } else if (c == '\r') {
      out += "\\u{d}";
    } else if (c == quote) {
      out += quote == '"' ? "\\\"" : "\\u{60}";
    } else if (c == '\\' && std::string_view("nu\"`\\\n\r").find(next) != std::string_view::npos) {
      out += "\\u{5c}";
    } else {
      out += c;
    }
  }
  out += quote;
}

// Works through a stack of pieces; a term adds the pieces it consists of, first to last. While no
// earlier piece waits and the term is shallow, a piece is written at once instead.
class Printer {
 public:
  Printer(std::string& out, const PrintOptions& options)
      : out_(out), options_(options), levels_(options.abbreviate_after == 0 ? 32 : 0) {}

  void run(const Term& root) {
    const std::size_t start = out_.size();
    write({.term = &root, .bare = options_.bare_code});
    while (!pieces_.empty()) {
      write(pieces_.pop());
      if (options_.abbreviate_after != 0 && out_.size() - start > options_.abbreviate_after) {
        if (!pieces_.empty()) out_ += "...";
        return;
      }
    }
  }

 private:
  struct Piece {
    std::string_view text;  // Written before the term.
    const Term* term = nullptr;
    bool bare = false;
    bool is_rest = false;
  };

  void write(Piece piece) {
    later_ = pieces_.size();
    out_ += piece.text;
    if (piece.term != nullptr)
      piece.is_rest ? list_rest(*piece.term) : expand(*piece.term, piece.bare);
    std::reverse(pieces_.begin() + later_, pieces_.end());
    check_length();
  }

  void check_length() const {
    if (out_.size() > max_text_bytes)
      throw StepError("memory_limit", "a term is too long to print");
  }

  bool can_write_at_once() const { return levels_ > 0 && pieces_.size() == later_; }

  [[gnu::always_inline]] void then(std::string_view text) {
    if (!can_write_at_once()) return void(pieces_.push({text}));
    text.size() == 1 ? out_ += text[0] : out_ += text;
  }
  void then(std::string_view text, const Term& term, bool bare = false) {
    if (!can_write_at_once()) return void(pieces_.push({text, &term, bare}));
    then(text);
    --levels_;
    expand(term, bare);
    ++levels_;
    check_length();
  }
  void then_bare(std::string_view text, const Term& term) { then(text, term, true); }

  void expand(const Term& term, bool bare) {
    if (term.is_number()) {
      number(term.number());
    } else if (term.is_string()) {
      options_.abbreviate_after == 0 ? string(term.text()) : string(abbreviated(term.text()));
    } else if (term.is_variable()) {
      variable(term.index());
    } else if (term.is_list()) {
      list(term);
    } else if (term.is_collection()) {
      collection(term.collection());
    } else if (term.has_functor()) {
      structure(term, bare);
    }
  }

  void number(double value) {
    if (!options_.readable || std::isfinite(value)) return print_number(out_, value);
    if (std::isnan(value)) return then("(0/0)");
    then(value > 0 ? "(1/0)" : "(-1/0)");
  }

  std::string abbreviated(std::string_view text) const {
    std::size_t end = options_.abbreviate_after;
    if (text.size() <= end) return std::string(text);
    while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
    return std::string(text.substr(0, end)) + "...";
  }

  void string(std::string_view text) {
    if (options_.readable) return print_escaped(out_, text, '"');
    out_.append(1, '"').append(text).append(1, '"');
  }

  void variable(std::uint32_t index) {
    const std::string_view name = options_.variable_name ? options_.variable_name(index) : "";
    if (!name.empty()) return then(name);
    out_ += '_';
    print_number(out_, index);
  }

  void list(const Term& term) {
    if (term.is_nil()) return then("[]");
    if (!term.is_cons()) {
      then("[|", term);
      return then("]");
    }
    then("[", term.head());
    can_write_at_once() ? list_rest(term.tail()) : postpone_rest(term.tail());
  }

  void postpone_rest(const Term& rest) { pieces_.push({.term = &rest, .is_rest = true}); }

  void list_rest(const Term& first) {
    const Term* rest = &first;
    for (; rest->is_cons(); rest = &rest->tail()) {
      then(",", rest->head());
      if (!can_write_at_once()) return postpone_rest(rest->tail());
    }
    if (!rest->is_nil()) then("|", *rest);
    then("]");
  }

  void collection(const Collection& collection) {
    using Kind = Collection::Kind;
    const bool is_queue = collection.kind >= Kind::Queue;
    std::string_view separator;
    then(is_queue ? "[" : "{");
    for (const auto& [key, value] : collection.entries) {
      then(std::exchange(separator, ","), key);
      if (value) then("->", value);
    }
    for (const Term& item : collection.items) then(std::exchange(separator, ", "), item);
    then(is_queue ? "]" : "}");
  }

  void structure(const Term& term, bool bare) {
    switch (term.symbol().role) {
      case Role::Arithmetic:
      case Role::Relation:
      case Role::Connective:
        return operation(term);
      case Role::Decorated:
        return decorated(term);
      case Role::Step:
        return code(term, bare || !options_.readable);
      case Role::Trigger:
      case Role::Body:
      case Role::Plan:
      case Role::Rule:
        return code(term, bare);
      default:
        return literal(term);
    }
  }

  void name(const Symbol& symbol) {
    if (options_.readable && symbol.role == Role::Plain &&
        (!reads_as_atom(symbol.name) ||
         (symbol.space && is_global_name(symbol.name, symbol.arity))))
      return print_escaped(out_, symbol.name, '`');
    out_ += symbol.name;
  }

  void literal(const Term& term) {
    const Symbol& symbol = term.symbol();
    if (symbol.space) {
      name(symbol.space.symbol());
      out_ += "::";
    }
    if (symbol.negated) out_ += '~';
    name(symbol);
    const bool has_blocks =
        !options_.readable && (term.has(words.if_then) || term.has(words.if_then_else) ||
                               term.has(words.foreach) || term.has(words.loop) || is_fork(term));
    std::string_view separator = "(";
    for (const Term& arg : term.args()) then(std::exchange(separator, ","), arg, has_blocks);
    if (symbol.arity > 0) then(")");
    annotations(term);
  }

  void annotations(const Term& term) {
    if (!term.annotations().is_nil()) list(term.annotations());
  }

  void operation(const Term& term) {
    if (term.arity() == 2) {
      then("(", term[0]);
      then(term.name(), term[1]);
    } else if (term.is(Role::Connective)) {
      then(options_.readable ? "(not " : "not (", term[0]);
    } else {
      then("(");
      then(term.name(), term[0]);
    }
    then(")");
  }

  void decorated(const Term& term) {
    if (!term[0].identical(words.default_space)) {
      then("", term[0]);
      then("::");
    }
    then(term.symbol().negated ? "~" : "", term[1]);
    annotations(term);
  }

  void code(const Term& term, bool bare) {
    if (term.identical(words.empty_body)) return then(bare ? "" : "{ }");
    if (!bare) then("{ ");
    if (term.is(Role::Body)) {
      std::string_view separator;
      for (const BodyStep& step : steps_of(term))
        then_bare(std::exchange(separator, "; "), *step.step);
    } else if (term.is(Role::Plan)) {
      plan(PlanParts(term), bare);
    } else if (term.is(Role::Rule)) {
      then("", term[0]);
      then(" :- ", term[1]);
    } else {
      then(term.name(), term[0]);
    }
    if (!bare) then(" }");
  }

  void plan(const PlanParts& plan, bool bare) {
    if (!plan.label.identical(words.no_label)) {
      then("@", plan.label);
      then(" ");
    }
    then_bare("", plan.trigger);
    if (!plan.context.identical(words.true_atom)) then(" : ", plan.context);
    if (!plan.goal_condition.identical(words.no_condition)) then(" <: ", plan.goal_condition);
    if (!plan.body.identical(words.empty_body)) then_bare(" <- ", plan.body);
    // Without its dot, a plan that is only a trigger would read back as that trigger.
    const bool needs_dot = options_.readable && plan.body.identical(words.empty_body);
    if (bare || needs_dot || plan.subplans.is_cons()) then(".");
    if (!plan.subplans.is_cons()) return;
    then(" {");
    for (const Term& subplan : elements(plan.subplans)) then_bare(" ", subplan);
    then(" }");
  }

  std::string& out_;
  const PrintOptions& options_;
  Stack<Piece> pieces_;
  std::uint32_t later_ = 0;  // The pieces that follow the one being written.
  int levels_;               // How much deeper it may recurse.
};

}  // namespace

bool reads_as_atom(std::string_view name) {
  if (name.size() >= 2 && name.front() == '\'')
    return name.find_first_of("'\r", 1) == name.size() - 1 && name.back() == '\'';
  if (name.empty() || name.front() < 'a' || name.front() > 'z') return false;
  for (const char c : name)
    if (!is_word_character(c)) return false;
  const auto is_any_of = [name](auto... reserved) {
    return ((name == std::string_view(reserved)) || ...);
  };
  return !is_any_of("not", "div", "mod", "if", "elif", "else", "for", "while", "this_ns");
}

void print_number(std::string& out, double value) {
  std::array<char, 32> buffer{};
  const double magnitude = std::abs(value);
  if (magnitude < 0x1p63 && value == static_cast<double>(static_cast<std::int64_t>(value))) {
    out += format_into(buffer, static_cast<std::int64_t>(value));
  } else if (std::isnan(value)) {
    out += "NaN";
  } else if (std::isinf(value)) {
    out += value > 0 ? "Infinity" : "-Infinity";
  } else if (magnitude >= 1e-3 && magnitude < 1e7) {
    out += format_into(buffer, value, std::chars_format::fixed);
  } else {
    const std::string_view text = format_into(buffer, value, std::chars_format::scientific);
    const std::string_view digits = text.substr(0, text.find('e'));
    const std::string_view exponent = text.substr(digits.size() + 2);
    out.append(digits).append(digits.find('.') == std::string_view::npos ? ".0" : "");
    out.append(magnitude < 1 ? "E-" : "E").append(exponent.substr(exponent.find_first_not_of('0')));
  }
}

void print(std::string& out, const Term& term, const PrintOptions& options) {
  if (!options.readable) {
    if (term.is_number()) return print_number(out, term.number());
    if (term.is_atom() && !term.is_qualified()) return void(out += term.name());
  }
  Printer(out, options).run(term);
}

std::string to_text(const Term& term, const PrintOptions& options) {
  std::string text;
  print(text, term, options);
  return text;
}

}  // namespace tenet
