#include "runtime/sole_custody.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "durable/world_image.hpp"
#include "json/value.hpp"
#include "runtime/diagnostics.hpp"
#include "store/store.hpp"

namespace tenet {
namespace {

using durable::Change;
using durable::schema;
using durable::Values;

// Old entries of the trace go this many at a time.
constexpr std::uint64_t entries_per_sweep = 1024;

// While a process runs, this note counts those before it that died before they had got anywhere.
const char* const early_deaths = "early_deaths";
constexpr int crashes_before_rehearsal = 3;

}  // namespace

void SoleCustody::patiently(const std::function<void()>& attempt) {
  try {
    wait_out(store_->name(), report_, is_interrupted_, attempt);
  } catch (const Error&) {
    spoil();
    throw;
  }
}

SoleCustody::SoleCustody(const StateOptions& options, AgentSystem& system, Notes& notes,
                         const Report& report, const std::atomic<bool>& is_interrupted)
    : options_(options),
      system_(system),
      notes_(notes),
      report_(report),
      is_interrupted_(is_interrupted) {
  std::vector<durable::Table> tables;
  try {
    store_ =
        store::open_store(options.location, {.is_fresh = options.is_fresh, .syncs = options.syncs});
    // Whoever edits an export leaves the typed tables behind.
    if (!store_->is_imported()) tables = store_->tables();
  } catch (const store::StoreError& error) {
    throw_store_error(error.what());
  }
  if (std::ranges::count(tables, durable::cluster_table, &durable::Table::name) > 0)
    throw_store_error(store_->name() + " belongs to a cluster", "run it with serve --cluster");
  const auto read = [this](const durable::Table& table, const Values& prefix) {
    if (!store_) throw_usage_error("the world has been closed");
    std::vector<Values> rows;
    patiently([&] {
      rows.clear();
      store_->read(table, prefix, [&](std::span<const durable::Value> row) {
        rows.emplace_back(row.begin(), row.end());
      });
    });
    return rows;
  };
  const auto refuse = [this](const std::string& damage) {
    spoil();
    throw_store_error(fmt::format("{} is damaged: {}", store_->name(), damage));
  };
  image_ = std::make_unique<durable::WorldImage>(system, read, refuse, std::move(tables));
  for (const Values& row : read(schema().notes, {})) {
    const auto* name = std::get_if<std::string>(&row.front());
    const auto* value = std::get_if<std::string>(&row[1]);
    const auto* expires = std::get_if<std::int64_t>(&row[2]);
    if (name == nullptr || value == nullptr) refuse("a note has no text");
    notes.put(*name, *value, expires != nullptr ? *expires : never);
  }
  notes.changed.emplace();
}

// A host that never calls `close` has not crashed either.
SoleCustody::~SoleCustody() {
  system_.keeper = nullptr;
  if (!store_ || !has_begun_ || is_spoilt_) return;
  try {
    store_->commit(std::array{Change{Change::Kind::Erase, &schema().notes, {early_deaths}}});
  } catch (const std::exception&) {
    return;  // At worst, a later start rehearses for nothing.
  }
}

void SoleCustody::close() {
  notes_.erase(early_deaths);
  commits_until_sound_ = 0;
  write();
  store_.reset();
}
durable::Archive* SoleCustody::archive() const { return store_.get(); }

bool SoleCustody::prepare() {
  if (is_spoilt_) throw_store_error("this world has failed to load or to commit, and cannot go on");
  if (std::exchange(has_begun_, true)) return false;
  if (!store_->backup().empty())
    report_(store_warning("the earlier state is kept as " + store_->backup()));
  image_->recover(store_->is_imported());

  const Notes::Note* earlier = notes_.find(early_deaths);
  const int deaths = earlier != nullptr ? std::atoi(earlier->value.c_str()) + 1 : 0;
  // Counting starts again, or a world that is often killed would do nothing but rehearse.
  notes_.put(early_deaths, std::to_string(deaths % crashes_before_rehearsal));
  write();  // The very first step may be the fatal one.
  return deaths >= crashes_before_rehearsal;
}

void SoleCustody::record(const Transition& transition) {
  if (options_.trace_entries == 0) return;
  json::Value details = json::Value::object();
  for (const auto& [name, value] : transition.details) details[std::string(name)] = value;
  last_entry_ = transition.seq;
  changes_.push_back({Change::Kind::Put,
                      &schema().trace,
                      {static_cast<std::int64_t>(transition.seq), transition.time, transition.agent,
                       std::string(transition.kind), durable::as_utf8(transition.subject),
                       std::string(transition.to), durable::as_utf8(transition.reason),
                       fmt::format("{}", fmt::join(transition.causes, " ")),
                       transition.line != 0 ? durable::Value(durable::as_utf8(fmt::format(
                                                  "{}:{}", transition.file, transition.line)))
                                            : durable::Value(),
                       details.empty() ? "{}" : json::write(details)}});
}

void SoleCustody::write_notes() {
  for (const std::string& name : std::exchange(*notes_.changed, {})) {
    const Notes::Note* note = notes_.find(name);
    Values row{name};
    if (note != nullptr)
      row.insert(row.end(), {note->value, note->expires != never ? durable::Value(note->expires)
                                                                 : durable::Value()});
    changes_.push_back({note != nullptr ? Change::Kind::Put : Change::Kind::Erase, &schema().notes,
                        std::move(row)});
  }
}

void SoleCustody::forget_old_entries() {
  const std::uint64_t first_kept = last_entry_ - std::min(last_entry_, options_.trace_entries) + 1;
  if (first_kept < entries_kept_from_ + std::min(entries_per_sweep, options_.trace_entries / 8) + 1)
    return;
  entries_kept_from_ = first_kept;
  changes_.push_back(
      {Change::Kind::EraseBelow, &schema().trace, {static_cast<std::int64_t>(first_kept)}});
}

void SoleCustody::write() {
  // If anything goes wrong, some changes have been taken and not written.
  is_spoilt_ = true;
  write_notes();
  forget_old_entries();
  image_->take_changes(changes_);
  if (!changes_.empty()) patiently([this] { store_->commit(changes_); });
  is_spoilt_ = false;
  changes_.clear();
}

bool SoleCustody::commit(bool /*is_awaited*/) {
  prepare();
  const auto began = std::chrono::steady_clock::now();
  if (commits_until_sound_ == 1) notes_.put(early_deaths, "0");
  if (commits_until_sound_ > 0) --commits_until_sound_;
  write();
  pace_.note_commit(began);
  image_->unload_idle(system_.clock.now - options_.unload_after.count());
  image_->wake_overdue();
  return true;
}

}  // namespace tenet
