// A warehouse floor with shelves, parcels, a dock and one robot.
#pragma once

#include <map>
#include <tenet/tenet.hpp>

class Floor : public tenet::Environment {
 public:
  void start(const tenet::List& arguments) override;
  tenet::ActionOutcome act(const tenet::Action& action) override;
  void stop() override;

 private:
  struct Cell {
    int x = 0;
    int y = 0;

    auto operator<=>(const Cell&) const = default;
  };

  static bool is_open(Cell cell);
  bool step_towards(Cell target);
  void show();

  Cell robot_{0, 0};
  std::map<std::string, Cell> parcels_{{"books", {8, 0}}, {"lamp", {2, 2}}, {"vase", {7, 4}}};
  int steps_ = 0;
  bool is_closed_ = false;
};
