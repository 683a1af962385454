#include "cluster/net/talk.hpp"

#include <fmt/core.h>

#include <sstream>

namespace tenet::cluster::net {
namespace {

constexpr std::size_t room_for_heading = 256;

}  // namespace

std::string Talk::subject_of(const NodeId& node) const {
  return fmt::format("{}.node.{}", link_.address.cluster, node);
}

void Talk::follow(std::shared_ptr<const Roster> roster) {
  const bool is_cut_off = roster->self != roster_->self || generation_ != link_.generation();
  if (is_cut_off) {
    link_.unsubscribe(subject_of(roster_->self));
    link_.subscribe(subject_of(roster->self), [this](const Packet& piece) { receive(piece); });
  }
  roster_ = std::move(roster);
  generation_ = link_.generation();

  std::erase_if(unfinished_, [this](const auto& each) { return !roster_->has(each.first); });
  std::vector<std::uint64_t> hopeless;
  for (const auto& [number, question] : asked_)
    if (is_cut_off || !roster_->has(question.node)) hopeless.push_back(number);
  for (const std::uint64_t number : hopeless) finish(number, std::nullopt);
}

void Talk::ask(const NodeId& node, const std::string& topic, std::string_view question,
               std::chrono::milliseconds patience, Fabric::Answered answered) {
  if (!link_.is_up() || !roster_->has(node)) return answered(std::nullopt, false);
  const std::uint64_t number = ++numbers_;
  asked_[number] = {node, std::move(answered),
                    link_.loop.set_alarm(connect::now() + patience,
                                         [this, number] { finish(number, std::nullopt); })};
  send(node, Kind::Question, topic, number, question);
}

void Talk::announce(const std::string& topic, std::string_view news) {
  const std::uint64_t number = ++numbers_;
  for (const NodeId& node : roster_->nodes)
    if (node != roster_->self) send(node, Kind::News, topic, number, news);
}

// A piece is its offset and a heading on one line, and then its part of the text.
void Talk::send(const NodeId& to, Kind kind, const std::string& topic, std::uint64_t number,
                std::string_view bytes) {
  if (to == roster_->self)
    return link_.loop.post([=, this, text = std::string(bytes)]() mutable {
      take(to, kind, topic, number, std::move(text));
    });
  const std::size_t most = link_.max_bytes() - room_for_heading;
  // The server says at once if nobody listens, as when that node has died or is yet to reconnect.
  const auto if_unheard = [this, number](const Failure& failure, const Value& /*none*/) {
    if (failure.code == Failure::NoResponder) finish(number, std::nullopt, false);
  };
  for (std::size_t offset = 0; offset == 0 || offset < bytes.size(); offset += most) {
    Packet piece{subject_of(to), fmt::format("{} {} {} {} {} {}\n{}", offset, roster_->self,
                                             static_cast<char>(kind), topic, number, bytes.size(),
                                             bytes.substr(offset, most))};
    kind == Kind::Question&& offset == 0 ? link_.request(std::move(piece), if_unheard)
                                         : link_.send(piece);
  }
}

void Talk::receive(const Packet& piece) {
  const std::size_t end = piece.data.find('\n');
  if (end == std::string::npos) return;
  const std::string line = piece.data.substr(0, end);
  std::size_t offset = 0;
  NodeId from;
  char kind = 0;
  std::string topic;
  std::uint64_t number = 0;
  std::size_t length = 0;
  if (!(std::istringstream(line) >> offset >> from >> kind >> topic >> number >> length)) return;

  auto& [heading, text] = unfinished_[from];
  const std::string_view own_heading = std::string_view(line).substr(line.find(' ') + 1);
  if (offset == 0) {
    heading = own_heading;
    text.clear();
  }
  if (heading != own_heading || offset != text.size()) return;
  text.append(piece.data, end + 1);
  if (text.size() == length)
    take(from, Kind{kind}, topic, number, std::move(unfinished_.extract(from).mapped().second));
}

void Talk::take(const NodeId& from, Kind kind, const std::string& topic, std::uint64_t number,
                std::string bytes) {
  if (kind == Kind::Answer) return finish(number, std::move(bytes));
  if (kind == Kind::News && listeners.contains(topic)) return listeners.at(topic)(std::move(bytes));
  if (kind != Kind::Question || !answerers.contains(topic)) return;
  answerers.at(topic)(std::move(bytes), [=, this](std::string answer) {
    link_.loop.post(
        [=, this, text = std::move(answer)] { send(from, Kind::Answer, topic, number, text); });
  });
}

void Talk::finish(std::uint64_t number, std::optional<std::string> answer, bool may_have_arrived) {
  const auto question = asked_.extract(number);
  if (!question) return;
  link_.loop.cancel(question.mapped().timeout);
  question.mapped().answered(std::move(answer), may_have_arrived);
}

}  // namespace tenet::cluster::net
