// Stands in for the stores in a build with TENET_CORE_ONLY.
#include "store/store.hpp"

namespace tenet::store {

std::unique_ptr<Store> open_store(std::string_view /*location*/, const StoreOptions& /*options*/) {
  throw StoreError("this Tenet has no stores, since it was built with TENET_CORE_ONLY");
}

}  // namespace tenet::store
