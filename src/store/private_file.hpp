#pragma once

#include <filesystem>

namespace tenet::store {

// Makes the file if it is missing, and lets only its owner read it. A pipe or a device is left as
// it is. Throws `std::filesystem::filesystem_error`.
void make_private(const std::filesystem::path& path);

}  // namespace tenet::store
