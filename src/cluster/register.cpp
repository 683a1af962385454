#include "cluster/register.hpp"

#include <fmt/format.h>

#include <charconv>

#include "cluster/partition.hpp"
#include "durable/dossier.hpp"
#include "term/list.hpp"
#include "term/order.hpp"

namespace tenet::cluster {
namespace {

constexpr std::size_t max_known_names = 1 << 20;
constexpr std::size_t max_known_services = 1 << 12;

}  // namespace

bool Register::enlist(const AgentEntry& entry) {
  if (entry.instances == 0) return true;
  const auto is_taken = [&](const AgentEntry& other) {
    return listing(other.name_of(1)) != &other;
  };
  if (listing(entry.name_of(1)) != nullptr) return false;
  entry.instances == 1 ? void(singles_.emplace(entry.name, listings_.size()))
                       : void(series_.emplace(entry.name, listings_.size()));
  listings_.push_back(entry);
  return entry.instances == 1 || std::ranges::none_of(listings_, is_taken);
}

// A series comes before a single name, so that `enlist` notices when it covers one.
const AgentEntry* Register::listing(std::string_view name) const {
  for (std::size_t stem = name.size(); !series_.empty() && stem > 0; --stem) {
    const char first = name[stem - 1];
    if (first < '0' || first > '9') break;
    std::uint32_t number = 0;
    std::from_chars(name.data() + stem - 1, name.data() + name.size(), number);
    const auto found = series_.find(name.substr(0, stem - 1));
    if (found != series_.end() && first != '0' && number > 0 &&
        number <= listings_[found->second].instances)
      return &listings_[found->second];
  }
  const auto single = singles_.find(name);
  return single != singles_.end() ? &listings_[single->second] : nullptr;
}

std::int64_t Register::digest() const {
  durable::Digest all = durable::digest("");
  for (const AgentEntry& entry : listings_)
    all = durable::digest(fmt::format("{} {}\n", entry.name, entry.instances), all);
  return static_cast<std::int64_t>(all >> 1);
}

void Register::reload() {
  successors_.clear();
  known_.clear();
  names_.reset();
  providers_.clear();
  for (const Values& row :
       databases_.first().query("SELECT agent, born FROM tenet_names WHERE listed = 1"))
    successors_[durable::text_in(row[0])] = durable::integer_in(row[1]) != 0;
}

void Register::hear(const Item& item) {
  const bool is_birth = item.kind == Item::Kind::Create;
  const bool is_death = item.kind == Item::Kind::Kill && !(item.delay_ms > 0);
  if (item.kind == Item::Kind::Offer || item.kind == Item::Kind::Withdraw)
    providers_.erase(item.text);
  if (is_death) providers_.clear();
  if (!is_birth && !is_death) return;
  names_.reset();
  const std::string name(item.agent.name());
  if (item.is_listed) successors_[name] = is_birth;
  known_.erase(name);
}

bool Register::exists(const Term& agent) {
  const std::string name(agent.name());
  if (const auto successor = successors_.find(name); successor != successors_.end())
    return successor->second;
  if (listing(name) != nullptr) return true;
  if (const auto known = known_.find(name); known != known_.end()) return known->second;
  if (known_.size() >= max_known_names) known_.clear();
  const Rows rows = databases_.first().read(tables().names, {name});
  return known_[name] = !rows.empty() && durable::integer_in(rows[0][1]) != 0;
}

const std::vector<Term>& Register::names() {
  if (names_) return *names_;
  std::vector<Term> all;
  for (const AgentEntry& entry : listings_)
    for (std::uint32_t i = 1; i <= entry.instances; ++i)
      if (const std::string name = entry.name_of(i); !has_listed_ended(name))
        all.push_back(Term::atom(name));
  for (const Values& row :
       databases_.first().query("SELECT agent FROM tenet_names WHERE born > 0 ORDER BY born"))
    if (const std::string& name = durable::text_in(row[0]);
        listing(name) == nullptr || has_listed_ended(name))
      all.push_back(Term::atom(name));
  names_by_partition_.assign(databases_.partitions, {});
  for (const Term& name : all)
    names_by_partition_[partition_of(name.name(), databases_.partitions)].push_back(name);
  return names_.emplace(std::move(all));
}

const std::vector<Term>& Register::names_in(Partition partition) {
  names();
  return names_by_partition_[partition];
}

std::vector<std::string> Register::listed_in(Partition partition) {
  if (listed_by_partition_.empty()) {
    listed_by_partition_.resize(databases_.partitions);
    for (std::uint32_t place = 0; place < listings_.size(); ++place) {
      const AgentEntry& entry = listings_[place];
      for (std::uint32_t i = 1; i <= entry.instances; ++i)
        listed_by_partition_[partition_of(entry.name_of(i), databases_.partitions)].emplace_back(
            place, i);
    }
  }
  std::vector<std::string> some;
  for (const auto& [place, number] : listed_by_partition_[partition])
    if (std::string name = listings_[place].name_of(number); !has_listed_ended(name))
      some.push_back(std::move(name));
  return some;
}

Term Register::providers(const std::string& service) {
  if (const auto known = providers_.find(service); known != providers_.end()) return known->second;
  if (providers_.size() >= max_known_services) providers_.clear();
  ListBuilder list;
  for (const Term& name : agents_of_service(databases_.first(), service, "provider"))
    list.add(name);
  return providers_[service] = list.finish();
}

std::vector<Term> agents_of_service(Database& database, const std::string& service,
                                    const char* role) {
  std::vector<Term> agents;
  for (const Values& row : database.query(
           "SELECT agent FROM tenet_services WHERE md5(service) = md5($1) AND service = $1 "
           "AND role = $2",
           {durable::notation_of(Term::string(service)), role}))
    agents.push_back(Term::atom(durable::text_in(row[0])));
  std::ranges::sort(agents, TermLess());
  return agents;
}

}  // namespace tenet::cluster
