// One builtin of each sort that the compiler tells apart. None of them is ever run.
#pragma once

#include "compile/builtin.hpp"

namespace tenet {

inline const Builtins& sample_builtins() {
  constexpr auto run = [](Call& /*call*/) { return true; };
  static const Builtin samples[] = {
      {.name = ".atom", .signature = "?Term", .run = run},
      {.name = ".member", .signature = "?Item, +List", .run = run, .traits = Builtin::Backtracks},
      {.name = ".findall",
       .signature = "?Template, ?Query, -List",
       .run = run,
       .traits = Builtin::Collects},
      {.name = ".count", .signature = "?Query, -Count"},
      {.name = ".count", .signature = "?Query", .is_function = true},
      {.name = ".belief", .signature = "?Fact", .run = run, .reads = Reads::Beliefs},
      {.name = ".random", .signature = "-Number", .run = run, .reads = Reads::Anything},
      {.name = ".wait", .signature = "+Time", .run = run, .traits = Builtin::NotInContext},
      {.name = "system.time", .reads = Reads::Anything, .is_function = true},
  };
  static const Builtins builtins({{"Samples", samples}});
  return builtins;
}

}  // namespace tenet
