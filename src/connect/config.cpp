#include "connect/config.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "connect/settings.hpp"
#include "connect/url.hpp"
#include "store/error.hpp"
#include "store/location.hpp"

namespace tenet::connect {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_config_bytes = std::size_t{1} << 20;
constexpr double default_money = 10;
constexpr double default_connections = 4;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

void add_header(Settings& table, std::string_view key, Endpoint& endpoint, const std::string& name,
                const std::string& value) {
  if (name.empty() || percent_encoded(name, "!#$%&'*+^`|") != name)
    return table.refuse(key, "has a name that no header can have");
  if (std::ranges::any_of(value, is_control))
    return table.refuse(key, fmt::format("puts a line break or control character into {}", name));
  endpoint.headers.push_back(fmt::format("{}: {}", name, value));
}

void read_limits(Settings& table, Service& service) {
  service.concurrency = table.number("concurrency", 1, INFINITY).value_or(service.concurrency);
  service.rate = table.number("rate", 1e-5, INFINITY).value_or(service.rate);
  service.max_reply_bytes = static_cast<std::size_t>(
      table.number("max_reply_bytes", 1, 0x1p27).value_or(service.max_reply_bytes));
}

void read_endpoint(Settings& table, const fs::path& folder, Endpoint& endpoint) {
  const std::optional<std::string> url = table.text("url", Secrecy::Url);
  endpoint.url = url.value_or("");
  const UrlParts parts(endpoint.url);
  const bool is_url =
      (parts.scheme == "http" || parts.scheme == "https") && !parts.host.empty() &&
      std::ranges::none_of(endpoint.url, [](char c) { return c == ' ' || is_control(c); });
  endpoint.is_off = url && url->empty() && !table.unset_variable;
  if (url && !is_url && !endpoint.is_off && !table.unset_variable)
    table.refuse("url", "must start with http:// or https:// and a host, and have no blanks");
  for (const auto& [name, value] : table.pairs("headers", Secrecy::Variables))
    add_header(table, "headers", endpoint, name, value);
  if (const auto file = table.text("ca_file")) endpoint.ca_file = fs::absolute(folder / *file);
  read_limits(table, endpoint);
}

void read_command(Settings& table, const fs::path& folder, Command& command) {
  command.command = table.words("command", Secrecy::Variables);
  for (const auto& [name, value] : table.pairs("env", Secrecy::Variables))
    command.environment.push_back(fmt::format("{}={}", name, value));
  command.folder = fs::absolute(folder / ".");
}

// NOLINTBEGIN(concurrency-mt-unsafe): nothing here sets a variable.
// `python_module` runs the class that `python` names.
void read_port(Settings& table, const fs::path& folder, const char* python_module,
               Command& program) {
  read_command(table, folder, program);
  if (table.has("command") == table.has("python"))
    table.refuse("command", table.has("python") ? "cannot go with 'python'"
                                                : "is missing, and so is 'python'");
  if (const auto place = table.text("python")) {
    if (place->find(':') == std::string::npos)
      table.refuse("python", R"(must name a file and a class, as in "mars.py:Mars")");
    const char* python = std::getenv("TENET_PYTHON");
    program.command = {python != nullptr ? python : "python3", "-m", python_module, *place};
  }
  // What a program needs to find its parts and its screen. None of these holds a credential.
  for (const char* name : {"PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "PYTHONPATH",
                           "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"}) {
    const std::string start = fmt::format("{}=", name);
    const auto is_it = [&](const std::string& entry) { return entry.starts_with(start); };
    if (const char* value = std::getenv(name);
        value != nullptr && std::ranges::none_of(program.environment, is_it))
      program.environment.push_back(start + value);
  }
}
// NOLINTEND(concurrency-mt-unsafe)

void read_artifact(Settings& table, const fs::path& folder, ArtifactProgram& program) {
  read_port(table, folder, "tenet.artifact", program);
  program.timeout_seconds =
      table.number("timeout_seconds", 0.001, 1e6).value_or(program.timeout_seconds);
}

void read_environment(Settings& table, const fs::path& folder, EnvironmentProgram& program) {
  read_port(table, folder, "tenet.environment", program);
  table.table("steps", [&](Settings& steps) {
    program.steps = {steps.number("timeout_seconds", 0, 1e9).value_or(0),
                     steps.number("interval_seconds", 0, 1e9).value_or(0),
                     steps.text("surplus").value_or("fail")};
    const std::string& surplus = program.steps->surplus;
    if (surplus != "fail" && surplus != "queue" && surplus != "ignore")
      steps.refuse("surplus", R"(must be "fail", "queue" or "ignore")");
  });
}

void read_mcp_server(Settings& table, const fs::path& folder, McpServer& server) {
  read_endpoint(table, folder, server);
  read_command(table, folder, server);
  if (table.has("command") == table.has("url"))
    table.refuse("command",
                 table.has("url") ? "cannot go with 'url'" : "is missing, and so is 'url'");
  for (const auto& [key, needed] :
       {std::pair("env", "command"), std::pair("headers", "url"), std::pair("ca_file", "url")})
    if (table.has(key) && !table.has(needed))
      table.refuse(key, fmt::format("has no effect without '{}'", needed));
}

void read_budget(Settings& model, std::string_view key, Budget& budget) {
  model.table(key, [&](Settings& table) {
    budget.tokens = table.number("tokens", 0, INFINITY).value_or(budget.tokens);
    budget.money = table.number("money", 0, INFINITY).value_or(budget.money);
  });
}

void read_model(Settings& table, const fs::path& folder, Model& model) {
  table.require("url");
  table.require("model");
  read_endpoint(table, folder, model);
  model.model = table.text("model").value_or("");
  if (const auto key = table.text("api_key", Secrecy::Variables); key && !key->empty())
    add_header(table, "api_key", model, "Authorization", "Bearer " + *key);
  for (const char* field : {"max_completion_tokens", "max_tokens"}) {
    const std::optional<double> most = table.number(field, 1, 1e9);
    if (!most) continue;
    model.reply_tokens_field = field;
    model.reply_tokens = *most;
  }
  if (table.has("max_completion_tokens") && table.has("max_tokens"))
    table.refuse("max_tokens", "cannot go with 'max_completion_tokens'");
  model.temperature = table.number("temperature", 0, 2);
  model.mind_bytes =
      static_cast<std::size_t>(table.number("mind_bytes", 500, 1e8).value_or(model.mind_bytes));
  model.input_price = table.number("input_price", 0, 1e9).value_or(0);
  model.output_price = table.number("output_price", 0, 1e9).value_or(0);
  if (model.input_price + model.output_price > 0) model.budget.money = default_money;
  read_budget(table, "budget", model.budget);
  model.agent_budget = model.budget;
  read_budget(table, "agent_budget", model.agent_budget);
  model.budget_hours = table.number("budget_hours", 1e-3, 1e6).value_or(model.budget_hours);
}

void read_database(Settings& table, const fs::path& folder, Database& database) {
  if (const auto path = table.text("path")) {
    database.address = fs::absolute(folder / *path);
    if (path->find("://") != std::string::npos)
      table.refuse("path", "is a URL, which goes in 'url'");
  }
  // No message holds the password, and scrubbing rows of it would change them.
  if (const auto url = table.text("url"); url && !table.unset_variable) {
    database.address = *url;
    try {
      database.is_postgres = store::Location(*url).is_postgres;
      if (!database.is_postgres)
        table.refuse("url", "must start with postgresql://", "a SQLite file goes in 'path'");
    } catch (const store::StoreError& error) {
      table.refuse("url", "cannot be used", error.what());
    }
  }
  if (table.has("path") == table.has("url"))
    table.refuse("path", table.has("url") ? "cannot go with 'url'" : "is missing, and so is 'url'");
  database.is_read_only = table.flag("read_only").value_or(false);
  database.max_rows =
      static_cast<std::size_t>(table.number("max_rows", 1, 1e8).value_or(database.max_rows));
  database.concurrency = default_connections;
  read_limits(table, database);
}

void read_store(Settings& table, StoreSettings& store) {
  store.syncs = table.flag("sync");
  store.unload_after_seconds = table.number("unload_after_seconds", 0, 1e9);
  store.trace_entries = table.number("trace_entries", 0, 1e15);
  const std::string level = table.text("trace").value_or("declared");
  store.traces_all = level == "all";
  if (level != "all" && level != "declared")
    table.refuse("trace", R"(must be "declared" or "all")");
}

template <class Kind, class Read>
void read_services(Settings& file, std::string_view key, const fs::path& folder,
                   Config::Table<Kind>& services, Read read) {
  file.tables(key, [&](Settings& table) {
    Kind& service = services[table.name()];
    service.name = table.name();
    read(table, folder, service);
    service.unusable = table.unset_variable;
  });
}

void read_tables(Settings& file, const fs::path& folder, Config& config) {
  read_services(file, "endpoints", folder, config.endpoints,
                [](Settings& table, const fs::path& beside, Endpoint& endpoint) {
                  table.require("url");
                  read_endpoint(table, beside, endpoint);
                });
  read_services(file, "mcp", folder, config.mcp, read_mcp_server);
  read_services(file, "models", folder, config.models, read_model);
  read_services(file, "databases", folder, config.databases, read_database);
  read_services(file, "environments", folder, config.environments, read_environment);
  read_services(file, "artifacts", folder, config.artifacts, read_artifact);
  file.table("store", [&](Settings& table) { read_store(table, config.store); });
}

}  // namespace

std::string_view Config::table_for(std::string_view connector) {
  return connector == "http"  ? "endpoints"
         : connector == "llm" ? "models"
         : connector == "sql" ? "databases"
                              : connector;
}

std::vector<const Service*> Config::services_for(std::string_view connector) const {
  std::vector<const Service*> services;
  const auto add = [&](const auto& table) {
    for (const auto& [name, service] : table) services.push_back(&service);
  };
  if (connector == "http") add(endpoints);
  if (connector == "mcp") add(mcp);
  if (connector == "llm") add(models);
  if (connector == "sql") add(databases);
  return services;
}

const EnvironmentProgram* Config::port_of(std::string_view java_class) const {
  auto found = environments.find(java_class.empty() ? "default" : java_class);
  if (found == environments.end())
    found = environments.find(java_class.substr(java_class.rfind('.') + 1));
  return found != environments.end() ? &found->second : nullptr;
}

Config read_config(const std::optional<fs::path>& named, const fs::path& folder,
                   const FileSystem& files, Problems& problems) {
  Config config;
  const fs::path path = named.value_or(folder / config.path);
  config.path = path.string();
  const auto refuse = [&](std::string_view message) {
    problems.push_back(
        {.code = "config", .message = fmt::format(fmt::runtime(message), config.path)});
  };
  const std::optional<std::string> text = files.read(config.path);
  std::error_code error;
  config.exists = text || fs::exists(path, error);
  if (text && text->size() <= max_config_bytes) {
    Settings::read_file(config.path, *text, config.secrets, problems,
                        [&](Settings& file) { read_tables(file, path.parent_path(), config); });
  } else if (config.exists) {
    refuse(text ? "{} is larger than the limit of 1 MB" : "cannot read {}");
  } else if (named) {
    refuse("there is no file {}");
  }
  return config;
}

}  // namespace tenet::connect
