// A place in compiled code, in terms of its source: `after(action(3,1))` follows the first action
// of the third step. It is the same whatever else the compiler puts in, as for a trace or a
// profile.
#pragma once

#include "durable/form.hpp"
#include "mind/duties.hpp"

namespace tenet::durable {

bool is_within(Pc pc, const Code& code);

// As a form's value. Only for places where an intention can come to rest.
void describe_position(Form& form, Pc& pc, const Code& code);

}  // namespace tenet::durable
