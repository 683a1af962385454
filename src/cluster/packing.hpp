// What passes between nodes, as single lines of text. Reading throws `durable::Damage`.
#pragma once

#include "durable/form.hpp"
#include "mind/declared/ledger.hpp"
#include "mind/message.hpp"

namespace tenet::cluster {

// A record together with the pieces that it refers to.
std::string pack(const std::function<void(durable::Form&)>& describe);
void unpack(std::string_view line, const std::function<void(durable::Form&)>& describe);

// Takes the text up to `end` off the front.
std::string_view take_field(std::string_view& text, char end);
std::int64_t take_integer(std::string_view& text, char end = ' ');

struct Letter {
  static Letter read(std::string_view line);
  std::string line();

  Term receiver{};  // None for all but the sender.
  Message message{};
  // The sender's project lists the receiver, which that of an older node may not.
  bool is_listed = false;
};

// One item of what a partition proposes to the cluster's log, or of what the log then says.
struct Item {
  // The order is part of the stored format.
  enum class Kind : std::uint8_t {
    Write,      // `key` goes from `before` to `after`. `agent`, if any, knows that already.
    Touch,      // A refresh of `key` has ended.
    Swap,       // `agent` asks for `after` in place of `other`; in the log, `other` is its answer.
    Expire,     // Only proposed: a `Write`, if `before` still holds.
    Create,     // `agent` from the source `text`, which the file `path` or `url` named.
    Kill,       // `agent`, after `delay_ms`.
    Stop,       // Every node, after `delay_ms`, with the status `number`.
    Offer,      // `agent` provides the service `text`.
    Withdraw,   // No longer.
    Subscribe,  // Only proposed.
    Introduce,  // Only logged: `agent` is told that `other` provides `text`.
    Initial,    // Only logged: the initial fact `other`, of `other_key`, has had its one turn.
  };

  void describe(durable::Form& form);

  Kind kind = Kind::Write;
  Term agent{};
  Term key{};
  Term other{};
  Term other_key{};  // Of a swap's `other`, unless that leaves it open.
  Record before{};
  Record after{};
  // Of a write: positive if the fact goes at the end. In the log it is the fact's place in its
  // table, or zero if it keeps its place.
  std::int64_t number = 0;
  std::string text{};
  std::string path{};
  std::string url{};
  double delay_ms = 0;
  bool is_listed = false;  // In the log: the name is one that a project lists.
};
using Items = std::vector<Item>;

std::string pack(Items& items);
Items unpack_items(std::string_view line);

// A shared belief as it is stored.
struct SharedFact {
  static SharedFact read(std::string_view line);
  std::string line();
  void describe(durable::Form& form);

  Term key{};
  Record record{};
  std::int64_t order = 0;
};

}  // namespace tenet::cluster
