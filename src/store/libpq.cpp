#include "store/libpq.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "store/error.hpp"

namespace tenet::store {
namespace {

void* found_in_libpq(void* address) {
  if (address != nullptr) return address;
  throw StoreError(fmt::format(
      "PostgreSQL needs libpq 14 or later, which is Debian's package libpq5: {}", dlerror()));
}

Libpq load_libpq() {
  void* const library = found_in_libpq(dlopen("libpq.so.5", RTLD_NOW | RTLD_LOCAL));
  Libpq functions{};
#define TENET_FIND(name) \
  functions.name = reinterpret_cast<decltype(&::name)>(found_in_libpq(dlsym(library, #name)));
  TENET_LIBPQ_FUNCTIONS(TENET_FIND)
#undef TENET_FIND
  return functions;
}

}  // namespace

const Libpq& libpq() {
  static const Libpq functions = load_libpq();
  return functions;
}

}  // namespace tenet::store
