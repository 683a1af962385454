#include "runtime/services.hpp"

#include <fmt/format.h>

#include "connect/network.hpp"
#include "connect/outcome.hpp"
#include "connect/via.hpp"
#include "mind/declared/portrait.hpp"
#include "mind/declared/state.hpp"
#include "runtime/disk.hpp"
#include "runtime/runtime.hpp"

namespace tenet {
namespace {

ActionResult failure_of(const ActionRequest& request, const connect::Fault& fault) {
  const bool is_unknown = fault.may_have_happened && !request.errand->declaration->idempotent;
  return {.id = request.id,
          .failure = fmt::format("{}: {}{}", in_words(request.action), fault.message,
                                 is_unknown ? "; it may have happened" : ""),
          .reason =
              fault.status != 0 ? Term::structure("status", {Term::number(fault.status)}) : Term(),
          .error = is_unknown ? "outcome_unknown" : fault.kind};
}

// The service has done it, however wrong its reply, so nothing may lead to a second time.
ActionResult misfit_of(const ActionRequest& request, const std::string& message) {
  ActionResult result = failure_of(request, {"wrong_type", message});
  if (!request.errand->declaration->idempotent) result.reason = Term::atom("performed");
  return result;
}

void deliver(Runtime& runtime, const ActionRequest& request, ActionResult result) {
  runtime.system.give(request.agent,
                      input::Result{std::move(result), request.errand->requested_at});
}

}  // namespace

class Services::Exchange final : public connect::Host,
                                 public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Runtime& runtime, std::shared_ptr<const connect::Config> config)
      : runtime_(runtime), config_(std::move(config)) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange() override {
    for (const auto& [name, connector] : connectors_) connector->close();
    if (network_) network_->loop.stop();
  }

  void begin(const ActionRequest& request) {
    cancel(request.agent, request.id);
    const Key key{request.agent.name(), request.id};
    const connect::Call call{key.first,
                             fmt::format("{}-{:x}-{:x}-{}", runtime_.run_id(), hash_text(key.first),
                                         request.errand->requested_at, request.id),
                             request.action, request.errand};
    const auto done = [this, key, ticket = ++tickets_](connect::Answer answer) {
      answer.scrub(config_->secrets);
      post([this, key, ticket, answer = std::move(answer)] { finish(key, ticket, answer); });
    };
    try {
      connect::Connector::Cancel stop = connector_for(request.errand->via).start(call, done);
      calls.insert_or_assign(key, Pending{request, call, tickets_, std::move(stop)});
    } catch (const json::Misfit& misfit) {
      deliver(runtime_, request, failure_of(request, {"wrong_type", misfit.what()}));
    } catch (const std::runtime_error& error) {
      deliver(runtime_, request, failure_of(request, {"no_connector", error.what()}));
    }
  }

  void cancel(const Term& agent, std::uint64_t id) {
    const auto entry = calls.extract(Key(agent.name(), id));
    if (!entry.empty() && entry.mapped().cancel) entry.mapped().cancel();
  }

  void post(std::function<void()> task) override {
    runtime_.post([owner = &runtime_, task = while_open(std::move(task))](Runtime& runtime) {
      if (&runtime == owner) task();
    });
  }
  void when_committed(std::function<void()> task) override {
    runtime_.when_committed(while_open(std::move(task)));
  }
  std::string note(const std::string& name) const override { return runtime_.common_note(name); }
  void revise_note(const std::string& name,
                   const std::function<std::string(const std::string&)>& revise) override {
    runtime_.revise_common_note(name, revise);
  }
  Time now() const override { return runtime_.system.clock.now; }
  std::string describe_mind(const std::string& agent, std::size_t most_bytes) override {
    std::string text;
    runtime_.system.inspect(Term::atom(agent), [&](Mind& mind) {
      if (mind.agent.deliberation) text = portray(mind, most_bytes);
    });
    return text;
  }
  connect::Network& network() override { return network_ ? *network_ : network_.emplace(); }

  struct Pending {
    ActionRequest request;
    connect::Call call;
    std::uint64_t ticket;  // A retry has the same key.
    connect::Connector::Cancel cancel;
  };
  using Key = std::pair<std::string, std::uint64_t>;
  std::map<Key, Pending> calls;

 private:
  std::function<void()> while_open(std::function<void()> task) {
    return [self = weak_from_this(), task = std::move(task)] {
      if (!self.expired()) task();
    };
  }

  connect::Connector& connector_for(const Term& via) {
    const std::string name = fmt::format("{} {}", via.name(), connect::service_name(via));
    if (const auto found = connectors_.find(name); found != connectors_.end())
      return *found->second;
    if (const std::optional<Problem> obstacle = connect::find_obstacle(via, *config_))
      throw std::runtime_error(obstacle->message);
    return *connectors_.emplace(name, connect::make_connector(via, *config_, *this)).first->second;
  }

  void finish(const Key& key, std::uint64_t ticket, const connect::Answer& answer) {
    const auto entry = calls.find(key);
    if (entry == calls.end() || entry->second.ticket != ticket) return;
    const Pending pending = std::move(calls.extract(entry).mapped());
    deliver(runtime_, pending.request, result_of(pending, answer));
  }

  static ActionResult result_of(const Pending& pending, const connect::Answer& answer) {
    if (answer.fault)
      return answer.fault->kind == "wrong_type" ? misfit_of(pending.request, answer.fault->message)
                                                : failure_of(pending.request, *answer.fault);
    try {
      const connect::Outcome outcome = connect::read_outcome(pending.call, answer);
      return {.id = pending.request.id,
              .succeeded = true,
              .action = outcome.action,
              .yields = outcome.yields};
    } catch (const std::runtime_error& misfit) {
      return misfit_of(pending.request, misfit.what());
    }
  }

  Runtime& runtime_;
  std::shared_ptr<const connect::Config> config_;
  std::optional<connect::Network> network_;
  std::map<std::string, std::unique_ptr<connect::Connector>> connectors_;
  std::uint64_t tickets_ = 0;
};

Services::Services(Runtime& runtime, const Options& options)
    : runtime_(runtime), named_(options.config), is_offline_(options.offline) {
  adopt(std::make_shared<connect::Config>());
  if (named_) configure({});
}

Services::Services(Runtime& runtime, const Services& other)
    : runtime_(runtime),
      named_(other.named_),
      is_offline_(other.is_offline_),
      config_(other.config_) {
  if (!other.exchange_) return;
  for (const auto& [key, pending] : other.exchange_->calls)
    runtime.post([request = pending.request](Runtime& copy) {
      deliver(copy, request,
              failure_of(request, {"unreachable", "the world was copied meanwhile", true}));
    });
}

Services::~Services() = default;

void Services::configure(const std::filesystem::path& folder) {
  if (is_offline_ || config_->exists) return;
  Problems problems;
  connect::Config config = connect::read_config(named_, folder, Disk(), problems);
  runtime_.accept(problems);
  adopt(std::make_shared<connect::Config>(std::move(config)));
  close();  // With no services, it had no calls.
}

void Services::adopt(std::shared_ptr<const connect::Config> config) {
  config_ = std::move(config);
  // Without a file the program runs, and only a step that needs a service fails.
  const auto readiness =
      is_offline_ || !config_->exists ? connect::Readiness::None : connect::Readiness::Usable;
  runtime_.system.review = [config = config_, readiness](const Program& program,
                                                         Problems& problems) {
    connect::review(program, *config, readiness, problems);
  };
}

void Services::begin(const ActionRequest& request) {
  if (is_offline_)
    return deliver(
        runtime_, request,
        failure_of(request,
                   {"no_connector",
                    fmt::format("no service is called here, and no +!script::{} plan applies",
                                request.action.name())}));
  if (!exchange_) exchange_ = std::make_shared<Exchange>(runtime_, config_);
  exchange_->begin(request);
}

void Services::cancel(const ActionCancelled& cancelled) {
  if (exchange_) exchange_->cancel(cancelled.agent, cancelled.id);
}

bool Services::any_in_flight() const { return exchange_ && !exchange_->calls.empty(); }

std::vector<ActionCancelled> Services::in_flight() const {
  std::vector<ActionCancelled> all;
  if (exchange_)
    for (const auto& [key, pending] : exchange_->calls)
      all.push_back({pending.request.agent, key.second});
  return all;
}

void Services::close() { exchange_.reset(); }

}  // namespace tenet
