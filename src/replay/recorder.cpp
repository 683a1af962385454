#include "replay/recorder.hpp"

#include <fmt/format.h>

#include "replay/encoding.hpp"
#include "replay/recording.hpp"
#include "runtime/diagnostics.hpp"
#include "why/writer.hpp"

namespace tenet::replay {
namespace {

// A busy world spends about a hundredth of its time on writing.
constexpr std::chrono::microseconds between_flushes{250};
constexpr std::size_t most_waiting = 1 << 16;

}  // namespace

Recorder::Recorder(std::filesystem::path path, Chronicle& chronicle, durable::Archive* archive)
    : path_(std::move(path)), chronicle_(chronicle.weak_from_this()) {
  open();
  waiting_ = fmt::format("{}{}\n", recording_title,
                         chronicle.has_moves ? recording_format : format_without_moves);
  write(chronicle.setup);
  if (archive != nullptr) StoredRows::copy(*archive, [this](const StoredRow& row) { write(row); });
  flush();
  check();
  chronicle.digests_effects = true;
  chronicle.add(*this);
}

Recorder::~Recorder() {
  if (const auto chronicle = chronicle_.lock()) chronicle->remove(*this);
  on_failure = {};
  flush();
}

void Recorder::open() {
  std::error_code error = why::prepare_output(path_, "recording", "--record run.rec");
  if (!error) file_.reset(std::fopen(path_.c_str(), "wbe"));
  if (file_) return void(std::setvbuf(file_.get(), nullptr, _IONBF, 0));
  failure_ = (error ? error : std::error_code(errno, std::generic_category())).message();
  check();
}

template <class Kind>
void Recorder::write(const Kind& event) {
  std::string bytes;
  encode(event, bytes);
  take(bytes);
}

void Recorder::take(std::string_view event) {
  append_framed(event, waiting_);
  if (waiting_.size() > most_waiting) flush();
}

void Recorder::end_batch() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_flush_) return;
  next_flush_ = now + between_flushes;
  flush();
}

void Recorder::flush() {
  const bool has_failed = file_ && !waiting_.empty() &&
                          std::fwrite(waiting_.data(), waiting_.size(), 1, file_.get()) != 1;
  waiting_.clear();
  if (!has_failed) return;
  failure_ = std::generic_category().message(errno);
  file_.reset();
  if (on_failure)
    on_failure(fmt::format("the recording {} ends here: {}", path_.string(), failure_));
}

void Recorder::close(const End& end) {
  if (const auto chronicle = chronicle_.lock()) chronicle->note_time();
  write(end);
  waiting_ += recording_end;
  flush();
  file_.reset();
  check();
}

void Recorder::check() const {
  if (!failure_.empty())
    throw_usage_error(
        fmt::format("cannot write the recording to {}: {}", path_.string(), failure_));
}

}  // namespace tenet::replay
