#include "verify/verifier.hpp"

#include <fmt/format.h>

#include <ranges>

#include "builtins/builtins.hpp"
#include "runtime/diagnostics.hpp"
#include "verify/judge.hpp"
#include "verify/model.hpp"
#include "verify/paths.hpp"

namespace tenet::verify {
namespace {

using Verdict = Finding::Verdict;
using Truths = Tableau::Truths;

constexpr Id states_between_polls = 1024;
// So that an endless search still finds what goes wrong early. Each look is at eight times as many.
constexpr Id states_at_first_look = 1 << 14;

// The clock has moved in a way that hides some runs.
struct NeedsTiming {
  Timing timing;
};

class Investigation {
 public:
  Investigation(const Inquiry& inquiry, Production& production, Timing timing)
      : inquiry_(inquiry),
        production_(production),
        property_(inquiry.property ? &*inquiry.property : nullptr),
        timing_(timing),
        court_(standard_builtins(), inquiry.loader, 0) {
    if (property_ != nullptr) judge_.emplace(*property_, production.probes, court_);
  }

  Finding conclude() {
    std::optional<std::string> cut;
    try {
      start();
      if (explore()) return finish();
      if (const std::optional<Timing> better = better_timing()) {
        if (property_ == nullptr || check() != Verdict::Violated) throw NeedsTiming{*better};
        finding_.verdict = Verdict::Violated;
        return finish();
      }
      is_complete_ = graph_.size() == model_->states();
      if (!is_complete_) cut = bound_met();
    } catch (const Cut& bound) {
      cut = bound.what();
    } catch (const std::bad_alloc&) {
      cut = "the memory ran out";
    }
    collect_doubts();
    if (cut) finding_.doubts.insert(finding_.doubts.begin(), *cut);
    try {
      finding_.verdict = property_ != nullptr ? check() : Verdict::Holds;
    } catch (const Cut& bound) {
      if (!cut) finding_.doubts.emplace_back(bound.what());
    }
    if (finding_.verdict == Verdict::Holds && !finding_.doubts.empty())
      finding_.verdict = Verdict::Unknown;
    return finish();
  }

 private:
  void start() {
    auto stage = std::make_unique<Stage>(production_, inquiry_.loader, true);
    Problems problems;
    stage->load(inquiry_.sources, problems);
    if (has_errors(problems)) throw Error(to_diagnostics(problems));
    model_.emplace(production_, std::move(stage), timing_);
    model_->before_running = inquiry_.poll;
    graph_.owed_in = [this](Id state) { return model_->owed_in(state); };
    graph_.paid_by = [this](Id move) { return model_->paid_by(move); };
  }

  // Breadth first. True if it has come upon a violation.
  bool explore() {
    Id next_look = states_at_first_look;
    Id depth_ends = 1;
    std::vector<Id> view;
    for (Id state = 0; state < model_->states() && state < inquiry_.max_states; ++state) {
      if (state == depth_ends) {
        if (finding_.depth == inquiry_.max_depth) break;
        ++finding_.depth;
        depth_ends = model_->states();
      }
      if (state % states_between_polls == 0) inquiry_.poll();
      const Model::Shape shape = model_->expand(state, graph_.edges);
      view.assign(1, shape.is_final ? (shape.is_deadlock ? 2 : 1) : 0);
      model_->observe(state, view);
      const auto [id, is_new] = views_.add(view);
      graph_.starts.push_back(graph_.edges.size());
      view_of_.push_back(id);
      holds_up_time_.push_back(shape.holds_up_time);

      const bool is_stuck = shape.is_deadlock && !inquiry_.allows_deadlock;
      const bool is_violation = is_new && breaks_invariant(id);
      if (is_violation || is_stuck) {
        require_answers();
        show({model_->path_to(state)});
        finding_.example->ends_in_deadlock = !is_violation;
        finding_.verdict = Verdict::Violated;
        return true;
      }
      if (state != next_look) continue;
      next_look *= 8;
      if (shows_violation_already()) return true;
    }
    return false;
  }

  std::string bound_met() const {
    return graph_.size() == inquiry_.max_states
               ? fmt::format("the search stopped at {} states", graph_.size())
               : fmt::format("the search stopped at a depth of {} moves", finding_.depth);
  }

  bool is_invariant() const {
    return property_ != nullptr && property_->root().kind == Formula::Kind::Always &&
           property_->nodes.size() == 2;
  }
  bool breaks_invariant(Id view) {
    if (!is_invariant()) return false;
    consider(view);
    return !judge_->holds(0, {}) && judge_->unasked.empty();
  }

  void require_answers() {
    if (!judge_ || judge_->unasked.empty()) return;
    inquiry_.poll();
    for (const auto& [probe, variants] : judge_->unasked)
      std::ranges::copy(variants, std::back_inserter(production_.probes[probe].variants));
    throw NeedsMoreDetail();
  }

  bool shows_violation_already() {
    if (property_ == nullptr || check() != Verdict::Violated) return false;
    // A shorter one may lie beyond what has been explored.
    if (finding_.example->loop == 0 && finding_.example->moves.size() > finding_.depth) {
      finding_.example.reset();
      finding_.values.clear();
      return false;
    }
    finding_.verdict = Verdict::Violated;
    return true;
  }

  std::optional<Timing> better_timing() {
    if (!timing_.is_slow && can_stop_time()) return Timing{true, timing_.grain};
    const std::optional<Time> grain =
        graph_.size() == model_->states() ? model_->finer_grain() : std::nullopt;
    return grain ? std::optional(Timing{timing_.is_slow, *grain}) : std::nullopt;
  }

  bool holds_up_time() const {
    return std::ranges::find(holds_up_time_, true) != holds_up_time_.end();
  }

  // Agents can stay busy for ever while a timer is set, and a real clock would not wait for them.
  bool can_stop_time() {
    if (!holds_up_time()) return false;
    const std::vector<Truths> truths(holds_up_time_.begin(), holds_up_time_.end());
    Tableau tableau;
    PathSearch search(graph_, tableau, truths, inquiry_.poll);
    search.forgiven.of[Debts::World] = Debts::advance;
    const std::vector<bool> can =
        search.find_all(tableau.release(tableau.constant(false), tableau.proposition(0, true)));
    return std::ranges::find(can, true) != can.end();
  }

  void collect_doubts() {
    std::set<std::string>& doubts = production_.doubts;
    if (production_.used.has(Fate::Use::Generator))
      doubts.insert("the program uses its random generator in a way that cannot be followed");
    if (production_.used.has(Fate::Use::Clock))
      doubts.insert("the program reads the clock, and only one time of starting was tried");
    if (model_ && model_->measures_time())
      doubts.insert("the program measures a time that could have any length");
    const Project& project = inquiry_.sources.project;
    if (!project.environment.name.empty() && !production_.declares_changes)
      doubts.insert(fmt::format("no may:: rule says what the environment {} can do",
                                project.environment.name));
    if (!project.other_java.empty()) doubts.insert("the project names classes that were not run");
    finding_.doubts.assign(doubts.begin(), doubts.end());
  }

  std::vector<Term> facts_in(Id view) const {
    std::vector<Term> facts;
    for (const Id sighting : views_[view].subspan(1))
      std::ranges::copy(model_->facts_of(sighting), std::back_inserter(facts));
    return facts;
  }

  void consider(Id view) {
    const Id ending = views_[view][0];
    judge_->consider(facts_in(view),
                     ending == 0 ? Term() : Term::atom(ending == 1 ? "done" : "deadlock"));
  }

  std::vector<std::vector<Term>> values_of_variables() {
    if (property_->variables.empty()) return {{}};
    std::vector<std::vector<Term>> all;
    Texts seen;
    for (Id view = 0; view < views_.size(); ++view) {
      if (view % states_between_polls == 0) inquiry_.poll();
      consider(view);
      for (std::vector<Term>& values : judge_->values_of_variables())
        if (seen.add(Model::text_of(values)).is_new) all.push_back(std::move(values));
    }
    return all;
  }

  // On what has been explored. A path that it finds there is real, but the lack of one proves
  // nothing unless that is all.
  Verdict check() {
    const auto& nodes = property_->nodes;
    const bool is_wish = property_->root().kind == Formula::Kind::Possibly;
    const bool is_whole = is_complete_ && finding_.doubts.empty();
    if (!is_whole && std::ranges::count(nodes, Formula::Kind::Possibly, &Formula::Node::kind) > 0)
      return Verdict::Unknown;
    require_answers();
    if (is_invariant()) return Verdict::Holds;
    const std::vector<std::vector<Term>> all_values = values_of_variables();
    if (std::ranges::any_of(production_.probes, &Probe::meets_rules)) {
      for (const std::vector<Term>& values : all_values) label_views(values);
      require_answers();
    }
    for (const std::vector<Term>& values : all_values) {
      const std::vector<Truths> truths = label(values);
      const auto root = static_cast<std::uint32_t>(nodes.size() - 1);
      Tableau tableau;
      const Id wanted = translate(is_wish ? nodes[root].left : root, is_wish, tableau);
      const std::optional<Path> path =
          PathSearch(graph_, tableau, truths, inquiry_.poll).find(wanted);
      finding_.example.reset();
      if (path) show(*path);
      if (path.has_value() == is_wish) continue;
      for (std::size_t i = 0; i < values.size(); ++i)
        finding_.values.emplace_back(property_->variables[i], values[i]);
      return Verdict::Violated;
    }
    return Verdict::Holds;
  }

  // For each view, which queries hold, by their places in the formula.
  std::vector<Truths> label_views(std::span<const Term> values) {
    const auto& nodes = property_->nodes;
    std::vector<Truths> by_view(views_.size());
    for (Id view = 0; view < views_.size(); ++view) {
      if (view % states_between_polls == 0) inquiry_.poll();
      consider(view);
      for (std::size_t node = 0; node < nodes.size(); ++node)
        if (nodes[node].kind == Formula::Kind::Query && judge_->holds(nodes[node].left, values))
          by_view[view] |= Truths{1} << node;
    }
    return by_view;
  }

  // The same for each state, and which inner `possibly` hold.
  std::vector<Truths> label(std::span<const Term> values) {
    const auto& nodes = property_->nodes;
    const std::vector<Truths> by_view = label_views(values);
    std::vector<Truths> truths;
    truths.reserve(view_of_.size());
    for (const Id view : view_of_) truths.push_back(by_view[view]);
    for (std::size_t node = 0; node + 1 < nodes.size(); ++node) {
      if (nodes[node].kind != Formula::Kind::Possibly) continue;
      Tableau tableau;
      const Id wanted = translate(nodes[node].left, true, tableau);
      const std::vector<bool> can =
          PathSearch(graph_, tableau, truths, inquiry_.poll).find_all(wanted);
      for (Id state = 0; state < graph_.size(); ++state)
        if (can[state]) truths[state] |= Truths{1} << node;
    }
    return truths;
  }

  // The part of the formula, or its negation.
  Id translate(std::uint32_t place, bool is_affirmed, Tableau& tableau) const {
    using Kind = Formula::Kind;
    const auto& [kind, left, right] = property_->nodes[place];
    if (kind == Kind::Query || kind == Kind::Possibly)
      return tableau.proposition(place, is_affirmed);
    const Id first = translate(left, is_affirmed != (kind == Kind::Not), tableau);
    if (kind == Kind::Not) return first;
    if (kind == Kind::Always || kind == Kind::Eventually)
      return (kind == Kind::Eventually) == is_affirmed
                 ? tableau.until(tableau.constant(true), first)
                 : tableau.release(tableau.constant(false), first);
    const Id second = translate(right, is_affirmed, tableau);
    if (kind == Kind::Until)
      return is_affirmed ? tableau.until(first, second) : tableau.release(first, second);
    return (kind == Kind::And) == is_affirmed ? tableau.both(first, second)
                                              : tableau.either(first, second);
  }

  void show(const Path& path) {
    Example& example = finding_.example.emplace(Example{{}, path.loop.size()});
    example.probes = production_.probes;
    const auto look_at = [&](Id state) {
      std::string& text = example.sightings.emplace_back();
      for (const Id sighting : views_[view_of_[state]].subspan(1))
        text += Model::text_of(model_->facts_of(sighting));
    };
    look_at(0);
    for (const std::vector<Edge>* part : {&path.stem, &path.loop}) {
      for (const Edge& edge : *part) {
        example.moves.push_back(model_->move(edge.move));
        look_at(edge.state);
      }
    }
  }

  // A slip of the keys would make most properties hold.
  void note_what_never_holds() {
    const std::map<std::string_view, Id> agents = model_->local_states_by_name();
    std::set<double> found;
    for (Id view = 0; view < views_.size() && is_complete_; ++view)
      for (const Term& fact : facts_in(view)) found.insert(fact[SeenProbe].number());
    for (std::size_t i = 0; i < property_->probes.size(); ++i) {
      const Probe& probe = property_->probes[i];
      std::string note;
      if (probe.agent && !agents.contains(probe.agent.name())) {
        const std::string all = fmt::format("{}", fmt::join(std::views::keys(agents), ", "));
        if (is_complete_)
          throw_usage_error(
              fmt::format("in the property, {} is no agent of the program", probe.agent.name()),
              "they are " + all);
        note = fmt::format("{} is not among the agents that were met: {}", probe.agent.name(), all);
      } else if (is_complete_ && probe.kind != Probe::Kind::Fails &&
                 !found.contains(static_cast<double>(i))) {
        note = property_->probe_texts[i] + " is true in no state";
      }
      if (!note.empty() && std::ranges::count(finding_.notes, note) == 0)
        finding_.notes.push_back(note);
    }
  }

  // Where to look, for one who wants it to end.
  void note_what_is_large() {
    const std::map<std::string_view, Id> agents = model_->local_states_by_name();
    const auto most =
        std::ranges::max_element(agents, {}, [](const auto& each) { return each.second; });
    if (most != agents.end())
      finding_.notes.push_back(
          fmt::format("{} has the most states of its own: {}", most->first, most->second));
    if (timing_.grain != never)
      finding_.notes.push_back(
          fmt::format("the clock had to move {} ms at a time; a coarser search found no violation",
                      static_cast<double>(timing_.grain) / 1000));
  }

  Finding finish() {
    if (finding_.verdict != Verdict::Unknown) finding_.doubts.clear();
    if (finding_.verdict == Verdict::Unknown) finding_.example.reset();
    if (model_ && property_ != nullptr) note_what_never_holds();
    if (model_ && finding_.verdict == Verdict::Unknown && !is_complete_) note_what_is_large();
    if (timing_.is_slow && !inquiry_.is_slow)
      finding_.notes.emplace_back(
          "agents can stay busy while a timer is set, so --slow was assumed");
    if (finding_.verdict == Verdict::Holds) {
      finding_.assumptions.assign(production_.assumptions.begin(), production_.assumptions.end());
      if (!timing_.is_slow && holds_up_time())
        finding_.assumptions.emplace_back("steps and mail take no time; --slow drops that");
    }
    finding_.states = graph_.size();
    finding_.moves = graph_.starts.back();
    finding_.agent_states = model_ ? model_->local_states() : 0;
    return std::move(finding_);
  }

  const Inquiry& inquiry_;
  Production& production_;
  const Formula* property_;
  Timing timing_;
  AgentSystem court_;  // Where the judge sits.
  std::optional<Judge> judge_;
  std::optional<Model> model_;
  Graph graph_;
  // All that a formula can see of a state: how it ends, if it does, and a sighting of each agent.
  Lists views_;
  std::vector<Id> view_of_;
  std::vector<bool> holds_up_time_;
  bool is_complete_ = false;
  Finding finding_;
};

}  // namespace

Finding verify(const Inquiry& inquiry) {
  Production production;
  if (inquiry.property) production.probes = inquiry.property->probes;
  for (Timing timing{inquiry.is_slow};;) {
    try {
      return Investigation(inquiry, production, timing).conclude();
    } catch (const NeedsMoreDetail&) {
      continue;
    } catch (const NeedsTiming& need) {
      timing = need.timing;
    }
  }
}

}  // namespace tenet::verify
