#include "cluster/post.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"

namespace tenet::cluster {
namespace {

// Until mail that has not arrived is sent again. It doubles each time.
constexpr Steady::duration first_patience = std::chrono::seconds(1);
constexpr Steady::duration longest_patience = std::chrono::seconds(8);
constexpr std::size_t room_for_headings = 256;
constexpr std::size_t bytes_per_load = 1024;

}  // namespace

Post::Parcel Post::Parcel::read(std::string_view& text) {
  Parcel parcel{static_cast<Partition>(take_integer(text)),
                static_cast<Partition>(take_integer(text)), take_integer(text), take_integer(text),
                take_integer(text)};
  const auto bytes = static_cast<std::size_t>(take_integer(text, '\n'));
  if (bytes > text.size()) throw durable::Damage("a parcel of mail is cut short");
  parcel.body = text.substr(0, bytes);
  text.remove_prefix(bytes);
  return parcel;
}

std::string Post::Parcel::text(bool has_body) const {
  const std::string_view given = has_body ? body : std::string_view();
  return fmt::format("{} {} {} {} {} {}\n{}", from, to, number, serial, letters, given.size(),
                     given);
}

Post::Post(Databases& databases, Fabric& fabric, Tenures& tenures, Deliver deliver,
           CatchUp catch_up)
    : databases_(databases),
      fabric_(fabric),
      tenures_(tenures),
      deliver_(std::move(deliver)),
      catch_up_(std::move(catch_up)),
      routes_(databases.partitions) {}

Tenure* Post::receiver(Partition partition) const {
  const auto found = tenures_.find(partition);
  return found != tenures_.end() && !found->second.leaves_at ? &found->second : nullptr;
}

bool Post::is_direct(const Tenure& from, Partition to) const {
  if (from.partition == to) return true;
  const Tenure* target = receiver(to);
  if (target == nullptr || databases_.index_of(from.partition) != databases_.index_of(to))
    return false;
  const auto out = from.links.find(to);
  if (out == from.links.end()) return true;
  const auto in = target->links.find(from.partition);
  return out->second.draft.empty() &&
         out->second.sent == (in != target->links.end() ? in->second.received : 0);
}

std::size_t Post::room() const { return fabric_.max_batch_bytes() - room_for_headings; }

void Post::draft(Tenure& from, Partition to, Letter& letter) {
  Link& link = from.links[to];
  const std::string line = letter.line();
  if (!link.draft.empty() && link.draft.size() + line.size() >= room()) seal(from);
  link.draft.append(line).append("\n");
  ++link.letters_in_draft;
  ++routes_[to].letters;
  has_drafts_ = true;
}

void Post::seal() {
  if (!std::exchange(has_drafts_, false)) return;
  for (auto& [from, tenure] : tenures_) seal(tenure);
}

// Rows stay short, since each receiver of a long parcel reads all of its row.
void Post::seal(Tenure& tenure) {
  std::string row;
  const auto end_row = [&] {
    tenure.changes.push_back(
        {durable::Change::Kind::Put,
         &tables().outbox,
         {std::int64_t{tenure.partition}, tenure.serial, std::exchange(row, {})}});
  };
  for (auto& [to, link] : tenure.links) {
    if (link.draft.empty()) continue;
    if (row.empty()) ++tenure.serial;
    tenure.have_links_changed = true;
    Parcel parcel{tenure.partition,
                  to,
                  ++link.sent,
                  tenure.serial,
                  std::exchange(link.letters_in_draft, 0),
                  std::exchange(link.draft, {})};
    row += parcel.text(true);
    enqueue(std::move(parcel));
    if (row.size() >= room()) end_row();
  }
  if (!row.empty()) end_row();
}

void Post::enqueue(Parcel parcel) {
  Route& route = routes_[parcel.to];
  if (route.parcels.empty()) {
    route.patience = first_patience;
    route.repeat_at = Steady::now() + route.patience;
  }
  ++rows_[{parcel.from, parcel.serial}];
  ++route.unsent;
  route.bytes += parcel.body.size();
  route.parcels.push_back(std::move(parcel));
}

void Post::dispatch(std::int64_t version) {
  for (Partition to = 0; to < routes_.size(); ++to) {
    Route& route = routes_[to];
    const std::size_t first = route.parcels.size() - std::exchange(route.unsent, 0);
    if (receiver(to) == nullptr) {
      publish(to, route, first, version);
      continue;
    }
    for (std::size_t i = first; i < route.parcels.size(); ++i) accept(route.parcels[i]);
  }
}

void Post::publish(Partition to, Route& route, std::size_t first, std::int64_t version) {
  while (first < route.parcels.size()) {
    std::string batch = fmt::format("{} {}\n", databases_.id, version);
    do {
      const Parcel& parcel = route.parcels[first++];
      batch += parcel.text(parcel.body.size() <= room());
    } while (first < route.parcels.size() &&
             batch.size() + route.parcels[first].body.size() <= room());
    ++*route.waiting;
    fabric_.publish(to, std::move(batch), [waiting = route.waiting] { --*waiting; });
  }
}

void Post::receive(std::string_view batch) {
  // The stream may have outlived an earlier cluster.
  if (take_field(batch, ' ') != databases_.id) return;
  catch_up_(take_integer(batch, '\n'));
  while (!batch.empty()) accept(Parcel::read(batch));
}

void Post::accept(Parcel parcel) {
  Tenure* tenure = receiver(parcel.to);
  if (tenure == nullptr) return;
  Link& link = tenure->links[parcel.from];
  if (parcel.number <= link.received) return;
  if (parcel.body.empty()) fetch_body(parcel);
  if (parcel.body.empty()) return;
  link.early.emplace(parcel.number, std::move(parcel.body));
  while (const auto next = link.early.extract(link.received + 1)) {
    ++link.received;
    tenure->have_links_changed = true;
    deliver_(*tenure, next.mapped());
  }
}

void Post::fetch_body(Parcel& parcel) {
  for (const Values& row :
       databases_.of(parcel.from).read(tables().outbox, {std::int64_t{parcel.from}, parcel.serial}))
    for (std::string_view text = durable::text_in(row[2]); !text.empty();)
      if (Parcel whole = Parcel::read(text); whole.to == parcel.to) parcel.body = whole.body;
}

void Post::follow_up() {
  std::vector<Partition> awaited;
  for (Partition to = 0; to < routes_.size(); ++to)
    if (!routes_[to].parcels.empty() || !routes_[to].crowded.empty()) awaited.push_back(to);
  databases_.for_each_with(awaited, [&](Database& database, std::span<const Partition> some) {
    for (const Values& row : database.query(
             "SELECT part, fence, links, crowded FROM tenet_partitions WHERE part = ANY($1)",
             {array_of(some)}))
      confirm(routes_.at(static_cast<std::size_t>(durable::integer_in(row[0]))), row);
  });
}

void Post::confirm(Route& route, const Values& row) {
  Links links = read_links(durable::text_in(row[2]));
  const std::int64_t letters_before = route.letters;
  remove_if(route, [&](const Parcel& parcel) {
    if (parcel.number > links[parcel.from].received) return false;
    if (const auto left = rows_.find({parcel.from, parcel.serial}); --left->second == 0) {
      rows_.erase(left);
      tenures_.at(parcel.from).delivered_rows.push_back(parcel.serial);
    }
    return true;
  });
  route.crowded.clear();
  for (std::string_view text = durable::text_in(row[3]); !text.empty();) {
    const durable::Digest agent = durable::from_hex(take_field(text, ':'));
    route.crowded[agent] = take_integer(text);
  }

  // Whoever had the partition before has lost what it had not committed.
  const std::int64_t fence = durable::integer_in(row[1]);
  const bool has_moved = std::exchange(route.fence, fence) != fence;
  const Steady::time_point now = Steady::now();
  const bool is_overdue = now >= route.repeat_at && *route.waiting == 0;
  if (has_moved || is_overdue) {
    route.unsent = route.parcels.size();
    route.patience = has_moved ? first_patience : std::min(route.patience * 2, longest_patience);
    route.repeat_at = now + route.patience;
  } else if (route.letters < letters_before &&
             (route.parcels.empty() || route.parcels.front().number != route.oldest.second ||
              route.parcels.front().from != route.oldest.first)) {
    // Only the oldest counts, or one link that flows would hide another that is stuck.
    route.patience = first_patience;
    route.repeat_at = now + route.patience;
  }
  if (!route.parcels.empty())
    route.oldest = {route.parcels.front().from, route.parcels.front().number};
}

void Post::remove_if(Route& route, const std::function<bool(const Parcel&)>& is_gone) {
  std::erase_if(route.parcels, [&](const Parcel& parcel) {
    if (!is_gone(parcel)) return false;
    route.letters -= parcel.letters;
    route.bytes -= parcel.body.size();
    return true;
  });
  route.unsent = std::min(route.unsent, route.parcels.size());
}

void Post::take_up(Tenure& tenure) {
  for (const Values& row :
       databases_.of(tenure.partition).read(tables().outbox, {std::int64_t{tenure.partition}})) {
    for (std::string_view text = durable::text_in(row[2]); !text.empty();) {
      Parcel parcel = Parcel::read(text);
      routes_.at(parcel.to).letters += parcel.letters;
      enqueue(std::move(parcel));
    }
  }
}

void Post::drop(Partition partition) {
  for (const auto& [to, link] : tenures_.at(partition).links) {
    routes_[to].letters -= link.letters_in_draft;
    remove_if(routes_[to], [&](const Parcel& parcel) { return parcel.from == partition; });
  }
  rows_.erase(rows_.lower_bound({partition, 0}), rows_.lower_bound({partition + 1, 0}));
}

std::int64_t Post::Route::load() const {
  return std::max(letters, static_cast<std::int64_t>(bytes / bytes_per_load));
}

std::int64_t Post::load_on(Partition partition, std::string_view agent) const {
  const Route& route = routes_[partition];
  if (route.crowded.empty()) return route.load();
  const auto crowded = route.crowded.find(durable::digest(agent));
  return route.load() + (crowded != route.crowded.end() ? crowded->second : 0);
}

std::int64_t Post::mean_load() const {
  std::int64_t load = 0;
  for (const Route& route : routes_) load += route.load();
  return load / std::ssize(routes_);
}

std::uint64_t Post::backlog() const {
  std::int64_t letters = 0;
  for (const Route& route : routes_) letters += route.letters;
  return static_cast<std::uint64_t>(letters);
}

}  // namespace tenet::cluster
