// What holds on both back ends.
#include <cmath>
#include <map>
#include <random>
#include <thread>

#include "homes.hpp"
#include "store/transfer.hpp"

namespace tenet::store::test {
namespace {

using namespace std::string_literals;

class AnyStore : public ::testing::TestWithParam<bool> {
 protected:
  Home home{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(On, AnyStore, ::testing::Bool(),
                         [](const auto& each) { return each.param ? "postgres" : "sqlite"; });

std::string noise(std::size_t size) {
  std::mt19937 random(1);
  std::string text(size, ' ');
  for (char& letter : text) letter = static_cast<char>('!' + random() % 90);
  return text;
}

const Rows awkward_rows{
    {"", std::numeric_limits<std::int64_t>::min(), Value(), Value(), Value()},
    {"\0"s, 1, "a\0b\1c\2\1\1\0\0"s, 5e-324, 0},
    {"\1", 1, "'); DROP TABLE x; -- \\x41 \"$1\" \r\n", 1.7976931348623157e308, 1},
    {"007", 1, "1e3", 0.1 + 0.2, 1},
    {"Z", std::numeric_limits<std::int64_t>::max(), "", 3.0, 0},
    {"a", 1, "NaN", -HUGE_VAL, 1},
    {"b" + noise(20'000), 1, noise(300'000), HUGE_VAL, 1},
    {"b" + noise(20'000) + "\\", 1, "\\", 0.0, 1},
    {"c\xE9\xFF", 1, "é\xC3\1\xED\xA0\x80", 0.0, 1},
    {"é😀", 1, "\xEF\xBB\xBFžluť", -2.5, 1},
};

void fill(Store& store, const Rows& rows) {
  Changes changes{{Kind::Create, &stock}};
  for (const Values& row : rows) changes.push_back({Kind::Put, &stock, row});
  store.commit(changes);
}

std::string exported(Store& store) {
  std::ostringstream out;
  export_store(store, out);
  return out.str();
}

void import_text(Store& store, const std::string& text) {
  std::istringstream in(text);
  import_store(store, in, "dump");
}

TEST_P(AnyStore, KeepsEveryValueExactly) {
  fill(*home.open(), awkward_rows);
  const auto store = home.open();
  EXPECT_TRUE(rows_of(*store, stock) == awkward_rows);
  for (const Values& row : awkward_rows) EXPECT_TRUE(rows_of(*store, stock, {row[0]}) == Rows{row});

  store->commit(Changes{{Kind::Put, &stock, {"nan", 1, "", std::nan(""), 0}}});
  EXPECT_TRUE(std::isnan(std::get<double>(rows_of(*store, stock, {"nan"}).at(0)[3])));
}

TEST_P(AnyStore, AgreesWithAMapUnderRandomChanges) {
  std::mt19937 random(7);
  const std::vector shops{""s, "a"s, "a\0"s, "a\1"s, "A"s, "ab"s, "é"s, std::string(70, 'a')};
  std::map<Values, Values> model;
  auto store = home.open({.syncs = false});
  store->commit(Changes{{Kind::Create, &stock}});
  for (int round = 0; round < 150; ++round) {
    Changes changes;
    for (auto count = random() % 12; count > 0; --count) {
      Values row = item(shops[random() % shops.size()], static_cast<int>(random() % 24) - 12,
                        std::to_string(random()));
      const Kind kind = random() % 8 > 0 ? Kind::Put
                        : random() % 2   ? Kind::Erase
                                         : Kind::EraseBelow;
      if (kind == Kind::Put) {
        model[{row[0], row[1]}] = row;
      } else {
        row.resize(random() % 4 == 0 ? 1 : 2);
        std::erase_if(model, [&](const auto& entry) {
          const Value& last = entry.first[row.size() - 1];
          return (row.size() == 1 || entry.first[0] == row[0]) &&
                 (kind == Kind::Erase ? last == row.back() : last < row.back());
        });
      }
      changes.push_back({kind, &stock, row});
    }
    store->commit(changes);
    if (round % 10 == 0) store->commit(changes);
    if (round % 50 == 0) {
      store.reset();
      store = home.open({.syncs = false});
    }
    Rows expected;
    for (const auto& [key, row] : model) expected.push_back(row);
    ASSERT_EQ(rows_of(*store, stock), expected) << "round " << round;
  }
  EXPECT_GT(model.size(), 5);
  store->commit(Changes{{Kind::Erase, &stock}});
  EXPECT_THAT(rows_of(*store, stock), IsEmpty());
}

TEST_P(AnyStore, MakesTheFixedTablesWithItsFirstCommit) {
  const auto store = home.open();
  EXPECT_TRUE(store->is_empty());
  EXPECT_THAT(rows_of(*store, durable::schema().agents), IsEmpty());
  store->commit({});
  EXPECT_FALSE(store->is_empty());
  for (const Table* table : durable::schema().tables())
    EXPECT_EQ(std::ranges::count(store->tables(), *table), 1) << table->name;
}

TEST_P(AnyStore, TakesACommitOfManyRows) {
  Rows rows;
  for (int shelf = 0; shelf < 21'000; ++shelf) rows.push_back(item("big", shelf));
  const auto store = home.open();
  fill(*store, rows);
  EXPECT_TRUE(rows_of(*store, stock, {"big"}) == rows);
}

TEST_P(AnyStore, ReadsFromABound) {
  const Table log{"shared_log", {{"seq", Type::Integer}}};
  Changes changes{{Kind::Create, &log}};
  for (const int seq : {10, 8, 100, 9}) changes.push_back({Kind::Put, &log, {seq}});
  const auto store = home.open();
  store->commit(changes);
  Values found;
  store->read_from(log, 9, [&](auto row) { found.push_back(row[0]); });
  EXPECT_EQ(found, (Values{9, 10, 100}));
}

TEST_P(AnyStore, AFailedCommitChangesNothing) {
  const auto store = home.open_with_stock();
  const Table other{"shared_stock", {{"name"}}};
  const StoreError error = error_of(
      [&] { store->commit(Changes{{Kind::Create, &other}, {Kind::Put, &other, {Value()}}}); });
  EXPECT_FALSE(error.may_retry());
  store->commit(Changes{{Kind::Put, &stock, item("south", 1)}});
  EXPECT_EQ(rows_of(*store, stock), (Rows{item("north", 1), item("south", 1)}));
}

TEST_P(AnyStore, ReplacesATableEvenWhenTheCommitIsRepeated) {
  const auto store = home.open_with_stock();
  Table retyped = stock;
  retyped.columns[1].type = Type::Text;
  const Values row{"north", "top", "nut", 1.0, 0};
  const Table narrow{stock.name, {{"name"}}};
  for (const auto& [table, values] : {std::pair(retyped, row), {narrow, {"x"}}}) {
    const Table before = store->tables().front();
    const Changes changes{{Kind::Put, &before, rows_of(*store, before).at(0)},
                          {Kind::Create, &table},
                          {Kind::Put, &table, values}};
    store->commit(changes);
    store->commit(changes);
    EXPECT_EQ(rows_of(*store, table), Rows{values});
  }
  EXPECT_THAT(error_of([&] { rows_of(*store, stock); }).what(), HasSubstr("other columns"));
  store->commit(Changes{{Kind::Drop, &narrow}, {Kind::Drop, &narrow}});
  EXPECT_EQ(store->tables().size(), durable::schema().tables().size());
}

TEST_P(AnyStore, TellsApartAnyNamesOfTablesAndColumns) {
  const std::string lengthy = "shared_" + std::string(40, 'x') + "éééééééééééééééé";
  std::vector<Table> tables;
  for (const std::string& name : {"shared_aB"s, "shared_ab"s, "shared_ab_2"s, "shared_\"; --$1"s,
                                  "shared_\0"s, lengthy + "1", lengthy + "2"})
    tables.push_back(
        {name, {{"id"}, {"ID"}, {"xmin"}, {"select"}, {name}, {""}}, 1, {"xmin", name}});
  Changes changes;
  for (const Table& table : tables) {
    changes.push_back({Kind::Create, &table});
    changes.push_back({Kind::Put, &table, {table.name, "b", "c", "d", "e", "f"}});
  }
  home.open()->commit(changes);
  const auto store = home.open();
  for (const Table& table : tables)
    EXPECT_EQ(rows_of(*store, table), (Rows{{table.name, "b", "c", "d", "e", "f"}}));
}

TEST_P(AnyStore, ATableWithoutAKeyHoldsOneRow) {
  const Table mode{"shared_mode", {{"mode"}}, 0};
  const auto store = home.open();
  store->commit(
      Changes{{Kind::Create, &mode}, {Kind::Put, &mode, {"a"}}, {Kind::Put, &mode, {"b"}}});
  EXPECT_EQ(rows_of(*store, mode), Rows{{"b"}});
}

TEST_P(AnyStore, OtherProgramsReadTypedColumnsWhileItIsInUse) {
  const auto store = home.open_with_stock();
  EXPECT_EQ(home.connect()->value_of(
                "SELECT price * 4 + shelf FROM shared_stock WHERE is_sold AND shop = 'north'"),
            Value(3.0));
}

TEST_P(AnyStore, RefusesASecondWriterUntilTheFirstIsGone) {
  auto first = home.open_with_stock();
  const StoreError error = error_of([&] { home.open({.is_fresh = true}); });
  EXPECT_THAT(error.what(), HasSubstr("is in use"));
  EXPECT_FALSE(error.may_retry());
  first.reset();
  EXPECT_EQ(rows_of(*home.open(), stock).size(), 1);
}

TEST_P(AnyStore, AReaderSeesOneCommit) {
  const auto writer = home.open_with_stock();
  const Table twin{"shared_twin", stock.columns, 2};
  writer->commit(Changes{{Kind::Create, &twin}, {Kind::Put, &twin, item("north", 1)}});
  const auto reader = home.open({.is_reader = true});
  writer->commit(Changes{{Kind::Erase, &twin}, {Kind::Put, &stock, item("south", 2)}});
  EXPECT_EQ(rows_of(*reader, stock), Rows{item("north", 1)});
  EXPECT_EQ(rows_of(*reader, twin), Rows{item("north", 1)});
  EXPECT_THAT(rows_of(*home.open({.is_reader = true}), twin), IsEmpty());
  EXPECT_THAT(error_of([&] { reader->commit({}); }).what(), HasSubstr("reading only"));
}

TEST_P(AnyStore, AReaderKeepsATableThatIsBeingReplaced) {
  const auto writer = home.open_with_stock();
  auto reader = home.open({.is_reader = true});
  const std::jthread replacing([&] { writer->commit(Changes{{Kind::Create, &stock}}); });
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_EQ(rows_of(*reader, stock), Rows{item("north", 1)});
  reader.reset();
}

TEST_P(AnyStore, FreshKeepsEachOldStateAsABackup) {
  EXPECT_EQ(home.open({.is_fresh = true})->backup(), "");
  std::vector<std::string> backups;
  home.open_with_stock();
  for (int shelf = 2; shelf <= 3; ++shelf) {
    const auto store = home.open({.is_fresh = true});
    EXPECT_TRUE(store->is_empty());
    fill(*store, {item("north", shelf)});
    const std::string& name = store->backup();
    backups.push_back(home.is_postgres ? Server::get().url + name.substr(name.find('?')) : name);
  }
  EXPECT_EQ(rows_of(*open_store(backups[0]), stock), Rows{item("north", 1)});
  EXPECT_EQ(rows_of(*open_store(backups[1]), stock), Rows{item("north", 2)});
  EXPECT_EQ(rows_of(*home.open(), stock), Rows{item("north", 3)});
}

TEST_P(AnyStore, RefusesANewerFormatOrAMissingTable) {
  home.open_with_stock();
  home.connect()->run("DROP TABLE shared_stock");
  EXPECT_THAT(error_of([&] { home.open(); }).what(), HasSubstr("shared_stock is missing"));
  home.connect()->run("UPDATE tenet_store SET value = '999' WHERE name = 'format'");
  for (const bool is_reader : {false, true})
    EXPECT_THAT(error_of([&] { home.open({is_reader}); }).what(),
                HasSubstr("format 999, from a newer"));
}

TEST_P(AnyStore, AReaderMakesNoStore) {
  EXPECT_THAT(error_of([&] { home.open({.is_reader = true}); }).what(),
              HasSubstr(home.is_postgres ? "nothing is stored" : "no such file"));
  EXPECT_TRUE(fs::is_empty(home.folder));
}

TEST_P(AnyStore, AnExportMovesToTheOtherBackEndUnchanged) {
  const auto source = home.open();
  fill(*source, awkward_rows);
  source->commit(Changes{{Kind::Put, &stock, {"nan", 1, "", std::nan(""), 0}},
                         {Kind::Put, &durable::schema().notes, {"name", "value", Value()}}});
  const std::string text = exported(*source);
  std::string from_windows = "\xEF\xBB\xBF";
  for (const char byte : text) from_windows += byte == '\n' ? "\r\n" : std::string(1, byte);

  const Home other(!home.is_postgres);
  import_text(*other.open(), from_windows);
  auto target = other.open();
  EXPECT_TRUE(exported(*target) == text);
  EXPECT_THAT(error_of([&] { import_text(*target, text); }).what(), HasSubstr("not empty"));
  EXPECT_TRUE(target->is_imported());
  target->commit({});
  target.reset();
  EXPECT_FALSE(other.open()->is_imported());
}

TEST_P(AnyStore, AnImportOfAFlawedFileNamesTheLineAndChangesNothing) {
  const std::string text = exported(*Home(false).open_with_stock());
  const auto with = [&](const std::string& old, const std::string& other) {
    return std::string(text).replace(text.find(old), old.size(), other);
  };
  const std::size_t row = text.find(R"({"in")");
  const std::size_t lines = std::ranges::count(text, '\n');
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "dump:1: the file is cut off"},
      {"count(1).\n", "dump:1: it is not what"},
      {with(R"("format":1)", R"("format":99)"), "dump:1: it has format 99"},
      {with("shared_stock", "pg_class"), "dump:2: a store has no such table"},
      {with(R"("key":2)", R"("key":9)"), "dump:2: the definition"},
      {text.substr(0, row + 30), "dump:3: it is damaged or cut off"},
      {text.substr(0, row), "dump:3: the file is cut off"},
      {with("north", "nortH"), "dump:3: it does not match"},
      {with(R"("north")", "null"), R"(dump:3: its "shop" is missing or)"},
      {with(R"("shelf":1)", R"("shelf":9223372036854775808)"), R"(dump:3: its "shelf")"},
      {with(R"("north")", std::string(100'000, '[')), "dump:3: it is nested"},
      {std::string(text).erase(row, text.find('\n', row) - row),
       fmt::format("dump:{}: it counts 1 rows, but there are 0", lines)},
      {text + text, fmt::format("dump:{}: it comes after the end", lines + 1)},
  };
  auto store = home.open({.syncs = false});
  for (const auto& [flawed, message] : cases) {
    EXPECT_THAT(error_of([&] { import_text(*store, flawed); }).what(), HasSubstr(message));
    EXPECT_TRUE(store->is_empty());
  }
  store.reset();
  EXPECT_TRUE(fs::is_empty(home.folder));

  std::string edited = with("north", "west");
  const std::size_t check = edited.find(R"(,"check")");
  import_text(*home.open(), edited.erase(check, edited.find('}', check) - check));
  EXPECT_EQ(rows_of(*home.open(), stock), Rows{item("west", 1)});
}

}  // namespace
}  // namespace tenet::store::test
