// One `describe` function for each kind both writes and reads it.
#include "replay/encoding.hpp"

#include <bit>
#include <cstring>

#include "durable/damage.hpp"
#include "durable/notation.hpp"
#include "term/hash.hpp"

namespace tenet::replay {
namespace {

using durable::Damage;

template <class T, class Kind>
concept Is = std::same_as<std::remove_const_t<T>, Kind>;

// clang-format off
void describe(auto& io, Is<Setup> auto& it) {
  io(it.release, it.seed, it.clock.now, it.clock.start, it.clock.is_real,
     it.clock.utc_offset_seconds, it.limits.agent_bytes, it.limits.query_inferences, it.paths,
     it.has_store, it.logs_actions);
}
void describe(auto& io, Is<StoredRow> auto& it) { io(it.table, it.values); }
void describe(auto& io, Is<Answer> auto& it) { io(it.question, it.path, it.texts); }
void describe(auto& io, Is<Load> auto& it) { io(it.files, it.has_environment); }
void describe(auto& io, Is<Recovery> auto& it) { io(it.is_imported, it.asks_again); }
void describe(auto& io, Is<Wake> auto& it) { io(it.agent); }
void describe(auto& io, Is<Tick> auto& it) { io(it.elapsed); }
void describe(auto& io, Is<Given> auto& it) { io(it.agent, it.input); }
void describe(auto& io, Is<Perceived> auto& it) { io(it.changes); }
void describe(auto& io, Is<Gap> auto& it) { io(it.what); }
void describe(auto& io, Is<Crossing> auto& it) { io(it.entry); }
void describe(auto& io, Is<End> auto& it) { io(it.was_idle, it.status); }
void describe(auto& io, Is<Batch> auto& it) {
  io(it.rounds, it.steps, it.effects, it.choices.orders, it.choices.slices);
  io.time(it.limit);
  if (it.rounds == 0) io(it.choices.answers);
}

void describe(auto& io, Is<PerceptChange> auto& it) { io(it.kind, it.agent, it.literal); }
void describe(auto& io, Is<input::Believe> auto& it) { io(it.literal); }
void describe(auto& io, Is<input::Disbelieve> auto& it) { io(it.pattern); }
void describe(auto& io, Is<input::Achieve> auto& it) { io(it.goal); }
void describe(auto& io, Is<input::Approval> auto& it) { io(it.id, it.is_given, it.by); }
void describe(auto& io, Is<input::Request> auto& it) { io(it.goal, it.id); }
void describe(auto& io, Is<input::Cancel> auto& it) { io(it.goal, it.id); }
void describe(auto& /*io*/, Is<input::Knock> auto& /*it*/) {}
void describe(auto& /*io*/, Is<input::Code> auto& /*it*/) { throw Damage("an input is no data"); }
void describe(auto& io, Is<input::Result> auto& it) {
  io(it.result.id, it.result.succeeded, it.result.action, it.result.yields);
  if (!it.result.succeeded) io(it.result.failure, it.result.reason, it.result.error);
  io.time(it.requested_at);
}
void describe(auto& /*io*/, Is<std::monostate> auto& /*it*/) {}
// clang-format on

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;

class Encoder {
 public:
  explicit Encoder(std::string& bytes) : bytes_(bytes) {}

  void operator()(const auto&... fields) { (put(fields), ...); }
  // Mostly `never`, which then takes one byte.
  void time(Time value) { put(value == never ? 0 : value + 1); }

 private:
  void put(Whole auto number) { encode_number(static_cast<std::uint64_t>(number), bytes_); }
  void put(double number) { put(std::bit_cast<std::uint64_t>(number)); }
  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }
  void put(const Term& term) {
    writer_.out.text.clear();
    if (term) writer_.write((term.flags() & Term::Mutable) != 0 ? without_collections(term) : term);
    put(writer_.out.text);
  }
  template <class Item>
  void put(const std::vector<Item>& items) {
    put(items.size());
    for (const Item& item : items) put(item);
  }
  void put(const std::map<std::string, std::string>& entries) {
    put(entries.size());
    for (const auto& [key, value] : entries) (*this)(key, value);
  }
  template <class... Kinds>
  void put(const std::variant<Kinds...>& any) {
    put(any.index());
    std::visit([this](const auto& each) { this->put(each); }, any);
  }
  template <class Record>
    requires std::is_class_v<Record>
  void put(const Record& record) {
    describe(*this, record);
  }

  // Only the result of an action can hold one, as an argument that the agent gave. A variable fits
  // that just as well.
  static Term without_collections(const Term& action) {
    Bindings bindings;
    const Term attached = bindings.attach(action);
    Stack<Term> args;
    for (const Term& argument : attached.args())
      args.push((argument.flags() & Term::Mutable) != 0 ? bindings.attach(Term::variable(0))
                                                        : argument);
    return renumbered(Term::structure(action.functor(), args.from(0)));
  }

  std::string& bytes_;
  durable::TermWriter writer_{nullptr};
};

class Decoder {
 public:
  explicit Decoder(std::string_view& bytes) : bytes_(bytes) {}

  void operator()(auto&... fields) { (get(fields), ...); }
  void time(Time& value) {
    get(value);
    value = value <= 0 ? never : value - 1;
  }

 private:
  // Whatever is counted takes a byte at least.
  std::size_t count() {
    const std::uint64_t number = decode_number(bytes_);
    if (number > bytes_.size()) throw Damage("an event is longer than its place");
    return number;
  }
  std::string_view text() {
    const std::size_t size = count();
    return std::exchange(bytes_, bytes_.substr(size)).substr(0, size);
  }

  template <Whole Number>
  void get(Number& number) {
    number = static_cast<Number>(decode_number(bytes_));
  }
  void get(double& number) { number = std::bit_cast<double>(decode_number(bytes_)); }
  void get(std::string& value) { value = text(); }
  void get(Term& term) {
    const std::string_view notation = text();
    term = notation.empty() ? Term() : durable::read_term(notation);
  }
  template <class Item>
  void get(std::vector<Item>& items) {
    for (std::size_t left = count(); left > 0; --left) get(items.emplace_back());
  }
  void get(std::map<std::string, std::string>& entries) {
    for (std::size_t left = count(); left > 0; --left) get(entries[std::string(text())]);
  }
  template <class... Kinds>
  void get(std::variant<Kinds...>& any) {
    const std::uint64_t wanted = decode_number(bytes_);
    std::uint64_t index = 0;
    if (!((index++ == wanted && (get(any.template emplace<Kinds>()), true)) || ...))
      throw Damage("an event is of no known kind");
  }
  template <class Record>
    requires std::is_class_v<Record>
  void get(Record& record) {
    describe(*this, record);
  }

  std::string_view& bytes_;
};

template <class Kind, std::size_t index = 0>
constexpr std::size_t index_of_event() {
  if constexpr (std::is_same_v<Kind, std::variant_alternative_t<index, Event>>) {
    return index;
  } else {
    return index_of_event<Kind, index + 1>();
  }
}

// `hash_text` may differ between two builds.
std::uint64_t mix_text(std::uint64_t hash, std::string_view text) {
  for (std::uint64_t word = 0; text.size() >= sizeof(word); text.remove_prefix(sizeof(word))) {
    std::memcpy(&word, text.data(), sizeof(word));
    hash = mix_hash(hash, word);
  }
  std::uint64_t rest = 1;
  for (const char byte : text) rest = rest << 8 | static_cast<unsigned char>(byte);
  return mix_hash(hash, rest);
}

}  // namespace

void encode_number(std::uint64_t number, std::string& bytes) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

std::uint64_t decode_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
  throw Damage("a number has no end");
}

template <class Kind>
void encode(const Kind& event, std::string& bytes) {
  Encoder{bytes}(index_of_event<Kind>(), event);
}

template void encode(const Setup&, std::string&);
template void encode(const StoredRow&, std::string&);
template void encode(const Answer&, std::string&);
template void encode(const Load&, std::string&);
template void encode(const Recovery&, std::string&);
template void encode(const Wake&, std::string&);
template void encode(const Tick&, std::string&);
template void encode(const Given&, std::string&);
template void encode(const Perceived&, std::string&);
template void encode(const Batch&, std::string&);
template void encode(const Gap&, std::string&);
template void encode(const Crossing&, std::string&);
template void encode(const End&, std::string&);

Event decode(std::string_view& bytes) {
  Event event;
  Decoder{bytes}(event);
  return event;
}

std::uint32_t digest_of(std::span<const Effect> effects) {
  std::uint64_t hash = 0;
  for (const Effect& effect : effects) {
    if (const auto* line = std::get_if<PrintedLine>(&effect)) {
      hash = mix_text(hash, line->text);
    } else if (const auto* request = std::get_if<ActionRequest>(&effect)) {
      hash = mix_text(hash + request->id, request->action.name());
    }
  }
  // Most batches have neither, and then it takes one byte.
  return hash == 0 ? 1 : fold_hash(hash);
}

}  // namespace tenet::replay
