#include "connect/event_stream.hpp"

#include <charconv>
#include <utility>

namespace tenet::connect {

std::vector<std::string> EventStream::take(std::string& text) {
  std::vector<std::string> messages;
  std::size_t taken = 0;
  for (; searched_ < text.size(); ++searched_) {
    const char c = text[searched_];
    const bool ends_pair = std::exchange(follows_return_, c == '\r') && c == '\n';
    if (c != '\r' && c != '\n') continue;
    const std::size_t start = std::exchange(line_start_, searched_ + 1);
    if (ends_pair) continue;
    if (start < searched_) {
      read_field(std::string_view(text).substr(start, searched_ - start));
      continue;
    }
    last_id = id_;
    if (data_.size() > 1 && (type_.empty() || type_ == "message"))
      messages.push_back(data_.substr(0, data_.size() - 1));
    data_.clear();
    type_.clear();
    taken = line_start_;
  }
  text.erase(0, taken);
  searched_ -= taken;
  line_start_ -= taken;
  return messages;
}

void EventStream::restart() {
  EventStream fresh;
  fresh.id_ = fresh.last_id = last_id;
  fresh.retry = retry;
  *this = std::move(fresh);
}

void EventStream::read_field(std::string_view line) {
  if (std::exchange(is_at_start_, false) && line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  const std::string_view name = line.substr(0, line.find(':'));
  std::string_view value = line.substr(std::min(name.size() + 1, line.size()));
  if (value.starts_with(' ')) value.remove_prefix(1);
  if (name == "data") data_.append(value).append("\n");
  if (name == "event") type_ = value;
  if (name == "id" && value.find('\0') == std::string_view::npos) id_ = value;
  if (unsigned delay = 0;
      name == "retry" && std::from_chars(value.begin(), value.end(), delay).ec == std::errc())
    retry = std::chrono::milliseconds(delay);
}

}  // namespace tenet::connect
