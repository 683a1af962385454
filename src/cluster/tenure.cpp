#include "cluster/tenure.hpp"

#include <fmt/format.h>

#include "cluster/packing.hpp"

namespace tenet::cluster {

Links read_links(std::string_view text) {
  Links links;
  while (!text.empty()) {
    Link& link = links[static_cast<Partition>(take_integer(text, ':'))];
    link.sent = take_integer(text, ':');
    link.received = take_integer(text);
  }
  return links;
}

Tenure::Tenure(Token token, const Values& stored)
    : partition(static_cast<Partition>(durable::integer_in(stored[0]))),
      lease(token),
      fence(durable::integer_in(stored[1])),
      heard(durable::integer_in(stored[2])),
      serial(durable::integer_in(stored[3])),
      roster(durable::integer_in(stored[4])),
      proposal_number(durable::integer_in(stored[5])),
      proposal(durable::text_in(stored[6])),
      links(read_links(durable::text_in(stored[7]))),
      written_(stored) {}

Values Tenure::row(const Value& counts) const {
  return {std::int64_t{partition}, fence,    heard,  serial, roster,
          proposal_number,         proposal, counts, crowded};
}

bool Tenure::has_changed(bool in_any_way) const {
  return have_links_changed || !changes.empty() || written_[5] != Value(proposal_number) ||
         (in_any_way && (!delivered_rows.empty() || row(written_[7]) != written_));
}

void Tenure::take_changes(durable::Changes& all) {
  using Kind = durable::Change::Kind;
  std::ranges::move(std::exchange(changes, {}), std::back_inserter(all));
  for (const std::int64_t delivered : std::exchange(delivered_rows, {}))
    all.push_back({Kind::Erase, &tables().outbox, {std::int64_t{partition}, delivered}});
  Value counts = written_[7];
  if (std::exchange(have_links_changed, false)) {
    std::string& text = counts.emplace<std::string>();
    for (const auto& [other, link] : links)
      fmt::format_to(std::back_inserter(text), "{}:{}:{} ", other, link.sent, link.received);
  }
  if (Values now = row(counts); now != written_)
    all.push_back({Kind::Put, &tables().partitions, written_ = std::move(now)});
}

void Tenure::write_notes(bool forgets) {
  using Kind = durable::Change::Kind;
  for (const std::string& name : *notes.changed) {
    Values stored{std::int64_t{partition}, name};
    const Notes::Note* note = notes.find(name);
    if (note != nullptr) stored.insert(stored.end(), {note->value, note->expires});
    changes.push_back(
        {note != nullptr ? Kind::Put : Kind::Erase, &tables().notes, std::move(stored)});
  }
  if (forgets) notes.fetch = std::exchange(notes, {}).fetch;
  notes.changed.emplace();
}

std::vector<Partition> partitions_in(const Tenures& tenures) {
  std::vector<Partition> all;
  for (const auto& [partition, tenure] : tenures) all.push_back(partition);
  return all;
}

}  // namespace tenet::cluster
