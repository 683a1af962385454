#include "connect/secrets.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "connect/url.hpp"

namespace tenet::connect {

void Secrets::add(std::string_view secret) {
  const std::string quoted = json::write(secret);
  const std::string escaped = quoted.substr(1, quoted.size() - 2);
  for (const std::string& form :
       {std::string(secret), escaped, boost::replace_all_copy(escaped, "/", "\\/"),
        percent_encoded(secret), percent_decoded(secret)})
    if (!form.empty() && std::ranges::find(forms_, form) == forms_.end()) forms_.push_back(form);
  std::ranges::stable_sort(forms_, std::greater<>(), &std::string::size);
}

bool Secrets::scrub(std::string& text) const {
  bool found = false;
  for (const std::string& form : forms_) {
    if (text.find(form) == std::string::npos) continue;
    boost::replace_all(text, form, "[secret]");
    found = true;
  }
  return found;
}

bool Secrets::scrub(json::Value& value) const {
  if (forms_.empty()) return false;
  if (value.is_string()) return scrub(value.get_ref<std::string&>());
  if (value.is_number_integer()) {
    std::string digits = json::write(value);
    return scrub(digits) && (value = digits, true);
  }
  bool found = false;
  if (value.is_array())
    for (json::Value& item : value) found |= scrub(item);
  if (!value.is_object()) return found;
  json::Value::object_t scrubbed;
  scrubbed.reserve(value.size());
  for (auto& [key, member] : value.get_ref<json::Value::object_t&>()) {
    std::string name = key;
    found |= scrub(name);
    found |= scrub(member);
    scrubbed.emplace_back(std::move(name), std::move(member));
  }
  value = std::move(scrubbed);
  return found;
}

}  // namespace tenet::connect
