#include "cluster/net/address.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <map>

#include "connect/url.hpp"
#include "runtime/diagnostics.hpp"

namespace tenet::cluster::net {
namespace {

constexpr std::size_t max_cluster_name = 32;

[[noreturn]] void refuse_url(std::string_view problem) {
  throw_usage_error(
      fmt::format("the cluster's URL {}", problem),
      "it looks like nats://USER:PASSWORD@HOST:4222, or tls://...; within a password, "
      "write @ / ? # % as %40 %2F %3F %23 %25");
}

std::string host_without_port(std::string_view place) {
  const std::size_t colon = place.rfind(':');
  if (colon != std::string_view::npos && !place.ends_with(']')) {
    std::uint16_t port = 0;
    const char* const end = place.data() + place.size();
    if (std::from_chars(place.data() + colon + 1, end, port).ptr != end || port == 0)
      refuse_url("has no number for a port");
    place = place.substr(0, colon);
  }
  if (place.starts_with('[') && place.ends_with(']')) place = place.substr(1, place.size() - 2);
  if (place.empty()) refuse_url("has no host");
  return std::string(place);
}

void read_url_settings(Address& address, std::string_view query) {
  const std::map<std::string_view, std::string*> settings{{"name", &address.cluster},
                                                          {"creds", &address.credentials},
                                                          {"ca", &address.authority},
                                                          {"cert", &address.certificate},
                                                          {"key", &address.key}};
  while (!query.empty()) {
    const std::string_view setting = query.substr(0, query.find('&'));
    query.remove_prefix(std::min(query.size(), setting.size() + 1));
    const std::size_t equals = setting.find('=');
    const auto found = settings.find(setting.substr(0, equals));
    if (found == settings.end() || equals == std::string_view::npos)
      refuse_url("has a setting other than name=, creds=, ca=, cert= and key=");
    *found->second = connect::percent_decoded(setting.substr(equals + 1));
    if (found->first != "name" && !std::ifstream(*found->second))
      throw_usage_error(
          fmt::format("the file that the cluster's URL gives as {}= cannot be read", found->first));
  }
}

}  // namespace

Address::Address(std::string_view url) {
  const connect::UrlParts parts(url);
  if (parts.scheme != "nats" && parts.scheme != "tls") refuse_url("begins otherwise");
  if (parts.path.size() > 1 || url.find('#') != std::string_view::npos ||
      parts.query.find('@') != std::string_view::npos)
    refuse_url("is ambiguous");
  host = host_without_port(parts.host);
  server = fmt::format("{}://{}", parts.scheme, parts.host);

  read_url_settings(*this, parts.query);
  if (cluster.empty() || cluster.size() > max_cluster_name ||
      cluster.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    throw_usage_error(fmt::format(
        "a cluster's name is 1 to {} lower-case letters, digits or hyphens", max_cluster_name));
  if (certificate.empty() != key.empty()) refuse_url("has only one of cert= and key=");
  needs_tls = parts.scheme == "tls" || !authority.empty() || !certificate.empty();

  const std::size_t colon = parts.credentials.find(':');
  user = connect::percent_decoded(parts.credentials.substr(0, colon));
  if (colon != std::string_view::npos) {
    password = connect::percent_decoded(parts.credentials.substr(colon + 1));
  } else if (const char* given = std::getenv(user.empty() ? "NATS_TOKEN" : "NATS_PASSWORD")) {
    (user.empty() ? token : password) = given;
  } else {
    token.swap(user);  // As in every client of NATS.
  }
}

}  // namespace tenet::cluster::net
