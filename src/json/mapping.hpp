// Typed terms as JSON, and back. What comes from JSON is data: no text in it is ever parsed.
//
// For the type `term`, strings, numbers, booleans and lists are themselves, null is `none`, and an
// object is `object([field("name", Value), ...])`. Any other term is sent as its text.
//
// All of these throw `Misfit`, and must run on the thread that owns the terms.
#pragma once

#include "compile/types.hpp"
#include "json/value.hpp"

namespace tenet::json {

// The name under which an argument is sent: `MaxCount` is "maxCount".
std::string name_of(const Parameter& parameter);
// Whether they are equal but for case and underscores.
bool same_name(std::string_view a, std::string_view b);

// `term` must be of the type.
Value to_json(const Term& term, const Type& type = {});
// Puts an argument in its place in `object`. An optional one that is `none` is left out.
void put(Value& object, const Parameter& parameter, const Term& term);
// An object with all the arguments of `literal`.
Value arguments_to_json(const Term& literal, std::span<const Parameter> parameters);

// `place` begins the message of a misfit: "argument Ms of latency".
Term from_json(const Value& value, const Type& type, const std::string& place);
// What a JSON Pointer points to, or null.
const Value* find_at(const Value& value, const std::string& pointer);
// Where an argument is in `object`, or null.
const Value* find(const Value& object, const Parameter& parameter);
// An argument of the belief or action named `owner`, from its place in `object`.
Term take(const Value& object, const Parameter& parameter, std::string_view owner);

}  // namespace tenet::json
