#include "lab/mdp/json_tree.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "runtime/diagnostics.hpp"
#include "syntax/limits.hpp"

namespace tenet::lab::mdp {
namespace {

constexpr std::size_t max_depth = 16;
constexpr std::size_t max_values = 1'000'000;

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit TreeBuilder(const std::shared_ptr<const SourceFile>& file)
      : input_{std::string(file->text())}, open_{{.kind = Json::Kind::Array, .span = {file}}} {}

  Json build() {
    nlohmann::json::sax_parse(input_, this);
    return std::move(open_.front().items.front());
  }

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add({Json::Kind::Boolean, {}, {}, value ? 1.0 : 0}); }
  bool number_integer(std::int64_t value) override { return number_float(value, {}); }
  bool number_unsigned(std::uint64_t value) override { return number_float(value, {}); }
  bool number_float(double value, const std::string& /*text*/) override {
    return add({.kind = Json::Kind::Number, .number = value});
  }
  bool string(std::string& text) override {
    return add({.kind = Json::Kind::String, .text = std::move(text)});
  }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_array(std::size_t /*size*/) override { return open(Json::Kind::Array); }
  bool start_object(std::size_t /*size*/) override { return open(Json::Kind::Object); }
  bool end_array() override { return close(); }

  bool end_object() override {
    std::set<std::string_view> keys;
    for (const Json& item : open_.back().items)
      if (!keys.insert(item.key).second)
        item.reject(fmt::format("\"{}\" is given twice", item.key));
    return close();
  }

  bool key(std::string& name) override {
    const std::string_view text = file()->text();
    const std::uint32_t end = input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    std::uint32_t begin = text.rfind('"', end - 2);
    while (text[begin - 1] == '\\') begin = text.rfind('"', begin - 1);
    key_span_ = {file(), begin, end};
    key_ = std::move(name);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library's message starts with its own code and position, and may quote a long token.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash == std::string_view::npos ? cause.find(']') + 2 : dash + 3);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 100));
    const std::uint32_t at = std::min(position - 1, file()->text().size());
    Json{.span = {file(), at, at}}.reject(fmt::format("this is not JSON: {}", cause));
  }

 private:
  const std::shared_ptr<const SourceFile>& file() const { return open_.front().span.file; }

  Json placed(Json value) {
    const bool has_key = open_.back().kind == Json::Kind::Object;
    value.span = has_key ? key_span_ : open_.back().span;
    if (has_key) value.key = std::move(key_);
    if (++values_ > max_values) value.reject(fmt::format("more than {} values", max_values));
    return value;
  }

  bool add(Json value) {
    open_.back().items.push_back(placed(std::move(value)));
    return true;
  }

  bool open(Json::Kind kind) {
    open_.push_back(placed({.kind = kind}));
    if (open_.size() > max_depth + 1)
      open_.back().reject(fmt::format("more than {} brackets inside one another", max_depth));
    return true;
  }

  bool close() {
    open_[open_.size() - 2].items.push_back(std::move(open_.back()));
    open_.pop_back();
    return true;
  }

  std::istringstream input_;
  std::vector<Json> open_;  // The first only holds the whole.
  std::string key_;
  Span key_span_;
  std::size_t values_ = 0;
};

}  // namespace

Json Json::parse(const std::shared_ptr<const SourceFile>& file) {
  if (file->text().size() > limits::file_bytes)
    Json{.span = {file}}.reject(fmt::format("the file is over {} MB", limits::file_bytes >> 20));
  return TreeBuilder(file).build();
}

const Json* Json::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Json::key);
  return found == items.end() ? nullptr : &*found;
}

void Json::reject(std::string message, std::string help) const {
  throw Error(to_diagnostics(
      {{.code = "mdp", .span = span, .message = std::move(message), .help = std::move(help)}}));
}

}  // namespace tenet::lab::mdp
