#include "serve/network.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/url/parse.hpp>
#include <thread>
#include <unordered_set>

#include "connect/loop.hpp"
#include "runtime/diagnostics.hpp"

namespace tenet::serve {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using namespace std::chrono_literals;
using ErrorCode = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Steady = std::chrono::steady_clock;

constexpr std::uint32_t max_header_bytes = 32 << 10;
constexpr std::size_t max_connections = 20'000;
constexpr auto tick_interval = 100ms;
constexpr auto first_request_time = 10s;
constexpr auto transfer_time = 30s;
// Longer than clients keep an idle connection, so that it is they who close it.
constexpr auto idle_time = 130s;
// Closing a socket with unread input would destroy the response on its way.
constexpr auto linger_time = 2s;
constexpr auto heartbeat_interval = 15s;
constexpr auto stopping_time = 1s;

// The other half of the descriptors is left to the store and the connectors.
std::size_t affordable_connections() {
  return std::min(max_connections, connect::allow_descriptors(2 * max_connections) / 2);
}

void hide_from_subprocesses(auto& socket) { fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC); }

asio::ip::tcp::endpoint endpoint_of(const std::string& text) {
  const auto parts = boost::urls::parse_authority(text);
  ErrorCode error;
  if (parts && !parts->has_userinfo() && (parts->port_number() != 0 || parts->port() == "0")) {
    const std::string host = parts->host_address();
    const auto address = asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host, error);
    if (!error) return {address, parts->port_number()};
  }
  throw_usage_error(fmt::format("cannot listen on '{}'", text),
                    "write an IP address or localhost, and a port: --listen 127.0.0.1:8420");
}

Request request_of(const http::request_header<>& header) {
  Request request{.method = std::string(header.method_string()),
                  .target = std::string(header.target())};
  const auto url = boost::urls::parse_origin_form(request.target);
  if (!url) throw Refusal(400, "bad_request", "the path or query is not percent-encoded");
  for (std::string segment : url->segments()) request.path.push_back(std::move(segment));
  for (const auto& parameter : url->encoded_params())
    request.query[parameter.key.decode()] =
        parameter.value.decode(boost::urls::encoding_opts(true));
  for (const auto& field : header)
    request.headers.emplace_back(in_lower_case(field.name_string()), field.value());
  return request;
}

std::string head_of(const Response& response, bool keeps_alive) {
  const auto reason = http::obsolete_reason(http::int_to_status(response.status));
  std::string head = fmt::format(
      "HTTP/1.1 {} {}\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n"
      "Connection: {}\r\n",
      response.status, std::string_view(reason), keeps_alive ? "keep-alive" : "close");
  const auto add = [&head](std::string_view name, std::string_view value) {
    head.append(name).append(": ").append(value).append("\r\n");
  };
  if (!response.body.empty()) add("Content-Type", response.content_type);
  if (!response.stream) add("Content-Length", std::to_string(response.body.size()));
  for (const auto& [name, value] : response.headers) add(name, value);
  return head += "\r\n";
}

}  // namespace

struct Network::Hub {
  explicit Hub(Handlers given) : handlers(std::move(given)) {}

  void accept();
  void tick();
  void pump_streams();
  void shut_down();

  Handlers handlers;
  // Connections take themselves out of these, so they have to outlive `context`.
  std::unordered_set<Connection*> connections;
  std::unordered_set<Connection*> streams;
  std::atomic<std::size_t> connection_count = 0;
  std::size_t connection_limit = 0;
  std::atomic<bool> are_streams_woken = false;
  bool is_accepting = false;
  Steady::time_point next_pumping;
  std::optional<Steady::time_point> stop_by;
  Steady::time_point now = Steady::now();  // As of the last tick.

  asio::io_context context{1};
  asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor{context};
  asio::steady_timer timer{context};
  asio::steady_timer stream_timer{context};
  asio::thread_pool aside{1};
  std::thread thread;
};

// Whatever it waits for holds it, and it ends when nothing does.
class Network::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Hub& hub, Socket socket) : hub_(hub), socket_(std::move(socket)) {
    hub_.connections.insert(this);
    ++hub_.connection_count;
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    hub_.connections.erase(this);
    hub_.streams.erase(this);
    --hub_.connection_count;
  }

  void read_request(Steady::duration patience) {
    parser_.emplace();
    parser_->header_limit(max_header_bytes);
    parser_->body_limit(max_body_bytes);
    is_head_ = false;
    deadline_ = hub_.now + patience;
    http::async_read_header(socket_, input_, *parser_, then(&Connection::admit));
  }

  void tick() {
    if (hub_.now < deadline_) return;
    // A comment keeps proxies from closing a quiet stream, and finds a reader that has vanished.
    stream_ && !is_writing_ ? write(":\n\n", &Connection::pump) : close();
  }

  void pump() {
    if (is_writing_) return;
    if (std::string more = stream_(); !more.empty())
      return write(std::move(more), &Connection::pump);
    deadline_ = std::min(deadline_, hub_.now + heartbeat_interval);
    if (hub_.stop_by) close();
  }

  void close_if_idle() {
    if (stream_) return pump();
    if (!is_writing_ && !is_answering_) close();
  }

 private:
  using Step = void (Connection::*)();

  std::function<void(ErrorCode, std::size_t)> then(Step step) {
    return [self = shared_from_this(), step](ErrorCode error, std::size_t /*bytes*/) {
      error ? self->fail(error) : (self.get()->*step)();
    };
  }

  void close() {
    ErrorCode ignored;
    std::ignore = socket_.close(ignored);
  }

  void fail(ErrorCode error) {
    if (error == http::error::body_limit)
      return refuse({413, "too_large", fmt::format("a body may have {} bytes", max_body_bytes)});
    if (error == http::error::header_limit)
      return refuse(
          {431, "too_large", fmt::format("a header may have {} bytes", max_header_bytes)});
    const bool is_malformed = error.category() == ErrorCode(http::error::bad_method).category() &&
                              error != http::error::end_of_stream &&
                              error != http::error::partial_message;
    is_malformed ? refuse({400, "bad_request", "this is not HTTP: " + error.message()}) : close();
  }

  void refuse(const Refusal& refusal) {
    hub_.handlers.count_refused(refusal.status);
    respond(refusal.response());
  }

  void admit() {
    is_head_ = parser_->get().method() == http::verb::head;
    try {
      request_ = request_of(parser_->get());
      if (is_head_) request_.method = "GET";
      hub_.handlers.admit(request_);
    } catch (const Refusal& refusal) {
      return refuse(refusal);
    }
    if (parser_->is_done()) return serve();
    boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")
        ? write("HTTP/1.1 100 Continue\r\n\r\n", &Connection::read_body)
        : read_body();
  }

  void read_body() {
    deadline_ = hub_.now + transfer_time;
    http::async_read(socket_, input_, *parser_, then(&Connection::serve));
  }

  void serve() {
    request_.body = std::move(parser_->get().body());
    deadline_ = Steady::time_point::max();
    is_answering_ = true;
    hub_.handlers.serve(std::move(request_), [self = shared_from_this()](Response response) {
      self->respond(std::move(response));
    });
  }

  void respond(Response response) {
    const bool keeps_alive = std::exchange(is_answering_, false) && parser_->keep_alive() &&
                             !response.stream && !hub_.stop_by;
    std::string text = head_of(response, keeps_alive);
    if (!is_head_) text += response.body;
    if (is_head_ || !response.stream)
      return write(std::move(text), keeps_alive ? &Connection::read_next : &Connection::linger);
    stream_ = std::move(response.stream);
    hub_.streams.insert(this);
    write(std::move(text), &Connection::pump);
    discard_input();
  }

  // The reader has the whole of `transfer_time` for each piece, however long the text.
  void write(std::string text, Step next) {
    output_ = std::move(text);
    is_writing_ = true;
    const auto note_progress = [this](ErrorCode error, std::size_t /*bytes*/) -> std::size_t {
      deadline_ = hub_.now + transfer_time;
      return error ? 0 : 1 << 18;
    };
    asio::async_write(socket_, asio::buffer(output_), note_progress,
                      [self = shared_from_this(), next](ErrorCode error, std::size_t /*bytes*/) {
                        self->is_writing_ = false;
                        self->output_ = {};
                        error ? self->close() : (self.get()->*next)();
                      });
  }

  void read_next() { hub_.stop_by ? close() : read_request(idle_time); }

  void linger() {
    ErrorCode ignored;
    std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
    deadline_ = hub_.now + linger_time;
    discard_input();
  }

  void discard_input() {
    input_.clear();
    socket_.async_read_some(input_.prepare(4096), then(&Connection::discard_input));
  }

  Hub& hub_;
  Socket socket_;
  boost::beast::flat_buffer input_{2 * std::size_t{max_header_bytes}};
  std::optional<http::request_parser<http::string_body>> parser_;
  Request request_;
  std::string output_;
  std::function<std::string()> stream_;
  Steady::time_point deadline_;
  bool is_head_ = false;
  bool is_answering_ = false;
  bool is_writing_ = false;
};

// Past the limit, or after an error, clients wait in the system's queue until the next tick.
void Network::Hub::accept() {
  if (is_accepting || !acceptor.is_open() || connections.size() >= connection_limit) return;
  is_accepting = true;
  acceptor.async_accept([this](ErrorCode error, Socket socket) {
    is_accepting = false;
    if (error) return;
    hide_from_subprocesses(socket);
    std::ignore = socket.set_option(asio::ip::tcp::no_delay(true), error);
    std::make_shared<Connection>(*this, std::move(socket))->read_request(first_request_time);
    accept();
  });
}

void Network::Hub::tick() {
  now = Steady::now();
  if (stop_by && (connections.empty() || now >= *stop_by)) return context.stop();
  for (Connection* connection : connections) connection->tick();
  accept();
  handlers.tick();
  timer.expires_after(stop_by ? 2ms : tick_interval);
  timer.async_wait([this](ErrorCode error) {
    if (!error) tick();
  });
}

// However many readers there are, they get a bounded share of the thread, in fewer and larger
// writes.
void Network::Hub::pump_streams() {
  stream_timer.expires_at(next_pumping);
  stream_timer.async_wait([this](ErrorCode /*error*/) {
    are_streams_woken = false;
    const auto began = Steady::now();
    for (Connection* stream : streams) stream->pump();
    next_pumping = began + std::min<Steady::duration>((Steady::now() - began) * 20, 1s);
  });
}

void Network::Hub::shut_down() {
  stop_by = Steady::now() + stopping_time;
  acceptor.close();
  for (Connection* connection : connections) connection->close_if_idle();
  tick();
}

Network::Network(Handlers handlers) : hub_(std::make_unique<Hub>(std::move(handlers))) {}

Network::~Network() {
  hub_->context.stop();
  if (hub_->thread.joinable()) hub_->thread.join();
}

Network::Address Network::bind(const std::string& wanted) {
  const asio::ip::tcp::endpoint endpoint = endpoint_of(wanted);
  auto& acceptor = hub_->acceptor;
  try {
    acceptor.open(endpoint.protocol());
    hide_from_subprocesses(acceptor);
    acceptor.set_option(asio::socket_base::reuse_address(true));
    acceptor.bind(endpoint);
  } catch (const boost::system::system_error& error) {
    throw_usage_error(fmt::format("cannot listen on {}: {}", wanted, error.code().message()));
  }
  hub_->connection_limit = affordable_connections();
  const asio::ip::address address = endpoint.address();
  return {fmt::format(fmt::runtime(address.is_v6() ? "[{}]:{}" : "{}:{}"), address.to_string(),
                      acceptor.local_endpoint().port()),
          address.is_loopback()};
}

void Network::start() {
  if (hub_->acceptor.is_open()) hub_->acceptor.listen();
  post([this] { hub_->tick(); });
  hub_->thread = std::thread([this] { hub_->context.run(); });
}

void Network::stop() {
  hub_->aside.join();
  post([this] { hub_->shut_down(); });
  hub_->thread.join();
}

void Network::post(std::function<void()> task) { asio::post(hub_->context, std::move(task)); }

void Network::wake_streams() {
  if (hub_->are_streams_woken.exchange(true)) return;
  post([this] { hub_->pump_streams(); });
}

void Network::run_aside(std::function<void()> task) { asio::post(hub_->aside, std::move(task)); }

std::size_t Network::connections() const { return hub_->connection_count; }

}  // namespace tenet::serve
