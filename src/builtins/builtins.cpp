#include "builtins/builtins.hpp"

#include "builtins/groups.hpp"

namespace tenet {

const Builtins& standard_builtins() {
  using namespace builtins;
  static const Builtins all({beliefs(), goal_queries(), goal_control(), declared(), foresight(),
                             plans(), control(), messages(), agents(), artifacts(), lists(),
                             strings(), terms(), collections(), output(), builtins::system(),
                             functions()});
  return all;
}

}  // namespace tenet
