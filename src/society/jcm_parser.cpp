// The grammar of `.jcm` files.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "society/jcm.hpp"
#include "society/jcm_tokens.hpp"
#include "syntax/limits.hpp"
#include "syntax/locate.hpp"

namespace tenet::society {
namespace {

using syntax::Kind;

// What the files of one project share.
struct JcmLoad {
  const FileSystem& files;
  syntax::Reporter reporter;
  Jcm jcm{};
  std::set<std::string> opened{};
  std::map<std::string, std::size_t> agent_positions{};
};

void read_jcm_file(JcmLoad& load, const std::string& path, std::string text);

std::string with_suffix(std::string path, std::string_view suffix) {
  return std::filesystem::path(path).has_extension() ? path : path.append(suffix);
}

class JcmParser {
 public:
  JcmParser(JcmLoad& load, const std::shared_ptr<const SourceFile>& file)
      : load_(load), jcm_(load.jcm), reporter_(load.reporter), file_(file), in_(file, reporter_) {}

  void run() {
    if (!in_.accept_word("mas")) in_.fail_expecting("'mas' and the project's name");
    const Mention name = in_.word("the project's name");
    if (in_.accept_word("uses")) in_.values([&] { use(in_.word_or_string("a project's file")); });
    jcm_.project.name = name.text;
    if (!in_.at(Kind::OpenBrace)) in_.fail_expecting("'{'");
    in_.block([&] { section(); });
    in_.expect(Kind::End, "nothing after the project");
  }

 private:
  void use(const Mention& name) {
    const std::string path = syntax::normal_path(
        (std::filesystem::path(file_->path()).parent_path() / with_suffix(name.text, ".jcm"))
            .generic_string());
    if (load_.opened.contains(path)) return;
    if (load_.opened.size() >= limits::directive_nesting)
      in_.fail(name.span, fmt::format("this is past the limit of {} project files",
                                      limits::directive_nesting));
    std::optional<std::string> text = load_.files.read(path);
    text ? read_jcm_file(load_, path, std::move(*text))
         : reporter_.error("missing-file", name.span, "cannot find " + syntax::in_quotes(path));
  }

  void needs_java(const Span& span, const std::string& what, std::string help) {
    jcm_.project.has_parts_elsewhere = true;
    jcm_.project.other_java.push_back({{.code = "needs-java",
                                        .span = span,
                                        .message = what + " needs Java",
                                        .help = std::move(help)}});
  }
  void remote(const Span& span) {
    needs_java(span, "another node", "remove it: all the agents of a run are in one process");
  }

  // One that Tenet does not know may be for some Java class, unless it is plainly a slip.
  void skip_parameter(const Mention& name, const std::vector<std::string_view>& known) {
    if (std::ranges::count(known, name.text) == 0)
      if (const std::string hint = syntax::suggestion(name.text, known); !hint.empty())
        reporter_.warn("option", name.span, "nothing reads " + syntax::in_quotes(name.text), hint);
    in_.values([&] { in_.call("a value"); });
  }

  // Each kind of name has to be unique within its file or block.
  void define(std::string_view kind, const Mention& name, const std::string& scope = {}) {
    const auto [earlier, is_new] = defined_.try_emplace({scope, name.text}, name);
    if (!is_new) report_twice(kind, name, earlier->second, reporter_);
  }

  // What a used project defines may be added to.
  template <class Item>
  static Item& entry_for(std::vector<Item>& all, const Mention& name, Item fresh) {
    const auto found =
        std::ranges::find_if(all, [&](const Item& each) { return each.name.text == name.text; });
    return found != all.end() ? *found : all.emplace_back(std::move(fresh));
  }

  void section() {
    if (in_.accept_word("agent")) return agent();
    if (in_.accept_word("workspace")) return workspace();
    if (in_.accept_word("organisation")) return organisation();
    if (in_.accept_word("institution")) return institution();
    if (in_.accept_word("node")) return node();
    if (in_.accept_word("uses")) {
      needs_java(in_.parameter().span, "a package", "copy its sources into the project");
      return in_.values([&] { in_.call("a package"); });
    }
    static const std::vector<std::string_view> sections{"agent",      "workspace", "organisation",
                                                        "asl-path",   "org-path",  "java-path",
                                                        "class-path", "platform"};
    const bool has_colon = in_.at_parameter();
    const Mention key = in_.word("'agent', 'workspace' or 'organisation'");
    if (!has_colon || std::ranges::count(std::span(sections).subspan(3), key.text) == 0)
      in_.fail(key.span, "unknown section " + syntax::in_quotes(key.text),
               hint_for(key.text, sections));
    in_.expect(Kind::Colon, "':'");
    in_.values([&] {
      const Mention value = in_.call(key.text == "platform" ? "a platform" : "a folder");
      if (key.text == "platform") platform(value);
      if (key.text == "org-path") jcm_.organisation_paths.push_back(value.text);
      // An artifact's source is beside the Java class that it stands for.
      if (key.text == "asl-path" || key.text == "java-path")
        jcm_.project.source_paths.push_back(value.text);
    });
  }

  void platform(const Mention& name) {
    if (name.text != "local" && name.text != "centralised" && name.text != "cartago" &&
        !name.text.ends_with("WebInspector"))
      needs_java(name.span, "the platform " + syntax::in_quotes(name.text),
                 "remove it; 'tenet serve' puts the agents behind an HTTP API");
  }

  void node() {
    remote(in_.word("the node's name").span);
    in_.accept_word("running");
    in_.expect(Kind::At, "'@' and the node's address");
    in_.word_or_string("the node's address");
    if (in_.accept(Kind::Colon)) in_.word("a port");
  }

  void institution() {
    needs_java(in_.name("an institution's name").span, "an institution", "remove it");
    if (in_.accept(Kind::Colon)) in_.word_or_string("a file");
    in_.block([&] { skip_parameter(in_.parameter(), {}); });
  }

  Mention local(Mention name) {
    if (in_.accept(Kind::At)) remote(in_.word("a node").span);
    return name;
  }

  // `space::name`, or the name alone.
  std::pair<std::string, Mention> qualified(std::string_view what) {
    Mention first = in_.at(Kind::Star) ? in_.star() : in_.word_or_string(what);
    if (!in_.accept(Kind::DoubleColon)) return {"default", std::move(first)};
    return {first.text, in_.at(Kind::Star) ? in_.star() : in_.word_or_string(what)};
  }

  void agent() {
    const Mention name = in_.name("an agent's name");
    define("agent", name, "/agents");
    const auto [position, is_new] =
        load_.agent_positions.try_emplace(name.text, jcm_.agents.size());
    if (is_new) jcm_.agents.push_back({{name.text, name.text + ".asl", name.span}});
    Jcm::Agent& made = jcm_.agents[position->second];
    if (in_.accept(Kind::Colon)) {
      const Mention source = in_.file_name();
      made.entry.source = with_suffix(source.text, ".asl");
      made.entry.span = source.span;
    }
    in_.block([&] { agent_parameter(name, made); });
  }

  void agent_parameter(const Mention& name, Jcm::Agent& made) {
    static const std::map<std::string_view, std::string_view> classes{
        {"ag-class", "agentClass"},
        {"ag-arch", "agentArchClass"},
        {"ag-bb-class", "beliefBaseClass"}};
    static const std::vector<std::string_view> options{
        "verbose", "events",       "intBels",           "tro",       "nrcbp",
        "cycles",  "cycles_sense", "cycles_deliberate", "cycles_act"};
    const Mention key = in_.parameter();
    AgentEntry& entry = made.entry;
    if (key.text == "beliefs") {
      in_.values([&] { entry.beliefs.push_back(in_.literal("a belief")); });
    } else if (key.text == "goals") {
      in_.values([&] { entry.goals.push_back(in_.literal("a goal")); });
    } else if (key.text == "instances") {
      in_.values([&] { instances(made); });
    } else if (key.text == "join") {
      in_.values([&] { jcm_.joins.push_back({name, local(in_.word_or_string("a workspace"))}); });
    } else if (key.text == "focus") {
      in_.values([&] {
        const auto [space, artifact] = qualified("an artifact");
        jcm_.focuses.push_back({name, local(artifact), space});
      });
    } else if (key.text == "roles") {
      in_.values([&] {
        const Mention role = in_.word("a role");
        if (!in_.accept_word("in")) in_.fail_expecting("'in' and a group");
        jcm_.plays.push_back({name, role, local(in_.word("a group"))});
      });
    } else if (const auto role = classes.find(key.text); role != classes.end()) {
      in_.values([&] {
        const Mention use = in_.call("a class");
        syntax::use_class(role->second, {use.text, use.span}, jcm_.project);
        if (key.text == "ag-class") entry.agent_class = {use.text, use.span};
      });
    } else if (std::ranges::count(options, key.text) > 0) {
      const Mention value = in_.word_or_string("the option's value");
      syntax::apply_option({{key.text, key.span}, {value.text, value.span}}, entry.options,
                           jcm_.project, reporter_);
    } else {
      skip_parameter(
          key, {"beliefs", "goals", "instances", "join", "focus", "roles", "debug", "verbose"});
    }
  }

  void instances(Jcm::Agent& made) {
    const Mention value = in_.name("a number of agents, or their names");
    if (std::isalpha(static_cast<unsigned char>(value.text[0])) != 0 ||
        static_cast<unsigned char>(value.text[0]) >= 0x80)
      return made.names.push_back(value);
    const std::uint64_t count =
        syntax::whole_number({value.text, value.span}, 0, "the number of agents", reporter_)
            .value_or(1);
    if (count > limits::agent_instances)
      in_.fail(value.span,
               fmt::format("this is past the limit of {} agents", limits::agent_instances));
    made.entry.instances = static_cast<std::uint32_t>(count);
  }

  void workspace() {
    const Mention name = in_.name("a workspace's name");
    define("workspace", name);
    Jcm::Workspace& made = entry_for(jcm_.workspaces, name, {name});
    in_.block([&] {
      if (in_.accept_word("artifact")) return artifact(made);
      if (in_.accept_word("debug")) return;
      const Mention key = in_.parameter();
      if (key.text == "agents")
        return in_.values([&] { jcm_.joins.push_back({qualified("an agent").second, name}); });
      if (key.text == "host" || key.text == "node") remote(key.span);
      skip_parameter(key, {"agents", "debug", "host", "node"});
    });
  }

  void artifact(Jcm::Workspace& home) {
    const Mention name = in_.name("an artifact's name");
    define("artifact", name, home.name.text);
    in_.expect(Kind::Colon, "':' and the artifact's class");
    const Mention class_name = in_.word_or_string("the artifact's class");
    entry_for(home.artifacts, name, {name}) = {name, class_name, in_.arguments()};
    in_.block([&] {
      const Mention key = in_.parameter();
      if (key.text != "focused-by") return skip_parameter(key, {"focused-by"});
      in_.values([&] {
        const auto [space, agents] = qualified("an agent");
        jcm_.focuses.push_back({agents, {home.name.text + "." + name.text, name.span}, space});
      });
    });
  }

  void organisation() {
    const Mention name = in_.name("an organisation's name");
    define("organisation", name, "/organisations");
    Jcm::Instance& made =
        entry_for(jcm_.organisations, name, {name, {name.text + ".xml", name.span}});
    if (in_.accept(Kind::Colon)) {
      made.file = in_.file_name();
      made.file.text = with_suffix(made.file.text, ".xml");
    }
    in_.block([&] {
      if (in_.accept_word("group")) return board(made, made.groups, {});
      if (in_.accept_word("scheme")) return board(made, made.schemes, {});
      if (in_.accept_word("debug")) return;
      const Mention key = in_.parameter();
      if (key.text == "agents")
        return in_.values([&] { jcm_.joins.push_back({qualified("an agent").second, name}); });
      if (key.text == "situated") needs_java(key.span, "an institution", "remove it");
      if (key.text == "host" || key.text == "node") remote(key.span);
      skip_parameter(key, {"agents", "debug", "situated"});
    });
  }

  void board(Jcm::Instance& home, std::vector<Jcm::Board>& all, const std::string& parent) {
    const bool is_group = &all == &home.groups;
    const Mention name = in_.name(is_group ? "a group's name" : "a scheme's name");
    define("group or scheme", name, home.name.text);
    in_.expect(Kind::Colon, "':' and its type in the specification");
    const Mention type = in_.word("its type in the specification");
    // A position, since subgroups are added meanwhile.
    const auto position = &entry_for(all, name, {name, type, parent}) - all.data();
    in_.block([&] {
      if (is_group && in_.accept_word("group")) return board(home, all, name.text);
      if (in_.accept_word("debug")) return;
      Jcm::Board& made = all.begin()[position];
      const Mention key = in_.parameter();
      if (key.text == "owner") {
        made.owner = in_.name("an agent");
      } else if (is_group && key.text == "responsible-for") {
        in_.values([&] { made.schemes.push_back(in_.name("a scheme")); });
      } else if (is_group && key.text == "players") {
        in_.values([&] {
          const Mention player = in_.name("an agent");
          if (in_.at_parameter()) in_.fail_expecting("the role of " + player.text);
          jcm_.plays.push_back({player,
                                in_.word("the role of " + player.text),
                                {home.name.text + "." + name.text, name.span}});
        });
      } else {
        skip_parameter(key, {"owner", "responsible-for", "players", "debug"});
      }
    });
  }

  JcmLoad& load_;
  Jcm& jcm_;
  syntax::Reporter& reporter_;
  std::shared_ptr<const SourceFile> file_;
  JcmTokens in_;
  std::map<std::pair<std::string, std::string>, Mention> defined_;
};

void read_jcm_file(JcmLoad& load, const std::string& path, std::string text) {
  load.opened.insert(syntax::normal_path(path));
  const std::string url = "file:" + path.substr(path.rfind('/') + 1);
  if (const auto file = syntax::open_source(path, url, std::move(text), load.reporter))
    JcmParser(load, file).run();
}

}  // namespace

std::optional<Jcm> parse_jcm(const std::string& path, std::string text, const FileSystem& files,
                             Problems& problems) {
  JcmLoad load{files, syntax::Reporter(problems)};
  try {
    read_jcm_file(load, path, std::move(text));
  } catch (const syntax::SyntaxError&) {
    return std::nullopt;
  }
  return load.reporter.failed() ? std::nullopt : std::optional(std::move(load.jcm));
}

}  // namespace tenet::society
