#include "replay/recording.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <charconv>
#include <fstream>
#include <sstream>

#include "durable/damage.hpp"
#include "replay/encoding.hpp"
#include "runtime/diagnostics.hpp"
#include "store/checksum.hpp"

namespace tenet::replay {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t checksum_bytes = 4;

struct Framed {
  std::string_view event;  // Empty if the bytes end first.
  std::uint32_t checksum = 0;
};

Framed take_framed(std::string_view& bytes) {
  std::uint64_t size = 0;
  try {
    size = decode_number(bytes);
  } catch (const durable::Damage&) {
    return {};
  }
  if (bytes.size() < checksum_bytes || size > bytes.size() - checksum_bytes) {
    bytes = {};
    return {};
  }
  Framed framed{bytes.substr(0, size)};
  for (std::size_t i = 0; i < checksum_bytes; ++i)
    framed.checksum |= std::uint32_t{static_cast<unsigned char>(bytes[size + i])} << i * 8;
  bytes.remove_prefix(size + checksum_bytes);
  return framed;
}

}  // namespace

void append_framed(std::string_view event, std::string& bytes) {
  encode_number(event.size(), bytes);
  bytes += event;
  const std::uint32_t checksum = store::checksum(event);
  for (std::size_t i = 0; i < checksum_bytes; ++i) bytes += static_cast<char>(checksum >> i * 8);
}

Recording::Recording(const fs::path& path) : name_(path.string()) {
  open(path);
  check_title();
  check_events();
}

// A file is mapped, since that of a long run may not fit in memory. A pipe has to.
void Recording::open(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (fs::is_fifo(path, error)) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    const auto kept = std::make_shared<std::string>(std::move(text).str());
    memory_ = kept;
    whole_ = *kept;
    return;
  }
  if (!fs::exists(path, error)) throw_usage_error("there is no file " + name_);
  if (!fs::is_regular_file(path, error) || size == 0) return;
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  void* const start = file >= 0 ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
  error.assign(errno, std::generic_category());
  if (file >= 0) close(file);
  if (start == MAP_FAILED)
    throw_usage_error(fmt::format("cannot read {}: {}", name_, error.message()));
  memory_ = std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); });
  whole_ = {static_cast<const char*>(start), size};
}

void Recording::check_title() {
  if (!whole_.starts_with(recording_title))
    throw_usage_error(name_ + " is not a recording", "'tenet run --record FILE' makes one");
  rest_ = whole_.substr(recording_title.size());
  int format = 0;
  rest_.remove_prefix(std::from_chars(rest_.begin(), rest_.end(), format).ptr - rest_.begin());
  if (format < 1 || !rest_.starts_with('\n')) refuse_as_damaged("its first line names no format");
  if (format > recording_format)
    throw_usage_error(fmt::format("{} is in format {}, and this Tenet reads up to format {}", name_,
                                  format, recording_format),
                      "replay it with the release that recorded it");
  rest_.remove_prefix(1);
}

void Recording::check_events() {
  const bool is_whole = rest_.ends_with(recording_end);
  if (is_whole) rest_.remove_suffix(recording_end.size());
  for (std::string_view left = rest_; !left.empty();) {
    const std::size_t good = rest_.size() - left.size();
    const Framed framed = take_framed(left);
    if (!framed.event.empty() && framed.checksum == store::checksum(framed.event)) continue;
    // A loss of power can leave zeros in place of the last that was written.
    const bool is_cut = left.find_first_not_of('\0') == std::string_view::npos ||
                        recording_end.starts_with(rest_.substr(good));
    if (is_whole || !is_cut)
      refuse_as_damaged(fmt::format("the event at byte {} is not as it was written",
                                    rest_.data() + good - whole_.data()));
    rest_ = rest_.substr(0, good);
    return;
  }
}

std::optional<Event> Recording::next() {
  if (rest_.empty()) return std::nullopt;
  std::string_view event = take_framed(rest_).event;
  return decode(event);
}

void Recording::refuse_as_damaged(std::string_view why) const {
  throw_usage_error(fmt::format("{} is damaged: {}", name_, why));
}

}  // namespace tenet::replay
