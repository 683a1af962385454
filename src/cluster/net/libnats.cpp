#include "cluster/net/libnats.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "runtime/diagnostics.hpp"

namespace tenet::cluster::net {
namespace {

void* found_in_libnats(void* address) {
  if (address == nullptr)
    throw_usage_error("a cluster needs libnats 3.4 or later", "it is Debian's package libnats3.4");
  return address;
}

// Each minor release has a file name of its own.
void* open_libnats() {
  void* library = nullptr;
  for (int minor = 4; library == nullptr && minor < 32; ++minor)
    library = dlopen(fmt::format("libnats.so.3.{}", minor).c_str(), RTLD_NOW | RTLD_LOCAL);
  return found_in_libnats(library);
}

Libnats load_libnats() {
  void* const library = open_libnats();
  Libnats functions{};
#define TENET_FIND(name) \
  functions.name = reinterpret_cast<decltype(&::name)>(found_in_libnats(dlsym(library, #name)));
  TENET_LIBNATS_FUNCTIONS(TENET_FIND)
#undef TENET_FIND
  return functions;
}

}  // namespace

const Libnats& libnats() {
  static const Libnats functions = load_libnats();
  return functions;
}

}  // namespace tenet::cluster::net
