#include "json/value.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

namespace tenet::json {
namespace {

class ValueBuilder final : public nlohmann::json_sax<Value> {
 public:
  Value take() { return std::move(values_.back()); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& text) override {
    if (text.find_first_of(".eE") != std::string::npos) return add(value);
    return value < 0 ? add(INT64_MIN) : add(UINT64_MAX);
  }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool key(std::string& name) override {
    keys_.push_back(std::move(name));
    return true;
  }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool start_object(std::size_t /*size*/) override { return open(); }

  bool end_array() override {
    const auto first = values_.begin() + static_cast<std::ptrdiff_t>(starts_.back());
    return close(Value::array_t(std::move_iterator(first), std::move_iterator(values_.end())));
  }

  bool end_object() override {
    const std::size_t count = values_.size() - starts_.back();
    const std::size_t first_key = keys_.size() - count;
    Value::object_t members;
    members.reserve(count);
    std::unordered_map<std::string_view, Value*> seen;
    for (std::size_t i = 0; i < count; ++i) {
      Value*& slot = seen[keys_[first_key + i]];
      if (slot == nullptr) slot = &members.emplace_back(keys_[first_key + i], nullptr).second;
      *slot = std::move(values_[starts_.back() + i]);
    }
    keys_.resize(first_key);
    return close(std::move(members));
  }

  // The library's message would quote the text, which may be long or secret.
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::detail::exception& /*error*/) override {
    throw Misfit(fmt::format("the JSON is malformed at byte {}", position));
  }

 private:
  bool add(Value value) {
    values_.push_back(std::move(value));
    return true;
  }

  bool open() {
    if (starts_.size() == max_depth)
      throw Misfit(fmt::format("the JSON is nested deeper than the limit of {}", max_depth));
    starts_.push_back(values_.size());
    return true;
  }

  bool close(Value whole) {
    values_.resize(starts_.back());
    starts_.pop_back();
    return add(std::move(whole));
  }

  std::vector<Value> values_;
  std::vector<std::string> keys_;
  std::vector<std::size_t> starts_;  // Where each open array or object begins in `values_`.
};

}  // namespace

Value parse(std::string_view text) {
  // The library takes a NUL for the end, and would ignore what follows.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos)
    throw Misfit(fmt::format("the JSON is malformed at byte {}", nul + 1));
  ValueBuilder builder;
  Value::sax_parse(text.begin(), text.end(), &builder);
  return builder.take();
}

std::string write(const Value& value, int indent) {
  return value.dump(indent, ' ', false, Value::error_handler_t::replace);
}

const Value& member(const Value& value, std::string_view name) {
  static const Value absent;
  if (value.is_object())
    for (const auto& [key, found] : value.get_ref<const Value::object_t&>())
      if (key == name) return found;
  return absent;
}

std::string_view text_of(const Value& value) {
  return value.is_string() ? value.get_ref<const std::string&>() : std::string_view();
}

std::string excerpt(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most > 0 && (static_cast<unsigned char>(text[most]) & 0xC0) == 0x80) --most;
  return std::string(text.substr(0, most)) + "...";
}

}  // namespace tenet::json
