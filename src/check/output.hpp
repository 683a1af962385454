// A report for people and for editors. docs/check.md describes the JSON.
#pragma once

#include "check/check.hpp"

namespace tenet::checker {

// One line: "3 files checked: 1 error, 2 warnings".
std::string summary(const Report& report);

std::string to_json(const Report& report);

}  // namespace tenet::checker
