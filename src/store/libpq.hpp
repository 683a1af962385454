// PostgreSQL's client library, loaded when it is first needed: linking it would slow every start.
#pragma once

#include <libpq-fe.h>

namespace tenet::store {

// clang-format off
#define TENET_LIBPQ_FUNCTIONS(X) \
  X(PQcancel) X(PQclear) X(PQconnectdbParams) X(PQconninfoFree) \
  X(PQconninfoParse) X(PQconsumeInput) X(PQenterPipelineMode) X(PQerrorMessage) X(PQfinish) \
  X(PQflush) X(PQfname) X(PQfreeCancel) X(PQftype) X(PQgetCancel) X(PQgetResult) \
  X(PQgetisnull) X(PQgetlength) X(PQgetvalue) X(PQisBusy) X(PQnfields) X(PQntuples) \
  X(PQpingParams) X(PQpipelineSync) X(PQresultErrorField) X(PQresultErrorMessage) \
  X(PQresultStatus) X(PQsendPrepare) X(PQsendQueryPrepared) X(PQsetNoticeProcessor) \
  X(PQsetSingleRowMode) X(PQsetnonblocking) X(PQsocket) X(PQstatus)
// clang-format on

struct Libpq {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is the name of a member.
#define TENET_DECLARE(name) decltype(&::name) name;
  TENET_LIBPQ_FUNCTIONS(TENET_DECLARE)
#undef TENET_DECLARE
};

// Throws `StoreError` if it is not installed.
const Libpq& libpq();

}  // namespace tenet::store
