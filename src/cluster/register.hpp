// Who is in the cluster: the agents that the project lists, and the births and deaths since.
#pragma once

#include <unordered_map>

#include "cluster/database.hpp"
#include "cluster/packing.hpp"
#include "syntax/project.hpp"

namespace tenet::cluster {

class Register {
 public:
  explicit Register(Databases& databases) : databases_(databases) {}

  // False if its name is taken.
  bool enlist(const AgentEntry& entry);
  // It changes with the names that the project lists.
  std::int64_t digest() const;
  // Forgets what it knows of births and deaths.
  void reload();
  void hear(const Item& item);

  // Null unless the project lists the name, whether or not that agent has ended.
  const AgentEntry* listing(std::string_view name) const;
  bool has_listed_ended(const std::string& name) const { return successors_.contains(name); }
  bool exists(const Term& agent);
  // Those of the project first, and then by birth.
  const std::vector<Term>& names();
  const std::vector<Term>& names_in(Partition partition);
  // Those of the project that live there, and have not ended.
  std::vector<std::string> listed_in(Partition partition);
  Term providers(const std::string& service);

 private:
  Databases& databases_;
  std::vector<AgentEntry> listings_;
  std::map<std::string, std::size_t, std::less<>> singles_;
  std::map<std::string, std::size_t, std::less<>> series_;
  // For each listed agent that has ended, whether another now has its name.
  std::unordered_map<std::string, bool> successors_;

  // These are only caches.
  std::unordered_map<std::string, bool> known_;
  std::optional<std::vector<Term>> names_;
  std::vector<std::vector<Term>> names_by_partition_;
  std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> listed_by_partition_;
  std::map<std::string, Term> providers_;
};

// From the directory, in the standard order of terms. `role` is "provider" or "subscriber".
std::vector<Term> agents_of_service(Database& database, const std::string& service,
                                    const char* role);

}  // namespace tenet::cluster
