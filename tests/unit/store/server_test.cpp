// What only a store on PostgreSQL can meet.
#include <thread>

#include "homes.hpp"

namespace tenet::store::test {
namespace {

class ServerStore : public ::testing::Test {
 protected:
  // Ends the session that holds the writer's lock, once it is as `condition` says.
  void cut_off_writer(const std::string& condition = "true") const {
    const auto admin = home.connect();
    while (admin->value_of("SELECT pg_terminate_backend(pid, 5000) FROM pg_locks JOIN "
                           "pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND " +
                           condition) != Value(1))
      std::this_thread::yield();
  }

  const Changes south{{Kind::Put, &stock, item("south", 1)}};
  Home home{true};
};

TEST_F(ServerStore, GoesOnAfterTheServerCrashes) {
  const auto store = home.open_with_stock();
  Server::get().order("crash");
  EXPECT_TRUE(error_of([&] { store->commit(south); }).may_retry());
  EXPECT_TRUE(error_of([&] { rows_of(*store, stock); }).may_retry());
  Server::get().order("resume");
  store->commit(south);
  EXPECT_EQ(rows_of(*store, stock).size(), 2);
  EXPECT_THAT(error_of([&] { home.open(); }).what(), HasSubstr("in use"));
}

TEST_F(ServerStore, TriesAgainWhenTheAnswerToACommitIsLost) {
  const auto store = home.open();
  const auto admin = home.connect();
  // A commit is then made, and waits for a standby that never answers.
  admin->run("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
  Server::get().order("crash");
  Server::get().order("resume");
  const Changes changes{{Kind::Create, &stock}, south[0]};
  {
    const std::jthread cutter([&] { cut_off_writer("wait_event = 'SyncRep'"); });
    EXPECT_TRUE(error_of([&] { store->commit(changes); }).may_retry());
  }
  EXPECT_EQ(home.connect()->value_of("SELECT count(*) FROM shared_stock"), Value(1));
  home.connect()->run("ALTER SYSTEM RESET synchronous_standby_names");
  home.connect()->run("SELECT pg_reload_conf()");
  store->commit(changes);
  EXPECT_EQ(rows_of(*store, stock), Rows{item("south", 1)});
}

TEST_F(ServerStore, RefusesToGoOnAfterAnotherWriter) {
  const auto first = home.open_with_stock();
  cut_off_writer();
  home.open()->commit(Changes{{Kind::Erase, &stock}});
  for (int tries = 0; tries < 2; ++tries) {
    const StoreError error = error_of([&] { first->commit(south); });
    EXPECT_THAT(error.what(), HasSubstr("another process wrote"));
    EXPECT_FALSE(error.may_retry());
  }
  EXPECT_THAT(rows_of(*home.open({.is_reader = true}), stock), IsEmpty());
}

TEST_F(ServerStore, LeavesOtherTablesAlone) {
  home.connect()->run("CREATE SCHEMA " + home.schema);
  home.connect()->run("CREATE TABLE shared_stock (mine int)");
  for (const bool is_fresh : {false, true})
    EXPECT_THAT(error_of([&] { home.open({.is_fresh = is_fresh}); }).what(), HasSubstr("?schema="));
  home.connect()->run("DROP TABLE shared_stock");
  const auto store = home.open();
  store->commit({});
  home.connect()->run("CREATE TABLE shared_stock (mine int)");
  EXPECT_THAT(error_of([&] { store->commit(Changes{{Kind::Create, &stock}}); }).what(),
              HasSubstr("already exists"));
}

TEST_F(ServerStore, ErasesByIndex) {
  const auto store = home.open_with_stock();
  store->commit(Changes{{Kind::Erase, &stock, {"north", 1}}, {Kind::Erase, &stock, {"north"}}});
  cut_off_writer();  // A session reports its counts as it ends.
  EXPECT_GE(home.connect()->value_of("SELECT idx_scan FROM pg_stat_user_tables WHERE relid = "
                                     "'shared_stock'::regclass"),
            Value(2));
}

TEST_F(ServerStore, NoMessageHoldsAPassword) {
  const std::string& url = Server::get().url;
  const std::string place = url.substr(url.find('@') + 1);
  for (const std::string& wrong : {
           "postgresql://owner:hunter2@" + place,
           "postgres://" + place + "?user=owner&password=hunter2",
           "postgresql://owner:hunter2%zz@" + place,
           "postgresql://owner:hunter/hunter@" + place,
           "postgresql://owner:hunter@hunter@" + place,
           "postgresql://owner:hunter?hunter@" + place,
           "postgresql://" + place + "?password=hunter&hunter",
           "postgresql+psycopg://owner:hunter2@" + place,
           "postgresql:/owner:hunter2@" + place,
       })
    EXPECT_THAT(error_of([&] { open_store(wrong); }).what(), Not(HasSubstr("hunter")));
  EXPECT_THAT(error_of([&] { open_store("postgres://owner:hunter2@" + place); }).what(),
              HasSubstr("password authentication failed"));
  EXPECT_EQ(home.open()->name(), "postgresql://owner@" + place + "?schema=" + home.schema);
}

}  // namespace
}  // namespace tenet::store::test
