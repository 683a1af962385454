#include "floor.hpp"

#include <array>
#include <deque>
#include <iostream>

using namespace std::chrono_literals;
using tenet::atom;
using tenet::Literal;

namespace {

constexpr int width = 9;
constexpr int height = 5;
constexpr std::array<std::string_view, height> shelves{
    ".........",  //
    ".###.###.",  //
    ".#.......",  //
    ".###..###",  //
    "......#..",
};

}  // namespace

void Floor::start(const tenet::List& /*arguments*/) {
  after(60s, [this] {
    parcels_["tea"] = {4, 4};
    show();
  });
  after(120s, [this] {
    is_closed_ = true;
    show();
  });
  show();
}

// An exception would fail the action too, so a wrong argument needs no check here.
tenet::ActionOutcome Floor::act(const tenet::Action& action) {
  if (action.name == "step_towards") {
    if (!step_towards({action[0].integer(), action[1].integer()}))
      return {.succeeded = false, .message = "there is no way"};
  } else if (action.name == "pick") {
    if (parcels_.at(action[0].string()) != robot_)
      return {.succeeded = false, .message = "it is out of reach"};
    parcels_.erase(action[0].string());
  } else if (action.name == "report") {
    parcels_.erase(action[0].string());
  } else if (action.name != "drop") {
    return Environment::act(action);
  }
  show();
  return {.takes = 500ms};
}

void Floor::stop() { std::cout << "The robot took " << steps_ << " steps.\n"; }

bool Floor::is_open(Cell cell) {
  return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height &&
         shelves.at(cell.y)[cell.x] == '.';
}

// Searches outwards from the target, until it meets the robot.
bool Floor::step_towards(Cell target) {
  std::map<Cell, Cell> next{{target, target}};
  for (std::deque<Cell> edge{target}; !edge.empty() && !next.contains(robot_); edge.pop_front()) {
    const auto [x, y] = edge.front();
    for (const Cell beside : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}})
      if (is_open(beside) && next.emplace(beside, edge.front()).second) edge.push_back(beside);
  }
  if (!is_open(target) || !next.contains(robot_)) return false;
  robot_ = next[robot_];
  ++steps_;
  return true;
}

void Floor::show() {
  std::vector<Literal> percepts{"dock(0, 4)", Literal("at", {robot_.x, robot_.y})};
  std::vector<Literal> picture{Literal("grid_size", {width, height})};
  const auto draw = [&](Cell cell, const char* kind, const std::string& label) {
    picture.push_back(Literal("grid_item", {cell.x, cell.y, atom(kind), label}));
  };
  for (const auto& [name, cell] : parcels_) {
    percepts.push_back(Literal("parcel", {atom(name), cell.x, cell.y}));
    draw(cell, "parcel", name);
  }
  if (is_closed_) percepts.push_back(atom("closed"));
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      if (!is_open({x, y})) draw({x, y}, "wall", "");
  draw({0, 4}, "dock", "dock");
  draw(robot_, "agent", "robot");
  set_percepts(percepts);
  set_percepts("inspector", picture);
}
