#include "connect/http_client.hpp"

#include <fmt/format.h>
#include <sys/epoll.h>

#include "connect/http_transfer.hpp"

namespace tenet::connect {
namespace {

// For idle connections, and what the rest of the process has open.
constexpr std::size_t spare_descriptors = 512;

std::size_t room_for_connections() {
  const std::size_t limit = allow_descriptors(1 << 16);
  return limit - std::min(spare_descriptors, limit * 3 / 4);
}

}  // namespace

class HttpClient::Engine {
 public:
  explicit Engine(Loop& loop) : loop_(loop) {
    curl_.multi_setopt(multi_, CURLMOPT_SOCKETFUNCTION, &Engine::watch_socket);
    curl_.multi_setopt(multi_, CURLMOPT_SOCKETDATA, this);
    curl_.multi_setopt(multi_, CURLMOPT_TIMERFUNCTION, &Engine::set_timer);
    curl_.multi_setopt(multi_, CURLMOPT_TIMERDATA, this);
  }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() {
    while (!active_.empty()) close(*TransferPointer(active_.begin()->second));
    curl_.multi_cleanup(multi_);
  }

  Abort send(HttpRequest request, Finished finished) {
    Lane& lane = lanes_[request.endpoint];
    const auto transfer = std::make_shared<Transfer>(
        Transfer{std::move(request), std::move(finished), &lane, &curl_});
    lane.waiting.push_back(transfer);
    start_soon();
    return [this, weak = std::weak_ptr(transfer)] {
      const TransferPointer alive = weak.lock();
      if (!alive) return true;
      // This may be inside a callback of libcurl's, which must not be entered again.
      if (!std::exchange(alive->is_over, true))
        loop_.post([this, alive] {
          close(*alive);
          start_soon();
        });
      return alive->was_sent;
    };
  }

 private:
  static int watch_socket(CURL* /*easy*/, curl_socket_t socket, int wanted, void* context,
                          void* /*own*/) {
    Engine& self = *static_cast<Engine*>(context);
    const std::uint32_t events = ((wanted & CURL_POLL_IN) != 0 ? EPOLLIN : 0U) |
                                 ((wanted & CURL_POLL_OUT) != 0 ? EPOLLOUT : 0U);
    const auto handle = [&self, socket](std::uint32_t ready) {
      self.act(socket, ((ready & (EPOLLIN | EPOLLHUP)) != 0 ? CURL_CSELECT_IN : 0) |
                           ((ready & (EPOLLOUT | EPOLLERR)) != 0 ? CURL_CSELECT_OUT : 0));
    };
    wanted == CURL_POLL_REMOVE ? self.loop_.unwatch(socket)
                               : self.loop_.watch(socket, events, handle);
    return 0;
  }

  static int set_timer(CURLM* /*multi*/, long milliseconds, void* context) {
    Engine& self = *static_cast<Engine*>(context);
    self.loop_.cancel(self.alarm_);
    if (milliseconds >= 0)
      self.alarm_ = self.loop_.set_alarm(now() + std::chrono::milliseconds(milliseconds),
                                         [&self] { self.act(CURL_SOCKET_TIMEOUT, 0); });
    return 0;
  }

  bool can_start(const Lane& lane) const {
    return !lane.waiting.empty() && lane.resolving == nullptr && active_.size() < room_;
  }

  void start_soon() {
    if (will_start_) return;
    will_start_ =
        std::ranges::any_of(lanes_, [this](auto& each) { return can_start(each.second); });
    if (will_start_) loop_.post([this] { start_some(); });
  }

  // A few at a time, so that replies and timeouts are seen to meanwhile.
  void start_some() {
    for (auto& [endpoint, lane] : lanes_) {
      for (int started = 0; started < 64 && can_start(lane); ++started) {
        const TransferPointer transfer = std::move(lane.waiting.front());
        lane.waiting.pop_front();
        if (transfer->is_over) continue;
        prepare(*transfer);
        ++lane.running;
        active_.emplace(transfer->easy, transfer);
        curl_.multi_add_handle(multi_, transfer->easy);
        act(CURL_SOCKET_TIMEOUT, 0);
      }
    }
    will_start_ = false;
    start_soon();
  }

  void act(curl_socket_t socket, int events) {
    int count = 0;
    curl_.multi_socket_action(multi_, socket, events, &count);
    while (const CURLMsg* message = curl_.multi_info_read(multi_, &count))
      conclude(TransferPointer(active_.at(message->easy_handle)), message->data.result);
    start_soon();
  }

  void conclude(const TransferPointer& transfer, CURLcode code) {
    HttpResponse& response = transfer->response;
    read_head(*transfer);
    char* redirect = nullptr;
    curl_.easy_getinfo(transfer->easy, CURLINFO_REDIRECT_URL, &redirect);
    const std::string location = redirect != nullptr ? redirect : "";
    // A refusal stands, even if its explanation was cut short.
    if (code != CURLE_OK && response.status < 400) response.fault = breakdown_of(*transfer, code);
    transfer->lane->idle += code == CURLE_OK && transfer->keeps_connection ? 1 : 0;
    close(*transfer);
    if (transfer->is_over) return;
    if (!response.fault && !location.empty() && follow(*transfer, location)) {
      response = {};
      transfer->is_connected = false;
      return transfer->lane->waiting.push_front(transfer);
    }
    transfer->is_over = true;
    transfer->finished(std::move(response));
  }

  // The caller must hold the transfer.
  void close(Transfer& transfer) {
    if (transfer.easy == nullptr) return;
    if (transfer.lane->resolving == &transfer) transfer.lane->resolving = nullptr;
    --transfer.lane->running;
    curl_.multi_remove_handle(multi_, transfer.easy);
    active_.erase(transfer.easy);
    curl_.easy_cleanup(std::exchange(transfer.easy, nullptr));
    curl_.slist_free_all(std::exchange(transfer.headers, nullptr));
  }

  Loop& loop_;
  const Curl& curl_ = Curl::load();
  CURLM* multi_ = curl_.multi_init();
  const std::size_t room_ = room_for_connections();
  std::map<const Endpoint*, Lane> lanes_;
  std::unordered_map<CURL*, TransferPointer> active_;
  Loop::Alarm alarm_{};
  bool will_start_ = false;
};

HttpClient::HttpClient(Loop& loop) : engine_(std::make_unique<Engine>(loop)) {}
HttpClient::~HttpClient() = default;

Abort HttpClient::send(HttpRequest request, Finished finished) {
  return engine_->send(std::move(request), std::move(finished));
}

Fault fault_of(HttpResponse response, const Endpoint& endpoint, const Secrets& secrets) {
  if (response.fault) return *response.fault;
  const int status = response.status;
  const std::string said = status / 100 == 3 ? "a redirect that is not safe to follow"
                                             : quote(std::move(response.body), secrets);
  return {status == 429 ? "rate_limited" : "action_failed",
          fmt::format("{} answered with status {}{}{}", endpoint.name, status,
                      said.empty() ? "" : ": ", said),
          // A gateway says only that it lost touch with the service.
          status == 502 || status == 504, status,
          status == 429 || status == 503 ? response.retry_after : std::nullopt};
}

}  // namespace tenet::connect
