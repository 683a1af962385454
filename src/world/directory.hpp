#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "term/order.hpp"

namespace tenet {

// Who provides each service, and who wants to be told of providers. Agents are given by name.
class Directory {
 public:
  using Names = std::set<Term, TermLess>;

  struct Service {
    Names providers;
    Names subscribers;
  };

  const Service& find(const std::string& service) const {
    static const Service unknown;
    const auto found = services_.find(service);
    return found == services_.end() ? unknown : found->second;
  }

  // False if the agent was on that list already.
  bool add(const std::string& service, Names Service::* list, const Term& agent) {
    if (changed) changed->insert(agent);
    services_of_[agent].insert(service);
    return (services_[service].*list).insert(agent).second;
  }

  void remove(const std::string& service, Names Service::* list, const Term& agent) {
    const auto found = services_.find(service);
    if (found == services_.end()) return;
    if (changed) changed->insert(agent);
    (found->second.*list).erase(agent);
    if (found->second.providers.empty() && found->second.subscribers.empty())
      services_.erase(found);
  }

  void forget(const Term& agent) {
    const auto entry = services_of_.extract(agent);
    if (entry.empty()) return;
    for (const std::string& service : entry.mapped()) {
      remove(service, &Service::providers, agent);
      remove(service, &Service::subscribers, agent);
    }
  }

  // Those on whose lists it is, or has been.
  std::set<std::string> services_of(const Term& agent) const {
    const auto found = services_of_.find(agent);
    return found != services_of_.end() ? found->second : std::set<std::string>();
  }

  std::optional<Names> changed;  // For a store. Kept only once it has a value.

 private:
  std::map<std::string, Service> services_;
  std::map<Term, std::set<std::string>, TermLess> services_of_;
};

}  // namespace tenet
