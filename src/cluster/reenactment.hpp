// Stands in for the cluster while a node's recording is replayed.
#pragma once

#include "cluster/residents.hpp"

namespace tenet::cluster {

class Reenactment final : public Abroad {
 public:
  explicit Reenactment(AgentSystem& system) : system_(system) {}

  // An entry of the tape. Throws `durable::Damage` for one that no node could have made.
  void play(std::string_view entry);

  void enlist(const AgentEntry& entry, std::shared_ptr<const Blueprint> blueprint) override;
  AgentId summon(const Term& /*name*/) override { return no_agent; }
  Term names_here(bool /*artifacts*/) override { return Term::nil(); }
  // What came of these two is on the tape.
  void post(const Term& /*sender*/, const Term& /*receiver*/, Message&& /*message*/) override {}
  void petition(const Term& /*petitioner*/, Petition /*petition*/) override {}
  bool exists(const Term& name) override;
  Term all_names() override { return tape_.answer("names", Term::nil()); }
  Term providers(const std::string& service) override {
    return tape_.answer("providers", Term::string(service));
  }
  Term spare_name(const Term& asker, const Term& stem) override;

 private:
  void begin(std::string_view text);
  void play_deed(Tape::Entry kind, std::string_view text);

  AgentSystem& system_;
  Tape tape_;
  std::optional<Residents> residents_;
  std::deque<Term> spare_names_;
};

}  // namespace tenet::cluster
