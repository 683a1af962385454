// `via http(Method, Endpoint, Path)`.
#include "connect/http_connector.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

#include "connect/network.hpp"
#include "connect/outcome.hpp"
#include "connect/url.hpp"
#include "connect/via.hpp"
#include "json/mapping.hpp"

namespace tenet::connect {
namespace {

std::string url_text(const json::Value& value) {
  return percent_encoded(value.is_string() ? value.get<std::string>() : json::write(value));
}

// Servers resolve "." and ".." however they are escaped, and an empty part names the collection.
void refuse_traversal(std::string_view path, std::size_t at, std::string_view argument) {
  const std::size_t begin = at == 0 ? 0 : path.rfind('/', at - 1) + 1;
  const std::string_view part = path.substr(begin, path.find('/', at) - begin);
  if (part.empty() || part == "." || part == "..")
    throw json::Misfit(fmt::format(
        "argument {} makes \"{}\" a part of the path, which would name another resource", argument,
        part));
}

// The path and its query. Takes the arguments that it uses out of `unsent`.
std::pair<std::string, std::string> fill_path(const Call& call, std::vector<std::size_t>& unsent) {
  std::string target;
  std::vector<std::pair<std::size_t, std::string_view>> filled;
  for (const Piece& piece : pieces_of(call.declaration().via[2].text())) {
    if (!piece.is_placeholder) {
      target += percent_encoded(piece.text, "/?=&%:@!$'()*+,;");
      continue;
    }
    const std::size_t position = *input_named(call.declaration(), piece.text);
    std::erase(unsent, position);
    filled.emplace_back(target.size(), piece.text);
    const json::Value value =
        json::to_json(call.action[position], call.declaration().parameters[position].type);
    if (!value.is_null()) target += url_text(value);
  }
  const std::string path = target.substr(0, target.find('?'));
  for (const auto& [at, argument] : filled)
    if (at <= path.size()) refuse_traversal(path, at, argument);
  return {path, target.substr(std::min(path.size() + 1, target.size()))};
}

// A list repeats its name.
void add_to_query(std::string& query, const json::Value& arguments) {
  if (!arguments.is_object()) throw json::Misfit("a query string needs arguments with names");
  const auto add = [&](const std::string& name, const json::Value& value) {
    query +=
        fmt::format("{}{}={}", query.empty() ? "" : "&", percent_encoded(name), url_text(value));
  };
  for (const auto& [name, value] : arguments.get_ref<const json::Value::object_t&>()) {
    if (!value.is_array()) {
      add(name, value);
      continue;
    }
    for (const json::Value& item : value) add(name, item);
  }
}

class HttpConnector final : public Connector {
 public:
  HttpConnector(const Endpoint& endpoint, const Secrets& secrets, Network& network)
      : endpoint_(endpoint),
        secrets_(secrets),
        http_(network.http()),
        gate_(network.loop, endpoint) {}

  Cancel start(const Call& call, Done done) override {
    auto work = [this, request = request_for(call), needed = call.needs_reply()](Done answer) {
      return http_.send(request, [this, needed, answer = std::move(answer)](HttpResponse response) {
        answer(answer_of(std::move(response), needed));
      });
    };
    return gate_.submit(Terms::of(call), std::move(work), std::move(done));
  }

 private:
  HttpRequest request_for(const Call& call) const {
    HttpRequest request{
        .endpoint = &endpoint_,
        .method = boost::to_upper_copy(std::string(call.errand->via[0].name())),
        .headers = {"Accept: application/json, */*;q=0.5", "Idempotency-Key: " + call.key},
        .is_idempotent = call.declaration().idempotent};
    std::vector<std::size_t> unsent = call.inputs();
    auto [path, query] = fill_path(call, unsent);
    const json::Value arguments = arguments_of(call, unsent);
    if (request.method.starts_with('P')) {  // POST, PUT and PATCH.
      request.body = json::write(arguments);
    } else {
      add_to_query(query, arguments);
    }
    request.url = extended_url(endpoint_.url, path, query);
    if (!call.needs_reply())
      request.on_progress = [](HttpResponse& response) { response.body.clear(); };
    return request;
  }

  Answer answer_of(HttpResponse response, bool is_needed) const {
    if (!response.is_success())
      return Answer::of(fault_of(std::move(response), endpoint_, secrets_));
    if (!is_needed || response.status == 204) return Answer::of(json::Value());
    if (!boost::icontains(response.content_type, "json"))
      return Answer::of_text(std::move(response.body));
    try {
      return Answer::of(json::parse(response.body));
    } catch (const json::Misfit& misfit) {
      return Answer::of(Fault{
          "wrong_type", fmt::format("in the reply of {}, {}", endpoint_.name, misfit.what())});
    }
  }

  const Endpoint& endpoint_;
  const Secrets& secrets_;
  HttpClient& http_;
  Gate gate_;
};

}  // namespace

std::unique_ptr<Connector> make_http_connector(const Endpoint& endpoint, const Secrets& secrets,
                                               Host& host) {
  return std::make_unique<HttpConnector>(endpoint, secrets, host.network());
}

}  // namespace tenet::connect
