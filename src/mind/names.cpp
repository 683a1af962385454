#include "mind/names.hpp"

namespace tenet {

Names::Names() {
  const PermanentSymbols permanent;
  tell = Term::atom("tell");
  untell = Term::atom("untell");
  achieve = Term::atom("achieve");
  signal = Term::atom("signal");
  ask_one = Term::atom("askOne");
  ask_all = Term::atom("askAll");
  ask_how = Term::atom("askHow");
  timeout = Term::atom("timeout");
  received = intern({"kqml_received", 4});
  sleeping = Term::atom("jag_sleeping");
  awaking = Term::atom("jag_awaking");
  shutting_down = intern({"jag_shutting_down", 1});
  select_option = intern({"select__option", 4});
  hard_deadline = intern({"hard_deadline", 1});
  error = intern({"error", 1});
  error_msg = intern({"error_msg", 1});
  code = intern({"code", 1});
  code_src = intern({"code_src", 1});
  code_line = intern({"code_line", 1});
  stale = Term::atom("stale");
  none = Term::atom("none");
  script = Term::atom("script");
  from_derivation =
      Term::cons(Term::structure(intern({"source", 1}), {Term::atom("derived")}), Term::nil());
  annotation_subset = intern({".tenet.annotations", 2, Role::InternalAction});
}

}  // namespace tenet
