#include "connect/curl.hpp"

#include <dlfcn.h>

#include <stdexcept>
#include <string>

namespace tenet::connect {

const Curl& Curl::load() {
  static const Curl loaded = [] {
    const auto found = [](void* address) {
      if (address != nullptr) return address;
      throw std::runtime_error(std::string("HTTP needs libcurl 7.87 or later: ") + dlerror());
    };
    void* const library = found(dlopen("libcurl.so.4", RTLD_NOW | RTLD_LOCAL));
    Curl curl{};
#define TENET_CURL_FIND(name) \
  curl.name = reinterpret_cast<decltype(curl.name)>(found(dlsym(library, "curl_" #name)));
    TENET_CURL_FUNCTIONS(TENET_CURL_FIND)
#undef TENET_CURL_FIND
    curl.global_init(CURL_GLOBAL_DEFAULT);
    return curl;
  }();
  return loaded;
}

}  // namespace tenet::connect
