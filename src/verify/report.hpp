// A finding, for people and for programs.
#pragma once

#include "verify/story.hpp"

namespace tenet::verify {

struct Report {
  std::optional<std::string> property;
  Finding finding;
  Story story{};
  std::optional<std::string> recording{};  // If one was written.
  double seconds = 0;
};

std::string to_text(const Report& report);
std::string to_json(const Report& report);

}  // namespace tenet::verify
