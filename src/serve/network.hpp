// The one thread that serves every connection. It never waits for the world, nor the world for it.
#pragma once

#include <memory>
#include <optional>

#include "serve/http.hpp"

namespace tenet::serve {

class Network {
 public:
  // All are called on the network's thread.
  struct Handlers {
    // Sees a request before its body is read, and may throw `Refusal`.
    std::function<void(const Request&)> admit;
    std::function<void(Request, Respond)> serve;
    std::function<void(int status)> count_refused;  // For what never reaches `serve`.
    std::function<void()> tick;                     // Ten times a second.
  };

  struct Address {
    std::string text;  // "127.0.0.1:8420", with the port that was got.
    bool is_loopback;
  };

  explicit Network(Handlers handlers);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  ~Network();

  // Takes "HOST:PORT", or throws `Error`. Nobody can connect before `start`.
  Address bind(const std::string& wanted);
  void start();
  // Sends what is still to be sent, for a second at most, and ends the thread.
  void stop();

  // These may be called from any thread.
  void post(std::function<void()> task);
  void wake_streams();
  // On a second thread, one task at a time.
  void run_aside(std::function<void()> task);
  std::size_t connections() const;

 private:
  class Connection;
  struct Hub;

  std::unique_ptr<Hub> hub_;
};

}  // namespace tenet::serve
