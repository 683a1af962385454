#include "cluster/packing.hpp"

#include <charconv>

#include "durable/damage.hpp"

namespace tenet::cluster {
namespace {

using durable::Form;

template <class Enum>
void describe_code(Form& form, std::string_view name, Enum& item, Enum last) {
  auto code = static_cast<unsigned>(item);
  form.field(name, code);
  if (code > static_cast<unsigned>(last))
    throw durable::Damage("it has a " + std::string(name) + " from a newer Tenet");
  item = static_cast<Enum>(code);
}

void describe_record(Form& form, std::string_view name, Record& record) {
  form.record_if(static_cast<bool>(record.fact), name, [&] {
    describe_code(form, "status", record.status, Record::Status::Nothing);
    form.field("fact", record.fact);
    form.field("observed", record.observed);
    describe_code(form, "how", record.origin.how, Origin::How::Age);
    form.field("from", record.origin.detail);
    form.field("entry", record.entry);
  });
}

// There are many of these, so the names are short.
void describe_letter(Form& form, Letter& letter) {
  Message& message = letter.message;
  if (!form.is_reading()) message.from = Term(message.sender());
  form.field("t", letter.receiver);
  form.field("f", message.from);
  form.field("p", message.performative);
  form.field("c", message.content);
  form.field("i", message.id);
  form.field("r", message.reply_to);
  form.field("l", letter.is_listed);
}

}  // namespace

std::string pack(const std::function<void(Form&)>& describe) {
  durable::Pieces pieces;
  durable::Passage passage = Form::write(&pieces, describe);
  pieces.use(passage.pieces);
  pieces.settle(
      [&](durable::Digest id, const std::string& text) {
        passage.text.append("\t").append(durable::hex(id)).append(" ").append(text);
      },
      [](durable::Digest /*unused*/) {});
  return std::move(passage.text);
}

void unpack(std::string_view line, const std::function<void(Form&)>& describe) {
  const std::string_view whole = take_field(line, '\t');
  durable::Pieces pieces;
  while (!line.empty()) {
    const durable::Digest id = durable::from_hex(take_field(line, ' '));
    pieces.offer(id, std::string(take_field(line, '\t')));
  }
  std::vector<durable::Digest> used;
  const Term record = pieces.read(whole, used);
  Form form(record);
  describe(form);
}

std::string_view take_field(std::string_view& text, char end) {
  const std::string_view field = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

std::int64_t take_integer(std::string_view& text, char end) {
  const std::string_view field = take_field(text, end);
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(field.data(), field.data() + field.size(), number);
  if (error != std::errc() || stop != field.data() + field.size())
    throw durable::Damage("a number is missing");
  return number;
}

Letter Letter::read(std::string_view line) {
  Letter letter;
  unpack(line, [&](Form& form) { describe_letter(form, letter); });
  const Message& message = letter.message;
  if (!message.from || !message.performative || !message.content)
    throw durable::Damage("a message is not whole");
  return letter;
}

std::string Letter::line() {
  return pack([this](Form& form) { describe_letter(form, *this); });
}

void Item::describe(Form& form) {
  describe_code(form, "kind", kind, Kind::Initial);
  form.field("agent", agent);
  form.field("key", key);
  form.field("other", other);
  form.field("other_key", other_key);
  describe_record(form, "before", before);
  describe_record(form, "after", after);
  form.field("number", number);
  form.field("text", text);
  form.field("path", path);
  form.field("url", url);
  form.field("delay", delay_ms);
  form.field("listed", is_listed);
}

std::string pack(Items& items) {
  return pack(
      [&](Form& form) { form.records("items", items, [&](Item& item) { item.describe(form); }); });
}

Items unpack_items(std::string_view line) {
  Items items;
  unpack(line, [&](Form& form) {
    form.records("items", items, [&](Item& item) { item.describe(form); });
  });
  return items;
}

void SharedFact::describe(Form& form) {
  form.field("key", key);
  describe_record(form, "record", record);
  form.field("order", order);
}

SharedFact SharedFact::read(std::string_view line) {
  SharedFact fact;
  unpack(line, [&](Form& form) { fact.describe(form); });
  if (!fact.key || !fact.record.fact) throw durable::Damage("a shared belief is not whole");
  return fact;
}

std::string SharedFact::line() {
  return pack([this](Form& form) { describe(form); });
}

}  // namespace tenet::cluster
