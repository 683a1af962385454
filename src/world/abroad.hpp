// The rest of a cluster, as one of its worlds sees it. Such a world has seats only for the agents
// that it is using, and leaves all that concerns others to this. Its rounds run on one thread.
#pragma once

#include "mind/message.hpp"
#include "syntax/project.hpp"
#include "world/chooser.hpp"

namespace tenet {

struct Blueprint;

class Abroad {
 public:
  // A change to what all worlds have in common.
  struct Petition {
    enum class Kind : std::uint8_t { Create, Kill, Ended, Stop, Offer, Withdraw, Subscribe };

    Kind kind = Kind::Create;
    Term name{};         // Of the agent that it concerns.
    std::string text{};  // Its source, or a service.
    Span from{};         // Where the source was named.
    double delay_ms = 0;
    int status = 0;
  };

  // In place of making the agents of an entry of the project.
  virtual void enlist(const AgentEntry& entry, std::shared_ptr<const Blueprint> blueprint) = 0;
  // Gives a seat to a stored agent that belongs here, or returns `no_agent`. Never in a round.
  virtual AgentId summon(const Term& name) = 0;
  virtual Term names_here(bool artifacts) = 0;

  // These are for the running agent. The first two end the batch of rounds.
  // `receiver` is none for all but the sender.
  virtual void post(const Term& sender, const Term& receiver, Message&& message) = 0;
  virtual void petition(const Term& petitioner, Petition petition) = 0;
  virtual bool exists(const Term& name) = 0;
  virtual Term all_names() = 0;
  virtual Term providers(const std::string& service) = 0;
  // One that no agent of any world has, or is about to be given.
  virtual Term spare_name(const Term& asker, const Term& stem) = 0;

 protected:
  ~Abroad() = default;
};

}  // namespace tenet
