// A run as data: how its world was set up, and then all that reached it from outside.
#pragma once

#include <map>
#include <optional>

#include "durable/rows.hpp"
#include "world/witness.hpp"

namespace tenet::replay {

using Input = input::Any;

struct Setup {
  std::string release;  // Of Tenet.
  std::uint64_t seed = 0;
  Clock clock;
  Limits limits;
  std::map<std::string, std::string> paths;  // Where `$NAME/` points.
  bool has_store = false;
  bool logs_actions = false;
};

// One row of the store, as it was before the run.
struct StoredRow {
  std::string table;
  durable::Values values;
};

// The outside's answer to a question, from now until it gives another.
struct Answer {
  enum class Question : std::uint8_t {
    Read,    // The text of a file.
    List,    // The files in a folder.
    Review,  // Why the services cannot run the program in a file.
  };

  Question question = Question::Read;
  std::string path;
  std::vector<std::string> texts;  // None if there is no such file, or no objection.
};

struct Load {
  std::vector<std::string> files;
  bool has_environment = false;
};

struct Recovery {
  bool is_imported = false;
  bool asks_again = false;
};

// The store has an agent look at the timers that fell due while the process was down.
struct Wake {
  AgentId agent = 0;
};

struct Tick {
  Time elapsed = 0;
};

struct Given {
  Term agent;
  Input input;
};

struct Perceived {
  std::vector<PerceptChange> changes;
};

// What a chooser answered, in order. Without any, the schedule is the usual one.
struct Schedule {
  std::vector<AgentId> orders;
  std::vector<std::int64_t> slices;
  std::vector<std::uint32_t> answers;  // Of a fate, in place of the others.
};

struct Batch {
  std::uint64_t rounds = 0;  // None if it is a move that a fate made.
  Time limit = never;        // How far the virtual clock was let go, if that stopped it.
  Schedule choices{};
  // These two tell whether a replay has departed.
  std::uint64_t steps = 0;
  std::uint32_t effects = 0;  // As `digest_of` gives, or zero.
};

// What follows cannot be repeated.
struct Gap {
  std::string what;
};

struct End {
  bool was_idle = false;
  std::int64_t status = 0;
};

// What a node of a cluster did to its world, or was told: an entry of a `cluster::Tape`.
struct Crossing {
  std::string entry;
};

// The order is part of the format.
using Event = std::variant<Setup, StoredRow, Answer, Load, Recovery, Wake, Tick, Given, Perceived,
                           Batch, Gap, End, Crossing>;

}  // namespace tenet::replay
