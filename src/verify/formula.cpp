#include "verify/formula.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "runtime/diagnostics.hpp"
#include "syntax/parse.hpp"
#include "term/print.hpp"
#include "term/rewrite.hpp"

namespace tenet::verify {
namespace {

constexpr std::size_t max_formula_bytes = 4000;
constexpr std::size_t max_nodes = 30;

// Those that bind least come first.
constexpr std::array<std::string_view, 5> infixes{"leads_to", "implies", "until", "|", "&"};
constexpr std::array<std::string_view, 3> prefixes{"always", "eventually", "possibly"};
constexpr std::array<std::string_view, 6> question_names{"believes", "desires", "intends",
                                                         "does",     "fails",   "agent"};
constexpr std::array<std::string_view, 4> constants{"deadlock", "done", "true", "false"};

bool is_among(std::string_view word, std::span<const std::string_view> all) {
  return std::ranges::find(all, word) != all.end();
}

bool is_keyword(std::string_view word) {
  return is_among(word, prefixes) || is_among(word, std::span(infixes).first(3));
}

bool is_prefix(std::string_view word) { return is_among(word, prefixes); }

bool is_in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.' ||
         static_cast<unsigned char>(c) >= 0x80;
}

[[noreturn]] void refuse_formula(const std::string& why, std::string help = {}) {
  throw_usage_error("in the property, " + why, std::move(help));
}

// The length of a string, or of brackets and all that is in them.
std::size_t length_of_enclosed(std::string_view text) {
  int depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'' || c == '`') {
      quote = c;
    } else {
      depth +=
          (c == '(' || c == '[' || c == '{' ? 1 : 0) - (c == ')' || c == ']' || c == '}' ? 1 : 0);
    }
    if (depth == 0 && quote == 0) return i + 1;
  }
  refuse_formula(fmt::format("{} is not closed", printable(text.substr(0, 40))));
}

// A word takes its arguments with it, and a group in parentheses is one token.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_word) - text.begin());
    const std::string_view word = text.substr(0, length);
    if (length < text.size() && !is_keyword(word) && word != "not" &&
        std::string_view("([{\"'`").find(text[length]) != std::string_view::npos)
      length += length_of_enclosed(text.substr(length));
    length = std::max<std::size_t>(length, 1);
    if (std::isspace(static_cast<unsigned char>(text[0])) == 0)
      tokens.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return tokens;
}

class FormulaParser {
 public:
  Formula parse(std::string_view text) {
    const std::uint32_t root = node_for(parse(tokens_of(text)));
    if (root >= max_nodes) refuse_formula(fmt::format("there are over {} parts", max_nodes));
    find_shared_variables();
    return std::move(formula_);
  }

 private:
  using Kind = Formula::Kind;

  using Tokens = std::span<const std::string_view>;

  // The text of a query, for as long as it may still become part of a larger one.
  struct Operand {
    std::string query;
    std::uint32_t node = 0;
  };

  static bool is_temporal(Tokens tokens) {
    return std::ranges::any_of(tokens, [](std::string_view token) {
      return is_keyword(token) || (token[0] == '(' && is_temporal(tokens_of(inside(token))));
    });
  }
  static std::string_view inside(std::string_view group) {
    return group.substr(1, group.size() - 2);
  }

  Operand parse(Tokens tokens) {
    if (tokens.empty()) refuse_formula("a formula is missing", "such as: always believes(A, ok)");
    if (!is_temporal(tokens)) return {{tokens.front().begin(), tokens.back().end()}};
    // All that follows `always` and its kin is theirs.
    const auto reach = std::ranges::find_if(tokens, is_prefix);
    for (const std::string_view infix : infixes) {
      auto place = std::find(tokens.begin(), reach, infix);
      if (place == reach) continue;
      for (auto later = place; !is_keyword(infix) && later != reach; ++later)
        if (*later == infix) place = later;
      Operand left = parse(Tokens(tokens.begin(), place));
      return join(infix, left, parse(Tokens(place + 1, tokens.end())));
    }
    const std::string_view first = tokens.front();
    if (tokens.size() == 1 && first[0] == '(') return parse(tokens_of(inside(first)));
    if (first != "not" && !is_among(first, prefixes))
      refuse_formula(fmt::format("an operator is missing after {}", printable(first)));
    if (first != "not") refuse_if_ambiguous(first, tokens.subspan(1));
    const Operand operand = parse(tokens.subspan(1));
    if (first == "not" && !operand.query.empty()) return {fmt::format("not ({})", operand.query)};
    const Kind kind = first == "not" ? Kind::Not
                      : first == "always"
                          ? Kind::Always
                          : (first == "eventually" ? Kind::Eventually : Kind::Possibly);
    return {{}, add(kind, node_for(operand))};
  }

  // Elsewhere `eventually A implies eventually B` is about two eventualities. Here it would hold
  // as soon as A was false.
  static void refuse_if_ambiguous(std::string_view prefix, Tokens rest) {
    const Tokens own(rest.begin(), std::ranges::find_if(rest, is_prefix));
    auto infix = std::ranges::find_first_of(own, std::span(infixes).first(2));
    if (infix != own.end() && prefix == "always") return;
    if (infix == own.end()) {
      infix = std::ranges::find_first_of(own, std::span(infixes).last(2));
      if (infix == own.end() ||
          !is_temporal(rest.subspan(static_cast<std::size_t>(infix - own.begin()))))
        return;
    }
    refuse_formula(
        fmt::format("it is not clear whether {} takes in what follows {}", prefix, *infix),
        fmt::format("write ({0} A) {1} B, or {0} (A {1} B)", prefix, *infix));
  }

  Operand join(std::string_view infix, const Operand& left, const Operand& right) {
    if (!left.query.empty() && !right.query.empty() && infix != "leads_to" && infix != "until")
      return {infix == "implies" ? fmt::format("not (({}) & not ({}))", left.query, right.query)
                                 : fmt::format("({}) {} ({})", left.query, infix, right.query)};
    const std::uint32_t a = node_for(left);
    const std::uint32_t b = node_for(right);
    if (infix != "leads_to" && infix != "implies")
      return {{},
              add(infix == "until" ? Kind::Until : (infix == "|" ? Kind::Or : Kind::And), a, b)};
    if (!left.query.empty()) premises_.push_back(formula_.nodes[a].left);
    const std::uint32_t unless = add(Kind::Not, a);
    return {{},
            infix == "implies"
                ? add(Kind::Or, unless, b)
                : add(Kind::Always, add(Kind::Or, unless, add(Kind::Eventually, b)))};
  }

  std::uint32_t add(Kind kind, std::uint32_t left, std::uint32_t right = 0) {
    formula_.nodes.push_back({kind, left, right});
    return static_cast<std::uint32_t>(formula_.nodes.size() - 1);
  }

  std::uint32_t node_for(const Operand& operand) {
    if (operand.query.empty()) return operand.node;
    Problems problems;
    std::optional<Clause> query = parse_term(operand.query, "the property", problems);
    if (!query) {
      problems.front().help =
          "the operators are always, eventually, possibly, until, leads_to, implies, not, & and |";
      throw Error(to_diagnostics(problems));
    }
    met_.clear();
    query->term = with_probes(query->term, *query);
    formula_.queries.push_back(std::move(*query));
    return add(Kind::Query, static_cast<std::uint32_t>(formula_.queries.size() - 1));
  }

  // `is_formula` is false inside a relation or an internal action, where a literal may be data.
  Term with_probes(const Term& term, const Clause& query, bool is_formula = true) {
    if (!term.is_structure()) meet_variables_of(term);
    if (term.is_literal()) {
      const auto kind = static_cast<std::size_t>(std::ranges::find(question_names, term.name()) -
                                                 question_names.begin());
      if (kind < question_names.size() && (is_formula || term.arity() > 0))
        return probe(static_cast<Probe::Kind>(kind), term, query);
      if (!is_formula || (term.is_atom() && is_among(term.name(), constants))) return term;
    }
    if (is_formula && !term.is(Role::Connective) && !term.is(Role::Relation) &&
        !term.is(Role::InternalAction))
      refuse_formula(fmt::format("{} asks no agent", text_of(term, query)),
                     "ask with believes(Agent, Fact), desires(Agent, Goal), intends(Agent, Goal), "
                     "does(Agent, Action), fails(Agent) or agent(Agent)");
    if (!term.is_structure()) return term;
    const bool compares =
        is_formula && term.is(Role::Relation) && variant<Relation>(term) < Relation::Unify;
    std::vector<Term> args;
    for (const Term& argument : term.args()) {
      if (compares && argument.is_variable() && !met_.contains(argument.index()))
        compared_too_soon_.push_back(query.variables[argument.index()]);
      const bool is_query = (is_formula && term.is(Role::Connective)) || asks_at(term, args.size());
      args.push_back(with_probes(argument, query, is_query));
    }
    return Term::structure(term.functor(), args, term.annotations());
  }

  static bool asks_at(const Term& call, std::size_t position) {
    if (!call.is(Role::InternalAction) && !call.is(Role::Function)) return false;
    return call.name() == ".count"
               ? position == 0
               : position == 1 && (call.name() == ".findall" || call.name() == ".setof");
  }

  void meet_variables_of(const Term& term) {
    if (term.is_variable()) met_.insert(term.index());
    if (term.has_parts())
      for (const Term& part : term.parts()) meet_variables_of(part);
  }

  Term probe(Probe::Kind kind, const Term& question, const Clause& query) {
    const std::string text = text_of(question, query);
    meet_variables_of(question);
    const bool is_about_agent = kind >= Probe::Kind::Fails;
    if (question.arity() != (is_about_agent ? 1 : 2) ||
        (!question[0].is_atom() && !question[0].is_variable()) ||
        (!is_about_agent && !question[1].is_literal() &&
         (kind == Probe::Kind::Believes || !question[1].is_variable())))
      refuse_formula(fmt::format("{} should name an agent{}", text,
                                 is_about_agent ? ", and no more" : " and then one literal"),
                     "write `not`, `&` and comparisons outside it");
    const Term subject = is_about_agent ? words.true_atom : question[1];
    const Term number = Term::number(static_cast<double>(formula_.probes.size()));
    formula_.probes.push_back(
        {kind, question[0].is_atom() ? question[0] : Term(), renumbered(subject)});
    formula_.probe_texts.push_back(text);
    return Term::structure(intern({.name = probe_action, .arity = 3, .role = Role::InternalAction}),
                           {number, question[0], subject});
  }

  static std::string text_of(const Term& term, const Clause& query) {
    return to_text(term, {.variable_name = [&](std::uint32_t index) -> std::string_view {
                     return query.variables[index];
                   }});
  }

  void find_shared_variables() {
    std::map<std::string, int> uses;
    for (const Clause& query : formula_.queries)
      for (const std::string& name : query.variables)
        if (name[0] != '_' && ++uses[name] == 2) formula_.variables.push_back(name);
    // AgentSpeak would put the bare variable in the order of terms, and give an answer.
    for (const std::string& name : compared_too_soon_)
      if (std::ranges::count(formula_.variables, name) == 0)
        refuse_formula(fmt::format("{} is compared before it has a value", name));
    if (formula_.variables.empty()) return;
    const auto binder = std::ranges::find_if(premises_, [&](std::uint32_t query) {
      return std::ranges::all_of(formula_.variables, [&](const std::string& name) {
        return std::ranges::count(formula_.queries[query].variables, name) > 0;
      });
    });
    if (binder == premises_.end())
      refuse_formula(fmt::format("{} must first stand to the left of one leads_to or implies",
                                 fmt::join(formula_.variables, " and ")),
                     "for every agent, write: agent(A) implies eventually believes(A, ready)");
    formula_.binder = *binder;
  }

  Formula formula_;
  std::vector<std::uint32_t> premises_;
  std::set<std::uint32_t> met_;  // The variables of the query being read, so far.
  std::vector<std::string> compared_too_soon_;
};

}  // namespace

Formula Formula::parse(std::string_view text) {
  if (text.size() > max_formula_bytes)
    refuse_formula(fmt::format("there are over {} characters", max_formula_bytes));
  return FormulaParser().parse(text);
}

}  // namespace tenet::verify
