// Short names for what many states have alike, so that a likeness is no longer than what changes.
#pragma once

#include <memory>

#include "durable/codebook.hpp"
#include "mind/belief_table.hpp"
#include "verify/interning.hpp"

namespace tenet::verify {

struct Lexicon {
  explicit Lexicon(Compiler& compiler) : codebook(compiler, no_rows, unused_rows) {}

  durable::ReadRows no_rows = [](const auto& /*table*/, const auto& /*key*/) {
    return std::vector<durable::Values>();
  };
  durable::Changes unused_rows;
  durable::Codebook codebook;
  Texts table_texts;
  // While a table is held here it cannot change, since whoever edits it gets a copy.
  boost::unordered_flat_map<std::shared_ptr<BeliefTable>, Id,
                            std::hash<std::shared_ptr<BeliefTable>>>
      tables;
};

}  // namespace tenet::verify
