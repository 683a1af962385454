// The plans, rules and source files that stored agents refer to. With them, an intention can go on
// in a plan that the program no longer has.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <map>

#include "compile/compiler.hpp"
#include "durable/dossier.hpp"

namespace tenet::durable {

class Codebook {
 public:
  // The rows for whatever is referred to for the first time are added to `changes`.
  Codebook(Compiler& compiler, const ReadRows& read, Changes& changes)
      : compiler_(compiler), read_(read), changes_(changes) {}

  void describe(Form& form, std::string_view name, Span& span);

  // The fields from which it can be compiled again.
  void write(Form& form, const Code& code);
  std::shared_ptr<const Code> read(const Term& record);

  // For code from a program, which has one row however many agents run it.
  void keep(const Code& code, Digest id);
  std::shared_ptr<const Code> fetch(Digest id);
  // Nothing unless `fetch` gave it.
  std::optional<Digest> id_of_fetched(const Code& code) const;

 private:
  using File = std::shared_ptr<const SourceFile>;

  Digest keep(const File& file);
  const File& fetch_file(Digest id);
  std::optional<Term> fetch_state(const Table& table, Digest id) const;

  Compiler& compiler_;
  const ReadRows& read_;
  Changes& changes_;
  boost::unordered_flat_set<Digest> kept_;
  std::unordered_map<Digest, std::shared_ptr<const Code>> fetched_;
  std::unordered_map<const Code*, Digest> fetched_ids_;
  std::map<std::weak_ptr<const SourceFile>, Digest, std::owner_less<>> file_ids_;
  std::unordered_map<Digest, File> files_;
};

// "file:line", or null.
Value place_column(const Span& span);

}  // namespace tenet::durable
