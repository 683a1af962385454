// From the types that declarations spell to `Type`s.
#pragma once

#include <map>

#include "compile/assembler.hpp"
#include "compile/types.hpp"

namespace tenet {

// A type that is wrong is reported, and then counts as `term`.
class TypeTable {
 public:
  // Reads the `type` declarations among `declarations`, which must outlive it.
  TypeTable(const std::vector<Clause>& declarations, Problems& problems);

  // Of a `belief`, an `action` or a `type`.
  std::vector<Parameter> parameters_of(const Clause& declaration);

 private:
  struct Record {
    const Clause* declaration;
    std::optional<Type> type{};
    int height = 0;  // How deep its fields nest.
  };

  Type resolve(const Clause& origin, const Located& written);
  Type resolve_compound(const Clause& origin, const Located& written);
  Type resolve_record(Record& record, const Span& used_at);
  void error(std::string code, Span span, std::string message, std::string help = {});
  bool reaches(int depth, const Span& span);

  Problems& problems_;
  std::map<std::string_view, Record> records_;
  std::vector<std::string_view> open_records_;
  int depth_ = 0;
  int deepest_ = 0;
};

}  // namespace tenet
