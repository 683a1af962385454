// Reads a stream in order. After any break or doubt it starts again with a new consumer, from the
// oldest entry that the stream still has: JetStream's own redelivery would come late and out of
// order.
#pragma once

#include <nlohmann/json.hpp>

#include "cluster/net/link.hpp"

namespace tenet::cluster::net {

class Feed {
 public:
  struct Entry {
    Packet packet;
    std::uint64_t sequence;
    std::chrono::nanoseconds stored_at;  // By the server's clock.
  };

  struct Settings {
    // The configuration of the stream, which is made if it is missing.
    Value stream;
    // Entries are acknowledged, and so removed. Any other consumer of the stream is ended.
    bool takes_entries = false;
    // Sees the stream's real configuration, and may decline to read it for now.
    std::function<bool(const Value&)> accepts = [](const Value&) { return true; };
    // Before the first entry of each start.
    std::function<void()> on_start = [] {};
    // Once it has given all that was there at the start.
    std::function<void()> on_caught_up = [] {};
    std::function<void(Entry)> on_entry{};
    std::function<void(const Failure&)> on_failure{};
  };

  Feed(Link& link, Settings settings);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed() { close(); }

  // Ten times a second or so. It starts from here.
  void tend();
  void close();

 private:
  enum class State { Closed, Opening, Open };
  using Step = std::function<void(const Value&)>;

  // Goes on with `next`, unless it has been closed meanwhile or fails other than by `tolerated`.
  void call(const std::string& operation, const Value& body, Step next, int tolerated = 0);
  void open();
  void use_stream(const Value& info);
  void end_other_consumer(const Value& listed);
  void create_consumer();
  void begin();
  void catch_up();
  void receive(Packet packet);

  Link& link_;
  Settings settings_;
  std::string stream_;
  State state_ = State::Closed;
  std::shared_ptr<char> attempt_;  // Answers look for it, and are dropped if it is gone.
  std::uint64_t generation_ = 0;
  std::string consumer_;
  std::string inbox_;
  std::uint64_t delivered_ = 0;
  std::uint64_t last_at_start_ = 0;
  bool has_caught_up_ = false;
  Instant heard_{};
  Instant next_attempt_{};
};

}  // namespace tenet::cluster::net
