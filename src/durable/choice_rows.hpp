// The stored form of what an agent has learned, and of a choice that it is looking ahead for.
// Each episode is a row, so learning writes one row a plan.
#pragma once

#include "durable/dossier.hpp"
#include "mind/choice/choices.hpp"

namespace tenet::durable {

void write_choices(Deliberation& state, Dossier& dossier, Changes& changes, bool writes_all);
// Writes the same to one form, but for the count of draws.
void describe_choices(Form& form, Deliberation& state);
// After an edit, episodes go by the names of their features, and those of a desire that no longer
// learns are dropped.
void read_choices(Deliberation& state, Dossier::Parts& parts, bool is_edited);

// One desire's episodes, as the store alone tells of them.
struct StoredExperience {
  Term desire;  // Its functor.
  std::vector<std::string> features;
  Experience experience;
};
std::vector<StoredExperience> read_experiences(Dossier::Parts& parts);

}  // namespace tenet::durable
