// However an ordinary run of a generated program ends, the checker has to know that it can.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "builtins/builtins.hpp"
#include "verify/story.hpp"

namespace tenet::verify {
namespace {

constexpr std::array agent_names{"a", "b", "c"};

class Files final : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) const override {
    const auto found = by_path.find(path);
    return found != by_path.end() ? std::optional(found->second) : std::nullopt;
  }
  std::vector<std::string> list(const std::string& /*folder*/) const override { return {}; }

  std::map<std::string, std::string> by_path;
};

// Each agent logs what it sees, so the logs tell the order in which things happened.
std::string generated_agent(Random& dice, std::uint32_t self, std::uint32_t agents) {
  static constexpr std::array steps{
      ".send({0}, tell, m({1}))",
      ".send({0}, achieve, note({1}))",
      ".send({0}, askOne, log(_), log(L{2})); .length(L{2}, N{2}); !note(N{2})",
      ".broadcast(tell, m({1}))",
      ".count(m(_), C{2}); !note(C{2})",
      ".random([x, y], R{2}); !note(R{2})",
      ".wait(5); !note(woke)",
      ".wait(m(_), 5, _)",
      "!!note(later)",
      "+s({1})",
      "if (s(S{2})) {{ !note(S{2}) }}",
      "if (.swap(none, s({1}))) {{ !note(won) }}",
  };
  std::string body;
  for (std::uint32_t step = 0; step < 5 - agents; ++step)
    body += fmt::format(fmt::runtime(steps.at(dice.below(steps.size()))),
                        agent_names.at((self + 1 + dice.below(agents - 1)) % agents), self, step) +
            "; ";
  return "belief s(N: int) key none shared. log([]). !go. +!go <- " + body +
         "!note(end). @[atomic] +!note(X) : log(L) <- -+log([X|L]).";
}

// As a query about the logs.
std::string end_of_ordinary_run(const Inquiry& inquiry, std::uint32_t agents, std::int64_t seed) {
  AgentSystem system(standard_builtins(), inquiry.loader, static_cast<std::uint64_t>(seed));
  Problems problems;
  add_sources(system, inquiry.sources, problems);
  SeededChooser shuffled(seed);
  FixedChooser usual;
  while (system.has_runnable() || system.next_timer() != never) {
    if (!system.has_runnable()) system.set_time(system.next_timer());
    system.run_rounds(1000, never, seed == 0 ? static_cast<Chooser&>(usual) : shuffled, nullptr);
  }
  std::string query = "done";
  for (const char* name : std::span(agent_names).first(agents)) {
    const BeliefTable& log =
        *system.find(Term::atom(name))->beliefs.find(intern({.name = "log", .arity = 1}));
    query += fmt::format(" & believes({}, {})", name, readable(log.bare_literal(log.first())));
  }
  return query;
}

TEST(Verify, ReachesEveryEndThatAnOrdinaryRunDoes) {
  const char* const wanted = std::getenv("TENET_PROGRAMS");
  const std::int64_t programs = wanted != nullptr ? std::stoi(wanted) : 5;
  std::size_t ends_seen = 0;
  for (std::int64_t seed = 1; seed <= programs; ++seed) {
    Random dice(seed * 7919);
    const std::uint32_t agents = seed % 6 == 0 ? 3 : 2;
    const auto files = std::make_shared<Files>();
    std::vector<std::filesystem::path> paths;
    std::string listing;
    for (std::uint32_t agent = 0; agent < agents; ++agent) {
      paths.emplace_back(fmt::format("{}.asl", agent_names.at(agent)));
      listing += (files->by_path[paths.back()] = generated_agent(dice, agent, agents)) + "\n";
    }
    SCOPED_TRACE(listing);
    Problems problems;
    Inquiry inquiry{read_sources(paths, *files, problems), Loader(files, {})};

    std::set<std::string> ends;
    for (std::int64_t run = 0; run < 60; ++run)
      ends.insert(end_of_ordinary_run(inquiry, agents, run));
    ends_seen += ends.size();
    // A formula has at most 30 parts.
    for (auto end = ends.begin(); end != ends.end();) {
      std::string formula = "true";
      for (int part = 0; part < 7 && end != ends.end(); ++part)
        formula += fmt::format(" & (possibly eventually {})", *end++);
      inquiry.property = Formula::parse(formula);
      const Finding finding = verify(inquiry);
      ASSERT_EQ(finding.verdict, Finding::Verdict::Holds)
          << formula << fmt::format("{}", fmt::join(finding.doubts, "\n"));
    }

    // The run that it gives for one of them is checked against a real world, move by move.
    inquiry.property = Formula::parse(fmt::format("always not ({})", *ends.rbegin()));
    const Finding finding = verify(inquiry);
    ASSERT_TRUE(finding.example);
    EXPECT_FALSE(tell(inquiry, *finding.example, std::nullopt).lines.empty());
  }
  EXPECT_GT(ends_seen, programs);
}

}  // namespace
}  // namespace tenet::verify
