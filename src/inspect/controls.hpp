// The time machine, as the page drives it. For the world's thread; each throws `Refusal`.
#pragma once

#include "inspect/listing.hpp"
#include "replay/time_machine.hpp"

namespace tenet::inspect {

Value status_of(replay::TimeMachine& machine, const Runtime& runtime);
// `{"do": "pause" | "continue" | "reverse" | "step" | "back" | "seek"}`, with an `agent` for the
// steps and a `step` for the last.
void travel(replay::TimeMachine& machine, const Value& body);

// `{"kind": "line" | "goal" | "belief" | "annotation", "target": TEXT}`. A line is checked against
// the plans of `agent`, if there is one.
void add_breakpoint(replay::TimeMachine& machine, const Value& body);
void remove_breakpoint(replay::TimeMachine& machine, const Value& body);

}  // namespace tenet::inspect
