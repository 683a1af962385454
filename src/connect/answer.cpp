#include "connect/answer.hpp"

#include <utf8/checked.h>

#include <nlohmann/json.hpp>

#include "syntax/diagnostic.hpp"

namespace tenet::connect {

Answer Answer::of(json::Value value) {
  return {.value = std::make_shared<json::Value>(std::move(value))};
}

Answer Answer::of_text(std::string text) {
  Answer answer;
  try {
    answer = of(json::parse(text));
  } catch (const json::Misfit&) {
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    text = std::move(valid);
    answer = of(json::Value(text));
  }
  answer.text = std::move(text);
  return answer;
}

void Answer::scrub(const Secrets& secrets) {
  if (fault) secrets.scrub(fault->message);
  // JSON has many ways to spell a secret, and only the value shows them all alike.
  if (value && secrets.scrub(*value) && text)
    text = value->is_string() ? value->get<std::string>() : json::write(*value);
  if (text) secrets.scrub(*text);
}

std::string quote(std::string said, const Secrets& secrets) {
  Answer answer = Answer::of_text(std::move(said));
  answer.scrub(secrets);
  std::string start = json::excerpt(*answer.text, 400);
  std::ranges::replace_if(start, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  start.erase(start.find_last_not_of(' ') + 1);
  return printable(start);
}

}  // namespace tenet::connect
