#include "connect/mcp_import.hpp"

#include <fmt/format.h>

#include <future>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "connect/mcp_client.hpp"
#include "connect/url.hpp"
#include "json/mapping.hpp"
#include "term/print.hpp"

namespace tenet::connect {
namespace {

using json::member;
using json::Value;

constexpr double listing_timeout_ms = 60'000;
constexpr int max_pages = 1000;
constexpr std::size_t max_type_depth = 20;
constexpr std::size_t max_types_per_tool = 2000;
constexpr std::size_t line_width = 100;

// Throws `std::runtime_error`.
Value fetch_tools(McpClient& client, const Secrets& secrets) {
  Value tools = Value::array();
  Value parameters = Value::object();
  for (int page = 0; page < max_pages; ++page) {
    const auto answered = std::make_shared<std::promise<Answer>>();
    client.request("tools/list", parameters, true, {listing_timeout_ms},
                   [answered](Answer answer) { answered->set_value(std::move(answer)); });
    Answer answer = answered->get_future().get();
    if (!answer.fault) parameters["cursor"] = member(*answer.value, "nextCursor");
    answer.scrub(secrets);
    if (answer.fault) throw std::runtime_error(answer.fault->message);
    for (const Value& tool : member(*answer.value, "tools")) tools.push_back(tool);
    if (json::text_of(parameters["cursor"]).empty()) return tools;
  }
  throw std::runtime_error(fmt::format("the list of tools has over {} pages", max_pages));
}

std::string string_source(std::string_view text) {
  return to_text(Term::string(text), {.readable = true});
}

std::string name_source(std::string_view text) {
  return reads_as_atom(text) ? std::string(text) : string_source(text);
}

// "get-sum" is get_sum as a name, and GetSum as a variable.
std::string identifier(std::string_view text, bool is_variable) {
  std::string result;
  bool starts_word = true;
  for (const unsigned char c : text) {
    const bool follows_gap = std::exchange(starts_word, c >= 0x80 || std::isalnum(c) == 0);
    if (starts_word) continue;
    if (follows_gap && !is_variable && !result.empty()) result += '_';
    result += static_cast<char>(is_variable && follows_gap ? std::toupper(c)
                                : result.empty()           ? std::tolower(c)
                                                           : c);
  }
  const bool is_valid = is_variable ? std::isupper(result.c_str()[0]) != 0 : reads_as_atom(result);
  return is_valid ? result : (is_variable ? "Field" : "tool_") + result;
}

std::string claim(std::set<std::string>& taken, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; !taken.insert(name).second; ++number) name = wanted + std::to_string(number);
  return name;
}

std::string comment(const std::string& text) {
  std::string lines;
  std::string line;
  std::istringstream words(text);
  for (std::string word; words >> word; line += " " + printable(word))
    if (!line.empty() && line.size() + word.size() + 3 > line_width)
      lines += "//" + std::exchange(line, {}) + "\n";
  return line.empty() ? lines : lines + "//" + line + "\n";
}

// On one line if that fits.
std::string head(const std::string& start, const std::vector<std::string>& parameters) {
  if (parameters.empty()) return start;
  std::string line = fmt::format("{}({})", start, fmt::join(parameters, ", "));
  return line.size() < line_width
             ? line
             : fmt::format("{}(\n        {})", start, fmt::join(parameters, ",\n        "));
}

class Importer {
 public:
  explicit Importer(std::string server) : server_(std::move(server)) {}

  std::string declare(const Value& tool) {
    const std::string_view tool_name = json::text_of(member(tool, "name"));
    if (tool_name.empty()) return "";
    const std::string name = claim(actions_, identifier(tool_name, false));
    records_.clear();
    types_read_ = 0;
    std::set<std::string> variables;
    root_ = &member(tool, "inputSchema");
    std::vector<std::string> parameters = fields(*root_, name, "", variables);
    root_ = &member(tool, "outputSchema");
    std::vector<std::string> outputs = fields(*root_, name, "out ", variables);
    if (outputs.empty())
      outputs = {fmt::format("out {}: string at \"\"", claim(variables, "Text"))};
    parameters.insert(parameters.end(), outputs.begin(), outputs.end());

    const Value& hints = member(tool, "annotations");
    const bool is_idempotent =
        member(hints, "readOnlyHint") == true || member(hints, "idempotentHint") == true;
    return fmt::format("{}{}{}\n    via mcp({}, {}){}.\n",
                       comment(std::string(json::text_of(member(tool, "description")))), records_,
                       head("action " + name, parameters), name_source(server_),
                       string_source(tool_name), is_idempotent ? " idempotent" : "");
  }

 private:
  std::vector<std::string> fields(const Value& schema, const std::string& owner,
                                  std::string_view mode, std::set<std::string>& variables) {
    std::vector<std::string> written;
    const Value& properties = member(schema, "properties");
    const Value& required = member(schema, "required");
    if (!properties.is_object()) return written;
    for (const auto& [key, property] : properties.get_ref<const Value::object_t&>()) {
      const std::string variable = claim(variables, identifier(key, true));
      std::string type = type_of(property, identifier(fmt::format("{} {}", owner, key), false));
      if (std::ranges::count(required, Value(key)) == 0) type = optional(type);
      const std::string pointer = (Value::json_pointer() / key).to_string();
      written.push_back(fmt::format(
          "{}{}: {}{}", mode, variable, type,
          json::name_of({.name = variable}) == key ? "" : " at " + string_source(pointer)));
    }
    return written;
  }

  static std::string optional(const std::string& type) {
    return type.starts_with("optional(") ? type : "optional(" + type + ")";
  }

  // Whatever Tenet's types cannot say, such as a union or a type that holds itself, is `term`.
  std::string type_of(const Value& schema, const std::string& name) {
    if (open_.size() == max_type_depth || ++types_read_ > max_types_per_tool ||
        std::ranges::count(open_, &schema) > 0)
      return "term";
    open_.push_back(&schema);
    std::string type = read_type(schema, name);
    open_.pop_back();
    return type;
  }

  std::string read_type(const Value& schema, const std::string& name) {
    if (const std::string_view link = json::text_of(member(schema, "$ref"));
        link.starts_with('#')) {
      const Value* target = referent(percent_decoded(link.substr(1)));
      return target != nullptr ? type_of(*target, name) : "term";
    }
    for (const char* keyword : {"anyOf", "oneOf", "allOf"}) {
      const Value& options = member(schema, keyword);
      if (!options.is_array()) continue;
      const auto is_null = [](const Value& option) { return member(option, "type") == "null"; };
      const auto nulls = std::ranges::count_if(options, is_null);
      if (std::ssize(options) != nulls + 1) return "term";
      const std::string type = type_of(*std::ranges::find_if_not(options, is_null), name);
      return nulls > 0 ? optional(type) : type;
    }
    // A lone name, too, is a range of one.
    std::set<std::string_view> kinds;
    for (const Value& kind : member(schema, "type")) kinds.insert(json::text_of(kind));
    const bool is_nullable = kinds.erase("null") > 0;
    std::string type = choices_of(member(schema, "enum"));
    if (type.empty()) type = plain_type(schema, kinds.size() == 1 ? *kinds.begin() : "", name);
    return is_nullable ? optional(type) : type;
  }

  const Value* referent(const std::string& pointer) const {
    try {
      return json::find_at(*root_, pointer);
    } catch (const json::Misfit&) {
      return nullptr;
    }
  }

  static std::string choices_of(const Value& values) {
    std::vector<std::string> choices;
    for (const Value& value : values) {
      const std::string_view text = json::text_of(value);
      // As atoms, these would be sent as something else.
      const bool is_special = text == "true" || text == "false" || text == "none";
      if (value.is_string())
        choices.push_back(is_special ? string_source(text) : name_source(text));
      if (value.is_number()) choices.push_back(to_text(Term::number(value.get<double>())));
    }
    return choices.empty() ? "" : fmt::format("one_of({})", fmt::join(choices, ", "));
  }

  std::string plain_type(const Value& schema, std::string_view kind, const std::string& name) {
    if (kind == "string" || kind == "number") return std::string(kind);
    if (kind == "integer") return "int";
    if (kind == "boolean") return "bool";
    if (kind == "array") return "list(" + type_of(member(schema, "items"), name) + ")";
    std::set<std::string> variables;
    const std::vector<std::string> parts = fields(schema, name, "", variables);
    if (parts.empty()) return "term";
    std::string record = claim(types_, name);
    records_ += head("type " + record, parts) + ".\n";
    return record;
  }

  std::string server_;
  std::set<std::string> actions_;
  std::set<std::string> types_{"atom", "string", "number", "int",     "bool",
                               "term", "one_of", "list",   "optional"};
  std::string records_;
  const Value* root_ = nullptr;
  std::vector<const Value*> open_;
  std::size_t types_read_ = 0;
};

}  // namespace

std::string import_tools(const McpServer& server, const Secrets& secrets) {
  Network network;
  McpClient client(server, secrets, network);
  const auto close = [&](McpClient* open) {
    open->close();
    network.loop.stop();
  };
  const std::unique_ptr<McpClient, decltype(close)> closing(&client, close);

  Importer importer(server.name);
  std::string source;
  for (const Value& tool : fetch_tools(client, secrets))
    source += (source.empty() ? "" : "\n") + importer.declare(tool);
  return source;
}

}  // namespace tenet::connect
