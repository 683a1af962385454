#pragma once

#include "term/term.hpp"

namespace tenet {

// The symbols that have a meaning in the reasoning cycle.
struct Names {
  Names();

  Term tell, untell, achieve, signal, ask_one, ask_all, ask_how, timeout;
  Term received;  // kqml_received/4
  Term sleeping, awaking, shutting_down;
  Term select_option, hard_deadline;
  Term error, error_msg, code, code_src, code_line;
  Term stale, none, script;
  Term from_derivation;    // [source(derived)]
  Term annotation_subset;  // .tenet.annotations/2
};

inline const Names names;

inline bool has_deadline(const Term& annotations) {
  for (const Term* rest = &annotations; rest->is_cons(); rest = &rest->tail())
    if (rest->head().has(names.hard_deadline)) return true;
  return false;
}

}  // namespace tenet
