#pragma once

#include <gmock/gmock.h>

#include "memory_files.hpp"
#include "syntax/loader.hpp"
#include "term/print.hpp"

namespace tenet {

using Lines = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::string show(const Clause& clause, bool bare = true) {
  const auto name = [&](std::uint32_t index) -> std::string_view {
    return clause.variables.at(index);
  };
  return to_text(clause.term, {.variable_name = name, .bare_code = bare});
}

inline Lines show(const std::vector<Clause>& clauses) {
  Lines lines;
  for (const Clause& clause : clauses) lines.push_back(show(clause));
  return lines;
}

// Each as `line:column message`.
inline Lines show(const Problems& problems) {
  Lines lines;
  for (const Problem& problem : problems) {
    const Span& span = problem.span;
    lines.push_back(std::to_string(span.line()) + ":" +
                    std::to_string(span.file ? span.file->column_at(span.begin) : 0) + " " +
                    problem.message);
  }
  return lines;
}

inline std::string_view text_at(const Span& span) {
  return span.file->text().substr(span.begin, span.end - span.begin);
}

inline std::string repeat(std::string_view text, std::size_t times) {
  std::string repeated;
  while (times-- > 0) repeated += text;
  return repeated;
}

struct Loaded : Unit {
  Problems problems;
};

inline Loaded load_files(MemoryFiles::Contents files, SourcePaths paths = {},
                         const Loader::Request& request = {"a.asl"}) {
  Loader loader(std::make_shared<MemoryFiles>(std::move(files)), std::move(paths));
  Problems problems;
  Unit unit = loader.load(request, problems).value_or(Unit());
  return {std::move(unit), std::move(problems)};
}

inline Loaded load(std::string text) { return load_files({{"a.asl", std::move(text)}}); }

}  // namespace tenet
