#pragma once

#include <cstdint>
#include <string_view>

namespace tenet::store {

// FNV-1a, which is the same on every machine and in every release.
constexpr std::uint32_t checksum(std::string_view bytes) {
  std::uint32_t hash = 2166136261;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619;
  return hash;
}

}  // namespace tenet::store
