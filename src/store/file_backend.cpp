// A store in a SQLite file.
#include <fmt/core.h>

#include <optional>

#include "store/backend.hpp"
#include "store/file_lock.hpp"
#include "store/private_file.hpp"
#include "store/sqlite.hpp"

namespace tenet::store {
namespace {

namespace fs = std::filesystem;

// SQLite's application id, as it stands in the file's header and as a number.
constexpr std::string_view tenet_mark = "Tnet";
constexpr int tenet_mark_number = 0x546E6574;
constexpr std::size_t mark_offset = 68;
// Checking takes time in proportion to the size. In a larger file, damage is found when it is read.
constexpr std::uintmax_t max_checked_bytes = 64 << 20;

fs::path with_ending(fs::path path, std::string_view ending) { return path += ending; }

bool has_content(const fs::path& path) {
  std::error_code missing;
  return fs::file_size(path, missing) > 0 && !missing;
}

class FileBackend final : public Backend {
 public:
  // SQLite keeps the log beside the file itself, rather than beside a link to it.
  FileBackend(const Location& location, const StoreOptions& options)
      : path_(fs::weakly_canonical(fs::absolute(location.address))), options_(options) {
    open();
  }

  Connection& connection() override { return *connection_; }

  Values table_names() override {
    Values names;
    connection_->query(
        "SELECT name FROM sqlite_master WHERE type = 'table'", {},
        [&](Values& row) { names.push_back(row[0]); }, nullptr);
    return names;
  }

  void check() override {
    if (fs::file_size(path_) > max_checked_bytes) return;
    const auto verdict = std::get<std::string>(connection_->value_of("PRAGMA quick_check(1)"));
    if (verdict != "ok")
      throw StoreError(verdict.substr(verdict.rfind('\n') + 1), StoreError::Kind::Damaged);
  }

  void begin(bool is_first) override {
    if (is_first) found();
    if (!is_writing_) {
      connection_->run(options_.syncs ? "PRAGMA synchronous = FULL"
                                      : "PRAGMA synchronous = NORMAL");
      connection_->run("PRAGMA secure_delete = FAST");
      connection_->run("PRAGMA cache_size = -32768");
      connection_->run("PRAGMA journal_size_limit = 67108864");
      connection_->checkpoint_on_close(true);
      is_writing_ = true;
    }
    connection_->run("BEGIN IMMEDIATE");
  }

  void commit() override {
    lock_->keep_file();
    Backend::commit();
  }

  std::string set_aside(std::string_view stamp) override {
    const fs::path stem = with_ending(path_, fmt::format(".backup-{}", stamp));
    fs::path backup = stem;
    for (int number = 2; fs::exists(backup); ++number)
      backup = with_ending(stem, fmt::format("-{}", number));

    connection_->checkpoint_on_close(true);
    connection_.reset();
    // The log remains if there is a reader, or damage. The file is never without it.
    const fs::path log = with_ending(path_, "-wal");
    if (has_content(log)) fs::copy_file(log, with_ending(backup, "-wal"));
    fs::rename(path_, backup);
    fs::remove(log);
    fs::remove(with_ending(path_, "-shm"));
    open();
    return backup.string();
  }

 private:
  void open() {
    const fs::file_status status = fs::status(path_);
    if (options_.is_reader && !fs::exists(status)) throw StoreError("there is no such file");
    if (fs::exists(status) && !fs::is_regular_file(status)) throw StoreError("it is not a file");
    if (!options_.is_reader) lock_.emplace(path_);

    // Only a connection that may write can clear away the log's files, so a reader's may too.
    connection_.emplace(path_, false);
    connection_->checkpoint_on_close(false);
    const std::string header = connection_->header();
    if (!header.empty() && header.substr(mark_offset, tenet_mark.size()) != tenet_mark)
      throw StoreError("it is not a Tenet store");
    connection_->checkpoint_on_close(!has_content(with_ending(path_, "-wal")));
    if (options_.is_reader) connection_->run("BEGIN");
  }

  // The mark is written before there is a log, so the file itself always has it. The log's files
  // get the permissions of the file.
  void found() {
    make_private(path_);
    connection_->run(fmt::format("PRAGMA application_id = {}", tenet_mark_number));
    if (connection_->value_of("PRAGMA journal_mode = WAL") != Value("wal"))
      throw StoreError("its file system cannot hold SQLite's write-ahead log");
  }

  fs::path path_;
  StoreOptions options_;
  std::optional<FileLock> lock_;
  std::optional<SqliteConnection> connection_;
  bool is_writing_ = false;
};

}  // namespace

std::unique_ptr<Backend> open_file(const Location& location, const StoreOptions& options) {
  return std::make_unique<FileBackend>(location, options);
}

}  // namespace tenet::store
