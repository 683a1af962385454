#include "society/vocabulary.hpp"

#include "term/list.hpp"
#include "term/literal.hpp"
#include "term/sharing.hpp"

namespace tenet::society {

Vocabulary::Vocabulary() {
  const PermanentSymbols for_ever;
  const auto hidden = [](std::string_view name, std::uint32_t arity) {
    return intern({.name = name, .arity = arity, .space = Term::atom("artifact")});
  };
  hub = Term::atom("/");
  main = Term::atom("/main");

  operate = Term::atom("operate");
  done = Term::atom("operation_done");
  failed = Term::atom("operation_failed");
  moved = Term::atom("operation_moved");
  observation = Term::atom("observation");
  ended = Term::atom("has_ended");
  failure = intern({"failure", 2});
  move = intern({"moved", 2});
  signal = intern({"signal", 1});

  perform = hidden("perform", 4);
  observer = hidden("observer", 2);
  identity = hidden("identity", 3);
  face = hidden("face", 2);
  has_ended = hidden("ended", 1);
  in_focus = hidden("focus", 3);
  focusing = intern({"focusing", 6});
  joined = intern({"joinedWsp", 3});

  focus = intern({"focus", 1});
  stop_focus = intern({"stopFocus", 1});
  route = intern({"tenet_route", 1});
  stop = Term::atom("tenet_stop");
  operation = intern({"operation", 2});
  variadic = Term::atom("variadic");

  artifact_id = intern({"artifact_id", 1});
  artifact_name = intern({"artifact_name", 1});
  workspace = intern({"workspace", 2});
  percept_type = intern({"percept_type", 1});
  in = intern({"in", 1});
  named = intern({"named", 1});
  space = intern({"space", 1});
  on_behalf_of = intern({"on_behalf_of", 1});
  to = intern({"to", 1});
  failure_reason = intern({"env_failure_reason", 1});
  is_property = permanent(Term::structure(percept_type, {Term::atom("obs_prop")}));
  from_perception = permanent(annotation_union(list_of({is_property}), words.from_percept));
  is_signal = permanent(Term::structure(percept_type, {Term::atom("obs_ev")}));
}

const Vocabulary& vocabulary() {
  static const Vocabulary all;
  return all;
}

}  // namespace tenet::society
