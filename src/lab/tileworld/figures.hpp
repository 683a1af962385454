// Figures 3 to 6 of van Zee and Icard, "Intention Reconsideration as Metareasoning" (2015).
#pragma once

#include <optional>
#include <string>

#include "lab/measure.hpp"

namespace tenet::lab::tileworld {

// Writes figureN.csv and figureN.svg. Without `runs`, each point gets enough for a smooth line.
void write_figure(int number, const std::string& folder, std::optional<std::uint32_t> runs,
                  Effort effort);

}  // namespace tenet::lab::tileworld
