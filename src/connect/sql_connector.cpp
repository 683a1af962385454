// `via sql(Database, Query)`.
#include "connect/sql_connector.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "connect/gate.hpp"
#include "connect/network.hpp"
#include "connect/sql_query.hpp"
#include "connect/sql_reply.hpp"
#include "json/mapping.hpp"

namespace tenet::connect {
namespace {

struct BoundValue {
  store::Value value;
  // PostgreSQL gives it the type that it would have if it were written in the query.
  std::string_view cast{};
};

BoundValue bound_value(const json::Value& value) {
  if (value.is_null()) return {};
  if (value.is_boolean()) return {value.get<bool>() ? 1 : 0, "::boolean"};
  if (value.is_number_float()) return {value.get<double>(), "::numeric"};
  if (!value.is_number())
    return {value.is_string() ? value.get<std::string>() : json::write(value)};
  const auto whole = value.get<std::int64_t>();
  return {whole, std::in_range<std::int32_t>(whole) ? "::integer" : "::bigint"};
}

class SqlConnector final : public Connector {
 public:
  SqlConnector(const Database& database, Loop& loop)
      : database_(database), loop_(loop), gate_(loop, database), pool_(database) {}

  Cancel start(const Call& call, Done done) override {
    auto work = [this, job = job_for(call)](Done answer) -> Abort {
      job->done = [&loop = loop_, answer = std::move(answer)](Answer result) {
        loop.post([answer, result = std::move(result)] { answer(result); });
      };
      pool_.submit(job);
      return [job] { return !job->stop(); };
    };
    return gate_.submit(Terms::of(call), std::move(work), std::move(done));
  }

 private:
  std::shared_ptr<SqlJob> job_for(const Call& call) const {
    auto job = std::make_shared<SqlJob>();
    job->answer = SqlReply(call);
    for (const auto& [text, argument] : cut_query(call.declaration())) {
      job->sql += text;
      if (!argument) continue;
      auto [value, cast] = bound_value(
          json::to_json(call.action[*argument], call.declaration().parameters[*argument].type));
      job->parameters.push_back(std::move(value));
      // The brackets keep it apart from what is around it.
      job->sql += fmt::format("(${}{})", job->parameters.size(), database_.is_postgres ? cast : "");
    }
    return job;
  }

  const Database& database_;
  Loop& loop_;
  Gate gate_;
  SqlPool pool_;
};

}  // namespace

std::unique_ptr<Connector> make_sql_connector(const Database& database, Host& host) {
  return std::make_unique<SqlConnector>(database, host.network().loop);
}

}  // namespace tenet::connect
