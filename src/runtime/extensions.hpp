// The internal actions, functions and hooks of an embedding program, as the core calls them.
#pragma once

#include <map>

#include "mind/host.hpp"
#include "tenet/world.hpp"

namespace tenet {

class Extensions final : public HostCode {
 public:
  // The maps hold pointers, so that a copy of a world shares what its functions have captured.
  template <class Function>
  using Table = std::map<std::string, std::shared_ptr<const Function>, std::less<>>;

  void set_hooks(const std::string& agent, const std::shared_ptr<const Hooks>& hooks);

  const Counsel* counsel_for(const Term& agent) const override;
  Term run_action(std::string_view name, const Term& agent, const Term& arguments) override;
  double evaluate(std::string_view name, std::span<const Term> arguments) override;

  Table<std::function<bool(Invocation&)>> internal_actions;
  Table<std::function<double(const List&)>> functions;
  Table<Hooks> agent_classes;

 private:
  Table<Counsel> counsels_;
};

}  // namespace tenet
