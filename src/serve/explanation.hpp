// `why`, asked of a running agent.
#pragma once

#include "serve/result.hpp"

namespace tenet::serve {

struct Api;

struct Inquiry {
  std::string agent;
  std::string term;
  bool negated = false;
  bool tells_all = false;
};

// Notes what the agent believes now. The trace is gone through aside.
Result explain(Api& api, const Inquiry& inquiry);

}  // namespace tenet::serve
