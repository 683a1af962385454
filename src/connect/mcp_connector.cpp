// `via mcp(Server, Tool)`.
#include "connect/mcp_connector.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "connect/mcp_client.hpp"
#include "connect/outcome.hpp"
#include "connect/via.hpp"

namespace tenet::connect {
namespace {

// Images and sounds are left out.
std::string text_of_content(const json::Value& content) {
  std::vector<std::string_view> texts;
  for (const json::Value& block : content)
    for (const json::Value* holder : {&block, &json::member(block, "resource")})
      if (const json::Value& text = json::member(*holder, "text"); text.is_string())
        texts.push_back(json::text_of(text));
  return fmt::to_string(fmt::join(texts, "\n"));
}

class McpConnector final : public Connector {
 public:
  McpConnector(const McpServer& server, const Secrets& secrets, Network& network)
      : secrets_(secrets), client_(server, secrets, network) {}

  Cancel start(const Call& call, Done done) override {
    const std::string tool(spelling_of(call.errand->via[1]));
    json::Value parameters{{"name", tool},
                           {"arguments", arguments_of(call, call.inputs())},
                           {"_meta", {{"tenet/idempotencyKey", call.key}}}};
    return client_.request(
        "tools/call", std::move(parameters), call.declaration().idempotent, Terms::of(call),
        [this, tool, done = std::move(done)](Answer answer) {
          done(answer.fault ? std::move(answer) : answer_of(tool, *answer.value));
        });
  }

  void close() override { client_.close(); }

 private:
  Answer answer_of(const std::string& tool, const json::Value& result) const {
    std::string text = text_of_content(json::member(result, "content"));
    if (json::member(result, "isError") == true)
      return Answer::of(Fault{"action_failed", fmt::format("the tool {} failed: {}", tool,
                                                           quote(std::move(text), secrets_))});
    Answer answer = Answer::of_text(std::move(text));
    if (const json::Value& structured = json::member(result, "structuredContent");
        !structured.is_null())
      *answer.value = structured;
    return answer;
  }

  const Secrets& secrets_;
  McpClient client_;
};

}  // namespace

std::unique_ptr<Connector> make_mcp_connector(const McpServer& server, const Secrets& secrets,
                                              Host& host) {
  return std::make_unique<McpConnector>(server, secrets, host.network());
}

}  // namespace tenet::connect
