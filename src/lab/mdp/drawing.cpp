#include "lab/mdp/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lab/mdp/layout.hpp"
#include "lab/refusal.hpp"
#include "lab/svg.hpp"

namespace tenet::lab::mdp {
namespace {

constexpr std::size_t max_nodes = 500;
constexpr std::size_t max_links = 2'000;
constexpr std::size_t max_letters = 18;

constexpr double link_length = 116;
constexpr double border = 22;
constexpr double heading_height = 72;
constexpr double least_width = 720;
constexpr double state_radius = 33;
constexpr double action_radius = 11;

constexpr std::string_view plan_colour = "c2";
constexpr std::string_view prize_colour = "c1";

std::string shortened(const std::string& name) {
  if (letters_in(name) <= max_letters) return name;
  std::size_t end = 0;
  while (letters_in(std::string_view(name).substr(0, end + 1)) < max_letters) ++end;
  return name.substr(0, end) + "…";
}

// Empty if there never is one.
std::string reward_label(const Varying<double>& reward, const Scenario& scenario) {
  const double now = reward.in(scenario);
  if (!reward.feature) return now == 0 ? "" : fmt::format("{:+.4g}", now);
  return fmt::format("{:+.4g}~", now);
}

std::string coordinates(Spot spot) {
  return fmt::format("{:.1f} {:.1f}", spot.real(), spot.imag());
}

Spot direction(Spot from, Spot to) { return std::polar(1.0, std::arg(to - from)); }

// A box with round ends, of which a circle is the narrowest.
struct Node {
  Spot centre;
  double half_width = action_radius;
  double half_height = action_radius;

  Spot rim_towards(Spot target) const {
    const Spot way = direction(centre, target);
    double reach = half_height;
    const auto is_inside = [&](Spot offset) {
      const double past_flat = std::max(std::abs(offset.real()) - half_width + half_height, 0.0);
      return std::hypot(past_flat, offset.imag()) < half_height + 2;
    };
    while (is_inside(way * reach)) ++reach;
    return centre + way * reach;
  }
};

class Drawing {
 public:
  Drawing(const Model& model, const Solution& solution)
      : model_(model), solution_(solution), scenario_(model.first_scenario()) {
    place_nodes();
  }

  std::string as_svg() {
    Svg svg(size_.real(), size_.imag(), model_.name);
    svg.text(border, 28, model_.name, {17, "start", "ink strong"});
    svg.text(border, 51,
             "At the start, with the policy that value iteration finds. V is a state's value.",
             {12.5, "start", "quiet"});
    // The plan goes on top.
    for (const bool is_planned : {false, true}) {
      std::size_t node = model_.states.size();
      for (StateId id = 0; id < model_.states.size(); ++id)
        for (std::size_t i = 0; i < model_.states[id].actions.size(); ++i, ++node)
          if ((solution_.plan[id] == i) == is_planned)
            draw_action(svg, id, model_.states[id].actions[i], nodes_[node], is_planned);
    }
    for (StateId id = 0; id < model_.states.size(); ++id) draw_state(svg, id);
    for (const Label& label : labels_) draw_label(svg, label);
    draw_key(svg);
    return svg.finish();
  }

 private:
  struct Label {
    std::string text;
    std::string_view colour;
    std::vector<Spot> choices;  // Best first.
  };

  void place_nodes() {
    std::vector<Link> links;
    for (const State& state : model_.states) {
      const double half_name = text_width(shortened(state.name), 13) / 2 + 10;
      nodes_.push_back({{}, std::max(state_radius, half_name), state_radius});
    }
    const double widest = std::ranges::max(nodes_, {}, &Node::half_width).half_width;
    for (StateId id = 0; id < model_.states.size(); ++id) {
      for (const Action& action : model_.states[id].actions) {
        links.push_back({id, nodes_.size()});
        for (const Outcome& outcome : action.outcomes.in(scenario_))
          if (outcome.to != id) links.push_back({nodes_.size(), outcome.to});
        nodes_.emplace_back();
      }
    }

    std::vector<Spot> spots = lay_out(nodes_.size(), links);
    const bool starts_right = spots[model_.start].real() > 0;
    for (Spot& spot : spots)
      spot *= (starts_right ? -1 : 1) * (link_length + widest - state_radius);
    const auto [left, right] = std::ranges::minmax(spots, {}, [](Spot s) { return s.real(); });
    const auto [top, bottom] = std::ranges::minmax(spots, {}, [](Spot s) { return s.imag(); });
    const double room = state_radius + 16;
    size_ = {std::max({least_width, (right - left).real() + 2 * (widest + border + 30),
                       std::min(text_width(model_.name, 18), 2000.0) + 2 * border}),
             heading_height + (bottom - top).imag() + 2 * room + 50};
    const Spot shift((size_ - left - right).real() / 2, heading_height + room - top.imag());
    for (std::size_t i = 0; i < spots.size(); ++i) nodes_[i].centre = spots[i] + shift;
    taken_ = nodes_;
  }

  // Returns points along it, the middle one first.
  std::vector<Spot> draw_arrow(Svg& svg, const Node& from, const Node& to, double bend,
                               bool has_head, std::string_view style) {
    const Spot control =
        (from.centre + to.centre) / 2.0 + (to.centre - from.centre) * Spot(0, bend);
    const Spot start = from.rim_towards(control);
    const Spot tip = to.rim_towards(control);
    const Spot way = direction(control, to.centre);
    const Spot end = has_head ? tip - 9.0 * way : tip;
    svg.add(R"(<path fill="none" {} d="M{}Q{} {}"/>)", style, coordinates(start),
            coordinates(control), coordinates(end));
    if (has_head)
      svg.add(R"(<path stroke="none" d="M{}L{} {}z"/>)", coordinates(tip),
              coordinates(tip - way * Spot(11, 4.5)), coordinates(tip - way * Spot(11, -4.5)));
    std::vector<Spot> along;
    for (const double t : {0.5, 0.35, 0.65, 0.2, 0.8})
      along.push_back((1 - t) * (1 - t) * start + 2 * t * (1 - t) * control + t * t * end);
    lines_.insert(lines_.end(), along.begin(), along.end());
    lines_.insert(lines_.end(), {start, end});
    return along;
  }

  void draw_action(Svg& svg, StateId from, const Action& action, const Node& node,
                   bool is_planned) {
    const std::string_view colour = is_planned ? plan_colour : "quiet";
    const std::vector<Outcome>& outcomes = action.outcomes.in(scenario_);
    const double return_bend = 0.22;
    const bool returns = std::ranges::count(outcomes, from, &Outcome::to) > 0;
    svg.add(R"(<g class="{}" fill="currentColor" stroke="currentColor" stroke-width="{}">)", colour,
            is_planned ? 2.4 : 1);
    draw_arrow(svg, nodes_[from], node, returns ? return_bend : 0, false, "");
    for (const auto& [to, chance] : outcomes) {
      const std::vector<Spot> along =
          draw_arrow(svg, node, nodes_[to], to == from ? return_bend : 0, true,
                     model_.states[to].is_in(scenario_) ? "" : R"(stroke-dasharray="2 5")");
      if (chance < 1 || action.outcomes.feature)
        labels_.push_back(
            {fmt::format("{:.3g}{}", chance, action.outcomes.feature ? "~" : ""), colour, along});
    }
    const Spot aim = nodes_[std::ranges::max(outcomes, {}, &Outcome::chance).to].centre;
    draw_triangle(svg, node.centre, direction(node.centre, aim));
    svg.add("</g>");

    const std::string reward = reward_label(action.reward, scenario_);
    Label label{shortened(action.name) + (reward.empty() ? "" : " " + reward), "ink"};
    const double aside = text_width(label.text, 12) / 2 + action_radius + 4;
    for (const Spot offset :
         {Spot(0, -21), Spot(0, 21), Spot(aside, 0), Spot(-aside, 0), Spot(aside - 6, -16),
          Spot(6 - aside, -16), Spot(aside - 6, 16), Spot(6 - aside, 16)})
      label.choices.push_back(node.centre + offset);
    labels_.push_back(std::move(label));
  }

  static void draw_triangle(Svg& svg, Spot centre, Spot way) {
    svg.add(R"(<path stroke-linejoin="round" fill-opacity="0.25" d="M{}L{} {}z"/>)",
            coordinates(centre + way * 11.0), coordinates(centre + way * Spot(-8, 9)),
            coordinates(centre + way * Spot(-8, -9)));
  }

  static void draw_box(Svg& svg, const Node& node, std::string_view style) {
    svg.add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{}" )"
            R"(fill="currentColor" {}/>)",
            node.centre.real() - node.half_width, node.centre.imag() - node.half_height,
            2 * node.half_width, 2 * node.half_height, node.half_height, style);
  }

  static std::string outline_style(bool is_start, bool comes_and_goes, bool is_present) {
    return fmt::format(R"(class="c0" stroke="currentColor" stroke-width="{}" fill-opacity="{}"{})",
                       is_start ? 4 : 1.5, is_present ? 0.16 : 0,
                       comes_and_goes ? R"( stroke-dasharray="5 3")" : "");
  }

  void draw_state(Svg& svg, StateId id) const {
    const State& state = model_.states[id];
    const double x = nodes_[id].centre.real();
    const double y = nodes_[id].centre.imag();
    svg.add("<g><title>{}</title>", Svg::escaped(state.name));
    draw_box(svg, nodes_[id], R"(class="paper")");
    draw_box(svg, nodes_[id],
             outline_style(id == model_.start, state.presence.has_value(), state.is_in(scenario_)));
    svg.text(x, y - 17, reward_label(state.reward, scenario_),
             {12, "middle", fmt::format("{} strong", prize_colour)});
    svg.text(x, y - 1, shortened(state.name), {13, "middle", "ink strong"});
    svg.text(x, y + 15, fmt::format("V {:.3g}", solution_.values[id]), {10.5, "middle", "quiet"});
    svg.add("</g>");
  }

  // Where it hides least.
  void draw_label(Svg& svg, const Label& label) {
    Node box{{}, text_width(label.text, 12) / 2 + 2, 8};
    const auto overlap = [&](Spot spot, const Node& other) {
      const Spot offset = spot - other.centre;
      return std::max(box.half_width + other.half_width - std::abs(offset.real()), 0.0) *
             std::max(box.half_height + other.half_height - std::abs(offset.imag()), 0.0);
    };
    const auto hidden = [&](Spot spot) {
      double area = 0;
      for (const Node& other : taken_) area += overlap(spot, other);
      for (const Spot point : lines_)
        if (point != spot) area += overlap(spot, {point, 2, 2}) / 4;
      return area;
    };
    box.centre = std::ranges::min(label.choices, {}, hidden);
    taken_.push_back(box);
    draw_box(svg, {box.centre, box.half_width, 6}, R"(class="paper")");
    svg.text(box.centre.real(), box.centre.imag(), label.text, {12, "middle", label.colour});
  }

  void draw_key(Svg& svg) const {
    Spot at(border + 9, size_.imag() - 26);
    const auto explain = [&](std::string_view words) {
      svg.text(at.real() + 16, at.imag(), words, {12, "start", "quiet"});
      at += 42 + text_width(words, 12);
    };
    const auto state = [&](std::string_view words, const std::string& style) {
      draw_box(svg, {at, 9, 9}, style);
      explain(words);
    };
    state("start", outline_style(true, false, true));
    state("may vanish", outline_style(false, true, true));
    state("absent", outline_style(false, true, false));
    for (const bool is_planned : {true, false}) {
      svg.add(R"(<g class="{}" fill="currentColor" stroke="currentColor" stroke-width="{}">)",
              is_planned ? plan_colour : "quiet", is_planned ? 2.4 : 1);
      draw_triangle(svg, at, 1);
      svg.add("</g>");
      explain(is_planned ? "policy" : "other action");
    }
    svg.text(at.real(), at.imag(), "+1", {12, "middle", fmt::format("{} strong", prize_colour)});
    explain("reward");
    svg.text(at.real() + 4, at.imag(), "~", {});
    explain("drifts");
  }

  const Model& model_;
  const Solution& solution_;
  Scenario scenario_;
  Spot size_;
  std::vector<Node> nodes_;  // The states, then their actions.
  std::vector<Label> labels_;
  std::vector<Node> taken_;
  std::vector<Spot> lines_;  // Points on the arrows.
};

}  // namespace

void check_drawable(const Model& model) {
  const Scenario scenario = model.first_scenario();
  std::size_t nodes = model.states.size();
  std::size_t links = 0;
  for (const State& state : model.states) {
    nodes += state.actions.size();
    for (const Action& action : state.actions) links += action.outcomes.in(scenario).size();
  }
  if (nodes > max_nodes)
    refuse("a picture can hold {} states and actions, and this MDP has {}", max_nodes, nodes);
  if (links > max_links)
    refuse("a picture can hold {} outcomes, and this MDP has {}", max_links, links);
}

std::string drawing_of(const Model& model, const Solution& solution) {
  return Drawing(model, solution).as_svg();
}

}  // namespace tenet::lab::mdp
