#include <algorithm>

#include "builtins/arguments.hpp"
#include "builtins/groups.hpp"
#include "builtins/java_format.hpp"
#include "builtins/scanner.hpp"
#include "mind/mind.hpp"
#include "term/list.hpp"

namespace tenet::builtins {
namespace {

std::string joined(const Call& call, std::span<const Term> terms) {
  std::string line;
  for (const Term& term : terms) {
    call.append_text(line, term);
    if (is_unbound(term)) line += "<no-value>";
  }
  return line;
}

template <bool ends_line>
bool print_terms(Call& call) {
  call.print(joined(call, call.args()), LogLevel::Info, ends_line);
  return true;
}

bool print_formatted(Call& call) {
  call.print(java_format(call, call.string(0), call.args().subspan(1)));
  return true;
}

void interpolate(const Call& call, std::string_view text, std::string& out) {
  constexpr std::string_view name_characters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  const auto variables = call.variables();
  for (Scanner scanner{text};;) {
    out += scanner.take(scanner.rest.find("#{"));
    if (!scanner.accept("#{")) return;
    const std::string_view name = scanner.take_any_of(name_characters);
    if (name.empty() || !scanner.accept("}")) {
      out.append("#{").append(name);
      continue;
    }
    const auto found =
        std::ranges::find(variables, name, &std::pair<std::string_view, Term>::first);
    if (found == variables.end()) {
      out += name;
    } else {
      call.append_text(out, found->second);
    }
  }
}

bool print_interpolated(Call& call) {
  std::string line;
  interpolate(call, call.string(0), line);
  if (call.size() == 2 && is_unbound(call[1])) return call.give(1, Term::string(line));
  if (call.size() == 2 && call[1].is_string()) interpolate(call, call[1].text(), line);
  call.print(std::move(line));
  return true;
}

LogLevel level_named(std::string_view name) {
  if (name == "severe") return LogLevel::Severe;
  if (name == "warning") return LogLevel::Warning;
  return name == "fine" || name == "finer" || name == "finest" ? LogLevel::Fine : LogLevel::Info;
}

bool log_terms(Call& call) {
  const LogLevel level = level_named(call.literal(0).name());
  call.print(joined(call, call.args().subspan(1)), level);
  return true;
}

bool verbose(Call& call) {
  call.set_verbosity(static_cast<int>(std::clamp<std::int64_t>(call.integer(0), 0, 2)));
  return true;
}

bool print_unifier(Call& call) {
  for (const auto& [name, value] : call.variables()) {
    if (value.is_variable() || name == "_") continue;
    std::string line = std::string(name) + "=";
    call.append_term(line, value);
    call.print(std::move(line));
  }
  call.print("done");
  return true;
}

// Tells the host that a plan has got this far, and what its variables are bound to.
bool notify(Call& call) {
  std::string bindings;
  for (const auto& [name, value] : call.variables()) {
    if (value.is_variable() || name.starts_with('_')) continue;
    bindings.append(bindings.empty() ? "" : ", ").append(name).append(" = ");
    call.append_term(bindings, value);
  }
  call.mind().society.report({.severity = Problem::Severity::Warning,
                              .code = std::string(call.literal(0).name()),
                              .message = std::move(bindings)});
  return true;
}

// Gives the place that called the test library, and reports a failed assertion there. The
// complaint is a list of text and terms in turn.
bool assertion(Call& call) {
  Span place;
  for (const Frame& frame : call.intention().frames) {
    if (frame.step == nullptr || frame.has(Frame::Pending | Frame::Inline)) continue;
    const Span& span = frame.plan->steps[frame.step->operand].span;
    if (span.file && (!place.file || !span.file->path().starts_with("$jasonJar/"))) place = span;
  }
  if (call.literal(0).name() == "failed") {
    std::string message = "[" + std::string(call.mind().agent.name.name()) + "] ";
    bool is_text = true;
    for (const Term& part : elements(call.list(1)))
      std::exchange(is_text, !is_text) ? call.append_text(message, part)
                                       : call.append_term(message, part);
    call.mind().society.report({.code = "assertion", .span = place, .message = std::move(message)});
  }
  return call.give(2, Term::string(place.file ? place.file->url() : "")) &&
         call.give(3, Term::number(place.line()));
}

constexpr Builtin output_table[] = {
    {.name = ".print",
     .signature = "?Term...",
     .doc = "Prints its arguments as one line, with nothing between them and strings without their "
            "quotes. At verbosity 0 it does not end the line.",
     .example = R"(.print("stock: ", [bolts, 3]))",
     .run = print_terms<false>,
     .reads = Reads::Anything},
    {.name = ".println",
     .signature = "?Term...",
     .doc = "As `.print`, but it ends the line at any verbosity.",
     .example = R"(.println("stock: ", [bolts, 3]))",
     .run = print_terms<true>,
     .reads = Reads::Anything},
    {.name = ".printf",
     .signature = "+Format, ?Value...",
     .doc = "Prints a line by a Java format: `%[index$][flags][width][.precision]conversion`, "
            "where the conversion is one of `b c d e f g n o s x %`. Halves round up. `%d`, `%o` "
            "and `%x` need whole numbers, and `%s` writes 3 as `3.0`.",
     .example = R"(.printf("%-8s %6.2f", bolts, 2.5))",
     .run = print_formatted,
     .reads = Reads::Anything},
    {.name = ".puts",
     .signature = "+Template | +Template, -Text",
     .doc = "Replaces each `#{Name}` in `Template` by the value of that variable of the plan. "
            "Prints the result, or gives it as `Text`.",
     .example = R"(Count = 3; .puts("#{Count} left", S); S == "3 left")",
     .run = print_interpolated,
     .reads = Reads::Anything},
    {.name = ".log",
     .signature = "+Level, ?Term...",
     .doc = "As `.println`, if the agent's verbosity admits `Level`: `severe`, `warning`, `info`, "
            "`fine`, `finer` or `finest`.",
     .example = R"(.log(warning, "low on ", bolts))",
     .run = log_terms,
     .reads = Reads::Anything},
    {.name = ".verbose",
     .signature = "+Verbosity",
     .doc = "Sets the agent's verbosity: 0 prints without the agent's name, 1 is normal, and 2 "
            "adds the fine levels of `.log`.",
     .example = ".verbose(1)",
     .run = verbose,
     .reads = Reads::Anything},
    {.name = ".print_unifier",
     .signature = "",
     .doc = "Prints each bound variable of the plan as `Name=value`, and then `done`.",
     .example = "Count = 3; .print_unifier",
     .run = print_unifier,
     .reads = Reads::Anything},
    {.name = ".tenet.notify", .signature = "+Code", .run = notify, .reads = Reads::Anything},
    {.name = ".tenet.assertion",
     .signature = "+Verdict, +Complaint, -File, -Line",
     .run = assertion,
     .reads = Reads::Anything,
     .traits = Builtin::SeesGoals},
};

}  // namespace

BuiltinGroup output() { return {"Output", output_table}; }

}  // namespace tenet::builtins
