#include "connect/purse.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace tenet::connect {

Amount Purse::price(double prompt_tokens, double reply_tokens, double cost) const {
  return {prompt_tokens + reply_tokens,
          cost + (prompt_tokens * model_.input_price + reply_tokens * model_.output_price) / 1e6};
}

// Without an agent, it is that of all together.
std::string Purse::note_for(const std::string* agent) const {
  return fmt::format("budget {}{}", json::write(model_.name),
                     agent != nullptr ? " " + json::write(*agent) : "");
}

Purse::Account Purse::account(const std::string* agent) const {
  return account_in(host_.note(note_for(agent)));
}

Purse::Account Purse::account_in(const std::string& note) const {
  if (note.empty()) return {.since = host_.now()};
  const json::Value kept = json::parse(note);
  const Account found{{kept.at("tokens"), kept.at("money")}, kept.at("since")};
  const bool is_over =
      static_cast<double>(host_.now() - found.since) >= model_.budget_hours * 3600e6;
  return is_over ? Account{.since = host_.now()} : found;
}

Purse::Allowance Purse::allowance(const std::string& agent, const Amount& prompt) const {
  Allowance least{INFINITY, ""};
  for (const std::string* who : {static_cast<const std::string*>(nullptr), &agent}) {
    const Budget& budget = who != nullptr ? model_.agent_budget : model_.budget;
    const Amount spent = account(who).spent;
    const auto limit = [&](double tokens, std::string_view unit, double used, double most) {
      if (tokens >= least.reply_tokens) return;
      least = {std::floor(tokens),
               fmt::format("{:.9g} of the {:.9g} in {}budget.{} of [models.{}] is spent", used,
                           most, who != nullptr ? "agent_" : "", unit, model_.name),
               who != nullptr};
    };
    limit(budget.tokens - spent.tokens - prompt.tokens, "tokens", spent.tokens, budget.tokens);
    const double money = budget.money - spent.money - prompt.money;
    limit(money < 0 || budget.money == 0 ? 0
          : model_.output_price > 0      ? money / model_.output_price * 1e6
                                         : INFINITY,
          "money", spent.money, budget.money);
  }
  return least;
}

void Purse::spend(const std::string& agent, const Amount& amount) {
  for (const std::string* who : {static_cast<const std::string*>(nullptr), &agent}) {
    host_.revise_note(note_for(who), [&](const std::string& note) {
      const auto [spent, since] = account_in(note);
      return json::write({{"tokens", std::max(0.0, spent.tokens + amount.tokens)},
                          {"money", std::max(0.0, spent.money + amount.money)},
                          {"since", since}});
    });
  }
}

}  // namespace tenet::connect
