// The MCP tools: one for each declared belief and desire, and a few for looking and cancelling.
// They are for the world's thread.
#pragma once

#include "serve/signatures.hpp"

namespace tenet::serve {

struct Api;

class Tools {
 public:
  Value list(Api& api);
  // Throws `Refusal`, with the code `unknown_tool` if there is none.
  Result call(Api& api, const std::string& name, Value arguments);

 private:
  // Agents that declare it alike share one.
  struct Declared {
    const Signature* signature;
    std::vector<std::string> agents;
  };

  void survey(Api& api);

  std::map<std::string, Declared> declared_;
};

}  // namespace tenet::serve
