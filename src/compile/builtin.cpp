#include "compile/builtin.hpp"

#include <algorithm>

namespace tenet {
namespace {

// Removes and returns the text before the next `separator`.
std::string_view take(std::string_view& text, std::string_view separator) {
  const std::size_t end = std::min(text.find(separator), text.size());
  const std::string_view piece = text.substr(0, end);
  text.remove_prefix(std::min(end + separator.size(), text.size()));
  return piece;
}

// The first form of `signature` for which `wanted` holds.
template <class Wanted>
bool any_form(std::string_view signature, Wanted wanted) {
  do {
    if (wanted(take(signature, " | "))) return true;
  } while (!signature.empty());
  return false;
}

bool form_accepts(std::string_view form, std::size_t arity) {
  const auto parameters =
      static_cast<std::size_t>(std::ranges::count(form, ',')) + (form.empty() ? 0 : 1);
  return form.find("...") == std::string_view::npos ? arity == parameters : arity + 1 >= parameters;
}

auto sort_key(const Builtin* builtin) { return std::pair(builtin->is_function, builtin->name); }

}  // namespace

bool Builtin::accepts(std::size_t arity) const {
  return any_form(signature, [&](std::string_view form) { return form_accepts(form, arity); });
}

std::string Builtin::modes(std::size_t arity) const {
  std::string result;
  any_form(signature, [&](std::string_view form) {
    if (!form_accepts(form, arity)) return false;
    const auto others = static_cast<std::size_t>(std::ranges::count(form, ','));
    while (!form.empty()) {
      const std::string_view parameter = take(form, ", ");
      result.append(parameter.ends_with("...") ? arity - others : 1, parameter.front());
    }
    return true;
  });
  return result;
}

std::vector<std::string> Builtin::usages() const {
  std::vector<std::string> result;
  any_form(signature, [&](std::string_view form) {
    std::string& usage = result.emplace_back(name);
    if (!form.empty()) usage.append("(").append(form).append(")");
    return false;
  });
  return result;
}

Builtins::Builtins(std::vector<BuiltinGroup> groups) : groups_(std::move(groups)) {
  for (const BuiltinGroup& group : groups_)
    for (const Builtin& builtin : group.builtins) sorted_.push_back(&builtin);
  std::ranges::sort(sorted_, {}, sort_key);
}

void Builtins::add(std::string name, Builtin builtin) {
  const auto added = std::make_shared<std::pair<std::string, Builtin>>(std::move(name), builtin);
  added->second.name = added->first;
  sorted_.push_back(&added->second);
  added_.push_back(added);
}

const Builtin* Builtins::find(const Term& call) const {
  std::string_view name = call.name();
  // Jason's own actions can also be called by their Java names.
  constexpr std::string_view java_package = "jason.stdlib";
  if (name.starts_with(java_package)) name.remove_prefix(java_package.size());
  const std::pair key(call.is(Role::Function), name);
  const std::size_t number = position_of(key);
  return number < sorted_.size() ? sorted_[number] : nullptr;
}

std::uint16_t Builtins::number_of(const Builtin& builtin) const {
  return static_cast<std::uint16_t>(position_of(sort_key(&builtin)));
}

std::size_t Builtins::position_of(const std::pair<bool, std::string_view>& key) const {
  const auto added = sorted_.end() - std::ssize(added_);
  const auto found = std::ranges::lower_bound(sorted_.begin(), added, key, {}, sort_key);
  if (found != added && sort_key(*found) == key) return found - sorted_.begin();
  return std::ranges::find(added, sorted_.end(), key, sort_key) - sorted_.begin();
}

std::vector<std::string_view> Builtins::names(bool functions) const {
  std::vector<std::string_view> result;
  for (const Builtin* builtin : sorted_)
    if (builtin->is_function == functions && !builtin->doc.empty()) result.push_back(builtin->name);
  return result;
}

}  // namespace tenet
