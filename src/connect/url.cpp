#include "connect/url.hpp"

#include <fmt/format.h>

#include <charconv>

namespace tenet::connect {
namespace {

// Takes what follows the first `separator` off the end of `text`.
std::string_view cut_after(std::string_view& text, char separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = text.substr(at + 1);
  text = text.substr(0, at);
  return rest;
}

}  // namespace

UrlParts::UrlParts(std::string_view url) {
  cut_after(url, '#');
  query = cut_after(url, '?');
  if (const std::size_t end = url.find("://"); end != std::string_view::npos) {
    scheme = url.substr(0, end);
    url.remove_prefix(end + 3);
  }
  host = url.substr(0, url.find('/'));
  path = url.substr(host.size());
  if (const std::size_t at = host.rfind('@'); at != std::string_view::npos) {
    credentials = host.substr(0, at);
    host.remove_prefix(at + 1);
  }
}

std::string extended_url(std::string_view base, std::string_view path, std::string_view query) {
  cut_after(base, '#');
  const std::string_view base_query = cut_after(base, '?');
  if (!path.empty() && base.ends_with('/')) base.remove_suffix(1);
  std::string url =
      fmt::format("{}{}{}", base, path.empty() || path.starts_with('/') ? "" : "/", path);
  char separator = '?';
  for (const std::string_view part : {base_query, query}) {
    if (part.empty()) continue;
    url.append(1, separator).append(part);
    separator = '&';
  }
  return url;
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
  constexpr std::string_view marks = "-._~";
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool stays = (byte < 0x80 && std::isalnum(byte) != 0) ||
                       marks.find(c) != std::string_view::npos ||
                       kept.find(c) != std::string_view::npos;
    encoded += stays ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (unsigned char code = 0;
        byte == '%' && i + 2 < text.size() &&
        std::from_chars(&text[i + 1], &text[i + 1] + 2, code, 16).ptr == &text[i + 1] + 2) {
      byte = code;
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

}  // namespace tenet::connect
