// What has been spent on a model, in all and by each agent. It is kept in the world's notes.
#pragma once

#include "connect/connector.hpp"

namespace tenet::connect {

struct Amount {
  double tokens = 0;
  double money = 0;
};

class Purse {
 public:
  Purse(const Model& model, Host& host) : model_(model), host_(host) {}

  // `cost` is that of the action's declaration.
  Amount price(double prompt_tokens, double reply_tokens, double cost) const;

  struct Allowance {
    double reply_tokens;   // What every budget has room for.
    std::string tightest;  // The budget that decides it, and how much of that is spent.
    bool is_agents = false;
  };
  Allowance allowance(const std::string& agent, const Amount& prompt) const;

  // A negative amount is a refund.
  void spend(const std::string& agent, const Amount& amount);

 private:
  struct Account {
    Amount spent;
    Time since = 0;
  };

  std::string note_for(const std::string* agent) const;
  Account account(const std::string* agent) const;
  Account account_in(const std::string& note) const;

  const Model& model_;
  Host& host_;
};

}  // namespace tenet::connect
