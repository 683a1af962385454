#include "durable/plan_rows.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"
#include "term/literal.hpp"

namespace tenet::durable {
namespace {

// A plan that the source gives a label goes by that, and so stays removed whatever its text
// becomes.
struct Library {
  void describe(Form& form) {
    form.field("labels", labels);
    form.digests("removed", removed);
    form.field("removed_labels", removed_labels);
  }

  std::uint32_t labels = 0;
  std::vector<Digest> removed{};
  std::vector<Term> removed_labels{};
};

bool has_written_label(const Plan& plan) { return plan.source.term[0].has(plan.label.functor()); }

// An edit may have given its label to a plan of the program.
std::shared_ptr<const Plan> with_free_label(std::shared_ptr<const Plan> plan, Mind& mind) {
  PlanLibrary& library = mind.agent.edit_plans();
  const Plan* namesake = library.named(plan->name());
  if (namesake == nullptr) return plan;
  const auto copy = std::make_shared<Plan>(*plan);
  while (library.named(copy->name()) != nullptr)
    copy->label = label_for(Term::atom("undefined"), plan->label.annotations(), library.labels);
  if (!plan->label.name().starts_with("p__"))
    mind.warn(namesake->source.span,
              fmt::format("a plan that was added at run time had this label, and is now @{}",
                          copy->label.name()));
  return copy;
}

}  // namespace

void PlanRows::describe(Form& form, Scribe& scribe, Own& own) {
  form.field("place", own.place);
  form.field_if(own.instead_of != 0, "instead_of", [&] { form.digest_value(own.instead_of); });
  form.field_if(true, "plan", [&] {
    if (!form.is_reading()) return scribe.write_code(form, *own.plan);
    const std::shared_ptr<const Code> code = scribe.read_code(form.term());
    if (code->source.term.has(words.plan)) own.plan = std::static_pointer_cast<const Plan>(code);
  });
  if (!own.plan) throw Damage("a plan is none");
}

void PlanRows::write(Scribe& scribe, Changes& changes) {
  Edition& edition = scribe.edition;
  const PlanLibrary& library = *scribe.agent.plans;
  if (&library == edition.plans.get() ||
      std::exchange(changes_seen_, library.changes) == library.changes)
    return;

  std::vector<Own> all;
  std::optional<std::size_t> first_behind;
  std::size_t kept = 0;
  for (const Plan* plan : library.all()) {
    const Plan* original = edition.id_of(*plan) ? plan : edition.plans->named(plan->name());
    const bool is_programs =
        original != nullptr && original->source.term.identical(plan->source.term);
    if (is_programs && !first_behind) first_behind = all.size();
    if (is_programs) ++kept;
    if (original != plan)
      all.push_back({library.owner_of(*plan), 0, is_programs ? *edition.id_of(*original) : 0});
  }

  // Each keeps its place if that still fits, going outwards from the program's plans.
  auto before = std::exchange(own_, {});
  const auto place = [&](Own& own, std::int64_t& inner, std::int64_t direction) {
    auto known = before.extract(own.plan->name());
    if (own.instead_of == 0)
      own.place = inner = known && known.mapped().place * direction > inner * direction
                              ? known.mapped().place
                              : inner + direction;
    if (!known || known.mapped().plan != own.plan || known.mapped().place != own.place)
      scribe.dossier.put(changes, schema().parts, {"plan", key_for(own.plan->name())},
                         scribe.write([&](Form& form) { describe(form, scribe, own); }));
    own_.emplace(own.plan->name(), own);
  };
  std::int64_t front = 0;
  std::int64_t back = 0;
  for (std::size_t i = first_behind.value_or(0); i-- > 0;) place(all[i], front, -1);
  for (std::size_t i = first_behind.value_or(0); i < all.size(); ++i) place(all[i], back, 1);
  for (const auto& [label, own] : before)
    scribe.dossier.erase(changes, schema().parts, {"plan", key_for(label)});
  write_removed(scribe, changes, kept);
}

void PlanRows::write_removed(Scribe& scribe, Changes& changes, std::size_t kept) const {
  Edition& edition = scribe.edition;
  PlanLibrary& library = *scribe.agent.plans;
  Library state{library.labels};
  for (const Plan* plan : edition.plans->all()) {
    if (kept == edition.plans->all().size()) break;
    const auto own = own_.find(plan->name());
    if (library.named(plan->name()) == plan || (own != own_.end() && own->second.instead_of != 0))
      continue;
    ++kept;
    has_written_label(*plan) ? state.removed_labels.push_back(plan->name())
                             : state.removed.push_back(*edition.id_of(*plan));
  }
  scribe.dossier.put(changes, schema().parts, {"library", ""},
                     scribe.write([&](Form& form) { state.describe(form); }));
}

void PlanRows::read(Scribe& scribe, Dossier::Parts& parts) {
  if (parts["library"].empty()) return;
  PlanLibrary& library = scribe.agent.edit_plans();
  const auto replace = [&](Digest id, std::shared_ptr<const Plan> replacement) {
    const auto plan = std::static_pointer_cast<const Plan>(scribe.edition.find(id));
    if (!plan) return;  // An edit has changed it, and the new text stands.
    if (replacement) {
      // Its label may have been renumbered.
      const auto copy = std::make_shared<Plan>(*plan);
      copy->label = with_annotations(plan->label, replacement->label.annotations());
      replacement = copy;
      own_[copy->name()] = {copy, 0, id};
    }
    library.replace(*plan, std::move(replacement));
  };
  Form form(parts["library"].front());
  Library stored;
  stored.describe(form);
  library.labels = std::max(library.labels, stored.labels);
  for (const Digest id : stored.removed) replace(id, nullptr);
  for (const Term& label : stored.removed_labels)
    if (const Plan* plan = library.named(label)) library.replace(*plan, nullptr);

  std::vector<Own> all;
  for (const Term& state : parts["plan"]) {
    Form own_form(state);
    describe(own_form, scribe, all.emplace_back());
  }
  std::ranges::sort(all, {}, [](const Own& own) { return std::abs(own.place); });
  for (Own& own : all) {
    if (own.instead_of != 0) {
      replace(own.instead_of, own.plan);
      continue;
    }
    own.plan = with_free_label(own.plan, scribe.mind);
    library.add(own.plan, own.place > 0);
    own_[own.plan->name()] = own;
  }
  // After an edit every row has to be put again.
  scribe.is_edited ? own_.clear() : void(changes_seen_ = library.changes);
}

}  // namespace tenet::durable
