// What the connectors of a world share. Stop the loop before destroying any of them.
#pragma once

#include "connect/http_client.hpp"

namespace tenet::connect {

class Network {
 public:
  Network() = default;
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  ~Network() { loop.stop(); }

  // Call it on the world's thread, where it may throw: the first call loads libcurl.
  HttpClient& http() { return http_ ? *http_ : http_.emplace(loop); }

  Loop loop;

 private:
  std::optional<HttpClient> http_;
};

}  // namespace tenet::connect
