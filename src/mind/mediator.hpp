// What a mind needs from the layer of artifacts, which implements it. A world has one only if it
// has artifacts. It holds no state: that is all in the beliefs and mail of agents.
#pragma once

#include "mind/message.hpp"

namespace tenet {

class Mind;
struct Intention;

// An artifact is an agent that is named by its path, as in `/main/shop/till`.
inline bool is_artifact_name(const Term& name) { return name.name().starts_with('/'); }

class Mediator {
 public:
  // Sends an action to the artifact that it is meant for, and has the intention wait.
  virtual void act(Mind& mind, Intention& intention, const Term& action) const = 0;
  // False if the message is ordinary mail.
  virtual bool read(Mind& mind, const Message& message) const = 0;
  // Shows an artifact's observers what has changed, and empties `Extras::revisions`.
  virtual void publish(Mind& mind) const = 0;
  // For an agent or artifact that is about to end. It only sends messages.
  virtual void leave(Mind& mind) const = 0;

 protected:
  ~Mediator() = default;
};

}  // namespace tenet
