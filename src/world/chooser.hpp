#pragma once

#include <span>

#include "mind/fate.hpp"
#include "mind/random.hpp"

namespace tenet {

using AgentId = std::uint32_t;

// Makes the only choices that the semantics leaves open: in which order the agents of a round run,
// and for how many steps.
class Chooser {
 public:
  virtual ~Chooser() = default;

  // `agents` come in the order of their ids.
  virtual void order(std::span<AgentId> agents) = 0;
  virtual std::int64_t slice() = 0;
  // It chooses as a `FixedChooser` does by default, so a recording need not say how.
  virtual bool is_usual() const { return false; }
  // With one, a batch is a single move, and the fate is asked instead.
  virtual Fate* fate() { return nullptr; }
};

class FixedChooser final : public Chooser {
 public:
  static constexpr std::int64_t usual_slice = 1000;

  explicit FixedChooser(std::int64_t steps = usual_slice) : steps_(steps) {}

  void order(std::span<AgentId> /*agents*/) override {}
  std::int64_t slice() override { return steps_; }
  bool is_usual() const override { return steps_ == usual_slice; }

 private:
  std::int64_t steps_;
};

// Short and uneven slices in a shuffled order, to bring out what a program assumes of its schedule.
class SeededChooser final : public Chooser {
 public:
  explicit SeededChooser(std::int64_t seed) : random_(seed) {}

  void order(std::span<AgentId> agents) override {
    for (auto i = static_cast<std::uint32_t>(agents.size()); i > 1; --i)
      std::swap(agents[i - 1], agents[random_.below(i)]);
  }
  std::int64_t slice() override { return 1 + random_.below(1U << random_.below(7)); }

 private:
  Random random_;
};

}  // namespace tenet
