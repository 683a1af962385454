// `tenet export` and `tenet import`.
#include "store/transfer.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "cli/commands.hpp"
#include "runtime/diagnostics.hpp"
#include "store/location.hpp"

namespace tenet::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_file_error(std::string_view verb, const fs::path& path,
                                   int number = errno) {
  throw_usage_error(fmt::format("cannot {} {}: {}", verb, path.string(),
                                std::generic_category().message(number)));
}

// Before any message can repeat a URL, and its password.
void refuse_store_as_file(const fs::path& path) {
  if (store::names_store(path.string()))
    throw_usage_error(
        fmt::format("{} is a database, and not an export", store::Location(path.string()).name),
        "the store comes first: tenet export STORE FILE, then tenet import STORE FILE");
}

bool is_export_or_empty(const fs::path& path) {
  std::string opening(store::export_opening.size(), '\0');
  std::ifstream(path).read(opening.data(), static_cast<std::streamsize>(opening.size()));
  return opening == store::export_opening || fs::is_empty(path);
}

std::uint64_t write_export(store::Store& source, const fs::path& path, const fs::path& name) {
  std::ofstream out(path, std::ios::app);
  const std::uint64_t rows = store::export_store(source, out);
  out.close();
  if (!out) throw_file_error("write", name);
  return rows;
}

// An earlier export stays until this one is whole and on disk.
std::uint64_t replace_export(store::Store& source, const fs::path& path) {
  if (fs::exists(path) && !is_export_or_empty(path))
    throw_usage_error(
        fmt::format("the export would overwrite {}, which is no export", path.string()));
  const fs::path target = fs::weakly_canonical(path);
  std::string draft = target.string() + ".XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) throw_file_error("write", path);
  const auto clear_away = [file](const char* name) {
    close(file);
    unlink(name);
  };
  const std::unique_ptr<const char, decltype(clear_away)> guard(draft.c_str(), clear_away);
  const std::uint64_t rows = write_export(source, draft, path);
  if (fsync(file) != 0 || rename(draft.c_str(), target.c_str()) != 0)
    throw_file_error("write", path);
  return rows;
}

// Standard input and output as streams, without the start-up work of <iostream>.
class StandardStream final : public std::streambuf {
  int_type overflow(int_type byte) override { return std::fputc(byte, stdout); }
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    return static_cast<std::streamsize>(std::fwrite(bytes, 1, count, stdout));
  }
  int_type underflow() override {
    const std::size_t count = std::fread(block_.data(), 1, block_.size(), stdin);
    setg(block_.data(), block_.data(), block_.data() + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(block_[0]);
  }

  std::array<char, 4096> block_{};
};

}  // namespace

int export_store(const StoreCommand& command) {
  refuse_store_as_file(command.file);
  const auto source = store::open_store(command.store, {.is_reader = true});
  if (command.file == "-") {
    // A file that the shell has just made for it.
    struct stat file{};
    if (fstat(STDOUT_FILENO, &file) == 0 && S_ISREG(file.st_mode) && file.st_size == 0)
      fchmod(STDOUT_FILENO, S_IRUSR | S_IWUSR);
    StandardStream standard;
    std::ostream out(&standard);
    store::export_store(*source, out);
    return 0;
  }
  const std::uint64_t rows = fs::exists(command.file) && !fs::is_regular_file(command.file)
                                 ? write_export(*source, command.file, command.file)
                                 : replace_export(*source, command.file);
  fmt::print(stderr, "Exported {} rows to {}.\n", rows, command.file.string());
  return 0;
}

int import_store(const StoreCommand& command) {
  refuse_store_as_file(command.file);
  const bool is_piped = command.file == "-";
  StandardStream standard;
  std::filebuf file;
  if (!is_piped && file.open(command.file, std::ios::in) == nullptr)
    throw_file_error("read", command.file);
  std::istream in(is_piped ? static_cast<std::streambuf*>(&standard) : &file);
  const auto target = store::open_store(command.store);
  const std::uint64_t rows =
      store::import_store(*target, in, is_piped ? "standard input" : command.file.string());
  fmt::print(stderr, "Imported {} rows into {}.\n", rows, target->name());
  return 0;
}

}  // namespace tenet::cli
