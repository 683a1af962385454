// libcurl, loaded on first use: linking it would triple the time that every command takes to start.
#pragma once

#include <curl/curl.h>

namespace tenet::connect {

// clang-format off
#define TENET_CURL_FUNCTIONS(EACH)                                                        \
  EACH(easy_cleanup) EACH(easy_getinfo) EACH(easy_header) EACH(easy_init)                 \
  EACH(easy_setopt) EACH(easy_strerror) EACH(global_init) EACH(multi_add_handle)          \
  EACH(multi_cleanup) EACH(multi_info_read) EACH(multi_init) EACH(multi_remove_handle)    \
  EACH(multi_setopt) EACH(multi_socket_action) EACH(slist_append) EACH(slist_free_all)
// clang-format on

struct Curl {
  // Throws `std::runtime_error` if the library is not installed.
  static const Curl& load();

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define TENET_CURL_MEMBER(name) decltype(&curl_##name) name;
  TENET_CURL_FUNCTIONS(TENET_CURL_MEMBER)
#undef TENET_CURL_MEMBER
};

}  // namespace tenet::connect
