// `GET /openapi.json`, from the table of routes.
#include "serve/routes.hpp"
#include "tenet/world.hpp"

namespace tenet::serve {
namespace {

constexpr std::string_view api_schemas = R"json({
  "Texts": {"type": "array", "items": {"type": "string"}},
  "Error": {"type": "object", "required": ["error"], "properties": {
    "error": {"type": "object", "required": ["code", "message"], "properties": {
      "code": {"type": "string"}, "message": {"type": "string"}}}}},
  "Input": {"oneOf": [
    {"type": "object", "required": ["term"], "additionalProperties": false, "properties": {
      "term": {"type": "string", "examples": ["latency(api, 250)"]}}},
    {"type": "object", "required": ["name"], "additionalProperties": false, "properties": {
      "name": {"type": "string"}, "arguments": {"type": "object"}}}]},
  "Belief": {"type": "object", "required": ["agent", "belief"], "properties": {
    "agent": {"type": "string"}, "belief": {"type": "string"},
    "believed": {"type": "boolean", "description": "Whether it has another source"}}},
  "Progress": {"type": "object", "required": ["status", "reason"], "properties": {
    "goal": {"type": "string"},
    "status": {"enum": ["option", "dormant", "waiting", "intended", "inhibited"]},
    "reason": {"type": "string"}}},
  "Goal": {"type": "object", "required": ["id", "agent", "goal", "status", "ended"], "properties": {
    "id": {"type": "string"}, "agent": {"type": "string"}, "goal": {"type": "string"},
    "status": {"enum": ["accepted", "option", "dormant", "waiting", "intended", "inhibited",
                        "achieved", "failed", "dropped", "cancelled"]},
    "ended": {"type": "boolean"}, "reason": {"type": "string"}, "error": {"type": "string"},
    "result": {"type": "string"}, "outputs": {"type": "object"},
    "maintained": {"$ref": "#/components/schemas/Progress"}}},
  "Agents": {"type": "object", "required": ["agents"], "properties": {
    "agents": {"type": "array", "items": {"type": "object", "required": ["name"], "properties": {
      "name": {"type": "string"}}}}}},
  "Agent": {"type": "object", "required": ["name", "beliefs", "desires", "intentions"], "properties": {
    "name": {"type": "string"},
    "beliefs": {"$ref": "#/components/schemas/Texts"},
    "stale": {"$ref": "#/components/schemas/Texts"},
    "rules": {"$ref": "#/components/schemas/Texts"},
    "desires": {"type": "array", "items": {"$ref": "#/components/schemas/Progress"}},
    "intentions": {"type": "array", "items": {"type": "object", "properties": {
      "id": {"type": "integer"}, "state": {"enum": ["running", "waiting", "suspended"]},
      "goals": {"$ref": "#/components/schemas/Texts"}, "at": {"type": "string"}}}},
    "approvals": {"type": "array", "items": {"$ref": "#/components/schemas/Approval"}},
    "accepts": {"type": "object", "properties": {
      "beliefs": {"$ref": "#/components/schemas/Texts"},
      "goals": {"$ref": "#/components/schemas/Texts"}}}}},
  "Why": {"type": "object", "required": ["text", "now", "whole_trace", "answers"], "properties": {
    "text": {"type": "string"},
    "now": {"type": "array", "items": {"type": "object", "properties": {
      "subject": {"type": "string"}, "reason": {"type": "string"}}}},
    "whole_trace": {"type": "boolean"}, "version": {"type": "integer"},
    "left_out": {"type": "integer"}, "answers": {"type": "array", "items": {"type": "object"}}}},
  "Approval": {"type": "object", "required": ["agent", "id", "action"], "properties": {
    "agent": {"type": "string"}, "id": {"type": "integer"}, "action": {"type": "string"},
    "approved": {"type": "boolean"}}},
  "Approvals": {"type": "object", "required": ["approvals"], "properties": {
    "approvals": {"type": "array", "items": {"$ref": "#/components/schemas/Approval"}}}},
  "Verdict": {"type": "object", "required": ["approved"], "additionalProperties": false,
    "properties": {"approved": {"type": "boolean"}}},
  "Health": {"type": "object", "required": ["status"], "properties": {"status": {"enum": ["ok"]}}},
  "JsonRpc": {"type": ["object", "array"]}
})json";

Value content_of(std::string_view type, std::string_view schema) {
  Value medium = Value::object();
  if (!schema.empty()) medium["schema"]["$ref"] = "#/components/schemas/" + std::string(schema);
  return {{type.substr(0, type.find(';')), std::move(medium)}};
}

Value operation_of(const Route& route) {
  Value parameters = Value::array();
  const auto add = [&](std::string_view place, const Route::Option& option) {
    parameters.push_back({{"name", option.name},
                          {"in", place},
                          {"description", option.help},
                          {"required", option.is_required},
                          {"schema", {{"type", option.type}}}});
  };
  if (route.path.find("{agent}") != std::string_view::npos)
    add("path", {"agent", "string", "The agent's name", true});
  if (route.path.ends_with("{id}")) add("path", {"id", "string", "As the server gave it", true});
  for (const Route::Option& option : route.query) add("query", option);
  if (route.method != "GET")
    add("header", {"Idempotency-Key", "string", "A request that is repeated with it acts once"});

  Value operation{
      {"operationId", route.name}, {"summary", route.summary}, {"parameters", parameters}};
  if (!route.takes.empty())
    operation["requestBody"] = {{"required", true},
                                {"content", content_of("application/json", route.takes)}};
  operation["responses"][std::to_string(route.status)] = {
      {"description", "Success"}, {"content", content_of(route.content_type, route.gives)}};
  operation["responses"]["4XX"] = {{"description", "Refused, and nothing has changed"},
                                   {"content", content_of("application/json", "Error")}};
  if (route.is_public) operation["security"] = Value::array();
  return operation;
}

}  // namespace

Value openapi_document() {
  Value document{{"openapi", "3.1.0"}, {"info", {{"title", "Tenet"}, {"version", version()}}}};
  document["security"][0]["token"] = Value::array();
  for (const Route& route : routes())
    document["paths"][std::string(route.path)][in_lower_case(route.method)] = operation_of(route);
  document["components"]["securitySchemes"]["token"] = {{"type", "http"}, {"scheme", "bearer"}};
  document["components"]["schemas"] = json::parse(api_schemas);
  return document;
}

}  // namespace tenet::serve
