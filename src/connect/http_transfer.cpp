#include "connect/http_transfer.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>

#include "connect/url.hpp"

namespace tenet::connect {
namespace {

constexpr int max_redirects = 10;
constexpr int kept_connections = 256;  // For each endpoint.
constexpr std::size_t max_error_bytes = std::size_t{1} << 20;
constexpr curl_off_t longest_retry_after_s = 86'400;

bool is_same_origin(const UrlParts& a, const UrlParts& b) {
  return boost::iequals(a.scheme, b.scheme) && boost::iequals(a.host, b.host);
}

bool is_loopback(std::string_view host) {
  return host.starts_with("[::1]") || host.substr(0, host.find(':')) == "localhost" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.:") == std::string::npos);
}

std::size_t take_data(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  HttpResponse& response = transfer.response;
  if (transfer.is_over) return size;
  if (response.status == 0) read_head(transfer);
  const std::size_t most =
      response.is_success() ? transfer.request.endpoint->max_reply_bytes : max_error_bytes;
  response.body.append(data, size);
  transfer.is_too_large = response.body.size() > most;
  if (response.is_success() && transfer.request.on_progress && !transfer.is_too_large)
    transfer.request.on_progress(response);
  return transfer.is_too_large ? 0 : size;
}

// Called once there is a connection, just before the request is written.
int before_sending(void* context, char* /*address*/, char* /*local_address*/, int /*port*/,
                   int /*local_port*/) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  if (transfer.is_over || (transfer.is_connected && !transfer.request.is_idempotent))
    return CURL_PREREQFUNC_ABORT;
  transfer.is_connected = transfer.was_sent = true;
  return CURL_PREREQFUNC_OK;
}

int begin_lookup(void* /*resolver*/, void* /*reserved*/, void* context) {
  const Transfer* transfer = static_cast<Transfer*>(context);
  transfer->lane->resolving = transfer;
  return 0;
}

int end_lookup(void* context, curl_socket_t /*socket*/, curlsocktype /*purpose*/) {
  const Transfer* transfer = static_cast<Transfer*>(context);
  if (transfer->lane->resolving == transfer) transfer->lane->resolving = nullptr;
  return CURL_SOCKOPT_OK;
}

std::vector<std::string> headers_of(const Transfer& transfer) {
  if (transfer.has_left_origin) return {};
  const HttpRequest& request = transfer.request;
  std::vector<std::string> own = request.headers;
  if (request.body) own.insert(own.end(), {"Content-Type: application/json", "Expect:"});
  std::vector<std::string> all = request.endpoint->headers;
  for (std::string& header : own) {
    const std::string_view name = std::string_view(header).substr(0, header.find(':') + 1);
    const auto replaces = [&](const std::string& given) {
      return boost::istarts_with(given, name);
    };
    if (std::ranges::none_of(request.endpoint->headers, replaces)) all.push_back(std::move(header));
  }
  return all;
}

}  // namespace

void read_head(Transfer& transfer) {
  const Curl& curl = *transfer.curl;
  HttpResponse& response = transfer.response;
  const auto header = [&](const char* name) {
    curl_header* found = nullptr;
    return curl.easy_header(transfer.easy, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK
               ? found->value
               : "";
  };
  long status = 0;
  curl.easy_getinfo(transfer.easy, CURLINFO_RESPONSE_CODE, &status);
  response.status = static_cast<int>(status);
  response.content_type = header("Content-Type");
  response.session = header("Mcp-Session-Id");
  curl_off_t seconds = 0;
  curl.easy_getinfo(transfer.easy, CURLINFO_RETRY_AFTER, &seconds);
  if (seconds > 0)
    response.retry_after = std::chrono::seconds(std::min(seconds, longest_retry_after_s));
}

void prepare(Transfer& transfer) {
  const Curl& curl = *transfer.curl;
  const HttpRequest& request = transfer.request;
  transfer.easy = curl.easy_init();
  const auto set = [&](CURLoption option, auto value) {
    curl.easy_setopt(transfer.easy, option, value);
  };
  for (const std::string& header : headers_of(transfer))
    transfer.headers = curl.slist_append(transfer.headers, header.c_str());
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_HTTPHEADER, transfer.headers);
  set(CURLOPT_USERAGENT, "tenet/" TENET_VERSION);
  set(CURLOPT_ACCEPT_ENCODING, "");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_TCP_KEEPALIVE, 1L);
  set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
  set(CURLOPT_NOBODY, request.method == "HEAD" ? 1L : 0L);
  if (request.body) {
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
    set(CURLOPT_POSTFIELDS, request.body->data());
  }
  if (is_loopback(UrlParts(request.url).host)) set(CURLOPT_NOPROXY, "*");
  if (!request.endpoint->ca_file.empty()) set(CURLOPT_CAINFO, request.endpoint->ca_file.c_str());
  // Given a folder of certificates as well, libcurl reads the whole bundle for each connection.
  char* bundle = nullptr;
  curl.easy_getinfo(transfer.easy, CURLINFO_CAINFO, &bundle);
  if (bundle != nullptr) set(CURLOPT_CAPATH, static_cast<char*>(nullptr));

  // If a connection that was used before dies, libcurl sends the request again, though it may have
  // arrived. And only to find that no connection is idle, it would look at every busy one.
  Lane& lane = *transfer.lane;
  const bool reuses = request.is_idempotent && lane.idle > 0;
  lane.idle -= reuses ? 1 : 0;
  transfer.keeps_connection = request.is_idempotent && lane.running + lane.idle < kept_connections;
  set(CURLOPT_FRESH_CONNECT, reuses ? 0L : 1L);
  set(CURLOPT_FORBID_REUSE, transfer.keeps_connection ? 0L : 1L);

  set(CURLOPT_ERRORBUFFER, transfer.error.data());
  set(CURLOPT_WRITEFUNCTION, &take_data);
  set(CURLOPT_PREREQFUNCTION, &before_sending);
  set(CURLOPT_RESOLVER_START_FUNCTION, &begin_lookup);
  set(CURLOPT_SOCKOPTFUNCTION, &end_lookup);
  // Or an abort would wait for a name server that does not answer.
  set(CURLOPT_QUICK_EXIT, 1L);
  for (const CURLoption option :
       {CURLOPT_WRITEDATA, CURLOPT_PREREQDATA, CURLOPT_RESOLVER_START_DATA, CURLOPT_SOCKOPTDATA})
    set(option, &transfer);
}

Fault breakdown_of(const Transfer& transfer, CURLcode code) {
  const Endpoint& endpoint = *transfer.request.endpoint;
  if (transfer.is_too_large)
    return {"reply_too_large",
            fmt::format("the reply of {} is larger than its max_reply_bytes of {}", endpoint.name,
                        endpoint.max_reply_bytes),
            true};
  return {"unreachable",
          fmt::format(fmt::runtime(transfer.was_sent ? "the connection to {} was lost ({})"
                                                     : "{} cannot be reached ({})"),
                      endpoint.name,
                      transfer.error[0] != '\0' ? transfer.error.data()
                                                : transfer.curl->easy_strerror(code)),
          transfer.was_sent};
}

bool follow(Transfer& transfer, const std::string& location) {
  HttpRequest& request = transfer.request;
  const int status = transfer.response.status;
  const UrlParts from(request.url);
  const UrlParts to(location);
  const bool only_reads = request.method == "GET" || request.method == "HEAD";
  const bool keeps_method = only_reads || status == 307 || status == 308;
  const bool stays = is_same_origin(from, to);
  const bool is_as_safe = to.scheme == "https" || (to.scheme == "http" && from.scheme == "http");
  if (++transfer.redirects > max_redirects || !is_as_safe || (!keeps_method && status != 303) ||
      (!stays && keeps_method && !only_reads))
    return false;
  if (!keeps_method) {
    request.method = "GET";
    request.body.reset();
  }
  transfer.has_left_origin |= !stays;
  request.url = location;
  return true;
}

}  // namespace tenet::connect
