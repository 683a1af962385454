#include "cluster/reenactment.hpp"

#include "durable/damage.hpp"

namespace tenet::cluster {
namespace {

using durable::Damage;

Item item_in(std::string_view text, bool needs_agent = true) {
  Items items = unpack_items(text);
  if (items.size() != 1) throw Damage("a node's deed is not whole");
  const Item& item = items.front();
  if ((needs_agent && !(item.agent && item.agent.is_atom())) ||
      (item.key && !item.key.is_literal()))
    throw Damage("a node's deed is ill-formed");
  return std::move(items.front());
}

}  // namespace

void Reenactment::begin(std::string_view text) {
  const std::int64_t start = take_integer(text);
  const Time founded = take_integer(text);
  if (founded < 0) throw Damage("its clock leaves time");
  residents_.emplace(
      system_, *this, tape_, start, founded,
      [this](const durable::Table& table, const durable::Values& prefix) {
        return tape_.rows(table, prefix);
      },
      [](const std::string& damage) { throw Damage(damage); }, durable::WorldImage::Lodging());
  residents_->image.stop_writing();
}

void Reenactment::play(std::string_view entry) {
  const auto kind = static_cast<Tape::Entry>(entry.empty() ? '\0' : entry.front());
  if ((kind == Tape::Entry::Begin) == residents_.has_value() || entry.empty())
    throw Damage("a node's beginning is out of place");
  entry.remove_prefix(1);
  kind == Tape::Entry::Begin ? begin(entry) : play_deed(kind, entry);
}

void Reenactment::play_deed(Tape::Entry kind, std::string_view text) {
  using enum Tape::Entry;
  Residents& residents = *residents_;
  Problems problems;
  Items proposals;
  switch (kind) {
    case Answer:
      return tape_.take_answer(text);
    case SpareName:
      return spare_names_.push_back(Term::atom(text));
    case EditionNow:
      return void(residents.edition_now(take_integer(text), problems));
    case Lodge:
    case Start: {
      const Item item = item_in(text);
      return void(kind == Start ? residents.start(item.agent, item.text)
                                : residents.lodge(item.agent, item.text, problems));
    }
    case Create:
      return void(residents.create(item_in(text)));
    case Evict:
      return residents.evict(item_in(text).agent);
    case Deliver:
      return residents.deliver(Letter::read(text));
    case Tell:
      return residents.tell(item_in(text));
    case Stop:
      return residents.stop(item_in(text, false));
    case Apply: {
      const std::int64_t version = take_integer(text);
      return residents.apply(item_in(text, false), version);
    }
    case TakeProposals:
      return residents.take_proposals(proposals);
    case ReloadShared:
      return residents.reload_shared();
    case ForgetWatchers:
      return residents.forget_watchers();
    case Bench: {
      std::set<std::int64_t> waiting;
      while (!text.empty()) waiting.insert(take_integer(text));
      return residents.bench([&](AgentId id) { return waiting.contains(id); });
    }
    case Begin:
      break;
  }
  throw Damage("it has a node's deed of an unknown kind");
}

void Reenactment::enlist(const AgentEntry& entry, std::shared_ptr<const Blueprint> blueprint) {
  residents_->enlist(entry.name_of(1), std::move(blueprint));
}

bool Reenactment::exists(const Term& name) {
  return residents_->seat_of(name) != no_agent ||
         tape_.answer("exists", name).identical(words.true_atom);
}

Term Reenactment::spare_name(const Term& /*asker*/, const Term& /*stem*/) {
  if (spare_names_.empty()) throw Damage("it lacks the name of a new agent");
  Term name = std::move(spare_names_.front());
  spare_names_.pop_front();
  return name;
}

}  // namespace tenet::cluster
