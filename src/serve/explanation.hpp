// `why`, asked of a running agent.
#pragma once

#include <iosfwd>
#include <memory>

#include "serve/result.hpp"

namespace tenet {
class AgentSystem;
class FileSystem;
}  // namespace tenet

namespace tenet::serve {

struct Api;
struct Request;

struct Inquiry {
  std::string agent;
  std::string term;
  bool negated = false;
  bool tells_all = false;
};

// From the parameters `term`, `not` and `all`.
Inquiry inquiry_in(const Request& request, std::string agent);

// What has happened so far.
struct Chronicle {
  // Called aside. Writes the lines of a trace, and says whether they begin where the run does.
  std::function<bool(std::ostream&)> write;
  bool has_every_change = false;                // Then the agent's beliefs follow from it.
  std::shared_ptr<const FileSystem> sources{};  // If null, they are read from the disk.
};

// These note what the agent believes now. The trace is gone through aside.
Result explain(Api& api, const Inquiry& inquiry, AgentSystem& system, Chronicle chronicle);
// From the server's events.
Result explain(Api& api, const Inquiry& inquiry);

}  // namespace tenet::serve
