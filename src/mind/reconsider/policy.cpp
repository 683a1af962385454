#include "mind/reconsider/policy.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace tenet::reconsider {
namespace {

constexpr std::array<std::string_view, 5> policy_names{"cautious", "bold", "every", "reactive",
                                                       "adaptive"};

}  // namespace

std::optional<Policy> Policy::named(std::string_view name) {
  for (const Kind kind : {Kind::Cautious, Kind::Bold, Kind::Reactive, Kind::Adaptive})
    if (name == policy_names[static_cast<std::size_t>(kind)]) return Policy(kind);
  constexpr std::string_view every = "every(";
  if (!name.starts_with(every) || !name.ends_with(')')) return std::nullopt;
  std::uint32_t period = 0;
  const auto [end, error] = std::from_chars(name.data() + every.size(), &name.back(), period);
  if (error != std::errc() || end != &name.back() || period == 0) return std::nullopt;
  return Policy(Kind::Every, period);
}

std::string Policy::name() const {
  const std::string_view word = policy_names[static_cast<std::size_t>(kind_)];
  return kind_ == Kind::Every ? fmt::format("{}({})", word, period_) : std::string(word);
}

std::string Policy::explain(const Decision& decision, const Situation& situation) const {
  using enum Decision::Reason;
  switch (decision.reason) {
    case Changed:
      return "something has changed";
    case Unchanged:
      return "nothing has changed";
    case Bold:
      return "it never interrupts an intention";
    case Due:
    case NotDue:
      return fmt::format("it has done {} of {} actions", situation.actions, period_);
    case Lapsed:
      return "what it intends is no longer an option";
    case BetterOption:
      return "a better option has appeared";
    case NothingBetter:
      return "no better option has appeared";
    case Urgent:
      return "a higher priority is worth any price";
    case Fleeting:
      return "options of that age hardly ever outlast the thinking";
    default:
      return fmt::format("thinking promises a rate of {:.4g}, and going on {:.4g}",
                         decision.if_thinking, decision.if_acting);
  }
}

}  // namespace tenet::reconsider
