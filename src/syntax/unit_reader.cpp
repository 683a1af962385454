#include "syntax/unit_reader.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>

#include "syntax/limits.hpp"
#include "syntax/parser.hpp"
#include "syntax/patterns.hpp"
#include "term/order.hpp"

namespace tenet::syntax {
namespace {

// What the files of one load share.
struct Load {
  struct OpenFile {
    std::string path;
    Span included_at;
  };

  Loader& loader;
  Reporter reporter;
  Unit unit{};
  RuleFunctions functions{};
  // Each declaration so far, with the names of its variables.
  std::map<Term, std::vector<std::string>, TermLess> declared{};
  std::vector<OpenFile> open_files{};
  std::size_t bytes = 0;
  std::size_t inclusions = 0;
  int nesting = 0;
};

void read_file(Load& load, FoundSource source, const Term& space, const Span& included_at);

// Whether the text has `!name`, `{+!name}` or `achieve, name`.
bool posts_goal(std::string_view text, std::string_view name) {
  const auto spelling = [&](const Token& token) {
    return text.substr(token.begin, token.end - token.begin);
  };
  Lexer lexer(text);
  std::array<Token, 3> before{};  // Nearest first.
  for (Token token = lexer.next(); token.kind != Kind::End; token = lexer.next()) {
    const Kind sign = before[1].kind;
    const bool in_trigger = (sign == Kind::Plus && before[2].kind != Kind::OpenBrace) ||
                            sign == Kind::Minus || sign == Kind::Caret;
    const bool posted = (before[0].kind == Kind::Bang && !in_trigger) ||
                        before[0].kind == Kind::DoubleBang || spelling(before[1]) == "achieve";
    if (posted && spelling(token) == name) return true;
    before = {token, before[0], before[1]};
  }
  return false;
}

class FileReader {
 public:
  FileReader(Load& load, const std::shared_ptr<const SourceFile>& file, const Term& space)
      : load_(load),
        reporter_(load.reporter),
        text_(file->text()),
        module_{.space = space,
                .functions = &load.functions,
                .host_functions = load.loader.host_functions},
        parser_(file, text_, 0, module_, reporter_) {}

  void run() {
    for (clauses(); more(); clauses()) {
      const std::uint32_t begin = parser_.token().begin;
      skip_directive();
      reporter_.error("syntax", parser_.span(parser_.since(begin)),
                      "this '{end}' has no '{begin}'");
    }
    for (const auto& [name, span] : old_signals_) {
      if (posts_goal(text_, name)) continue;
      reporter_.warn("old-syntax", span, fmt::format("nothing posts the goal '{}'", name),
                     fmt::format("only Jason 2 did; react to the signal '+{}' instead",
                                 name == "idle" ? "jag_sleeping" : name));
    }
  }

 private:
  bool more() const { return !parser_.at(Kind::End) && !reporter_.stopped(); }

  bool at_directive(std::string_view word) const {
    return parser_.at(Kind::OpenBrace) && parser_.spelling(parser_.next_token()) == word;
  }

  // Up to the end of the file or the next `{end}`.
  void clauses() {
    while (more() && !at_directive("end")) {
      if (broken_blocks_ > 0 && parser_.accept(Kind::CloseBrace)) {
        --broken_blocks_;
      } else if (parser_.at(Kind::OpenBrace)) {
        directive();
      } else {
        clause();
      }
    }
  }

  void clause() {
    const Token first = parser_.token();
    const std::size_t mark = reporter_.mark();
    try {
      if (parser_.at_plan()) {
        add_plan(parser_.finish(parser_.plan()));
      } else if (parser_.at(Kind::Bang)) {
        load_.unit.goals.push_back(parser_.finish(parser_.goal()));
      } else if (parser_.at_declaration()) {
        add_declaration(parser_.finish(parser_.declaration()));
      } else {
        load_.unit.beliefs.push_back(parser_.finish(parser_.belief()));
      }
    } catch (const SyntaxError&) {
      reporter_.drop_warnings_since(mark);
      broken_blocks_ += parser_.abandon();
      skip_clause(first);
    }
  }

  // A file may be included twice.
  void add_declaration(Clause declaration) {
    const auto [earlier, is_new] =
        load_.declared.try_emplace(declaration.term, declaration.variables);
    if (is_new || earlier->second != declaration.variables)
      load_.unit.declarations.push_back(std::move(declaration));
  }

  void add_plan(Clause plan) {
    if (broken_blocks_ > 0) return;
    const Term& trigger = plan.term[1];
    if (trigger.has(functor_of(TriggerKind::Achieve)) && trigger[0].is_atom()) {
      const std::string_view name = trigger[0].name();
      if (name == "idle" || name == "jag_sleeping" || name == "jag_awaking")
        old_signals_.try_emplace(std::string(name), plan.span_of(plan.term, 1));
    }
    load_.unit.plans.push_back(std::move(plan));
  }

  // A dot may be the mistake itself, so layout decides too: the next clause starts a line, and is
  // indented no further than the broken one.
  void skip_clause(const Token& first) {
    const std::uint32_t margin =
        parser_.indentation(first).value_or(std::numeric_limits<std::uint32_t>::max());
    bool after_dot = false;
    if (parser_.token().begin == first.begin) {
      after_dot = parser_.at(Kind::Dot);
      parser_.advance();
    }
    for (; more(); parser_.advance()) {
      if (after_dot && parser_.at_subplans()) {
        ++broken_blocks_;
        parser_.advance();
        return;
      }
      const auto indentation = parser_.indentation(parser_.token());
      const bool closes_block = after_dot && broken_blocks_ > 0 && parser_.at(Kind::CloseBrace);
      if (closes_block || (indentation && *indentation <= margin && at_clause(after_dot))) return;
      after_dot = parser_.at(Kind::Dot);
    }
  }

  bool at_clause(bool after_dot) const {
    if (at_directive("begin") || at_directive("end") || at_directive("include")) return true;
    if (after_dot) {
      return parser_.at_plan() || parser_.at_literal() || parser_.at(Kind::Bang) ||
             parser_.at(Kind::OpenBrace);
    }
    const Kind next = parser_.next_token().kind;
    return parser_.at(Kind::At) ||
           (parser_.at_plan() && (next == Kind::Bang || next == Kind::Question));
  }

  // Up to the closing brace, or else the next line.
  void skip_directive() {
    while (more() && !parser_.accept(Kind::CloseBrace)) {
      parser_.advance();
      if (!parser_.at(Kind::CloseBrace) && parser_.indentation(parser_.token())) return;
    }
  }

  void directive() {
    const bool opens_block = at_directive("begin");
    const Span opening = parser_.span({parser_.token().begin, parser_.next_token().end});
    parser_.advance();
    if (opens_block) parser_.advance();
    const std::optional<Clause> call = directive_call();

    const Term outer_space = module_.space;
    const std::size_t first_plan = load_.unit.plans.size();
    const bool is_pattern = call && is_pattern_name(call->term.name());
    if (call && !is_pattern) carry_out(*call);
    if (opens_block) block(opening);
    module_.space = outer_space;
    if (is_pattern && !reporter_.stopped())
      apply_pattern(*call, module_, load_.unit, first_plan, reporter_);
  }

  std::optional<Clause> directive_call() {
    try {
      if (!parser_.at(Kind::Name)) parser_.fail_expecting("a directive such as 'include'");
      Node call = parser_.argument();
      if (!call.term.is_literal()) parser_.fail(call.range, "expected one directive in the braces");
      parser_.expect(Kind::CloseBrace, "'}' to end the directive");
      return parser_.finish(std::move(call));
    } catch (const SyntaxError&) {
      parser_.abandon();
      if (!parser_.indentation(parser_.token()) || parser_.at(Kind::CloseBrace)) skip_directive();
      return std::nullopt;
    }
  }

  bool enter(const Span& span) {
    if (++load_.nesting <= limits::directive_nesting) return true;
    reporter_.stop(span, fmt::format("includes and blocks are nested deeper than the limit of {}",
                                     limits::directive_nesting));
    return false;
  }

  void block(const Span& opening) {
    if (!enter(opening)) return;
    clauses();
    --load_.nesting;
    if (!more()) {
      reporter_.error("syntax", opening, "this '{begin}' has no '{end}'");
      return;
    }
    parser_.advance();
    parser_.advance();
    if (parser_.accept(Kind::CloseBrace)) return;
    reporter_.error("syntax", parser_.span({parser_.token().begin, parser_.token().end}),
                    "expected '}' after 'end'");
    if (!parser_.indentation(parser_.token())) skip_directive();
  }

  void carry_out(const Clause& call) {
    const std::string_view name = call.term.name();
    if (name == "include") {
      include(call);
    } else if (name == "namespace") {
      declare_namespace(call);
    } else if (name == "register_function") {
      register_function(call);
    } else {
      report_unknown(call);
    }
  }

  void report_unknown(const Clause& call) {
    const std::string_view name = call.term.name();
    std::vector<std::string_view> known = pattern_names();
    known.insert(known.begin(), {"include", "namespace", "register_function"});
    reporter_.error("unknown-directive", call.span, "unknown directive " + in_quotes(name),
                    suggestion(name, known, "a directive that is written in Java cannot be used"));
  }

  void misused(const Clause& call, std::string_view usage) {
    reporter_.error("directive", call.span, "wrong arguments for " + in_quotes(call.term.name()),
                    fmt::format("write {}", usage));
  }

  void include(const Clause& call) {
    const auto args = call.term.args();
    if (args.empty() || args.size() > 2 || !args[0].is_string() ||
        (args.size() == 2 && !args[1].is_atom() && !args[1].is_variable())) {
      misused(call, R"({include("file.asl")} or {include("file.asl", namespace)})");
      return;
    }
    const Span place = call.span_of(call.term, 0);
    if (++load_.inclusions > limits::inclusions) {
      reporter_.stop(place,
                     fmt::format("this is past the limit of {} includes", limits::inclusions));
      return;
    }
    auto source = locate(load_.loader, args[0].text(), place.file.get());
    if (!source) {
      Problem problem = missing_source(args[0].text(), place, load_.loader.paths());
      if (problem.code == "missing-file") problem.severity = Problem::Severity::Warning;
      reporter_.report(std::move(problem));
      return;
    }
    const Term space = args.size() == 1        ? module_.space
                       : args[1].is_variable() ? load_.loader.fresh_namespace()
                                               : Term::atom(args[1].name());
    if (!enter(place)) return;
    read_file(load_, std::move(*source), space, place);
    --load_.nesting;
  }

  void declare_namespace(const Clause& call) {
    const auto args = call.term.args();
    const std::string_view kind = args.size() == 2 && args[1].is_atom() ? args[1].name() : "";
    if (args.empty() || !args[0].is_atom() ||
        (args.size() > 1 && kind != "local" && kind != "global")) {
      misused(call, "namespace(name), namespace(name, local) or namespace(name, global)");
      return;
    }
    const std::string name(args[0].name());
    if (kind == "global") module_.private_spaces.erase(name);
    if (kind == "local" && !module_.private_spaces.contains(name))
      module_.private_spaces.emplace(name, load_.loader.private_namespace(name));
    module_.space = module_.space_named(name);
  }

  void register_function(const Clause& call) {
    constexpr std::string_view usage = R"({register_function("my.name", Arity, "predicate")})";
    constexpr double most_arguments = 1000;
    const auto args = call.term.args();
    if (args.size() == 1 && args[0].is_string()) {
      // A Java class chooses its function's name, so any that the host defines may be this one.
      if (!module_.host_functions.empty()) return;
      reporter_.error("needs-java", call.span,
                      "the function " + in_quotes(args[0].text()) + " is a Java class",
                      fmt::format("compute it with a rule, and write {}", usage));
      return;
    }
    const double arity = args.size() == 3 && args[1].is_number() ? args[1].number() : -1;
    if (arity < 0 || arity > most_arguments || arity != std::trunc(arity) || !args[0].is_string() ||
        !args[2].is_string()) {
      misused(call, usage);
      return;
    }
    const std::string_view name = args[0].text();
    if (name.starts_with('.') || name.find('.') == std::string::npos) {
      reporter_.warn("directive", call.span_of(call.term, 0),
                     "the function " + in_quotes(name) + " is not registered",
                     "its name needs a dot inside, as in \"my.name\"");
      return;
    }
    load_.functions[{std::string(name), static_cast<std::uint32_t>(arity)}] = args[2].text();
  }

  Load& load_;
  Reporter& reporter_;
  std::string_view text_;
  Module module_;
  Parser parser_;
  // Blocks of sub-plans that belong to a broken plan. They are read only for their errors.
  int broken_blocks_ = 0;
  std::map<std::string, Span> old_signals_;
};

void report_cycle(Load& load, std::span<const Load::OpenFile> cycle, const Span& included_at) {
  Problem problem{
      .code = "include-cycle", .span = included_at, .message = "the includes form a cycle: "};
  for (const Load::OpenFile& file : cycle) problem.message += file.path + " -> ";
  problem.message += cycle.front().path;
  for (const Load::OpenFile& file : cycle.subspan(1))
    problem.notes.push_back({file.included_at, file.path + " is included here"});
  load.reporter.report(std::move(problem));
}

void read_file(Load& load, FoundSource source, const Term& space, const Span& included_at) {
  std::string path = normal_path(source.path);
  const auto open = std::ranges::find(load.open_files, path, &Load::OpenFile::path);
  if (open != load.open_files.end()) {
    report_cycle(load, {open, load.open_files.end()}, included_at);
    return;
  }

  const auto file = open_source(std::move(source.path), std::move(source.url),
                                std::move(source.text), load.reporter);
  if (!file) return;
  if (!load.unit.source.file) load.unit.source = {file};
  load.bytes += file->text().size();
  if (load.bytes > limits::expanded_bytes) {
    load.reporter.stop(included_at,
                       fmt::format("with its includes, the source is past the limit of {} MB",
                                   limits::expanded_bytes >> 20));
    return;
  }
  load.open_files.push_back({std::move(path), included_at});
  FileReader(load, file, space).run();
  load.open_files.pop_back();
}

}  // namespace

Unit read_unit(Loader& loader, FoundSource source, const Term& space, Problems& problems) {
  Load load{loader, Reporter(problems)};
  read_file(load, std::move(source), space ? space : words.default_space, {});
  return std::move(load.unit);
}

}  // namespace tenet::syntax
