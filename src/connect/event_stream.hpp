// Server-sent events, as the HTML standard defines them.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace tenet::connect {

class EventStream {
 public:
  // Takes the whole events off the front of `text`, and returns the data of the messages. The rest
  // must still be at the front when it is next called.
  std::vector<std::string> take(std::string& text);
  // For a new connection. An event that was begun is dropped.
  void restart();

  std::string last_id;
  std::chrono::milliseconds retry{1000};

 private:
  void read_field(std::string_view line);

  std::size_t line_start_ = 0;
  std::size_t searched_ = 0;
  bool follows_return_ = false;
  bool is_at_start_ = true;
  std::string id_;
  std::string type_;
  std::string data_;
};

}  // namespace tenet::connect
