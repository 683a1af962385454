#include "connect/chat.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "connect/outcome.hpp"
#include "connect/via.hpp"
#include "json/mapping.hpp"
#include "json/schema.hpp"

namespace tenet::connect {
namespace {

// Text that could close a quotation or start a line of its own goes in as a JSON string.
std::string prompt_text(const json::Value& value) {
  std::string quoted = json::write(value);
  const bool is_plain = value.is_string() && quoted.find('\\') == std::string::npos;
  return is_plain ? value.get<std::string>() : quoted;
}

std::string fill_prompt(const Call& call, const Model& model, Host& host) {
  const ActionDeclaration& action = call.declaration();
  std::vector<std::size_t> unsent = call.inputs();
  // A prompt that is itself an argument is data, and has no placeholders.
  std::string prompt(action.via[1].is_variable() ? spelling_of(call.errand->via[1]) : "");
  for (const Piece& piece : pieces_of(spelling_of(action.via[1]))) {
    if (!piece.is_placeholder) {
      prompt += piece.text;
    } else if (const std::optional<std::size_t> position = input_named(action, piece.text)) {
      std::erase(unsent, *position);
      prompt +=
          prompt_text(json::to_json(call.action[*position], action.parameters[*position].type));
    } else {
      prompt += host.describe_mind(call.agent, model.mind_bytes);
    }
  }
  if (!unsent.empty()) prompt += "\n\n" + json::write(arguments_of(call, unsent));
  return prompt;
}

std::vector<Parameter> reply_fields(const Call& call) {
  std::vector<Parameter> fields;
  std::ranges::copy_if(call.declaration().parameters, std::back_inserter(fields),
                       &Parameter::is_out);
  if (const Term& yields = call.errand->yields) {
    const Type fact{.kind = Type::Kind::Record,
                    .fields = std::make_shared<std::vector<Parameter>>(blanks_of(*call.errand))};
    fields.push_back({.name = std::string(yields.name()),
                      .type = {.kind = Type::Kind::List, .element = std::make_shared<Type>(fact)},
                      .pointer = call.declaration().yields_pointer});
  }
  return fields;
}

// Strict mode needs a type for every value.
bool is_fully_typed(const json::Value& schema) {
  if (const json::Value& choices = json::member(schema, "anyOf"); choices.is_array())
    return std::ranges::all_of(choices, is_fully_typed);
  const json::Value& properties = json::member(schema, "properties");
  return schema.contains("type") &&
         (!schema.contains("items") || is_fully_typed(schema["items"])) &&
         std::ranges::all_of(properties, is_fully_typed);
}

json::Value chat_message(std::string_view role, const std::string& content) {
  return {{"role", role}, {"content", content}};
}

std::optional<double> token_count(const json::Value& reply, std::string_view name) {
  const json::Value& count = json::member(json::member(reply, "usage"), name);
  return count.is_number() && count > 0 ? std::optional(std::min(count.get<double>(), 1e15))
                                        : std::nullopt;
}

}  // namespace

json::Value chat_request(const Call& call, const Model& model, Host& host) {
  json::Value request{{"model", model.model}, {"messages", json::Value::array()}};
  if (call.needs_reply()) {
    const json::Value schema = json::schema_of(reply_fields(call), json::Strictness::Closed);
    // Some servers only constrain the model with the schema, and never show it.
    request["messages"].push_back(chat_message(
        "system",
        "Answer with JSON that fits this schema, and nothing else: " + json::write(schema)));
    std::string name(call.action.name().substr(0, 64));
    std::ranges::replace_if(
        name, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; }, '_');
    request["response_format"] = {
        {"type", "json_schema"},
        {"json_schema",
         {{"name", name},
          {"strict", json::member(schema, "type") == "object" && is_fully_typed(schema)},
          {"schema", schema}}}};
  }
  request["messages"].push_back(chat_message("user", fill_prompt(call, model, host)));
  if (model.temperature) request["temperature"] = *model.temperature;
  return request;
}

void add_correction(json::Value& request, const std::string& reply, std::string_view error) {
  request["messages"].push_back(chat_message("assistant", reply));
  request["messages"].push_back(chat_message(
      "user", fmt::format("That answer does not fit: {}. Answer again, with JSON that fits the "
                          "schema and nothing else.",
                          error)));
}

Completion read_completion(const json::Value& reply, const Model& model, double token_limit) {
  const json::Value& choices = json::member(reply, "choices");
  const json::Value& choice = choices.is_array() && !choices.empty() ? choices[0] : choices;
  const json::Value& message = json::member(choice, "message");
  const json::Value& ending = json::member(choice, "finish_reason");
  const std::string refusal(json::text_of(json::member(message, "refusal")));
  Completion completion{.content = std::string(json::text_of(json::member(message, "content"))),
                        .prompt_tokens = token_count(reply, "prompt_tokens"),
                        .reply_tokens = token_count(reply, "completion_tokens")};
  if (!refusal.empty() || ending == "content_filter") {
    completion.fault = {
        "refused",
        fmt::format("{} refused: {}", model.name,
                    refusal.empty() ? "its content filter stopped the reply" : quote(refusal, {}))};
  } else if (ending == "length" && token_limit < model.reply_tokens) {
    completion.fault = {"budget",
                        fmt::format("the reply of {} was cut off at the {} tokens that its "
                                    "budget had left",
                                    model.name, token_limit)};
  } else if (ending == "length") {
    completion.fault = {"truncated",
                        fmt::format("the reply of {} was cut off; its {} is {}", model.name,
                                    model.reply_tokens_field, token_limit)};
  } else if (!message.is_object()) {
    completion.fault = {"action_failed", fmt::format("the reply of {} is no chat completion: {}",
                                                     model.name, quote(json::write(reply), {}))};
  }
  return completion;
}

}  // namespace tenet::connect
