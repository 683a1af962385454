// What only a SQLite file can meet.
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <map>

#include "homes.hpp"

namespace tenet::store::test {
namespace {

class FileStore : public ::testing::Test {
 protected:
  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> found;
    for (const auto& file : fs::directory_iterator(home.folder))
      found[file.path().filename()] = bytes_of(file.path());
    return found;
  }

  void expect_refused_untouched(const std::string& message, const StoreOptions& options = {}) {
    const auto before = files();
    const StoreError error = error_of([&] { home.open(options); });
    EXPECT_THAT(error.what(), HasSubstr(message));
    EXPECT_THAT(error.what(), HasSubstr(home.location));
    EXPECT_FALSE(error.may_retry());
    EXPECT_TRUE(files() == before) << message;
  }

  void overwrite(const std::string& bytes) const { std::ofstream(home.location) << bytes; }

  Home home{false};
};

TEST_F(FileStore, OnlyTheOwnerCanReadAnyOfItsFiles) {
  const mode_t mask = umask(0);
  overwrite("");
  home.open_with_stock();
  const auto store = home.open({.is_fresh = true});
  store->commit({});
  umask(mask);
  int count = 0;
  for (const auto& file : fs::directory_iterator(home.folder)) {
    EXPECT_EQ(file.status().permissions(), fs::perms::owner_read | fs::perms::owner_write) << file;
    ++count;
  }
  EXPECT_EQ(count, 4);
}

TEST_F(FileStore, LeavesOneFileAndOnlyIfItCommitted) {
  home.open();
  EXPECT_THAT(files(), IsEmpty());
  home.open_with_stock();
  const auto before = files();
  EXPECT_EQ(before.size(), 1);
  home.open({.is_reader = true});
  home.open();
  EXPECT_TRUE(files() == before);
}

TEST_F(FileStore, RefusesAForeignFileEvenWhenFresh) {
  for (const bool is_database : {false, true}) {
    overwrite(is_database ? "" : "!start.\n");
    if (is_database) home.connect()->run("CREATE TABLE customers (name)");
    for (const StoreOptions options : {StoreOptions{}, {.is_reader = true}, {.is_fresh = true}})
      expect_refused_untouched("not a Tenet store", options);
  }
  EXPECT_THAT(error_of([&] { open_store(home.folder.string()); }).what(), HasSubstr("not a file"));
  EXPECT_THAT(error_of([&] { open_store((home.folder / "no/such.db").string()); }).what(),
              HasSubstr("No such file"));
}

TEST_F(FileStore, RefusesADamagedOrNewerFileUntouched) {
  home.open_with_stock();
  const std::string sound = bytes_of(home.location);
  home.connect()->run("UPDATE tenet_store SET value = '2000'");
  expect_refused_untouched("newer");
  overwrite(sound.substr(0, sound.size() / 2));
  expect_refused_untouched("it is damaged");
  for (std::size_t page = 1; page < sound.size() / 4096; ++page) {
    overwrite(std::string(sound).replace(page * 4096, 4096, 4096, 'x'));
    expect_refused_untouched("it is damaged");
  }

  const std::string damaged = bytes_of(home.location);
  EXPECT_TRUE(bytes_of(home.open({.is_fresh = true})->backup()) == damaged);
}

TEST_F(FileStore, ABackupHasTheCommitsThatAReaderKeptInTheLog) {
  auto writer = home.open_with_stock();
  auto reader = home.open({.is_reader = true});
  writer->commit(Changes{{Kind::Put, &stock, item("south", 1)}});
  writer.reset();
  writer = home.open({.is_fresh = true});
  writer->commit({});
  reader.reset();
  EXPECT_EQ(rows_of(*open_store(writer->backup()), stock).size(), 2);
  EXPECT_THAT(rows_of(*home.open({.is_reader = true}), stock), IsEmpty());
}

TEST_F(FileStore, ALinkIsTheSameStore) {
  const auto store = home.open_with_stock();
  fs::create_symlink(home.location, home.folder / "link.db");
  EXPECT_THAT(error_of([&] { open_store((home.folder / "link.db").string()); }).what(),
              HasSubstr("in use"));
}

TEST_F(FileStore, ACommitThatFindsNoRoomSucceedsOnceThereIs) {
  const auto old_handler = std::signal(SIGXFSZ, SIG_IGN);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const Changes changes{{Kind::Create, &stock},
                        {Kind::Put, &stock, item("south", 1, std::string(500'000, 'x'))}};
  const auto store = home.open();
  for (const rlim_t room : {0, 100, 5000, 50'000, 400'000}) {
    const rlimit tight{room, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    const StoreError error = error_of([&] { store->commit(changes); });
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_TRUE(error.may_retry()) << room << error.what();
    EXPECT_TRUE(store->is_empty());
  }
  std::signal(SIGXFSZ, old_handler);
  store->commit(changes);
  EXPECT_EQ(rows_of(*home.open({.is_reader = true}), stock).size(), 1);
}

}  // namespace
}  // namespace tenet::store::test
