// Terms as text that reads back exactly, whatever they hold and however deep they are. It is
// AgentSpeak for ordinary data; docs/durability.md has the rest.
#pragma once

#include <array>

#include "durable/pieces.hpp"

namespace tenet::durable {

// By `Role`.
inline constexpr std::array<std::string_view, 13> role_names{
    "",      "action", "relation", "connective", "step",     "trigger",  "body",
    "scope", "plan",   "rule",     "arithmetic", "function", "decorated"};

// Text, and the pieces that it refers to.
struct Passage {
  std::string text;
  std::vector<Digest> pieces;
};

class TermWriter {
 public:
  // Where a term began, so that it can be cut out.
  struct Start {
    std::size_t text;
    std::size_t pieces;
  };

  // Any part longer than `longest` becomes one of the `pieces`, which may be null if there is no
  // such part and no collection.
  explicit TermWriter(Pieces* pieces, std::size_t longest = 1024)
      : pieces_(pieces), longest_(pieces != nullptr ? longest : std::string::npos) {}

  void write(const Term& term);
  void write_number(double value);
  void write_string(std::string_view text) { write_quoted(text, '"'); }
  void write_piece(Digest id);
  Pieces* pieces() const { return pieces_; }
  Start here() const { return {out.text.size(), out.pieces.size()}; }
  // Takes away all that was written since `start`.
  Passage cut(Start start);

  Passage out;

 private:
  // A structure or list that is being written.
  struct Open {
    const Term* whole;
    const Term* rest;  // Of a list: the cell whose head was written last, or null after the tail.
    std::uint32_t parts_written;
    Start start;
    std::size_t first_segment;
  };
  // Where a long list may be cut: at the comma before this cell.
  struct Segment {
    const Term* cell;
    Start start;
  };

  void begin(const Term& term);
  bool write_known(const Term& term);
  void go_on_with_list(Open& open);
  void go_on_with_structure(Open& open);
  void close();
  void shorten(const Term& term, Start start);
  void write_symbol(const Symbol& symbol);
  void write_name(std::string_view name);
  void write_quoted(std::string_view text, char quote);

  Pieces* pieces_;
  std::size_t longest_;
  std::vector<Open> open_;
  std::vector<Segment> segments_;
};

// It reads back unless the term holds a collection.
std::string notation_of(const Term& term);

// `piece` gives the term for a reference. Throws `Damage`.
Term read_term(std::string_view text, const std::function<Term(Digest)>& piece = {});

// As it is if it is UTF-8 without NUL, which is all that every database takes; otherwise mended.
std::string as_utf8(std::string text);

}  // namespace tenet::durable
