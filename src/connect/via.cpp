#include "connect/via.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "connect/sql_query.hpp"
#include "syntax/reporter.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet::connect {
namespace {

constexpr std::array<std::string_view, 6> methods{"get", "head", "post", "put", "patch", "delete"};

const Term& service_term(const Term& via) { return via[via.name() == "http" ? 1 : 0]; }

bool is_placeholder(std::string_view name) {
  const auto is_word = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c >= 0x80;
  };
  return name == "mind" ||
         (!name.empty() && name[0] >= 'A' && name[0] <= 'Z' && std::ranges::all_of(name, is_word));
}

class Reviewer {
 public:
  Reviewer(const Declarations& all, const ActionDeclaration& action, Problems& problems)
      : all_(all), action_(action), via_(action.via), problems_(problems) {}

  void run() {
    require_name(service_term(via_), "the service");
    if (via_.name() == "http") {
      if (!via_[0].is_atom() || std::ranges::count(methods, via_[0].name()) == 0)
        refuse("has no HTTP method", fmt::format("the methods are {}", fmt::join(methods, ", ")));
      via_[2].is_string() ? check_placeholders(via_[2].text())
                          : refuse("needs its path as a string", "write \"/items/{Name}\"");
    } else if (via_.name() == "sql") {
      check_query();
    } else {
      require_name(via_[1], via_.name() == "mcp" ? "the tool" : "the text");
      if (via_.name() == "llm") check_placeholders(spelling_of(via_[1]));
    }
    check_yields();
    for (const Parameter& parameter : action_.parameters) check_pointer(parameter.pointer);
    check_pointer(action_.yields_pointer);
  }

 private:
  void require_name(const Term& term, std::string_view what) {
    if (!term.is_variable() && spelling_of(term).empty())
      refuse(fmt::format("needs a name, a string or an argument for {}", what));
  }

  void check_placeholders(std::string_view text) {
    std::vector<std::string_view> names;
    for (const Parameter& parameter : action_.parameters)
      if (!parameter.is_out) names.emplace_back(parameter.name);
    if (via_.name() == "llm") names.emplace_back("mind");
    for (const Piece& piece : pieces_of(text))
      if (piece.is_placeholder && std::ranges::count(names, piece.text) == 0)
        refuse(fmt::format("has nothing to fill {{{}}} with", piece.text),
               syntax::suggestion(piece.text, names, "it must name an argument that is not 'out'"));
  }

  void check_query() {
    try {
      cut_query(action_);
    } catch (const std::invalid_argument& flaw) {
      refuse(flaw.what());
    }
  }

  void check_yields() {
    const Term& fact = action_.yields;
    if (!fact) return;
    const auto is_blank = [&](const Term& part) {
      return part.is_variable() && action_.variables[part.index()].starts_with('_');
    };
    const auto declares = [&](const Declared& belief) { return fact.has(belief.head.functor()); };
    if (std::ranges::any_of(fact.args(), is_blank) && std::ranges::none_of(all_.beliefs, declares))
      refuse(fmt::format("yields {}, which is not declared", fact.name()),
             "the names of a belief's arguments say which field of the reply fills each _");
  }

  void check_pointer(const std::optional<std::string>& pointer) {
    const std::string text = pointer.value_or("");
    for (std::size_t at = 0; (at = text.find('~', at)) != std::string::npos; ++at)
      if (text[at + 1] != '0' && text[at + 1] != '1')
        return refuse(fmt::format("has the pointer \"{}\", in which ~ must be written ~0", text));
  }

  void refuse(const std::string& message, std::string help = {}) {
    problems_.push_back({.code = "via",
                         .span = action_.span,
                         .message = fmt::format("the action {} {}", action_.head.name(), message),
                         .help = std::move(help)});
  }

  const Declarations& all_;
  const ActionDeclaration& action_;
  const Term& via_;
  Problems& problems_;
};

const Service* find_service(const Term& via, const Config& config) {
  const std::vector<const Service*> services = config.services_for(via.name());
  const auto found = std::ranges::find(services, service_name(via), &Service::name);
  return found != services.end() ? *found : nullptr;
}

bool has_script(const Program& program, const ActionDeclaration& action) {
  const Term script = with_space(action.head, Term::atom("script")).functor();
  return std::ranges::any_of(program.plans,
                             [&](const auto& plan) { return plan->functor.identical(script); });
}

}  // namespace

std::string_view spelling_of(const Term& term) {
  if (!term.is_atom()) return term.is_string() ? term.text() : "";
  // As in Jason, the quotes of 'get-sum' are a part of its name.
  const std::string_view name = term.name();
  const bool is_quoted = name.size() > 1 && name.starts_with('\'') && name.ends_with('\'');
  return is_quoted ? name.substr(1, name.size() - 2) : name;
}

std::string_view service_name(const Term& via) { return spelling_of(service_term(via)); }

std::vector<Piece> pieces_of(std::string_view text) {
  std::vector<Piece> pieces;
  std::size_t done = 0;
  for (std::size_t open = 0; (open = text.find('{', open)) != std::string_view::npos; ++open) {
    const std::size_t close = text.find_first_of("{}", open + 1);
    if (close == std::string_view::npos) break;
    const std::string_view name = text.substr(open + 1, close - open - 1);
    if (text[close] != '}' || !is_placeholder(name)) continue;
    pieces.push_back({text.substr(done, open - done)});
    pieces.push_back({name, true});
    done = close + 1;
  }
  pieces.push_back({text.substr(done)});
  return pieces;
}

std::optional<std::size_t> input_named(const ActionDeclaration& action, std::string_view name) {
  const auto found = std::ranges::find(action.parameters, name, &Parameter::name);
  if (found == action.parameters.end() || found->is_out) return std::nullopt;
  return found - action.parameters.begin();
}

std::optional<Problem> find_obstacle(const Term& via, const Config& config) {
  if (const Service* service = find_service(via, config)) {
    if (!service->is_off) return service->unusable;
    return Problem{.code = "config",
                   .message = fmt::format("{} is switched off: its url is empty", service->name)};
  }
  std::vector<std::string_view> names;
  for (const Service* service : config.services_for(via.name())) names.emplace_back(service->name);
  const std::string table =
      fmt::format("[{}.{}]", Config::table_for(via.name()), service_name(via));
  return Problem{.code = "unknown-service",
                 .message = config.exists
                                ? fmt::format("{} has no {}", config.path, table)
                                : fmt::format("there is no {} to define {}", config.path, table),
                 .help = syntax::suggestion(service_name(via), names, "")};
}

void review(const Program& program, const Config& config, Readiness readiness, Problems& problems) {
  if (!program.declarations) return;
  for (const ActionDeclaration& action : program.declarations->actions) {
    if (action.via.arity() == 0) continue;
    Reviewer(*program.declarations, action, problems).run();
    if (readiness == Readiness::None || service_name(action.via).empty() ||
        has_script(program, action))
      continue;
    const Service* service = find_service(action.via, config);
    if (service != nullptr && (readiness == Readiness::Defined || service->is_off)) continue;
    std::optional<Problem> obstacle = find_obstacle(action.via, config);
    if (!obstacle) continue;
    if (!config.exists) obstacle->severity = Problem::Severity::Warning;
    if (!obstacle->span.file) obstacle->span = action.span;
    const auto is_same = [&](const Problem& other) { return other.message == obstacle->message; };
    if (std::ranges::none_of(problems, is_same)) problems.push_back(std::move(*obstacle));
  }
}

}  // namespace tenet::connect
