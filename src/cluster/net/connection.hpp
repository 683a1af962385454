// One connection to a NATS server, for as long as it lasts. Nothing else knows libnats.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include "cluster/net/address.hpp"

namespace tenet::cluster::net {

// The headers that are read or written.
namespace header {
inline constexpr const char* status = "Status";
inline constexpr const char* last_delivered = "Nats-Last-Consumer";
inline constexpr const char* operation = "KV-Operation";
inline constexpr const char* expected_revision = "Nats-Expected-Last-Subject-Sequence";
}  // namespace header

struct Packet {
  std::string subject;
  std::string data{};
  std::string reply{};
  std::map<std::string, std::string> headers{};
};

// The message holds no credentials.
class NotConnected : public std::runtime_error {
 public:
  NotConnected(const std::string& message, bool by_refusal)
      : runtime_error(message), is_refusal(by_refusal) {}

  bool is_refusal;  // The credentials or certificates are wrong, so waiting will hardly help.
};

class Connection {
 public:
  using Receiver = std::function<void(Packet)>;
  // The subscription ends with it. It must not outlive the connection.
  using Subscription = std::shared_ptr<void>;

  // Waits a few seconds at most. Throws `NotConnected`.
  Connection(const Address& address, const std::string& name);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  bool is_closed() const;
  // Why it closed, or what the server last complained of. It may be empty.
  std::string last_error() const;
  // Of a packet's data and headers together.
  std::size_t max_bytes() const;
  // A packet may be lost without a word, like any that is on its way when a connection breaks.
  void send(const Packet& packet);
  // `receiver` is called on another thread, and never once the subscription has ended.
  Subscription subscribe(const std::string& subject, Receiver receiver);

 private:
  struct Handle;

  std::unique_ptr<Handle> handle_;
};

}  // namespace tenet::cluster::net
