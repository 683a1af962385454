#include "cluster/editions.hpp"

#include <fmt/format.h>

namespace tenet::cluster {
namespace {

// By the database's clock, in milliseconds.
constexpr std::string_view now_in_sql = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";
constexpr std::int64_t silence_of_the_dead = 2'500;
// A node that starts with an edition which nobody has run for so long is going back to it.
constexpr std::int64_t silence_of_the_retired = 60'000;

}  // namespace

void Editions::add(std::int64_t edition) {
  if (!own_.insert(edition).second) return;
  databases_.first().query(
      fmt::format(
          "INSERT INTO tenet_editions AS e VALUES ($1, {0}, {0}) ON CONFLICT (id) DO UPDATE "
          "SET seen = {0}, since = CASE WHEN e.seen < {0} - $2 THEN {0} ELSE e.since END",
          now_in_sql),
      {edition, silence_of_the_retired});
}

void Editions::renew() {
  databases_.first().query(
      fmt::format("UPDATE tenet_editions SET seen = {} WHERE id IN (SELECT id FROM tenet_editions "
                  "WHERE id = ANY($1) FOR UPDATE SKIP LOCKED)",
                  now_in_sql),
      {fmt::format("{{{}}}", fmt::join(own_, ","))});
}

bool Editions::is_superseded(std::optional<std::int64_t> own, std::int64_t stored) {
  return !databases_.first()
              .query(fmt::format(
                         "SELECT 1 FROM tenet_editions WHERE id = $1 AND seen > {} - $2 AND "
                         "since > coalesce((SELECT since FROM tenet_editions WHERE id = $3), 0)",
                         now_in_sql),
                     {stored, silence_of_the_dead, own ? Value(*own) : Value()})
              .empty();
}

std::optional<std::vector<std::int64_t>> Editions::edited_in(Partition partition,
                                                             Problems& problems) {
  std::vector<std::int64_t> edited;
  for (const Values& row : databases_.of(partition).query(
           "SELECT id FROM tenet_programs, LATERAL (SELECT FROM tenet_agents WHERE seat = $1 AND "
           "program = id LIMIT 1) AS used",
           {std::int64_t{partition}})) {
    const std::int64_t stored = durable::integer_in(row[0]);
    Problems own_problems;
    const auto edition = residents_.edition_now(stored, own_problems);
    // The agents of one that this project does not list lie still, whoever has them.
    if (edition ? edition->id == stored : !has_errors(own_problems)) continue;
    if (const auto own = edition ? std::optional(edition->id) : std::nullopt;
        is_superseded(own, stored)) {
      newer_[stored] = own;
      return std::nullopt;
    }
    problems.insert(problems.end(), own_problems.begin(), own_problems.end());
    edited.push_back(stored);
  }
  return edited;
}

bool Editions::has_outlived_newer() {
  const auto is_gone = [this](const auto& each) { return !is_superseded(each.second, each.first); };
  return std::erase_if(newer_, is_gone) > 0 && newer_.empty();
}

}  // namespace tenet::cluster
