#include "cluster/net/link.hpp"

#include <fmt/core.h>

#include <charconv>
#include <csignal>
#include <nlohmann/json.hpp>

#include "cluster/net/libnats.hpp"
#include "runtime/runtime.hpp"

namespace tenet::cluster::net {
namespace {

constexpr std::chrono::milliseconds between_dials{200};
constexpr std::chrono::milliseconds between_looks{50};
constexpr std::chrono::seconds request_patience{2};
constexpr std::size_t room_for_headers = 256;

}  // namespace

void every(connect::Loop& loop, Duration period, const std::function<void()>& task) {
  loop.set_alarm(connect::now() + period, [&loop, period, task] { every(loop, period, task); });
  task();
}

std::uint64_t number_in(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

Link::Link(connect::Loop& its_loop, Address its_address, std::string name)
    : loop(its_loop),
      address(std::move(its_address)),
      name_(std::move(name)),
      inbox_(fmt::format("{}.inbox.{}", address.cluster, random_hex(16))) {
  libnats();  // Here, where the caller can be told that it is missing.
}

Link::~Link() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
  }
  woken_.notify_all();
  if (dialler_.joinable()) dialler_.join();
}

void Link::start() {
  dialler_ = std::thread([this] { dial(); });
}

// False if it is time to stop.
bool Link::sleep(Duration duration) {
  std::unique_lock lock(mutex_);
  return !woken_.wait_for(lock, duration, [this] { return is_stopping_; });
}

void Link::dial() {
  // The threads of libnats inherit this, and a signal would break off what they wait for.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  do {
    try {
      const auto connection = std::make_shared<Connection>(address, name_);
      loop.post([this, connection] { go_up(connection); });
      while (!connection->is_closed())
        if (!sleep(between_looks)) return;
      throw NotConnected("the connection broke", false);
    } catch (const NotConnected& reason) {
      loop.post([this, reason] { go_down(reason); });
    }
  } while (sleep(between_dials));
}

void Link::go_up(std::shared_ptr<Connection> connection) {
  connection_ = std::move(connection);
  ++generation_;
  max_bytes_ = connection_->max_bytes() - room_for_headers;
  subscribe(inbox_ + ".answer.*", [this](const Packet& packet) { take_answer(packet); });
  on_up();
}

void Link::go_down(const NotConnected& reason) {
  subscriptions_.clear();
  connection_.reset();
  ++generation_;
  on_down(reason);
  for (auto& [number, request] : std::exchange(requests_, {})) {
    loop.cancel(request.timeout);
    request.answered({Failure::Unanswered}, {});
  }
}

std::string Link::new_inbox() { return fmt::format("{}.{}", inbox_, ++numbers_); }

void Link::send(const Packet& packet) {
  if (connection_) connection_->send(packet);
}

void Link::subscribe(const std::string& subject, Connection::Receiver receiver) {
  if (!connection_) return;
  const auto pass_on = [this, subject, made_in = generation_](Packet arrived) {
    loop.post([this, subject, made_in, packet = std::move(arrived)]() mutable {
      const auto found = subscriptions_.find(subject);
      // A copy, since it may unsubscribe.
      if (made_in == generation_ && found != subscriptions_.end())
        Connection::Receiver(found->second.receiver)(std::move(packet));
    });
  };
  subscriptions_[subject] = {connection_->subscribe(subject, pass_on), std::move(receiver)};
}

void Link::request(Packet packet, Answered answered) {
  const std::uint64_t number = ++numbers_;
  const Instant deadline = connect::now() + (is_up() ? Duration(request_patience) : between_dials);
  requests_[number] = {std::move(answered),
                       loop.set_alarm(deadline, [this, number] { give_up(number); })};
  packet.reply = fmt::format("{}.answer.{}", inbox_, number);
  send(packet);
}

void Link::call(const std::string& operation, const Value& body, Answered answered) {
  request({"$JS.API." + operation, body.is_null() ? "" : json::write(body)}, std::move(answered));
}

// The server says apart from any request that a subject is not permitted.
void Link::give_up(std::uint64_t number) {
  finish(number, {Failure::Unanswered, connection_ ? connection_->last_error() : ""}, {});
}

void Link::take_answer(const Packet& packet) {
  const std::uint64_t number = number_in(packet.subject.substr(packet.subject.rfind('.') + 1));
  if (packet.headers.contains(header::status)) return finish(number, {Failure::NoResponder}, {});
  const Value answer = Value::parse(packet.data, nullptr, false);
  const Value& error = json::member(answer, "error");
  if (!answer.is_object() || error.is_object())
    return finish(number,
                  {error.is_object() ? error.value("err_code", 1) : 1,
                   std::string(json::text_of(json::member(error, "description")))},
                  {});
  finish(number, {}, answer);
}

void Link::finish(std::uint64_t number, const Failure& failure, const Value& answer) {
  const auto request = requests_.extract(number);
  if (!request) return;
  loop.cancel(request.mapped().timeout);
  request.mapped().answered(failure, answer);
}

}  // namespace tenet::cluster::net
