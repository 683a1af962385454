// The credentials of a configuration. Whatever comes from a service is scrubbed of them before it
// becomes a term or a message, so nothing further in has to know of them.
#pragma once

#include <vector>

#include "json/value.hpp"

namespace tenet::connect {

class Secrets {
 public:
  // Also as it would be escaped in JSON or in a URL.
  void add(std::string_view secret);
  void forget_shorter_than(std::size_t size) {
    std::erase_if(forms_, [size](const std::string& form) { return form.size() < size; });
  }

  // Each says whether it found any. Scrub before cutting a text short, or half a secret may stay.
  bool scrub(std::string& text) const;
  bool scrub(json::Value& value) const;

 private:
  std::vector<std::string> forms_;  // Longest first, since one may contain another.
};

}  // namespace tenet::connect
