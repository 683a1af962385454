// The command line. CLI11 is slow to compile, so only this file includes it.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "lab/experiment.hpp"
#include "pddl/solver.hpp"
#include "runtime/diagnostics.hpp"

namespace tenet::cli {
namespace {

using Units = std::initializer_list<std::pair<std::string_view, double>>;

// "250ms", "1.5h", "2GB": a number that is not negative, and one of `units`.
std::int64_t quantity(const std::string& option, std::string_view text, Units units,
                      std::string_view examples) {
  double amount = -1;
  const char* const unit = std::from_chars(text.data(), text.data() + text.size(), amount).ptr;
  for (const auto& [name, scale] : units)
    if (name == std::string_view(unit, text.data() + text.size()) && amount >= 0 &&
        amount * scale < 1e18)
      return static_cast<std::int64_t>(amount * scale);
  throw CLI::ValidationError(option, fmt::format("'{}' should look like {}", text, examples));
}

std::chrono::microseconds duration(const std::string& option, std::string_view text) {
  return std::chrono::microseconds(quantity(
      option, text, {{"ms", 1e3}, {"s", 1e6}, {"min", 60e6}, {"h", 3600e6}, {"d", 86400e6}},
      "250ms, 30s, 5min, 2h or 7d"));
}

std::int64_t byte_size(const std::string& option, std::string_view text) {
  return quantity(option, text, {{"MB", 0x1p20}, {"GB", 0x1p30}}, "64MB or 2GB");
}

template <class Take>
CLI::Option* add_text_option(CLI::App& command, const std::string& name, const std::string& type,
                             const std::string& help, Take take) {
  return command
      .add_option_function<std::string>(
          name, [name, take](const std::string& text) { take(name, text); }, help)
      ->type_name(type);
}

void add_path_option(CLI::App& command, Options& options) {
  const auto take = [&options](const std::vector<std::string>& given) {
    for (const std::string& each : given) {
      const std::size_t equals = each.find('=');
      if (equals == std::string::npos || equals == 0)
        throw CLI::ValidationError("--path", fmt::format("'{}' should look like NAME=DIR", each));
      options.paths[each.substr(0, equals)] = each.substr(equals + 1);
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--path", take,
                                                     "Where $NAME points in an include")
      ->type_name("NAME=DIR")
      ->allow_extra_args(false);
}

void add_config_option(CLI::App& command, Options& options) {
  command.add_option("--config", options.config, "The services that actions call (tenet.toml)")
      ->type_name("FILE");
}

void add_world_options(CLI::App& command, Launch& launch) {
  Options& options = launch.options;
  add_text_option(command, "--seed", "N", "Seed of the agents' random numbers",
                  [&](const std::string& name, std::string_view text) {
                    const auto [end, error] = std::from_chars(
                        text.data(), text.data() + text.size(), options.seed.emplace());
                    if (error != std::errc() || end != text.data() + text.size())
                      throw CLI::ValidationError(
                          name, fmt::format("'{}' should be a whole number, 0 or more", text));
                  });
  add_text_option(command, "--environment", "",
                  "Print and accept every action, in place of a Java environment",
                  [&](const auto& /*name*/, const auto& /*text*/) { launch.logs_actions = true; })
      ->check(CLI::IsMember({"log"}));
  command.add_option("--threads", options.threads, "Threads to run agents on (one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  add_path_option(command, options);
  add_config_option(command, options);
  add_text_option(
      command, "--memory-limit", "SIZE", "Memory of one agent before its goal fails (512MB)",
      [&](const auto& name, const auto& text) {
        options.agent_memory_bytes = std::max<std::int64_t>(1 << 20, byte_size(name, text));
      });
  add_text_option(command, "--query-limit", "N",
                  "Inferences in one step before its goal fails (1e9)",
                  [&](const auto& name, const auto& text) {
                    options.query_inferences = quantity(name, text, {{"", 1}}, "5000000 or 1e10");
                  });
}

void add_clock_option(CLI::App& command, Options& options) {
  add_text_option(command, "--clock", "",
                  "The virtual clock skips the time in which every agent waits (real)",
                  [&](const auto& /*name*/, const std::string& text) {
                    options.virtual_clock = text == "virtual";
                  })
      ->check(CLI::IsMember({"real", "virtual"}));
}

CLI::Option* add_trace_option(CLI::App& command, RunOptions& run_options) {
  return command
      .add_option("--trace", run_options.trace,
                  "Write every change and its reason, for 'tenet why'")
      ->type_name("FILE");
}

void add_run_options(CLI::App& command, Launch& launch, RunOptions& run_options,
                     std::vector<std::string>& stores) {
  command.add_option("PATH", launch.paths, "A project, a folder with one, or .asl files")
      ->required()
      ->type_name("");
  add_clock_option(command, launch.options);
  add_text_option(
      command, "--until", "DURATION", "Stop after this long, such as 30s or 5min",
      [&](const auto& name, const auto& text) { run_options.until = duration(name, text); });
  add_trace_option(command, run_options);
  command.add_option("--record", run_options.record, "Keep the run, for 'tenet replay'")
      ->type_name("FILE");
  CLI::Option* const state =
      command.add_option("--state", stores, "Keep the agents in a store, and go on from it")
          ->type_name("FILE|URL")
          ->allow_extra_args(false);
  command
      .add_flag("--fresh", run_options.is_fresh, "Start anew, and keep the old state as a backup")
      ->needs(state);
  command.add_flag("--profile", run_options.profiles,
                   "Report time and counts by plan, rule and line");
  add_world_options(command, launch);
}

void add_verify_options(CLI::App& command, Launch& launch, VerifyOptions& options) {
  command.add_option("PATH", launch.paths, "A project, a folder with one, or .asl files")
      ->required()
      ->type_name("");
  command.add_option("--property", options.property, "Such as 'eventually believes(bob, paid)'")
      ->type_name("FORMULA");
  command.add_option("--record", options.record, "Keep the run that it finds, for 'tenet replay'")
      ->type_name("FILE");
  command.add_flag("--allow-deadlock", options.allows_deadlock, "Check only the property");
  command.add_flag("--slow", options.is_slow, "Let timers run out while agents are still busy");
  const auto add_count = [&](const char* flag, const char* help, std::uint64_t& count) {
    add_text_option(command, flag, "N", help, [&count](const auto& name, const auto& text) {
      count = static_cast<std::uint64_t>(quantity(name, text, {{"", 1}}, "50000 or 1e7"));
    });
  };
  add_count("--max-states", "Give up after this many states", options.max_states);
  add_count("--max-depth", "Follow no run for more moves than this", options.max_depth);
  add_text_option(
      command, "--max-memory", "SIZE", "Give up past this much memory (2GB)",
      [&](const auto& name, const auto& text) { options.max_bytes = byte_size(name, text); });
  add_text_option(
      command, "--timeout", "DURATION", "Give up after this long (5min)",
      [&](const auto& name, const auto& text) { options.timeout = duration(name, text); });
  command.add_flag("--json", options.as_json, "Write the finding as JSON");
  add_path_option(command, launch.options);
}

std::array<CLI::Option*, 2> add_address_options(CLI::App& command, serve::Settings& settings,
                                                const std::string& usual) {
  return {command.add_option("--listen", settings.listen, "Where to take requests (" + usual + ")")
              ->type_name("HOST:PORT"),
          command
              .add_option("--allow-host", settings.allowed_hosts,
                          "A name by which other machines may call")
              ->type_name("NAME")
              ->allow_extra_args(false)};
}

CLI::Option* add_inspect_options(CLI::App& command, bool& inspects, serve::Settings& settings) {
  CLI::Option* const inspect =
      command.add_flag("--inspect", inspects, "Step through it, both ways, in a browser");
  for (CLI::Option* option : add_address_options(command, settings, "a free port on 127.0.0.1"))
    option->needs(inspect);
  return inspect;
}

void add_serve_options(CLI::App& command, serve::Settings& settings) {
  add_address_options(command, settings, "127.0.0.1:8420");
  command.add_flag("--mcp-stdio", settings.speaks_on_stdio,
                   "Speak MCP on standard input and output; then there is no default --listen");
  command.add_option("--rate-limit", settings.requests_per_second, "Requests in a second (200000)")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  add_text_option(
      command, "--key-lifetime", "DURATION", "How long an Idempotency-Key is kept (24h)",
      [&](const auto& name, const auto& text) { settings.key_lifetime = duration(name, text); });
  command.footer("The bearer token is $TENET_TOKEN. Without it, one is made and printed.");
}

void add_cluster_options(CLI::App& command, cluster::FabricSettings& settings) {
  CLI::Option* const url =
      command
          .add_option("--cluster", settings.url,
                      "Be a node of the cluster on this NATS server; --state may then be repeated")
          ->type_name("URL")
          ->needs("--state")
          ->excludes("--fresh");
  command.add_option("--partitions", settings.partitions, "The same on every node, for good (64)")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""))
      ->needs(url);
  command.add_option("--node", settings.node, "Its name in 'tenet cluster status' (HOST-PID)")
      ->type_name("NAME")
      ->needs(url);
}

void add_experiment(CLI::App& lab_command, const lab::Experiment& experiment, lab::Request& request,
                    std::function<void()>& start) {
  CLI::App& command =
      *lab_command.add_subcommand(std::string(experiment.name), std::string(experiment.help));
  const auto add = [&](std::string_view name, std::string_view value, const std::string& help) {
    const auto take = [&request, name](const auto& /*flag*/, const std::string& text) {
      request.given.emplace(name, text);
    };
    const std::string flag = lab::flag_of(name);
    if (!value.empty()) return add_text_option(command, flag, std::string(value), help, take);
    return command.add_flag_callback(flag, [take, flag] { take(flag, ""); }, help);
  };
  for (const lab::Option& option : experiment.options) add(option.name, option.value, option.help);
  for (const lab::Parameter& each : experiment.parameters) {
    const std::string usual = each.allows(each.usual) ? fmt::format(" ({})", each.usual) : "";
    add(each.name, each.kind == lab::Parameter::Kind::Whole ? "N" : "X",
        fmt::format("{}; {} to {}{}", each.help, each.least, each.most, usual))
        ->group("Parameters");
  }
  command.footer(
      "To sweep a parameter, give it several values: 1,2,5 or 1..8 or 0..1:0.25 or 1..64:x2");
  command.callback(
      [&request, &start, run = experiment.run] { start = [&request, run] { run(request); }; });
}

// Its options are added only when it is named, since every command would pay for them at start-up.
CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help,
                      std::function<void(CLI::App&)> add_options) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.preparse_callback(
      [&command, add = std::move(add_options)](std::size_t /*arguments_left*/) { add(command); });
  return command;
}

Usage usage_of(CLI::App& command) {
  try {
    command.parse(std::vector<std::string>{"--help"});
  } catch (const CLI::CallForHelp&) {
    command.clear();  // That was only to make it add its options.
  }
  Usage usage;
  for (const CLI::Option* option : command.get_options())
    (option->get_positional() ? usage.positionals : usage.options)
        .push_back({option->get_name(), option->get_description(), option->get_expected_min() > 0,
                    option->get_type_name()});
  for (CLI::App* each : command.get_subcommands({}))
    usage.commands.push_back(
        {each->get_name(), each->get_description(), [each] { return usage_of(*each); }});
  return usage;
}

int dispatch(int argc, char** argv) {
  CLI::App app("Runs belief-desire-intention agents written in AgentSpeak.", "tenet");
  app.set_version_flag("--version", fmt::format("tenet {}", version()));
  Launch launch;

  RunOptions run_options;
  serve::Settings settings;
  ClusterOptions joining;
  bool inspects = false;
  const CLI::App& run_command =
      add_command(app, "run", "Run a .mas2j or .jcm project, or one agent for each .asl file",
                  [&](CLI::App& command) {
                    add_run_options(command, launch, run_options, joining.stores);
                    add_inspect_options(command, inspects, settings);
                  });

  bool omits_inspector = false;
  const CLI::App& serve_command = add_command(
      app, "serve", "Run agents behind an HTTP API and an MCP server", [&](CLI::App& command) {
        add_serve_options(command, settings);
        command.add_flag("--no-inspect", omits_inspector,
                         "Serve no inspector, and keep no history for it");
        add_run_options(command, launch, run_options, joining.stores);
        add_cluster_options(command, joining.fabric);
      });

  ReplayOptions replaying;
  const CLI::App& replay_command =
      add_command(app, "replay", "Repeat a recorded run", [&](CLI::App& command) {
        command.add_option("FILE", replaying.recording, "What 'tenet run' was given as --record")
            ->required()
            ->type_name("");
        CLI::Option* const trace = add_trace_option(command, run_options);
        command
            .add_option("--with", replaying.edited,
                        "Show where this edited program first decides otherwise")
            ->type_name("PATH")
            ->excludes(trace)
            ->excludes(add_inspect_options(command, inspects, settings));
      });

  WhyOptions why;
  const CLI::App& why_command = add_command(
      app, "why", "Explain a belief, goal or action from a trace or a store",
      [&](CLI::App& command) {
        command.add_option("SOURCE", why.trace, "What 'tenet run' was given as --trace or --state")
            ->required()
            ->type_name("");
        command.add_option("TERM", why.term, "Such as 'stock(bolts, N)' or '!ship(bolts)'")
            ->required()
            ->type_name("");
        command.add_flag("--not", why.negated, "Say why it did not happen");
        command.add_option("--agent", why.agent, "Only this agent")->type_name("NAME");
        command.add_flag("--all", why.tells_all, "Show every match, and whole histories");
        command.add_flag("--json", why.as_json, "Write the answer as JSON");
        add_path_option(command, launch.options);
      });

  StoreCommand stored;
  const auto add_store = [&](CLI::App& command) {
    command.add_option("STORE", stored.store, "A file or a postgresql:// URL, as for --state")
        ->required()
        ->type_name("");
  };
  const CLI::App& show_command = add_command(
      app, "show", "Print the beliefs, desires and intentions in a store", [&](CLI::App& command) {
        add_store(command);
        command.add_option("--agent", stored.agent, "Only this agent")->type_name("NAME");
        command.add_flag("--json", stored.as_json, "Write them as JSON");
      });
  const CLI::App& export_command =
      add_command(app, "export", "Write a whole store as JSON Lines", [&](CLI::App& command) {
        add_store(command);
        command.add_option("FILE", stored.file, "Where to (standard output)")->type_name("");
      });
  const CLI::App& import_command =
      add_command(app, "import", "Fill an empty store from an export", [&](CLI::App& command) {
        add_store(command);
        command.add_option("FILE", stored.file, "The export (standard input)")->type_name("");
      });

  bool as_json = false;
  const CLI::App& check_command = add_command(
      app, "check", "Report errors and likely mistakes without running", [&](CLI::App& command) {
        command.add_option("PATH", launch.paths, "Projects, .asl files, or folders to search")
            ->required()
            ->type_name("");
        command.add_flag("--json", as_json, "Write the findings as JSON, for editors");
        add_path_option(command, launch.options);
        add_config_option(command, launch.options);
      });

  const CLI::App& cluster_command =
      add_command(app, "cluster", "Look at a cluster", [&](CLI::App& command) {
        command.require_subcommand(1);
        CLI::App& status =
            *command.add_subcommand("status", "Show its nodes, partitions and backlog");
        status.add_option("URL", joining.fabric.url, "As for 'tenet serve'")
            ->required()
            ->type_name("");
        status.add_option("--agent", stored.agent, "Also say where an agent of this name lives")
            ->type_name("NAME");
        status.add_flag("--json", as_json, "Write them as JSON");
        status.footer("The exit status is 1 unless every partition has a node that works.");
      });

  TestOptions test_options;
  const CLI::App& test_command = add_command(
      app, "test", "Run the plans labelled @[test], on the virtual clock", [&](CLI::App& command) {
        command.add_option("PATH", launch.paths, "Projects, .asl files, or folders to search")
            ->required()
            ->type_name("");
        command.add_option("--junit", test_options.junit, "Also write the results as JUnit XML")
            ->type_name("FILE");
        add_text_option(command, "--seeds", "N",
                        "Try this many schedules, and name the seed that fails",
                        [&](const auto& name, const auto& text) {
                          test_options.seeds = static_cast<std::uint32_t>(std::min<std::int64_t>(
                              quantity(name, text, {{"", 1}}, "100"), 1'000'000'000));
                        });
        add_text_option(command, "--timeout", "DURATION",
                        "Virtual time after which a test has hung",
                        [&](const auto& name, const auto& text) {
                          test_options.timeout = duration(name, text);
                        });
        add_world_options(command, launch);
      });

  VerifyOptions verifying;
  const CLI::App& verify_command =
      add_command(app, "verify", "Check a property on every run, and look for deadlocks",
                  [&](CLI::App& command) { add_verify_options(command, launch, verifying); });

  std::string name;
  const CLI::App& repl_command = add_command(
      app, "repl", "Type beliefs, queries, goals and plans at a running agent",
      [&](CLI::App& command) {
        command
            .add_option("PATH", launch.paths, "A project or .asl files; without, an empty agent")
            ->type_name("");
        command.add_option("--agent", name, "The agent to talk to (the first)")->type_name("NAME");
        add_clock_option(command, launch.options);
        add_world_options(command, launch);
      });

  const CLI::App& doc_command =
      add_command(app, "doc", "Describe an internal action or function, or all of them",
                  [&](CLI::App& command) {
                    command.add_option("NAME", name, "Such as .send or math.abs")->type_name("");
                  });

  const CLI::App& mcp_command =
      add_command(app, "mcp", "Work with the tools of an MCP server", [&](CLI::App& command) {
        command.require_subcommand(1);
        CLI::App& import =
            *command.add_subcommand("import", "Print an action declaration for each tool");
        import.add_option("SERVER", name, "The NAME of an [mcp.NAME] in tenet.toml")
            ->required()
            ->type_name("");
        add_config_option(import, launch.options);
      });

  pddl::Request planning;
  const CLI::App& plan_command =
      add_command(app, "plan", "Solve a planning problem in PDDL", [&](CLI::App& command) {
        command.add_option("DOMAIN", planning.domain, "The actions")->required()->type_name("");
        command.add_option("PROBLEM", planning.problem, "The objects, the start and the goal")
            ->required()
            ->type_name("");
        command.add_flag("--optimal", planning.is_optimal, "Find a cheapest plan, not just any");
        add_text_option(command, "--timeout", "DURATION", "Give up after this long",
                        [&](const auto& option, const auto& text) {
                          planning.timeout = duration(option, text);
                        });
        add_text_option(command, "--max-memory", "SIZE",
                        "Give up when the states fill this much (2GB)",
                        [&](const auto& option, const auto& text) {
                          planning.most_bytes = byte_size(option, text);
                        });
      });

  lab::Request request;
  std::function<void()> start_experiment;
  add_command(app, "lab", "Measure when it pays to stop and think", [&](CLI::App& command) {
    command.require_subcommand(0, 1);
    for (const lab::Experiment& experiment : {lab::tileworld_experiment(), lab::mdp_experiment()})
      add_experiment(command, experiment, request, start_experiment);
  });

  const CLI::App& new_command =
      add_command(app, "new", "Start a project with two agents and a test", [&](CLI::App& command) {
        command.add_option("NAME", name, "The folder to make")->required()->type_name("");
      });

  const CLI::App& completion_command =
      add_command(app, "completion", "Print the script that completes commands in a shell",
                  [&](CLI::App& command) {
                    command.add_option("SHELL", name)
                        ->required()
                        ->type_name("")
                        ->check(CLI::IsMember({"bash", "zsh", "fish"}));
                  });

  app.require_subcommand(0, 1);
  if (argc > 1 && std::string_view(argv[1]) == "--complete")
    return complete(usage_of(app), {argv + 2, argv + argc});
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_status;
  }
  if (serve_command.parsed() && serve_command.count("--cluster") > 0)
    return run_as_node(launch, run_options, settings, !omits_inspector, joining);
  if (joining.stores.size() > 1) throw_usage_error("--state may be repeated only with --cluster");
  if (!joining.stores.empty()) run_options.state = joining.stores.front();
  if (cluster_command.parsed()) return show_cluster(joining.fabric.url, stored.agent, as_json);
  if (run_command.parsed())
    return inspects ? run_with_server(launch, run_options, settings, inspect::Mode::Run)
                    : run(launch, run_options);
  if (serve_command.parsed())
    return run_with_server(launch, run_options, settings,
                           omits_inspector ? std::nullopt : std::optional(inspect::Mode::Serve));
  if (replay_command.parsed())
    return inspects ? inspect_recording(replaying, run_options, settings)
                    : replay_recording(replaying, run_options);
  if (why_command.parsed()) return explain(launch, why);
  if (show_command.parsed()) return show(stored);
  if (export_command.parsed()) return export_store(stored);
  if (import_command.parsed()) return import_store(stored);
  if (check_command.parsed()) return check(launch, as_json);
  if (test_command.parsed()) return test(launch, test_options);
  if (verify_command.parsed()) return verify_program(launch, verifying);
  if (repl_command.parsed()) return repl(launch, name);
  if (mcp_command.parsed()) return import_mcp(launch, name);
  if (plan_command.parsed()) return pddl::solve(planning);
  if (doc_command.parsed()) return doc(name);
  if (new_command.parsed()) return new_project(name);
  if (completion_command.parsed()) return print_completion_script(name);
  if (start_experiment) {
    start_experiment();
    return 0;
  }
  fmt::print(stderr, "{}", app.help());
  return usage_status;
}

}  // namespace
}  // namespace tenet::cli

int main(int argc, char** argv) {
  try {
    const int status = tenet::cli::dispatch(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    std::fputs("error: the output could not be written\n", stderr);
  } catch (const tenet::Error& error) {
    std::fputs(error.what(), stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  return tenet::cli::usage_status;
}
