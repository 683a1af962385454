// PostgreSQL's text holds neither NUL nor bytes that are not UTF-8. Each of these, and U+0001, is
// stored there as U+0001 and two hexadecimal digits, which keeps the order of valid texts.
#pragma once

#include "durable/rows.hpp"

namespace tenet::store {

bool needs_escapes(const durable::Value& value);
void add_escapes(durable::Value& value);
void remove_escapes(durable::Value& value);

}  // namespace tenet::store
