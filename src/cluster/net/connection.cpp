#include "cluster/net/connection.hpp"

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <unordered_map>

#include "cluster/net/libnats.hpp"
#include "json/value.hpp"

namespace tenet::cluster::net {
namespace {

// A silent server counts as lost after about four seconds.
constexpr int ping_interval_ms = 1000;
constexpr int max_pings_unanswered = 3;
constexpr int write_deadline_ms = 2000;

// libnats may still call back after a subscription is destroyed, so it is given a number to look
// up, and not an address.
struct Receivers {
  std::mutex mutex;
  std::unordered_map<std::uintptr_t, Connection::Receiver> by_number;
  std::uintptr_t last_number = 0;
};

Receivers& receivers() {
  static auto* const all = new Receivers;  // The threads of libnats outlive `main`.
  return *all;
}

void receive_from_libnats(natsConnection* /*connection*/, natsSubscription* /*subscription*/,
                          natsMsg* message, void* number) {
  const Libnats& nats = libnats();
  Packet packet{nats.natsMsg_GetSubject(message)};
  if (const int length = nats.natsMsg_GetDataLength(message); length > 0)
    packet.data.assign(nats.natsMsg_GetData(message), length);
  if (const char* reply = nats.natsMsg_GetReply(message)) packet.reply = reply;
  for (const char* name : {header::status, header::last_delivered, header::operation})
    if (const char* value = nullptr; nats.natsMsgHeader_Get(message, name, &value) == NATS_OK)
      packet.headers.emplace(name, value);
  nats.natsMsg_Destroy(message);

  const std::scoped_lock lock(receivers().mutex);
  const auto found = receivers().by_number.find(reinterpret_cast<std::uintptr_t>(number));
  if (found != receivers().by_number.end()) found->second(std::move(packet));
}

// Its own messages begin with a place in its source.
void require_of_libnats(natsStatus status) {
  if (status == NATS_OK) return;
  natsStatus last = NATS_OK;
  const char* const detail = libnats().nats_GetLastError(&last);
  std::string text = last == status && detail != nullptr ? detail : "";
  if (const std::size_t end = text.find("): "); end != std::string::npos) text.erase(0, end + 3);
  if (status == NATS_NO_SERVER || status == NATS_TIMEOUT) text = "it does not answer";
  if (status == NATS_SECURE_CONNECTION_WANTED) text = "it does not offer TLS";
  if (text.empty()) text = libnats().natsStatus_GetText(status);
  throw NotConnected(text, status == NATS_CONNECTION_AUTH_FAILED || status == NATS_SSL_ERROR ||
                               status == NATS_SECURE_CONNECTION_WANTED ||
                               status == NATS_INVALID_ARG || status == NATS_PROTOCOL_ERROR);
}

// libnats puts these between quotes as they are.
std::string escaped_for_json(const std::string& text) {
  const std::string quoted = json::write(text);
  return quoted.substr(1, quoted.size() - 2);
}

// The reader in libnats takes a carriage return for part of the seed.
struct CredentialsFile {
  explicit CredentialsFile(const std::string& path) {
    std::ifstream file(path);
    for (std::string word; seed.empty() && file >> word;) {
      if (word.starts_with("eyJ")) jwt = word;
      if (word.starts_with("SU") && !jwt.empty()) seed = word;
    }
    unsigned char* signature = nullptr;
    int length = 0;
    if (seed.empty() || libnats().nats_Sign(seed.c_str(), "trial", &signature, &length) != NATS_OK)
      throw NotConnected("the creds= file does not hold a user's JWT and then a valid seed", true);
    std::free(signature);
  }

  static natsStatus give_jwt(char** copy, char** /*error*/, void* self) {
    *copy = strdup(static_cast<CredentialsFile*>(self)->jwt.c_str());
    return *copy != nullptr ? NATS_OK : NATS_NO_MEMORY;
  }

  static natsStatus sign(char** /*error*/, unsigned char** signature, int* length,
                         const char* nonce, void* self) {
    return libnats().nats_Sign(static_cast<CredentialsFile*>(self)->seed.c_str(), nonce, signature,
                               length);
  }

  std::string jwt;
  std::string seed;
};

// `file` must last until the connection is made.
void set_credentials(natsOptions* options, const Address& address,
                     std::optional<CredentialsFile>& file) {
  const Libnats& nats = libnats();
  if (!address.user.empty())
    require_of_libnats(nats.natsOptions_SetUserInfo(options, escaped_for_json(address.user).c_str(),
                                                    escaped_for_json(address.password).c_str()));
  if (!address.token.empty())
    require_of_libnats(nats.natsOptions_SetToken(options, escaped_for_json(address.token).c_str()));
  if (address.credentials.empty()) return;
  file.emplace(address.credentials);
  require_of_libnats(nats.natsOptions_SetUserCredentialsCallbacks(
      options, CredentialsFile::give_jwt, &*file, CredentialsFile::sign, &*file));
}

// A server may insist on TLS unasked, and some builds check the name only if they are told it.
void set_tls(natsOptions* options, const Address& address) {
  const Libnats& nats = libnats();
  require_of_libnats(nats.natsOptions_SetExpectedHostname(options, address.host.c_str()));
  if (address.needs_tls) require_of_libnats(nats.natsOptions_SetSecure(options, true));
  if (!address.authority.empty())
    require_of_libnats(
        nats.natsOptions_LoadCATrustedCertificates(options, address.authority.c_str()));
  if (!address.certificate.empty())
    require_of_libnats(nats.natsOptions_LoadCertificatesChain(options, address.certificate.c_str(),
                                                              address.key.c_str()));
}

}  // namespace

struct Connection::Handle {
  const Libnats& nats = libnats();
  natsConnection* connection = nullptr;
};

Connection::Connection(const Address& address, const std::string& name)
    : handle_(std::make_unique<Handle>()) {
  const Libnats& nats = handle_->nats;
  natsOptions* options = nullptr;
  require_of_libnats(nats.natsOptions_Create(&options));
  const std::shared_ptr<natsOptions> owned(options, nats.natsOptions_Destroy);
  require_of_libnats(nats.natsOptions_SetURL(options, address.server.c_str()));
  nats.natsOptions_SetName(options, escaped_for_json(name).c_str());
  // Its own reconnecting would send stale packets late, and gives up on refused credentials.
  nats.natsOptions_SetAllowReconnect(options, false);
  nats.natsOptions_SetPingInterval(options, ping_interval_ms);
  nats.natsOptions_SetMaxPingsOut(options, max_pings_unanswered);
  nats.natsOptions_SetWriteDeadline(options, write_deadline_ms);
  nats.natsOptions_SetSendAsap(options, true);
  nats.natsOptions_UseGlobalMessageDelivery(options, true);
  // Without a handler it prints. `last_error` has the same.
  nats.natsOptions_SetErrorHandler(
      options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr);
  std::optional<CredentialsFile> credentials;
  set_credentials(options, address, credentials);
  set_tls(options, address);
  require_of_libnats(nats.natsConnection_Connect(&handle_->connection, options));
}

Connection::~Connection() { handle_->nats.natsConnection_Destroy(handle_->connection); }

bool Connection::is_closed() const {
  return handle_->nats.natsConnection_IsClosed(handle_->connection);
}

std::string Connection::last_error() const {
  const char* text = nullptr;
  handle_->nats.natsConnection_GetLastError(handle_->connection, &text);
  return text != nullptr ? text : "";
}

std::size_t Connection::max_bytes() const {
  return handle_->nats.natsConnection_GetMaxPayload(handle_->connection);
}

void Connection::send(const Packet& packet) {
  const Libnats& nats = handle_->nats;
  natsMsg* message = nullptr;
  if (nats.natsMsg_Create(&message, packet.subject.c_str(),
                          packet.reply.empty() ? nullptr : packet.reply.c_str(), packet.data.data(),
                          static_cast<int>(packet.data.size())) != NATS_OK)
    return;
  for (const auto& [name, value] : packet.headers)
    nats.natsMsgHeader_Set(message, name.c_str(), value.c_str());
  nats.natsConnection_PublishMsg(handle_->connection, message);
  nats.natsMsg_Destroy(message);
}

Connection::Subscription Connection::subscribe(const std::string& subject, Receiver receiver) {
  const Libnats& nats = handle_->nats;
  std::unique_lock lock(receivers().mutex);
  const std::uintptr_t number = ++receivers().last_number;
  receivers().by_number.emplace(number, std::move(receiver));
  lock.unlock();

  natsSubscription* subscription = nullptr;
  // Past a limit it would drop packets. They are taken at once, and their senders wait for answers.
  if (nats.natsConnection_Subscribe(&subscription, handle_->connection, subject.c_str(),
                                    receive_from_libnats,
                                    reinterpret_cast<void*>(number)) == NATS_OK)
    nats.natsSubscription_SetPendingLimits(subscription, -1, -1);
  return std::shared_ptr<natsSubscription>(subscription, [&nats, number](natsSubscription* ended) {
    nats.natsSubscription_Destroy(ended);
    const std::scoped_lock erasing(receivers().mutex);
    receivers().by_number.erase(number);
  });
}

}  // namespace tenet::cluster::net
