// The parts of an agent's rows that are stored apart: long terms, which are named by their content
// and so written once however many rows and commits have them, and sets, maps and queues, which
// have an identity. A piece goes when nothing refers to it.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "durable/digest.hpp"
#include "term/term.hpp"

namespace tenet::durable {

struct Passage;

class Pieces {
 public:
  // The piece that stands for this very object.
  std::optional<Digest> find(const Term& term) const {
    if (by_object_.empty()) return std::nullopt;
    const auto found = by_object_.find(term.bits());
    return found != by_object_.end() ? std::optional(found->second) : std::nullopt;
  }
  // `term` is what the passage spells, or none.
  Digest add(Passage passage, const Term& term = {});
  Digest collection(const Term& term);
  void use(const std::vector<Digest>& ids);
  void release(const std::vector<Digest>& ids);

  // Calls `write(id, text)` for each piece that is new or has changed, and `erase(id)` for each
  // that is no longer used.
  void settle(const std::function<void(Digest, std::string)>& write,
              const std::function<void(Digest)>& erase);

  // Reading. All are offered before any is asked for.
  void offer(Digest id, std::string text) { pieces_[id].text = std::move(text); }
  // Adds the pieces that it refers to to `used`.
  Term read(std::string_view text, std::vector<Digest>& used);

 private:
  struct Piece {
    std::string text;  // Until it has been written, or read.
    std::vector<Digest> children;
    // Held, so that no other term can come to have the address of one.
    std::vector<Term> objects;
    std::uint32_t uses = 0;
    bool is_stored = false;
  };

  void remember(Digest id, const Term& term);
  void write_collections();
  void resolve(Digest id);

  std::unordered_map<Digest, Piece> pieces_;
  boost::unordered_flat_map<std::uint64_t, Digest> by_object_;
  // For each collection, how many changes it had when it was last written.
  std::unordered_map<Digest, std::optional<std::uint64_t>> collections_;
  std::vector<Digest> unwritten_collections_;
  Digest last_collection_ = 0;
  std::vector<Digest> unsettled_;
};

}  // namespace tenet::durable
