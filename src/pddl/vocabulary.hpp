// The names that a domain and its problem declare, and the atoms that are made of them.
#pragma once

#include <map>

#include "pddl/expression.hpp"
#include "pddl/model.hpp"

namespace tenet::pddl {

class Vocabulary {
 public:
  using Items = std::span<const Expression>;
  using Numbers = std::map<std::string, std::uint32_t, std::less<>>;

  // A name from a list such as `a b - block c - (either hand table)`.
  struct Typed {
    const Expression* name;
    Items types;  // None if it has no dash.
  };

  Vocabulary();

  Span span_of(const Expression& place) const { return {file, place.begin, place.end}; }
  [[noreturn]] void fail(const Expression& place, std::string message, std::string help = {}) const;
  // Refuses the list by name, if it starts with a word of PDDL that is not supported.
  void refuse_unsupported(const Expression& list) const;
  std::vector<Typed> typed_list(Items items) const;

  void declare_types(Items items);
  void declare_objects(Items items);
  void declare_predicates(Items items);
  void declare_functions(Items items);

  // Once all objects have been declared.
  std::vector<std::uint32_t> objects_of(Items types) const;
  Atom atom(const Expression& list, const Numbers& parameters) const;
  Atom call(const Expression& list, const Numbers& parameters) const;
  std::uint32_t symbols() const { return static_cast<std::uint32_t>(arities_.size()); }

  std::shared_ptr<const SourceFile> file;  // The one that is being read.
  std::vector<std::string> object_names;

 private:
  std::uint32_t look_up(const Numbers& names, const Expression& name, std::string_view kind) const;
  std::uint32_t declare_type(const std::string& name);
  void declare_symbol(Numbers& names, const Expression& signature);
  Atom application(const Numbers& names, std::string_view kind, const Expression& list,
                   const Numbers& parameters) const;

  struct Members {
    std::vector<std::uint32_t> subtypes;
    std::vector<std::uint32_t> objects;
  };

  Numbers types_;
  Numbers objects_;
  Numbers predicates_;
  Numbers functions_;
  std::vector<Members> members_;  // By type.
  std::vector<std::size_t> arities_;
};

}  // namespace tenet::pddl
