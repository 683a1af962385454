#pragma once

#include <chrono>
#include <map>
#include <string>

#include "compile/probes.hpp"

namespace tenet::profile {

using Milliseconds = std::chrono::duration<double, std::milli>;
using Times = std::map<Probes::Number, Milliseconds>;

// Tables of the plans, rules and lines that took longest.
std::string write_report(const Probes& probes, const Times& times);

}  // namespace tenet::profile
