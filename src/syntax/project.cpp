// The grammar of project files.
#include "syntax/project.hpp"

#include <fmt/core.h>

#include "syntax/limits.hpp"
#include "syntax/parser.hpp"
#include "syntax/project_settings.hpp"

namespace tenet::syntax {
namespace {

bool is_agent_name(std::string_view name) {
  return name.find_first_of("./\\:$+") == std::string::npos && name[0] != '-';
}

std::string with_extension(std::string path) {
  const std::size_t mark = path.find_last_of("./\\");
  if (mark == std::string::npos || path[mark] != '.') path += ".asl";
  return path;
}

class ProjectParser {
 public:
  ProjectParser(std::shared_ptr<const SourceFile> file, Reporter& reporter)
      : file_(std::move(file)),
        reporter_(reporter),
        unescaped_(file_->text()),
        lexer_(file_->text()),
        token_(lexer_.next_in_project()),
        next_(lexer_.next_in_project()) {}

  Project run() {
    if (!accept_word("MAS")) fail_expecting("'MAS' and the project's name");
    project_.name = word("the project's name").text;
    expect(Kind::OpenBrace, "'{'");
    while (!at(Kind::CloseBrace) && !at(Kind::End) && !reporter_.stopped())
      recovering([&] { section(); });
    // Recovery may have skipped the brace.
    if (!reporter_.failed()) {
      expect(Kind::CloseBrace, "'}' to end the project");
      expect(Kind::End, "nothing after the project");
    }

    // Only now, because the infrastructure may follow the agents.
    for (std::size_t i = 0; i < project_.agents.size(); ++i) {
      project_.agents[i].options = defaults_;
      for (const Option& option : options_[i])
        apply_option(option, project_.agents[i].options, project_, reporter_);
    }
    check_agent_names(project_, reporter_);
    return std::move(project_);
  }

 private:
  std::string_view spelling() const {
    return file_->text().substr(token_.begin, token_.end - token_.begin);
  }
  Span span() const { return {file_, token_.begin, token_.end}; }
  bool at(Kind kind) const { return token_.kind == kind; }
  bool at_section() const { return at(Kind::Name) && next_.kind == Kind::Colon; }
  bool at_entry() const {
    return !at_section() && !at(Kind::CloseBrace) && !at(Kind::End) && !reporter_.stopped();
  }
  bool at_class_keyword() const {
    const std::string_view text = spelling();
    return text == "agentClass" || text == "agentArchClass" || text == "beliefBaseClass";
  }

  void advance() {
    previous_end_ = token_.end;
    token_ = std::exchange(next_, lexer_.next_in_project());
  }
  bool accept(Kind kind) { return at(kind) && (advance(), true); }
  bool accept_word(std::string_view text) { return spelling() == text && accept(Kind::Name); }
  void expect(Kind kind, std::string_view what) {
    if (!accept(kind)) fail_expecting(what);
  }

  [[noreturn]] void fail(Span place, std::string message, std::string help = {}) {
    reporter_.error("syntax", std::move(place), std::move(message), std::move(help));
    throw SyntaxError();
  }

  [[noreturn]] void fail_expecting(std::string_view what, std::string help = {}) {
    if (report_fault(token_, file_, reporter_)) throw SyntaxError();
    if (at(Kind::End))
      fail({file_, previous_end_, previous_end_},
           fmt::format("expected {}, but the file ends here", what));
    fail(span(), fmt::format("expected {}, found {}", what, in_quotes(spelling())),
         std::move(help));
  }

  // After an error, goes on at the next entry or section.
  template <class Rule>
  void recovering(Rule rule) {
    const std::uint32_t begin = token_.begin;
    try {
      rule();
    } catch (const SyntaxError&) {
      if (token_.begin == begin) advance();
      while (at_entry() && !(in_agents_ && accept(Kind::Semicolon))) advance();
    }
  }

  Word word(std::string_view what) {
    Word result{std::string(spelling()), span()};
    expect(Kind::Name, what);
    return result;
  }

  Word word_or_string(std::string_view what) {
    if (!at(Kind::String)) return word(what);
    // Backslashes stay, since these are mostly paths.
    Word result{std::string(spelling().substr(1, spelling().size() - 2)), span()};
    advance();
    return result;
  }

  void end_entry(std::string_view what) {
    if (accept(Kind::Semicolon) || !at_entry()) return;
    if (at(Kind::Name) && file_->line_at(token_.begin) > file_->line_at(previous_end_))
      fail({file_, previous_end_, previous_end_}, fmt::format("missing ';' after {}", what));
    fail_expecting(fmt::format("';' after {}", what));
  }

  void section() {
    static const std::vector<std::string_view> sections{
        "infrastructure", "environment", "executionControl", "agents",
        "directives",     "classpath",   "aslSourcePath"};
    const Word name = word("a section such as 'agents:'");
    if (std::ranges::find(sections, name.text) == sections.end()) {
      fail(name.span, "unknown section " + in_quotes(name.text),
           suggestion(name.text, sections, "agents are listed after 'agents:'"));
    }
    expect(Kind::Colon, "':'");
    if (name.text == "agents") {
      agents();
    } else if (name.text == "directives") {
      directives();
    } else if (name.text == "aslSourcePath") {
      folders(project_.source_paths);
    } else if (name.text == "classpath") {
      std::vector<std::string> unused;
      folders(unused);
    } else {
      class_section(name);
    }
  }

  void folders(std::vector<std::string>& paths) {
    while (at_entry()) {
      paths.push_back(word_or_string("a folder in quotes").text);
      end_entry("the folder");
    }
  }

  void class_section(const Word& name) {
    const ClassUse use = class_use();
    if (name.text == "infrastructure") {
      defaults_ = infrastructure_defaults(use, project_, reporter_);
    } else {
      use_class(name.text, use.name, project_);
      if (name.text == "environment") project_.environment = use.as_written();
    }
    if (accept_word("at")) expect(Kind::String, "a host in quotes");
    accept(Kind::Semicolon);
  }

  void directives() {
    while (at_entry()) {
      word("a directive's name");
      expect(Kind::Unify, "'='");
      use_class("directives", class_use().name, project_);
      end_entry("the directive");
    }
  }

  ClassUse class_use() {
    if (at_section()) fail_expecting("a class name");
    ClassUse use{word("a class name")};
    if (!accept(Kind::OpenParen)) return use;
    std::uint32_t begin = token_.begin;
    for (std::size_t depth = 1; depth > 0; advance()) {
      if (depth == 1 && (at(Kind::Comma) || at(Kind::CloseParen))) {
        if (begin < previous_end_)
          use.arguments.emplace_back(file_->text().substr(begin, previous_end_ - begin));
        begin = next_.begin;
      }
      if (at(Kind::OpenParen) || at(Kind::OpenBracket)) {
        ++depth;
      } else if (at(Kind::CloseParen) || (depth > 1 && at(Kind::CloseBracket))) {
        --depth;
      } else if ((at(Kind::Name) && !at_section()) || at(Kind::String)) {
        if (depth == 1) use.parameters.push_back({std::string(spelling()), span()});
      } else if (!at(Kind::Comma)) {
        fail_expecting("a parameter or ')'");
      }
    }
    return use;
  }

  void agents() {
    in_agents_ = true;
    while (at_entry()) recovering([&] { agent(); });
    in_agents_ = false;
  }

  void agent() {
    const Word name = word("an agent's name");
    if (!is_agent_name(name.text))
      fail(name.span, in_quotes(name.text) + " is no name for an agent", "write 'name file.asl;'");
    AgentEntry entry{name.text, name.text + ".asl", name.span};
    const bool at_host = spelling() == "at" && next_.kind == Kind::String;
    if (at(Kind::String) || (at(Kind::Name) && !at_section() && !at_class_keyword() && !at_host))
      entry.source = with_extension(word_or_string("a file").text);

    std::vector<Option> options;
    while (true) {
      if (accept(Kind::OpenBracket)) {
        option_list(entry, options);
      } else if (accept(Kind::Hash)) {
        entry.instances = instances();
      } else if (accept_word("at")) {
        expect(Kind::String, "a host in quotes");
      } else if (at_class_keyword()) {
        const Word role = word("a keyword");
        const ClassUse use = class_use();
        use_class(role.text, use.name, project_);
        if (role.text == "agentClass") entry.agent_class = use.as_written();
      } else {
        break;
      }
    }
    end_entry("the agent");
    project_.agents.push_back(std::move(entry));
    options_.push_back(std::move(options));
  }

  std::uint32_t instances() {
    const Word count = word("the number of agents");
    const std::uint64_t value =
        whole_number(count, 0, "the number of agents", reporter_).value_or(1);
    if (value <= limits::agent_instances) return static_cast<std::uint32_t>(value);
    reporter_.stop(count.span,
                   fmt::format("this is past the limit of {} agents", limits::agent_instances));
    throw SyntaxError();
  }

  void option_list(AgentEntry& entry, std::vector<Option>& options) {
    if (accept(Kind::CloseBracket)) return;
    do {
      Word name = word("an option's name");
      expect(Kind::Unify, "'=' and the option's value");
      const Token token = token_;
      Word value = word_or_string("the option's value");
      if (name.text == "beliefs" || name.text == "goals") {
        literals(token, name.text == "beliefs" ? entry.beliefs : entry.goals,
                 name.text == "beliefs");
      } else {
        options.push_back({std::move(name), std::move(value)});
      }
    } while (accept(Kind::Comma));
    expect(Kind::CloseBracket, "',' or ']'");
  }

  // Turns each `\"` into a quote with a space on its outer side, so that no offset changes.
  void unescape_quotes(Range range) {
    bool opening = true;
    for (std::uint32_t i = range.begin; i + 1 < range.end; ++i) {
      if (unescaped_[i] != '\\') continue;
      if (unescaped_[++i] != '"') continue;
      unescaped_[i - 1] = opening ? ' ' : '"';
      unescaped_[i] = opening ? '"' : ' ';
      opening = !opening;
    }
  }

  void literals(const Token& value, std::vector<Clause>& clauses, bool are_beliefs) {
    const std::uint32_t quote = value.kind == Kind::String ? 1 : 0;
    const Range range{value.begin + quote, value.end - quote};
    unescape_quotes(range);
    const Module module;
    Parser parser(file_, std::string_view(unescaped_).substr(0, range.end), range.begin, module,
                  reporter_);
    parser.is_fragment = true;
    if (parser.at(Kind::End)) return;
    do {
      if (!are_beliefs && parser.at(Kind::Bang))
        parser.fail_expecting("a goal", "here a goal is written without '!'");
      Node node = parser.argument();
      if (!node.term.is_literal() && !(are_beliefs && node.term.has(words.rule)))
        parser.fail(node.range, are_beliefs ? "this is not a belief" : "this is not a goal",
                    "write a name in lower case, with any arguments in parentheses");
      clauses.push_back(parser.finish(std::move(node)));
    } while (parser.accept(Kind::Comma));
    parser.expect(Kind::End, "','");
  }

  std::shared_ptr<const SourceFile> file_;
  Reporter& reporter_;
  std::string unescaped_;
  Lexer lexer_;
  Token token_;
  Token next_;
  std::uint32_t previous_end_ = 0;
  bool in_agents_ = false;

  Project project_;
  AgentOptions defaults_;
  std::vector<std::vector<Option>> options_;  // For each agent.
};

}  // namespace
}  // namespace tenet::syntax

namespace tenet {

std::optional<Project> parse_project(std::string path, std::string text, Problems& problems) {
  const PermanentSymbols permanent;
  syntax::Reporter reporter(problems);
  std::string url = "file:" + path.substr(path.rfind('/') + 1);
  auto file = open_source(std::move(path), std::move(url), std::move(text), reporter);
  if (!file) return std::nullopt;
  try {
    Project project = syntax::ProjectParser(std::move(file), reporter).run();
    return reporter.failed() ? std::nullopt : std::optional(std::move(project));
  } catch (const syntax::SyntaxError&) {
    return std::nullopt;
  }
}

}  // namespace tenet
