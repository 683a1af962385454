// One intention: its stack of plans, each with its line and its variables, and what it waits for.
#pragma once

#include "inspect/listing.hpp"

namespace tenet {
class Mind;
struct Intention;
}  // namespace tenet

namespace tenet::inspect {

Value describe_intention(Mind& mind, Intention& intention);

}  // namespace tenet::inspect
