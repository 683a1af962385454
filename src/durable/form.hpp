// A record of named fields, as a list such as `[id(3),suspended,wait([kind(delay)])]`.
//
// One description of a structure both writes and reads it, so the two cannot disagree. A field that
// has its usual value is left out, and a reader skips those that it does not know.
#pragma once

#include <span>

#include "durable/notation.hpp"

namespace tenet::durable {

// Decides what is written, for a form that is only to be compared with others.
class Lens {
 public:
  // Is asked of every field, in order, even of one that has its usual value.
  virtual bool shows(std::string_view field) = 0;
  // These belong to the field that it was last asked about. False if it leaves one as it is.
  virtual bool write(std::int64_t integer, TermWriter& writer) = 0;
  virtual bool write(const Term& term, TermWriter& writer) = 0;

 protected:
  ~Lens() = default;
};

class Form {
 public:
  explicit Form(Pieces* pieces, Lens* lens = nullptr) : writer_(pieces), lens_(lens) {}
  // Throws `Damage` if a field is not what it is read as.
  explicit Form(const Term& record) : writer_(nullptr), record_(&record), value_(&record) {}

  template <class Describe>
  static Passage write(Pieces* pieces, Describe describe) {
    Form form(pieces);
    form.record([&] { describe(form); });
    return form.take();
  }

  bool is_reading() const { return record_ != nullptr; }

  void field(std::string_view name, bool& flag);
  template <class T>
  void field(std::string_view name, T& item, const std::type_identity_t<T>& usual = {}) {
    if (is_reading()) item = usual;
    field_if(!is_usual(item, usual), name, [&] { value(item); });
  }
  void digests(std::string_view name, std::vector<Digest>& ids);
  // For an enumeration, whose first value is the usual one.
  template <class Enum>
  void choice(std::string_view name, Enum& item, std::span<const std::string_view> names) {
    auto index = static_cast<std::size_t>(is_reading() ? Enum() : item);
    field_if(index != 0, name, [&] { word(index, names); });
    item = static_cast<Enum>(index);
  }
  // A field that is written if `is_wanted`, and read if it is there. `describe` gives its value.
  template <class Describe>
  void field_if(bool is_wanted, std::string_view name, Describe describe) {
    const Term* const outer = value_;
    if (!enter(name, is_wanted)) return;
    describe();
    if (!is_reading()) writer_.out.text += ')';
    value_ = outer;
  }
  template <class Describe>
  void record_if(bool is_wanted, std::string_view name, Describe describe) {
    field_if(is_wanted, name, [&] { record(describe); });
  }
  // A vector of records.
  template <class Items, class Describe>
  void records(std::string_view name, Items& items, Describe describe) {
    field_if(!items.empty(), name,
             [&] { list(items, [&](auto& item) { record([&] { describe(item); }); }); });
  }

  template <class Describe>
  void record(Describe describe) {
    const Term* const outer = record_;
    is_reading() ? void(record_ = value_) : void(writer_.out.text += '[');
    describe();
    is_reading() ? void(record_ = outer) : void(writer_.out.text += ']');
  }
  // `describe(position)` gives each value. `count` is only used for writing.
  void list(std::size_t count, const std::function<void(std::size_t)>& describe);
  template <class Items, class Describe>
    requires requires(Items items) { items.size(); }
  void list(Items& items, Describe describe) {
    list(items.size(), [&](std::size_t position) {
      if (is_reading()) append(items);
      describe(items[static_cast<std::uint32_t>(position)]);
    });
  }

  void value(Term& term);
  void value(double& number);
  void value(std::string& text);
  template <std::integral Integer>
  void value(Integer& integer) {
    if (lens_ != nullptr && lens_->write(static_cast<std::int64_t>(integer), writer_)) return;
    if (!is_reading()) return writer_.write_number(static_cast<double>(integer));
    // Past 2^53 there are only times far off, and `never`.
    constexpr auto most = std::numeric_limits<Integer>::max();
    double number = 0;
    value(number);
    if (!(std::abs(number) < static_cast<double>(most)))
      integer = number < 0 && std::is_signed_v<Integer> ? static_cast<Integer>(-most) : most;
    else
      integer = static_cast<Integer>(static_cast<std::int64_t>(number));
  }
  template <class T>
  void value(std::optional<T>& item) {
    value(item ? *item : item.emplace());
  }
  template <class Items>
    requires requires(Items items) { items.size(); }
  void value(Items& items) {
    list(items, [this](auto& item) { this->value(item); });
  }
  void word(std::size_t& index, std::span<const std::string_view> names);
  void digest_value(Digest& id);

  TermWriter& writer() { return writer_; }
  Passage take() { return std::move(writer_.out); }
  // The value being read.
  const Term& term() const { return *value_; }

 private:
  template <class T>
  static bool is_usual(const T& item, const T& usual) {
    if constexpr (std::is_same_v<T, Term>) {
      return item.identical(usual);
    } else if constexpr (requires { item.has_value(); }) {
      return !item.has_value();
    } else if constexpr (requires { item.empty(); }) {
      return item.empty();
    } else {
      return item == usual;
    }
  }
  template <class Items>
  static void append(Items& items) {
    if constexpr (requires { items.emplace_back(); }) {
      items.emplace_back();
    } else {
      items.push(std::remove_reference_t<decltype(items[0])>());
    }
  }

  bool enter(std::string_view name, bool is_wanted);
  void separate();
  const Term* find(std::string_view name) const;
  void read_list(const Term& list, std::size_t& position,
                 const std::function<void(std::size_t)>& describe);
  void gather_into_blocks(std::vector<TermWriter::Start>& starts);

  TermWriter writer_;
  Lens* lens_ = nullptr;
  const Term* record_ = nullptr;
  const Term* value_ = nullptr;
};

}  // namespace tenet::durable
