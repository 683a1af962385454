// The requests and replies of OpenAI's Chat Completions API.
#pragma once

#include "connect/connector.hpp"

namespace tenet::connect {

// The body of a call's first request, without a limit on the reply.
json::Value chat_request(const Call& call, const Model& model, Host& host);
// Makes it the request that shows the model its reply, and what is wrong with that.
void add_correction(json::Value& request, const std::string& reply, std::string_view error);

struct Completion {
  std::optional<Fault> fault;
  std::string content;
  std::optional<double> prompt_tokens;
  std::optional<double> reply_tokens;
};
// `reply` must have been scrubbed.
Completion read_completion(const json::Value& reply, const Model& model, double token_limit);

}  // namespace tenet::connect
