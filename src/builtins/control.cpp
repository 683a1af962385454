#include <charconv>

#include "builtins/answers.hpp"
#include "builtins/groups.hpp"
#include "mind/names.hpp"
#include "term/literal.hpp"

namespace tenet::builtins {
namespace {

void skip_spaces(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
}

bool skip(std::string_view& text, std::string_view word) {
  skip_spaces(text);
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  skip_spaces(text);
  return true;
}

std::optional<double> milliseconds_in(std::string_view unit) {
  struct Unit {
    std::string_view letters;
    std::string_view word;
    double milliseconds;
  };
  constexpr Unit units[] = {{"", "millisecond", 1}, {"ms", "msec", 1},     {"s", "sec", 1e3},
                            {"m", "min", 60e3},     {"h", "hour", 3600e3}, {"d", "day", 86400e3}};
  for (const Unit& known : units)
    if (unit == known.letters || unit.starts_with(known.word)) return known.milliseconds;
  return std::nullopt;
}

// "now +2 s"
std::optional<double> parse_delay(std::string_view text) {
  if (!skip(text, "now")) return std::nullopt;
  if (text.empty()) return 0;
  if (!skip(text, "+")) return std::nullopt;
  double amount = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  skip_spaces(text);
  const std::optional<double> unit =
      milliseconds_in(text.substr(0, text.find_last_not_of(' ') + 1));
  return unit ? std::optional(amount * *unit) : std::nullopt;
}

Term trigger_argument(Call& call, std::size_t position) {
  const Term trigger = read_trigger(call.intention().bindings, call[position]);
  call.expect(position, trigger && trigger[0].is_literal(), "a trigger");
  return renumbered(trigger);
}

bool at(Call& call) {
  const std::optional<double> delay = parse_delay(call.string(0));
  if (!delay)
    call.error(R"(a time looks like "now +2 s", with ms, s, m, h or d, not like ")" +
               call.text(call[0]) + "\"");
  call.mind().set_timer(*delay, {.kind = Timer::Kind::Post, .trigger = trigger_argument(call, 1)});
  return true;
}

bool signal(Call& call) {
  const Term trigger = trigger_argument(call, 0);
  Term annotations = with_default_source(trigger[0].annotations());
  if (call.size() == 2 && call.text(call[1]) == "type_signal")
    annotations = annotation_union(annotations, list_of({names.signal}));
  call.mind().post({.kind = variant<TriggerKind>(trigger),
                    .literal = with_annotations(trigger[0], annotations)});
  return true;
}

bool fail(Call& call) {
  if (call.size() > 0 && call.is_step())
    call.mind().stated_failure = {"internal_action", "fail", annotation_set(all_arguments(call))};
  return false;
}

bool stray_join(Call& call) { call.error("this is no fork"); }

constexpr Builtin control_table[] = {
    {.name = ".wait",
     .signature = "?For | ?For, +Timeout | ?For, +Timeout, -Elapsed",
     .doc = "Waits for a number of milliseconds, for an event `{ +b }`, or until a formula holds, "
            "binding its variables. A timeout, in "
            "milliseconds, fails the step with `error(wait_timeout)`, unless `Elapsed` is there to "
            "take the time.",
     .example = ".wait(5); .at(\"now +10\", { +bell }); .wait({ +bell }); .wait(never, 20, "
                "Elapsed); Elapsed >= 20",
     .traits = Builtin::NotInContext,
     .timed_from = 2},
    {.name = ".at",
     .signature = "+When, +Trigger",
     .doc = "Posts an event later. `When` is like `\"now +2 s\"`, in `ms` (the default), `s`, `m`, "
            "`h` or `d`.",
     .example = "+{ +!ring <- +rung }; .at(\"now +2 s\", { +!ring }); .wait(rung)",
     .run = at,
     .timed_from = 0},
    {.name = ".signal",
     .signature = "+Trigger | +Trigger, +type_signal",
     .doc = "Posts an event now, without changing any belief. With `type_signal`, it is annotated "
            "with `signal`.",
     .example = "+{ +knock <- +heard }; .signal({ +knock }); .wait(heard); not knock",
     .run = signal},
    {.name = ".fail",
     .signature = "?Annotation...",
     .doc = "Fails. The arguments become annotations of the `-!` event, and replace the usual ones "
            "of the same name, except for `error(internal_action)`.",
     .example = "+{ +!pay <- .fail(error(broke)) }; +{ -!pay[error(broke)] <- true }; !pay",
     .run = fail},
    {.name = ".eval",
     .signature = "-Truth, ?Formula",
     .doc = "`true` if the formula has a solution, and `false` if not. Binds nothing else.",
     .example = ".eval(Truth, 3 < 2 | .member(X, [a])); Truth == true; not .ground(X)"},
    {.name = ".if_then_else",
     .signature = "?Condition, +Then | ?Condition, +Then, +Else",
     .doc = "What `if` is, as a term.",
     .example = ".if_then_else(1 > 2, { Size = big }, { Size = small }); Size == small"},
    {.name = ".foreach",
     .signature = "?Query, +Body",
     .doc = "What `for` is, as a term.",
     .example = ".foreach(.range(I, 1, 3), { +n(I) }); .count(n(_), 3)"},
    {.name = ".loop",
     .signature = "?Condition, +Body",
     .doc = "What `while` is, as a term.",
     .example = "+n(0); .loop(n(I) & I < 3, { -+n(I + 1) }); ?n(3)"},
    {.name = ".fork",
     .signature = "+Kind, +Body, +Body...",
     .doc = "What `|&|` (`and`) and `|||` (`or`) are, as terms.",
     .example = ".fork(and, { +left }, { +right }); ?left; ?right"},
    {.name = ".join", .signature = "?Fork...", .run = stray_join},
};

}  // namespace

BuiltinGroup control() { return {"Control", control_table}; }

}  // namespace tenet::builtins
