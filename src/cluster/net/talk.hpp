// Questions, answers and news between nodes. They may be of any length, and go in pieces.
#pragma once

#include "cluster/fabric.hpp"
#include "cluster/net/link.hpp"

namespace tenet::cluster::net {

class Talk {
 public:
  explicit Talk(Link& link) : link_(link) {}

  // When the roster has changed, and when the link has gone up or down.
  void follow(std::shared_ptr<const Roster> roster);
  void ask(const NodeId& node, const std::string& topic, std::string_view question,
           std::chrono::milliseconds patience, Fabric::Answered answered);
  void announce(const std::string& topic, std::string_view news);

  std::map<std::string, Fabric::Answerer> answerers;
  std::map<std::string, Fabric::Listener> listeners;

 private:
  enum class Kind : char { Question = 'q', Answer = 'a', News = 'n' };

  struct Asked {
    NodeId node;
    Fabric::Answered answered;
    connect::Loop::Alarm timeout;
  };

  std::string subject_of(const NodeId& node) const;
  void send(const NodeId& to, Kind kind, const std::string& topic, std::uint64_t number,
            std::string_view bytes);
  void receive(const Packet& piece);
  void take(const NodeId& from, Kind kind, const std::string& topic, std::uint64_t number,
            std::string bytes);
  void finish(std::uint64_t number, std::optional<std::string> answer,
              bool may_have_arrived = true);

  Link& link_;
  std::shared_ptr<const Roster> roster_ = std::make_shared<Roster>();
  std::uint64_t generation_ = 0;
  std::map<std::uint64_t, Asked> asked_;
  std::uint64_t numbers_ = 0;
  // A node sends the pieces of one text before any of the next.
  std::map<NodeId, std::pair<std::string, std::string>> unfinished_;
};

}  // namespace tenet::cluster::net
