// A connection to NATS that is made again whenever it breaks, with requests and JetStream's API on
// top. Like everything built on it, it is for the thread of its loop, which is stopped before any
// of them is destroyed.
#pragma once

#include <condition_variable>
#include <thread>

#include "cluster/net/connection.hpp"
#include "connect/loop.hpp"
#include "json/value.hpp"

namespace tenet::cluster::net {

using connect::Duration;
using connect::Instant;
using json::Value;

// Calls `task` at once and from then on.
void every(connect::Loop& loop, Duration period, const std::function<void()>& task);

// Zero unless it is a number.
std::uint64_t number_in(std::string_view text);

// An answer of JetStream that is an error.
struct Failure {
  enum Code {
    Unanswered = -1,
    NoResponder = -2,
    NoSuchConsumer = 10014,
    NoSuchStream = 10059,
    WrongRevision = 10071,
    NotStored = 10077,
    HasOtherConsumer = 10099,
  };

  int code = 0;
  std::string text{};

  explicit operator bool() const { return code != 0; }
};

class Link {
 public:
  using Answered = std::function<void(const Failure&, const Value&)>;

  // `name` is shown by the server's monitoring.
  Link(connect::Loop& its_loop, Address its_address, std::string name);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  // From any thread, once the handlers are set.
  void start();

  bool is_up() const { return connection_ != nullptr; }
  // Counts the connections. Subscriptions, and packets on their way, end with each.
  std::uint64_t generation() const { return generation_; }
  // Of a packet's data.
  std::size_t max_bytes() const { return max_bytes_; }
  // A subject that nobody else has, under which the server may be told to send.
  std::string new_inbox();

  // All of these do nothing while it is down.
  void send(const Packet& packet);
  void subscribe(const std::string& subject, Connection::Receiver receiver);
  void unsubscribe(const std::string& subject) { subscriptions_.erase(subject); }
  // To JetStream. `answered` is called once, and later.
  void request(Packet packet, Answered answered);
  // `operation` is such as "STREAM.INFO.name".
  void call(const std::string& operation, const Value& body, Answered answered);

  connect::Loop& loop;
  const Address address;
  std::function<void()> on_up = [] {};
  // Also after each attempt that fails.
  std::function<void(const NotConnected&)> on_down = [](const NotConnected&) {};

 private:
  struct Listening {
    Connection::Subscription subscription;
    Connection::Receiver receiver;
  };
  struct Open {
    Answered answered;
    connect::Loop::Alarm timeout;
  };

  void dial();
  bool sleep(Duration duration);
  void go_up(std::shared_ptr<Connection> connection);
  void go_down(const NotConnected& reason);
  void take_answer(const Packet& packet);
  void finish(std::uint64_t number, const Failure& failure, const Value& answer);
  void give_up(std::uint64_t number);

  std::string name_;
  std::string inbox_;
  std::shared_ptr<Connection> connection_;
  std::map<std::string, Listening> subscriptions_;
  std::map<std::uint64_t, Open> requests_;
  std::uint64_t numbers_ = 0;
  std::uint64_t generation_ = 0;
  std::size_t max_bytes_ = 0;

  std::mutex mutex_;
  std::condition_variable woken_;
  bool is_stopping_ = false;
  std::thread dialler_;
};

}  // namespace tenet::cluster::net
