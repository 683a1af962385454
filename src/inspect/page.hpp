// The files of web/page, which are compiled in. They hold nothing of a run, so they need no token.
#pragma once

#include "serve/http.hpp"

namespace tenet::inspect {

inline constexpr std::string_view page_path = "/inspector/";

// For a path that begins with `page_path`. Throws `Refusal`.
serve::Response page_file(const serve::Request& request);

}  // namespace tenet::inspect
