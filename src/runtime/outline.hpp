// What an agent believes, wants and is doing, for those who look in from outside.
#pragma once

#include "mind/declared/portrait.hpp"
#include "tenet/world.hpp"

namespace tenet {

Portrait::Intention outline_of(Mind& mind, Intention& intention);
Portrait portrait_of(Mind& mind);

}  // namespace tenet
