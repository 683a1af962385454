#include "cluster/net/survey.hpp"

#include <fmt/core.h>

#include <future>

#include "cluster/net/mail.hpp"
#include "cluster/net/register.hpp"
#include "cluster/net/talk.hpp"
#include "runtime/diagnostics.hpp"
#include "runtime/runtime.hpp"

namespace tenet::cluster::net {
namespace {

constexpr std::chrono::seconds patience_for_figures{2};
constexpr std::chrono::seconds patience_for_survey{20};

class Surveyor {
 public:
  explicit Surveyor(const std::string& url) : link_(loop_, Address(url), "status"), talk_(link_) {}
  Surveyor(const Surveyor&) = delete;
  Surveyor& operator=(const Surveyor&) = delete;
  ~Surveyor() { loop_.stop(); }

  Survey run();

 private:
  void find_register();
  void read_register(Partition partitions);
  void ask_nodes();
  void count_mail(Partition partition);
  void fail(const Failure& failure);
  void finish_one();
  void end(std::string problem);

  connect::Loop loop_;
  Link link_;
  Talk talk_;
  std::optional<Register> book_;
  Survey found_{link_.address.server, link_.address.cluster};
  std::size_t unfinished_ = 0;
  std::optional<std::promise<std::string>> problem_{std::in_place};
};

Survey Surveyor::run() {
  std::future<std::string> ended = problem_->get_future();
  link_.on_up = [this] { find_register(); };
  link_.on_down = [this](const NotConnected& reason) {
    end(fmt::format("cannot connect to {}: {}", link_.address.server, reason.what()));
  };
  loop_.post([this] {
    loop_.set_alarm(connect::now() + patience_for_survey, [this] { fail({Failure::Unanswered}); });
  });
  link_.start();
  if (std::string problem = ended.get(); !problem.empty()) throw_usage_error(std::move(problem));
  loop_.stop();
  return found_;
}

void Surveyor::find_register() {
  const auto found = [this](const Failure& failure, const Value& info) {
    if (failure && failure.code != Failure::NoSuchStream) return fail(failure);
    const Partition partitions = Register::partitions_in(json::member(info, "config"));
    if (partitions != 0) return read_register(partitions);
    end(fmt::format("{} has no cluster named '{}'", found_.server, found_.cluster));
  };
  link_.call("STREAM.INFO." + Register::stream_of(link_.address), {}, found);
}

void Surveyor::read_register(Partition partitions) {
  book_.emplace(link_, partitions);
  book_->on_failure = [this](const Failure& failure) { fail(failure); };
  book_->on_whole = [this, partitions] {
    book_->feed.close();
    for (Partition partition = 0; partition < partitions; ++partition) {
      found_.partitions.push_back({book_->holder_of(partition), book_->leases[partition].token});
      count_mail(partition);
    }
    ask_nodes();
  };
  book_->feed.tend();
}

void Surveyor::count_mail(Partition partition) {
  ++unfinished_;
  link_.call("STREAM.INFO." + mail_stream_of(link_.address, partition), {},
             [this, partition](const Failure& failure, const Value& info) {
               if (failure && failure.code != Failure::NoSuchStream) return fail(failure);
               const Value& count = json::member(json::member(info, "state"), "messages");
               if (count.is_number()) found_.partitions[partition].batches_waiting = count;
               finish_one();
             });
}

void Surveyor::ask_nodes() {
  Roster roster{.self = random_hex(8)};
  for (const auto& [id, session] : book_->sessions) {
    if (session.has_ended) continue;
    roster.nodes.push_back(id);
    found_.nodes.push_back({id, session.name,
                            Register::appetites.at(static_cast<std::size_t>(session.appetite)),
                            session.trouble});
  }
  talk_.follow(std::make_shared<Roster>(std::move(roster)));
  for (Survey::Node& node : found_.nodes) {
    ++unfinished_;
    talk_.ask(node.id, figures_topic, {}, patience_for_figures,
              [this, &node](std::optional<std::string> figures, bool /*may_have_arrived*/) {
                node.figures = std::move(figures);
                finish_one();
              });
  }
}

void Surveyor::fail(const Failure& failure) {
  if (!failure.text.empty()) return end(fmt::format("{} says: {}", found_.server, failure.text));
  end(found_.server +
      (failure.code == Failure::NoResponder ? " has no JetStream" : " does not answer"));
}

void Surveyor::finish_one() {
  if (--unfinished_ == 0) end({});
}

void Surveyor::end(std::string problem) {
  if (problem_) std::exchange(problem_, {})->set_value(std::move(problem));
}

}  // namespace
}  // namespace tenet::cluster::net

tenet::cluster::Survey tenet::cluster::survey(const std::string& url) {
  return net::Surveyor(url).run();
}
