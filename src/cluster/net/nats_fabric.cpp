#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <future>

#include "cluster/net/leases.hpp"
#include "cluster/net/mail.hpp"
#include "cluster/net/talk.hpp"
#include "runtime/diagnostics.hpp"

namespace tenet::cluster::net {
namespace {

constexpr std::chrono::milliseconds between_rounds_of_care{100};
constexpr std::chrono::seconds between_like_warnings{60};
constexpr std::chrono::seconds patience_for_leaving{1};

std::string name_for(const FabricSettings& settings) {
  if (!settings.node.empty()) return settings.node;
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return fmt::format("{}-{}", host.data(), getpid());
}

// All its parts live on the thread of its loop.
class NatsFabric final : public Fabric {
 public:
  NatsFabric(const FabricSettings& settings, std::function<void(std::string)> warn);
  ~NatsFabric() override;

  // Waits until the server has been reached, and has been found fit.
  void open();

  void join(Member& member, const std::string& store) override {
    loop_.post([this, &member, store] {
      member_ = &member;
      warn_ = [&member](std::string message) { member.warn(std::move(message)); };
      leases_.join(store);
      tend();
    });
  }
  void retire() override {
    loop_.post([this] { leases_.retire(); });
  }
  void release(Partition partition, Token token) override {
    loop_.post([=, this] {
      close_letterbox(partition, token);
      leases_.release(partition, token);
    });
  }
  void decline(Partition partition, Token token) override {
    loop_.post([=, this] {
      close_letterbox(partition, token);
      leases_.decline(partition, token);
    });
  }
  void resume() override {
    loop_.post([this] { leases_.resume(); });
  }
  bool holds(Partition partition, Token token) const override {
    return leases_.holds(partition, token);
  }
  bool is_in_touch() const override { return is_linked_ && leases_.is_renewed(); }
  std::shared_ptr<const Roster> roster() const override { return leases_.roster(); }
  void report(std::string trouble) override {
    loop_.post([this, trouble = std::move(trouble)] { leases_.set_trouble(trouble); });
  }

  void publish(Partition to, std::string bytes, std::function<void()> stored) override {
    loop_.post([this, to, bytes = std::move(bytes), stored = std::move(stored)]() mutable {
      dispatch_.publish(to, std::move(bytes), std::move(stored));
    });
  }
  void acknowledge(const std::string& receipt) override {
    loop_.post([this, receipt] {
      const auto found = letterboxes_.find(Letterbox::partition_of(receipt));
      if (found != letterboxes_.end()) found->second.acknowledge(receipt);
    });
  }
  std::size_t max_batch_bytes() const override { return max_batch_bytes_; }

  void answer(const std::string& topic, Answerer answerer) override {
    loop_.post(
        [this, topic, answerer = std::move(answerer)] { talk_.answerers[topic] = answerer; });
  }
  void ask(const NodeId& node, const std::string& topic, std::string question,
           std::chrono::milliseconds patience, Answered answered) override {
    loop_.post([=, this, question = std::move(question), answered = std::move(answered)] {
      talk_.ask(node, topic, question, patience, answered);
    });
  }
  void listen(const std::string& topic, Listener listener) override {
    loop_.post(
        [this, topic, listener = std::move(listener)] { talk_.listeners[topic] = listener; });
  }
  void announce(const std::string& topic, std::string news) override {
    loop_.post([this, topic, news = std::move(news)] { talk_.announce(topic, news); });
  }

 private:
  Leases::Handlers lease_handlers();
  void close_letterbox(Partition partition, Token token);
  void tend();
  void examine();
  void see_up();
  void see_down(const NotConnected& reason);
  void see_failure(const Failure& failure);
  // Before it is open, it ends the process. Afterwards the operator is told, and it keeps trying.
  void refuse(const std::string& message, const std::string& help);
  void warn_seldom(const std::string& message);

  std::function<void(std::string)> warn_;
  Member* member_ = nullptr;
  std::optional<std::promise<std::pair<std::string, std::string>>> opening_{std::in_place};
  std::atomic<bool> is_linked_ = false;
  bool is_out_of_reach_ = false;
  bool is_examining_ = false;
  std::map<std::string, Instant> warned_;
  std::atomic<std::size_t> max_batch_bytes_ = 0;

  connect::Loop loop_;
  // Apart, so that a renewal never queues behind mail.
  Link control_;
  Link traffic_;
  Register book_;
  Leases leases_;
  Dispatch dispatch_;
  Talk talk_;
  std::map<Partition, Letterbox> letterboxes_;
};

NatsFabric::NatsFabric(const FabricSettings& settings, std::function<void(std::string)> warn)
    : warn_(std::move(warn)),
      control_(loop_, Address(settings.url), name_for(settings) + " leases"),
      traffic_(loop_, control_.address, name_for(settings) + " mail"),
      book_(control_, settings.partitions),
      leases_(book_, name_for(settings), lease_handlers()),
      dispatch_(traffic_, [this](const Failure& failure) { see_failure(failure); }),
      talk_(traffic_) {
  for (Link* link : {&control_, &traffic_}) {
    link->on_up = [this] { see_up(); };
    link->on_down = [this](const NotConnected& reason) { see_down(reason); };
  }
  book_.on_failure = [this](const Failure& failure) { see_failure(failure); };
  book_.on_other_count = [this, own = settings.partitions](Partition count) {
    refuse(fmt::format("the cluster '{}' has {} partitions, and this node was started with {}",
                       control_.address.cluster, count, own),
           fmt::format("the number cannot change: give --partitions {}, or add ?name=NAME to the "
                       "cluster's URL for a new one",
                       count));
  };
}

NatsFabric::~NatsFabric() {
  const auto left = std::make_shared<std::promise<void>>();
  const std::future<void> has_left = left->get_future();
  loop_.post([this, left] {
    member_ = nullptr;
    warn_ = [](const std::string& /*message*/) {};
    letterboxes_.clear();
    leases_.leave([left, is_first = true]() mutable {
      if (std::exchange(is_first, false)) left->set_value();
    });
  });
  has_left.wait_for(patience_for_leaving);
  loop_.stop();
}

void NatsFabric::open() {
  auto outcome = opening_->get_future();
  control_.start();
  traffic_.start();
  loop_.post([this] { every(loop_, between_rounds_of_care, [this] { tend(); }); });
  if (auto [message, help] = outcome.get(); !message.empty())
    throw_usage_error(std::move(message), std::move(help));
}

Leases::Handlers NatsFabric::lease_handlers() {
  const auto gained = [this](Partition partition, Token token) {
    member_->gained(partition, token);
    const auto [place, is_new] = letterboxes_.try_emplace(
        partition, traffic_, partition, token,
        [this](Delivery delivery) { member_->received(std::move(delivery)); },
        [this](const Failure& failure) { see_failure(failure); });
    place->second.feed.tend();
  };
  const auto lost = [this](Partition partition, Token token) {
    close_letterbox(partition, token);
    member_->lost(partition, token);
  };
  return {.gained = gained,
          .hand_over = [this](Partition partition,
                              Token token) { member_->hand_over(partition, token); },
          .lost = lost,
          .roster_changed = [this] { talk_.follow(leases_.roster()); },
          .warn = [this](std::string message) { warn_(std::move(message)); },
          .turned_away = [this] { member_->turned_away(); }};
}

void NatsFabric::close_letterbox(Partition partition, Token token) {
  const auto found = letterboxes_.find(partition);
  if (found != letterboxes_.end() && found->second.token == token) letterboxes_.erase(found);
}

void NatsFabric::tend() {
  if (opening_ && is_linked_ && !is_examining_) examine();
  if (member_ == nullptr) return;
  book_.feed.tend();
  leases_.tend();
  // Under a doubtful lease it would take the mail away from the next holder.
  for (auto& [partition, letterbox] : letterboxes_)
    if (leases_.holds(partition, letterbox.token)) letterbox.feed.tend();
}

// It makes no register yet: the store may refuse this node's number of partitions, and a register
// with that number would keep all the right nodes out.
void NatsFabric::examine() {
  is_examining_ = true;
  const auto examined = [this](const Failure& failure, const Value& info) {
    is_examining_ = false;
    if (failure.code == Failure::NoResponder)
      return refuse(control_.address.server + " has no JetStream", "start it with --jetstream");
    if (failure && failure.code != Failure::NoSuchStream) return see_failure(failure);
    const Partition count = Register::partitions_in(json::member(info, "config"));
    if (!failure && count != book_.leases.size()) return book_.on_other_count(count);
    if (opening_) std::exchange(opening_, {})->set_value({});
  };
  control_.call("STREAM.INFO." + Register::stream_of(control_.address), {}, examined);
}

void NatsFabric::see_up() {
  if (traffic_.is_up()) max_batch_bytes_ = traffic_.max_bytes() - batch_overhead;
  talk_.follow(leases_.roster());
  is_linked_ = control_.is_up() && traffic_.is_up();
  if (is_linked_ && std::exchange(is_out_of_reach_, false)) {
    warned_.clear();
    warn_(control_.address.server + " is in reach again");
  }
  tend();
}

void NatsFabric::see_down(const NotConnected& reason) {
  talk_.follow(leases_.roster());
  is_linked_ = false;
  const std::string& server = control_.address.server;
  const bool is_new = !std::exchange(is_out_of_reach_, true);
  if (reason.is_refusal) {
    refuse(fmt::format("cannot connect to {}: {}", server, reason.what()),
           "check the credentials and certificates in the cluster's URL");
  } else if (is_new) {
    warn_(fmt::format("{} is out of reach, and this node waits for it: {}", server, reason.what()));
  }
}

// What has no text passes by itself, or shows as a lease that lapses.
void NatsFabric::see_failure(const Failure& failure) {
  if (!failure.text.empty())
    warn_seldom(fmt::format("{} says: {}", control_.address.server, failure.text));
}

void NatsFabric::refuse(const std::string& message, const std::string& help) {
  if (!opening_) return warn_seldom(message);
  std::exchange(opening_, {})->set_value({message, help});
  warn_ = [](const std::string& /*message*/) {};
}

void NatsFabric::warn_seldom(const std::string& message) {
  const Instant now = connect::now();
  std::erase_if(warned_, [now](const auto& each) { return each.second < now; });
  if (warned_.try_emplace(message, now + between_like_warnings).second) warn_(message);
}

}  // namespace
}  // namespace tenet::cluster::net

std::unique_ptr<tenet::cluster::Fabric> tenet::cluster::open_fabric(
    const FabricSettings& settings, const std::function<void(std::string)>& warn) {
  auto fabric = std::make_unique<net::NatsFabric>(settings, warn);
  fabric->open();
  return fabric;
}
