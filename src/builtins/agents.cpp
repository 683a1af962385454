#include <filesystem>

#include "builtins/answers.hpp"
#include "builtins/groups.hpp"
#include "builtins/listing.hpp"
#include "builtins/regex.hpp"
#include "term/literal.hpp"
#include "term/print.hpp"

namespace tenet::builtins {
namespace {

Society& society(const Call& call) { return call.mind().society; }

// For a change to the world, which the caller's next step must be able to see.
Society& changing_society(const Call& call) {
  call.mind().end_slice();
  return society(call);
}

Term name_argument(const Call& call) {
  call.expect(0, !call[0].is_open() && !call.text(call[0]).empty(), "a name");
  return Term::atom(call.text(call[0]));
}

bool my_name(Call& call) { return call.give(0, call.mind().agent.name); }

bool all_names(Call& call) { return call.give(0, society(call).agent_names()); }

bool is_alive(Call& call) { return society(call).has_agent(name_argument(call)); }

bool create_agent(Call& call) {
  if (call.size() > 2 && call.list(2).is_cons())
    call.error(call.text(call[2].head()) + " needs a Java class, which Tenet cannot load");
  const std::string source(call.size() > 1 ? call.string(1) : "");
  if (!call[0].is_variable()) {
    changing_society(call).create_agent(name_argument(call), source, call.span());
    return true;
  }
  std::string name = call.text(call[0]);
  name[0] = name[0] == '_' ? 'a' : static_cast<char>(name[0] - 'A' + 'a');
  const Term wanted = society(call).spare_name(Term::atom(name));
  return call.give(
      0, Term::string(changing_society(call).create_agent(wanted, source, call.span()).name()));
}

bool kill_agent(Call& call) {
  return changing_society(call).kill_agent(name_argument(call),
                                           call.size() > 1 ? call.number(1) : 0);
}

bool clone(Call& call) {
  changing_society(call).clone_agent(name_argument(call), calling_intention(call).id);
  return true;
}

std::string in_project(const Call& call, const std::string& path) {
  return (std::filesystem::path(society(call).loader().paths().project_folder) / path).string();
}

bool save_agent(Call& call) {
  const Agent& agent = call.mind().agent;
  const PrintOptions readable{.readable = true};
  std::string text = "// beliefs and rules\n";
  for (const auto& [functor, table] : agent.beliefs.tables()) {
    for (Row row = table->first(); row != no_row; row = table->next(row)) {
      Term belief = table->literal(row);
      if (belief.annotations() == words.from_self) belief = with_annotations(belief, Term::nil());
      const Rule* rule = table->entry(row).rule;
      text +=
          rule != nullptr
              ? rule->source_text(Term::structure(words.rule, {belief, rule->source.term[1]}), true)
              : to_text(belief, readable);
      text += ".\n";
    }
  }
  text += "\n\n// initial goals\n";
  for (const Term& goal : elements(call.size() > 1 ? call.list(1) : empty_list))
    text += "!" + to_text(goal, readable) + ".\n";
  society(call).write_file(in_project(call, call.text(call[0])), text + plans_as_text(agent, true));
  call.mind().end_slice();
  return true;
}

bool stop_mas(Call& call) {
  const bool has_status = call.size() > 1 && call[1].is_number();
  changing_society(call).stop(call.size() > 0 ? call.number(0) : 0,
                              has_status ? static_cast<int>(call.integer(1) & 0xFF) : 0);
  return true;
}

std::string service_argument(const Call& call) {
  return call.text(call.expect(0, !call[0].is_variable(), "a service"));
}

template <bool offered>
bool offer_service(Call& call) {
  changing_society(call).offer_service(service_argument(call), offered);
  return true;
}

bool df_search(Call& call) {
  return call.give(call.size() - 1, society(call).providers(service_argument(call)));
}

bool df_subscribe(Call& call) {
  changing_society(call).subscribe(service_argument(call));
  return true;
}

// A relative folder is looked for in the project's folder, and then in the working one.
bool list_files(Call& call) {
  std::string folder(call.string(0));
  while (folder.size() > 1 && folder.ends_with('/')) folder.pop_back();
  ListBuilder found;
  for (const std::string& root : {in_project(call, folder), folder}) {
    const std::vector<std::string> paths = society(call).loader().files().list(root);
    for (const std::string& path : paths)
      if (call.size() < 3 ||
          matches_whole(call.string(1), std::filesystem::path(path).filename().string()))
        found.add(Term::string(folder + path.substr(root.size())));
    if (!paths.empty()) break;
  }
  return call.give(call.size() - 1, found.finish());
}

constexpr Builtin agents_table[] = {
    {.name = ".my_name",
     .signature = "-Name",
     .doc = "The agent's name.",
     .example = ".my_name(Me); .atom(Me)",
     .run = my_name},
    {.name = ".all_names",
     .signature = "-Names",
     .doc = "The names of all agents.",
     .example = ".my_name(Me); .all_names(All); .member(Me, All)",
     .run = all_names,
     .reads = Reads::Anything},
    {.name = ".tenet.is_alive", .signature = "+Name", .run = is_alive, .reads = Reads::Anything},
    {.name = ".create_agent",
     .signature = "?Name | ?Name, +File | ?Name, +File, +Classes",
     .doc =
         "Starts an agent from a source file, or one with no plans. A name that is taken gets "
         "`_1`, `_2` and so on added. An unbound `Name` "
         "is named after the variable, and receives the name as a string. `Classes` must be empty.",
     .example = ".create_agent(Helper); Helper == \"helper\"",
     .run = create_agent},
    {.name = ".kill_agent",
     .signature = "+Name | +Name, +Delay",
     .doc = "Removes an agent, and fails if there is none. With a delay in milliseconds, it first "
            "gets `+jag_shutting_down(Delay)`.",
     .example = ".create_agent(bob); .kill_agent(bob); .all_names([_])",
     .run = kill_agent,
     .timed_from = 2},
    {.name = ".clone",
     .signature = "+Name",
     .doc = "Starts a copy of the agent, with its beliefs, plans, events and every intention but "
            "the caller's.",
     .example = "+age(7); .clone(twin); .send(twin, askOne, age(_), age(7))",
     .run = clone},
    {.name = ".save_agent",
     .signature = "+File | +File, +Goals",
     .doc = "Writes the agent's beliefs, rules and plans as a source file, with `Goals` as its "
            "initial goals. The path is relative to the project.",
     .example = "+age(7); .save_agent(\"saved.asl\"); .create_agent(heir, \"saved.asl\"); "
                ".send(heir, askOne, age(_), age(7))",
     .run = save_agent},
    {.name = ".stopMAS",
     .signature = " | +Delay | +Delay, +ExitStatus",
     .doc = "Ends the run. With a delay in milliseconds, every agent first gets "
            "`+jag_shutting_down(Delay)`.",
     .example = ".stopMAS(100)",
     .run = stop_mas,
     .traits = Builtin::NotInContext,
     .timed_from = 1},
    {.name = ".df_register",
     .signature = "+Service | +Service, ?Type",
     .doc = "Lists the agent in the directory as a provider of the service. The type is ignored.",
     .example = ".df_register(baker); .my_name(Me); .df_search(baker, [Me])",
     .run = offer_service<true>},
    {.name = ".df_deregister",
     .signature = "+Service | +Service, ?Type",
     .doc = "Takes the agent off that list.",
     .example = ".df_register(baker); .df_deregister(baker); .df_search(baker, [])",
     .run = offer_service<false>},
    {.name = ".df_search",
     .signature = "+Service, -Providers | +Service, ?Type, -Providers",
     .doc = "The providers of a service, sorted by name.",
     .example = ".df_search(\"plumber\", [])",
     .run = df_search,
     .reads = Reads::Anything},
    {.name = ".df_subscribe",
     .signature = "+Service | +Service, ?Type",
     .doc = "Asks to be told `provider(Agent, \"service\")[source(df)]` of each present and future "
            "provider.",
     .example =
         ".df_subscribe(baker); .df_register(baker); .wait(provider(_, \"baker\")[source(df)])",
     .run = df_subscribe},
    {.name = ".list_files",
     .signature = "+Folder, -Paths | +Folder, +Pattern, -Paths",
     .doc = "The files under a folder, at any depth and sorted; only those whose whole names match "
            "the regular expression, if one is given.",
     .example = R"(.list_files("no such folder", ".*[.]asl", []))",
     .run = list_files,
     .reads = Reads::Anything},
};

}  // namespace

BuiltinGroup agents() { return {"Agents and the directory", agents_table}; }

}  // namespace tenet::builtins
