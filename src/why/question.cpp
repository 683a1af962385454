#include "why/question.hpp"

#include "runtime/diagnostics.hpp"
#include "syntax/parse.hpp"
#include "term/code.hpp"
#include "term/error.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet::why {
namespace {

struct NoFunctions final : Functions {
  Term evaluate(const Term& /*call*/) override { return {}; }
};

Term bare(const Term& term) {
  return term.is_literal() ? with_annotations(term, Term::nil()) : term;
}

bool computes(const Term& term, int depth = 0) {
  if (term.is(Role::Arithmetic) || term.is(Role::Function)) return true;
  return depth < 100 && term.is_open() && term.has_parts() &&
         std::ranges::any_of(
             term.parts(), [depth](const Term& part) { return computes(part, depth + 1); });
}

}  // namespace

Question parse_question(std::string_view text) {
  Question question;
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  for (const std::string_view mark : {"+!", "-!", "!!", "!", "+?", "-?", "?", "+", "-"}) {
    if (!text.starts_with(mark)) continue;
    if (mark != "?") question.mark = mark.ends_with('!') ? "!" : mark;
    text.remove_prefix(mark.size());
    break;
  }
  Problems problems;
  const std::optional<Clause> clause = parse_term(text, "TERM", problems);
  if (!clause) throw Error(to_diagnostics(problems));
  if (!clause->term.is_literal())
    throw_usage_error(printable(text) + " is no belief, goal or action",
                      "ask about a literal, such as 'stock(bolts, N)' or '!ship(bolts)'");
  Bindings bindings;
  bindings.extend(static_cast<std::uint32_t>(clause->variables.size()));
  const Term literal = bindings.resolve(bare(clause->term));
  if (computes(literal))
    throw_usage_error(printable(text) + " holds an expression", "write its value, or a variable");
  question.literal = renumbered(literal);
  question.text = spelled(literal, clause->variables);
  return question;
}

Term parse_subject(std::string_view text) {
  Problems problems;
  const std::optional<Clause> clause = parse_term(text, "the trace", problems);
  return clause ? clause->term : Term();
}

bool match(Bindings& bindings, const Term& written, const Term& detached) {
  if (!written.is_literal() || !detached.is_literal() || !written.has(detached.functor()))
    return false;
  const Term other = bindings.attach(detached);
  NoFunctions functions;
  try {
    for (std::uint32_t i = 0; i < written.arity(); ++i)
      if (!computes(written[i]) && !bindings.unify(written[i], other[i], functions)) return false;
  } catch (const StepError&) {
    return false;
  }
  return true;
}

bool matches(const Term& a, const Term& b) {
  if (!a.is_literal() || !b.is_literal() || !a.has(b.functor())) return false;
  Bindings bindings;
  return match(bindings, bindings.attach(a), b);
}

std::string spelled(const Term& term, std::span<const std::string> names) {
  const auto name = [names](std::uint32_t index) {
    return index < names.size() ? std::string_view(names[index]) : "_";
  };
  const std::string text =
      to_text(term, {.variable_name = name, .readable = true, .bare_code = true});
  const bool is_wrapped =
      (term.is(Role::Relation) || term.is(Role::Connective)) && text.starts_with('(');
  return is_wrapped ? text.substr(1, text.size() - 2) : text;
}

}  // namespace tenet::why
