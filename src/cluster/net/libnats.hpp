// The C client of NATS, loaded when it is first needed: linking it would slow every start.
#pragma once

#include <nats/nats.h>

namespace tenet::cluster::net {

// Only functions on opaque handles, which are the same in every release. JetStream's structures are
// not, so it is reached through its JSON API.
// clang-format off
#define TENET_LIBNATS_FUNCTIONS(X) \
  X(nats_GetLastError) X(nats_Sign) X(natsStatus_GetText) \
  X(natsOptions_Create) X(natsOptions_Destroy) X(natsOptions_LoadCATrustedCertificates) \
  X(natsOptions_LoadCertificatesChain) X(natsOptions_SetAllowReconnect) \
  X(natsOptions_SetErrorHandler) X(natsOptions_SetExpectedHostname) X(natsOptions_SetMaxPingsOut) \
  X(natsOptions_SetName) X(natsOptions_SetPingInterval) X(natsOptions_SetSecure) \
  X(natsOptions_SetSendAsap) X(natsOptions_SetToken) X(natsOptions_SetURL) \
  X(natsOptions_SetUserCredentialsCallbacks) X(natsOptions_SetUserInfo) \
  X(natsOptions_SetWriteDeadline) X(natsOptions_UseGlobalMessageDelivery) \
  X(natsConnection_Connect) X(natsConnection_Destroy) X(natsConnection_GetLastError) \
  X(natsConnection_GetMaxPayload) X(natsConnection_IsClosed) X(natsConnection_PublishMsg) \
  X(natsConnection_Subscribe) X(natsSubscription_Destroy) X(natsSubscription_SetPendingLimits) \
  X(natsMsg_Create) X(natsMsg_Destroy) X(natsMsg_GetData) X(natsMsg_GetDataLength) \
  X(natsMsg_GetReply) X(natsMsg_GetSubject) X(natsMsgHeader_Get) X(natsMsgHeader_Set)
// clang-format on

struct Libnats {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is the name of a member.
#define TENET_DECLARE(name) decltype(&::name) name;
  TENET_LIBNATS_FUNCTIONS(TENET_DECLARE)
#undef TENET_DECLARE
};

// Throws `Error` if it is not installed.
const Libnats& libnats();

}  // namespace tenet::cluster::net
