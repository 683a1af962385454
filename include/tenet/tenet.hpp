// All of Tenet's public interface. Start reading at `World`.
#pragma once

#include "tenet/artifact.hpp"
#include "tenet/environment.hpp"
#include "tenet/world.hpp"
