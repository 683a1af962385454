// Where a cluster is, as a user writes it: nats://USER:PASSWORD@HOST:PORT?name=NAME, or tls://.
#pragma once

#include <string>
#include <string_view>

namespace tenet::cluster::net {

struct Address {
  // $NATS_PASSWORD and $NATS_TOKEN fill in what the URL leaves out. Throws `Error`, whose message
  // quotes nothing of the URL, since any part of a malformed one may be a password.
  explicit Address(std::string_view url);

  std::string server;  // Without credentials or settings, and so fit for messages.
  std::string host;
  std::string cluster = "tenet";  // Keeps apart the clusters that share a server.
  bool needs_tls = false;

  std::string user;
  std::string password;
  std::string token;
  // Paths.
  std::string credentials;
  std::string authority;
  std::string certificate;
  std::string key;
};

}  // namespace tenet::cluster::net
