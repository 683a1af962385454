#include "durable/choice_rows.hpp"

#include <fmt/format.h>

#include "mind/names.hpp"

namespace tenet::durable {
namespace {

struct StoredEpisode {
  std::uint64_t key = 0;  // Its number, or that of its instance if it has not ended.
  Term desire{};
  std::vector<std::string> features{};
  Episode episode{};
};

void describe_episode(Form& form, StoredEpisode& stored) {
  form.field("desire", stored.desire);
  form.field("plan", stored.episode.plan);
  form.field("features", stored.features);
  form.field("situation", stored.episode.situation);
  form.field("succeeded", stored.episode.has_succeeded);
  form.field("cost", stored.episode.cost);
}

void describe_pondering(Form& form, Deliberation& state) {
  Pondering& pondering = state.choices->pondering;
  form.field("pondering", state.is_pondering);
  form.field("instance", pondering.instance, no_instance);
  form.field("n", pondering.serial);
  form.records("forecasts", pondering.forecasts, [&](Forecast& forecast) {
    form.field("plan", forecast.plan);
    form.field("values", forecast.values);
    form.field("roll_outs", forecast.roll_outs);
    form.field("achieved", forecast.achieved);
    form.field("plans", forecast.plans);
    form.field("cost", forecast.cost);
    form.field("random", forecast.is_random);
    form.field("deepenings", forecast.deepenings);
    form.field("could_go_deeper", forecast.could_go_deeper);
  });
}

std::vector<StoredEpisode> episodes_in(const std::vector<Term>& rows) {
  std::vector<StoredEpisode> all;
  for (const Term& row : rows) {
    Form form(row);
    form.field("key", all.emplace_back().key);
    describe_episode(form, all.back());
  }
  std::ranges::sort(all, {}, &StoredEpisode::key);
  return all;
}

Episode in_terms_of(const std::vector<std::string>& features, const StoredEpisode& stored) {
  Episode episode = stored.episode;
  episode.situation.assign(features.size(), names.none);
  for (std::size_t i = 0; i < std::min(stored.features.size(), stored.episode.situation.size());
       ++i)
    if (const auto found = std::ranges::find(features, stored.features[i]); found != features.end())
      episode.situation[static_cast<std::size_t>(found - features.begin())] =
          stored.episode.situation[i];
  return episode;
}

}  // namespace

void write_choices(Deliberation& state, Dossier& dossier, Changes& changes, bool writes_all) {
  Choices& choices = *state.choices;
  const auto describe = [&](Form& form, std::uint32_t index, const Episode& episode) {
    const DesireDeclaration& desire = state.catalog->declarations->desires[index];
    StoredEpisode stored{0, desire.head.functor(), desire.choice.features, episode};
    describe_episode(form, stored);
  };
  dossier.put_part(changes, "choices", "", 0, true, [&](Form& form) {
    form.field("draws", choices.draws);
    describe_pondering(form, state);
  });

  if (writes_all) choices.attempts.stop_marking();
  for (const std::uint32_t index : choices.attempts.take_marks())
    dossier.put_part(changes, "attempt", std::to_string(index), index,
                     choices.attempts.contains(index), [&](Form& form) {
                       const Attempt& attempt = choices.attempts.unmarked().at(index);
                       describe(form, attempt.desire, attempt.episode);
                     });
  for (auto& entry : choices.experiences) {
    Experience& experience = entry.second;
    const std::uint64_t saved = std::exchange(experience.saved, experience.count());
    const Term& head = state.catalog->declarations->desires[entry.first].head;
    for (std::uint64_t number = std::max(writes_all ? 0 : saved, experience.first());
         number < experience.count(); ++number)
      dossier.put_part(
          changes, "episode",
          fmt::format("{} {}", key_for(head.functor()), number % Evidence::capacity), number, true,
          [&](Form& form) { describe(form, entry.first, experience.episode(number)); });
  }
}

void describe_choices(Form& form, Deliberation& state) {
  const auto describe = [&](std::uint32_t desire, const Episode& episode) {
    StoredEpisode stored{
        0, state.catalog->declarations->desires[desire].head.functor(), {}, episode};
    describe_episode(form, stored);
  };
  describe_pondering(form, state);
  for (const auto& [instance, attempt] : std::as_const(state.choices->attempts)) {
    std::uint32_t key = instance;
    form.field("attempt", key, no_instance);
    describe(attempt.desire, attempt.episode);
  }
  for (auto& [desire, experience] : state.choices->experiences)
    for (std::uint64_t number = experience.first(); number < experience.count(); ++number)
      describe(desire, experience.episode(number));
}

void read_choices(Deliberation& state, Dossier::Parts& parts, bool is_edited) {
  if (parts["choices"].empty()) return;
  Choices& choices = choices_of(state);
  Form form(parts["choices"].front());
  form.field("draws", choices.draws);
  if (!is_edited) describe_pondering(form, state);

  // Calls `take(desire, experience, episode)` if its desire still learns.
  const auto take_up = [&](const StoredEpisode& stored, std::uint64_t forgotten, auto take) {
    const std::uint32_t* index = state.catalog->desires.find(stored.desire);
    const ChoiceRule* rule =
        index != nullptr ? &state.catalog->declarations->desires[*index].choice : nullptr;
    if (rule == nullptr || rule->by != ChoiceRule::By::Experience) return;
    take(*index,
         choices.experiences.try_emplace(*index, rule->features.size(), forgotten).first->second,
         in_terms_of(rule->features, stored));
  };
  for (const StoredEpisode& stored : episodes_in(parts["episode"]))
    take_up(stored, stored.key,
            [](std::uint32_t /*desire*/, Experience& experience, Episode episode) {
              experience.add(std::move(episode));
              experience.saved = experience.count();
            });
  for (const StoredEpisode& stored : episodes_in(parts["attempt"]))
    take_up(stored, 0, [&](std::uint32_t desire, Experience& experience, Episode episode) {
      experience.begin(episode.plan);
      choices.attempts[static_cast<std::uint32_t>(stored.key)] = {desire, std::move(episode)};
    });
  choices.attempts.start_marking();
}

std::vector<StoredExperience> read_experiences(Dossier::Parts& parts) {
  std::vector<StoredExperience> all;
  for (const StoredEpisode& stored : episodes_in(parts["episode"])) {
    auto known = std::ranges::find(all, stored.desire, &StoredExperience::desire);
    if (known == all.end())
      known =
          all.insert(known, {stored.desire, stored.features, Experience(stored.features.size())});
    known->experience.add(in_terms_of(known->features, stored));
  }
  return all;
}

}  // namespace tenet::durable
