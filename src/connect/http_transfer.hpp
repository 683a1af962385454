// One request in libcurl's hands.
#pragma once

#include "connect/curl.hpp"
#include "connect/http_client.hpp"

namespace tenet::connect {

struct Transfer;
using TransferPointer = std::shared_ptr<Transfer>;

// The requests to one endpoint.
struct Lane {
  std::deque<TransferPointer> waiting;
  // libcurl takes a thread for each name that it looks up. So while one request does that, the
  // others wait, and then find the answer cached.
  const Transfer* resolving = nullptr;
  int running = 0;
  int idle = 0;  // At most this many connections are left over from earlier requests.
};

struct Transfer {
  HttpRequest request;
  HttpClient::Finished finished;
  Lane* lane;
  const Curl* curl;
  HttpResponse response{};
  CURL* easy = nullptr;
  curl_slist* headers = nullptr;
  std::array<char, CURL_ERROR_SIZE> error{};
  int redirects = 0;
  bool has_left_origin = false;
  bool was_sent = false;      // In any of its hops.
  bool is_connected = false;  // In this one.
  bool keeps_connection = false;
  bool is_too_large = false;
  bool is_over = false;
};

// Gives it a handle that is ready to be added.
void prepare(Transfer& transfer);
void read_head(Transfer& transfer);
Fault breakdown_of(const Transfer& transfer, CURLcode code);
// Makes the request into the one that follows the redirect, if it is safe to follow.
bool follow(Transfer& transfer, const std::string& location);

}  // namespace tenet::connect
