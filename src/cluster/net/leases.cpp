#include "cluster/net/leases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cluster/net/shares.hpp"
#include "runtime/runtime.hpp"

namespace tenet::cluster::net {
namespace {

constexpr std::chrono::milliseconds between_renewals{300};
// For a write to come back, before the copy of the register is doubted.
constexpr std::chrono::seconds echo_patience{2};
// Nodes often come and go together, and a node that was killed is often back before it is missed.
constexpr std::chrono::seconds settling_time{1};
// After an outage of the database, every node has got through again by then.
constexpr std::chrono::seconds patience_in_trouble{5};
// By then every copy of the register has seen the end, or has been read anew.
constexpr std::chrono::minutes ended_sessions_kept{1};

void ignore_failure(const Failure& /*what came of it is read from the register*/) {}

}  // namespace

Leases::Leases(Register& book, std::string name, Handlers handlers)
    : book_(book),
      name_(std::move(name)),
      handlers_(std::move(handlers)),
      self_(random_hex(8)),
      given_up_(book.leases.size()),
      shunned_until_(book.leases.size()),
      tokens_(book.leases.size()),
      roster_(std::make_shared<Roster>(
          Roster{.self = self_, .holders = std::vector<NodeId>(book.leases.size())})) {
  book_.on_session = [this](const NodeId& id) { see_session(id); };
  book_.on_lease = [this](Partition partition) { see_lease(partition); };
}

bool Leases::is_renewed() const {
  const std::scoped_lock lock(mutex_);
  return connect::now() < good_until_;
}

bool Leases::holds(Partition partition, Token token) const {
  const std::scoped_lock lock(mutex_);
  return token != 0 && tokens_.at(partition) == token && connect::now() < good_until_;
}

std::shared_ptr<const Roster> Leases::roster() const {
  const std::scoped_lock lock(mutex_);
  return roster_;
}

void Leases::join(std::string store) {
  store_ = std::move(store);
  has_joined_ = true;
  book_.on_whole = [this] { see_whole(); };
  renew();
}

void Leases::retire() {
  appetite_ = Appetite::Retire;
  next_renewal_ = {};
  renew();
  for (auto& [partition, held] : held_)
    if (!std::exchange(held.is_asked_back, true)) handlers_.hand_over(partition, held.token);
}

void Leases::release(Partition partition, Token token) {
  const auto found = held_.find(partition);
  if (found == held_.end() || found->second.token != token) return;
  if (!found->second.is_asked_back) shunned_until_[partition] = connect::now() + between_renewals;
  set_token(partition, 0);
  balance_soon();
}

void Leases::decline(Partition partition, Token token) {
  release(partition, token);
  appetite_ = std::max(appetite_, Appetite::Keep);
}

void Leases::resume() {
  if (appetite_ == Appetite::Keep) appetite_ = Appetite::Share;
}

void Leases::leave(const std::function<void()>& done) {
  if (!std::exchange(has_joined_, false) || !book_.sessions.contains(self_)) return done();
  // A renewal may be on its way, so it tries each revision that it comes to see.
  book_.on_session = [this, done](const NodeId& id) {
    if (id != self_) return;
    const Register::Session& own = book_.sessions.at(self_);
    if (own.has_ended) return done();
    book_.write(self_, {.revision = own.revision, .has_ended = true}, ignore_failure);
  };
  book_.on_session(self_);
}

void Leases::tend() {
  if (!has_joined_) return;
  const Instant now = connect::now();
  if (renewing_since_ && now > *renewing_since_ + echo_patience) {
    renewing_since_.reset();
    book_.is_whole = false;
    book_.feed.close();
  }
  if (is_registered_ && now >= good_until_ && !std::exchange(has_lapsed_, true))
    handlers_.warn(
        "this node's leases could not be renewed in time, so others may take its partitions");
  renew();
  balance();
}

void Leases::renew() {
  const Instant now = connect::now();
  if (!has_joined_ || !book_.is_whole || renewing_since_ || now < next_renewal_) return;
  renewing_since_ = now;
  next_renewal_ = now + between_renewals;
  const auto own = book_.sessions.find(self_);
  book_.write(self_,
              {.revision = own != book_.sessions.end() ? own->second.revision : 0,
               .name = name_,
               .store = store_,
               .appetite = appetite_,
               .trouble = trouble_,
               .sent = now},
              [this](const Failure& failure) {
                if (failure && failure.code != Failure::WrongRevision) book_.on_failure(failure);
              });
}

// The server may have lost some of what it had, or all.
void Leases::see_whole() {
  if (!has_joined_) return;
  renewing_since_.reset();
  writing_.clear();
  const auto own = book_.sessions.find(self_);
  if (own == book_.sessions.end() || own->second.revision == 0 ? is_registered_
                                                               : own->second.has_ended)
    begin_session();
  for (Partition partition = 0; partition < book_.leases.size(); ++partition) see_lease(partition);
  next_renewal_ = {};
  renew();
}

void Leases::see_session(const NodeId& id) {
  const Register::Session& session = book_.sessions.at(id);
  if (!has_joined_) return;
  if (id != self_) {
    if (is_foreign(session) && !is_at_home()) return handlers_.turned_away();
    if (session.has_ended || !roster_->has(id)) balance_soon();
    return;
  }
  renewing_since_.reset();
  if (session.has_ended) return begin_session();

  const Instant now = connect::now();
  // When the server has been away, the others have had no chance to renew either.
  if (now >= good_until_) live_since_ = now;
  is_registered_ = true;
  confirmed_ = session.sent;
  {
    const std::scoped_lock lock(mutex_);
    good_until_ = session.sent + lease_time;
  }
  if (is_live() && std::exchange(has_lapsed_, false))
    handlers_.warn("this node renews its leases again");
  end_silent_sessions();
  forget_ended_sessions();
  yield_if_alone_in_trouble();
  balance_soon();
}

void Leases::see_lease(Partition partition) {
  if (!has_joined_) return;
  const Register::Lease& lease = book_.leases[partition];
  const bool is_own = lease.holder == self_;
  if (const auto found = held_.find(partition);
      found != held_.end() && (!is_own || found->second.token != lease.token))
    lose(partition);
  if (is_own && !held_.contains(partition) && lease.token > given_up_[partition] &&
      appetite_ != Appetite::Retire) {
    set_token(partition, lease.token);
    handlers_.gained(partition, lease.token);
  }
  balance_soon();
}

void Leases::begin_session() {
  if (!held_.empty())
    handlers_.warn(fmt::format("this node has lost its {} partitions, and joins the cluster anew",
                               held_.size()));
  while (!held_.empty()) lose(held_.begin()->first);
  self_ = random_hex(8);
  is_registered_ = false;
  has_lapsed_ = false;
  next_renewal_ = {};
  {
    const std::scoped_lock lock(mutex_);
    good_until_ = {};
  }
  publish_roster();
}

void Leases::lose(Partition partition) {
  const Token token = held_.at(partition).token;
  set_token(partition, 0);
  handlers_.lost(partition, token);
}

void Leases::set_token(Partition partition, Token token) {
  if (token != 0) {
    held_[partition] = {token};
  } else {
    given_up_[partition] = held_.extract(partition).mapped().token;
  }
  const std::scoped_lock lock(mutex_);
  tokens_[partition] = token;
}

// Time counts only up to a renewal of its own that has come back. All that the others wrote before
// that has come too, so a pause of this process does not make them look silent.
void Leases::end_silent_sessions() {
  for (const auto& [id, session] : book_.sessions)
    if (id != self_ && !session.has_ended &&
        confirmed_ >= std::max(session.seen, live_since_) + lease_time)
      book_.write(id, {.revision = session.revision, .has_ended = true}, ignore_failure);
}

void Leases::forget_ended_sessions() {
  for (const auto& [id, session] : book_.sessions)
    if (session.has_ended && confirmed_ > session.seen + ended_sessions_kept &&
        std::ranges::count(book_.leases, id, &Register::Lease::holder) == 0)
      return book_.forget(NodeId(id));
}

// It cannot commit, and so cannot hand over. The next holder fences it out.
void Leases::yield_if_alone_in_trouble() {
  const auto is_well = [this](const auto& each) {
    const Register::Session& session = each.second;
    return !session.has_ended && session.store == store_ && session.trouble.empty() &&
           session.appetite == Appetite::Share && each.first != self_;
  };
  if (trouble_.empty() || std::ranges::none_of(book_.sessions, is_well)) level_at_ = confirmed_;
  if (confirmed_ < std::max(level_at_, live_since_) + patience_in_trouble) return;
  while (!held_.empty()) lose(held_.begin()->first);
}

// Changes come in bursts.
void Leases::balance_soon() {
  if (!std::exchange(is_balance_due_, true)) book_.loop().post([this] { balance(); });
}

std::vector<NodeId> Leases::wanted_holders() const {
  std::set<NodeId> takers;
  std::set<NodeId> keepers;
  for (const auto& [id, session] : book_.sessions) {
    const Appetite appetite = id == self_ ? appetite_ : session.appetite;
    if (session.has_ended || session.store != store_ || appetite == Appetite::Retire) continue;
    (appetite == Appetite::Share && session.trouble.empty() ? takers : keepers).insert(id);
  }
  return share_out(roster_->holders, takers, keepers);
}

bool Leases::is_settled() const {
  const Instant since = connect::now() - settling_time;
  return roster_changed_ < since && std::ranges::all_of(
                                        book_.sessions,
                                        [since](const auto& each) {
                                          return each.second.has_ended || each.second.seen > since;
                                        });
}

bool Leases::is_foreign(const Register::Session& session) const {
  return !session.has_ended && session.revision != 0 && session.store != store_;
}

// A node of another store would run its share of the agents from that one. It takes nothing, until
// the sessions that are foreign to it have either been renewed, or been ended for their silence.
bool Leases::is_at_home() const {
  const auto is_held_for_store = [this](const Register::Lease& lease) {
    const auto holder = book_.sessions.find(lease.holder);
    return holder != book_.sessions.end() && holder->second.store == store_;
  };
  return std::ranges::none_of(book_.sessions,
                              [this](const auto& each) { return is_foreign(each.second); }) ||
         std::ranges::any_of(book_.leases, is_held_for_store);
}

void Leases::balance() {
  is_balance_due_ = false;
  if (!has_joined_ || !book_.is_whole) return;
  publish_roster();
  if (!is_live() || !is_at_home()) return;
  const std::vector<NodeId> wanted = wanted_holders();
  const bool may_ask_back = is_settled();
  const Token clock = std::chrono::floor<std::chrono::microseconds>(book_.server_time).count();

  for (Partition partition = 0; partition < wanted.size(); ++partition) {
    const NodeId& holder = roster_->holders[partition];
    const Token latest = std::max(book_.leases[partition].token, given_up_[partition]);
    if (const auto held = held_.find(partition); held != held_.end()) {
      if (wanted[partition] != self_ && may_ask_back &&
          !std::exchange(held->second.is_asked_back, true))
        handlers_.hand_over(partition, held->second.token);
    } else if (holder == self_) {
      write(partition, {}, latest);
    } else if (holder.empty() && wanted[partition] == self_ &&
               connect::now() >= shunned_until_[partition]) {
      // With the server's clock, tokens go on growing even if the bucket is lost.
      write(partition, self_, std::max(latest + 1, clock));
    }
  }
}

void Leases::write(Partition partition, NodeId holder, Token token) {
  const std::uint64_t revision = book_.leases[partition].revision;
  const Instant now = connect::now();
  const auto [earlier, is_first] = writing_.try_emplace(partition, revision, now);
  if (!is_first && earlier->second.first == revision &&
      now < earlier->second.second + echo_patience)
    return;
  earlier->second = {revision, now};
  book_.write(partition, {revision, std::move(holder), token}, ignore_failure);
}

void Leases::publish_roster() {
  Roster roster{.self = self_};
  for (const auto& [id, session] : book_.sessions)
    if (!session.has_ended) roster.nodes.push_back(id);
  for (Partition partition = 0; partition < book_.leases.size(); ++partition)
    roster.holders.push_back(book_.holder_of(partition));
  if (roster == *roster_) return;
  if (roster.nodes != roster_->nodes) roster_changed_ = connect::now();
  {
    const std::scoped_lock lock(mutex_);
    roster_ = std::make_shared<Roster>(std::move(roster));
  }
  handlers_.roster_changed();
}

}  // namespace tenet::cluster::net
