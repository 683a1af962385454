#include "durable/form.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"
#include "term/list.hpp"

namespace tenet::durable {
namespace {

// A longer list is stored in blocks. Where one ends depends only on the item there, so a queue or a
// stack that has changed at its ends keeps the blocks between.
constexpr std::size_t max_plain_items = 64;
constexpr std::size_t usual_block_items = 32;
constexpr std::size_t min_block_items = 8;
constexpr std::size_t max_block_items = 128;

// No program can make a term of this role and name.
bool is_block(const Term& item) {
  return item.is(Role::Scope) && item.name() == "block" && item.arity() == 1;
}

void expect(bool holds, std::string_view what) {
  if (!holds) throw Damage(fmt::format("a value is not {}", what));
}

}  // namespace

const Term* Form::find(std::string_view name) const {
  for (const Term& each : elements(*record_))
    if (each.has_functor() && each.name() == name) return &each;
  return nullptr;
}

void Form::separate() {
  if (writer_.out.text.back() != '[') writer_.out.text += ',';
}

bool Form::enter(std::string_view name, bool is_wanted) {
  if (lens_ != nullptr && !lens_->shows(name)) return false;
  if (is_reading()) {
    const Term* const found = find(name);
    if (found == nullptr) return false;
    expect(found->arity() == 1, "a field");
    value_ = &(*found)[0];
  } else if (is_wanted) {
    separate();
    writer_.out.text.append(name).push_back('(');
  }
  return is_reading() || is_wanted;
}

void Form::field(std::string_view name, bool& flag) {
  if (is_reading()) {
    flag = find(name) != nullptr;
  } else if (flag) {
    separate();
    writer_.out.text += name;
  }
}

void Form::digests(std::string_view name, std::vector<Digest>& ids) {
  field_if(!ids.empty(), name, [&] { list(ids, [this](Digest& id) { digest_value(id); }); });
}

void Form::value(Term& term) {
  if (lens_ != nullptr && lens_->write(term, writer_)) return;
  is_reading() ? void(term = *value_) : writer_.write(term);
}

void Form::value(double& number) {
  if (!is_reading()) return writer_.write_number(number);
  expect(value_->is_number(), "a number");
  number = value_->number();
}

void Form::value(std::string& text) {
  if (!is_reading()) return writer_.write_string(text);
  expect(value_->is_string(), "a string");
  text = value_->text();
}

void Form::word(std::size_t& index, std::span<const std::string_view> names) {
  if (!is_reading()) return void(writer_.out.text += names[index]);
  expect(value_->is_atom(), "a word");
  index = static_cast<std::size_t>(std::ranges::find(names, value_->name()) - names.begin());
  expect(index < names.size(), "a known word");
}

void Form::digest_value(Digest& id) {
  if (is_reading()) {
    expect(value_->is_string(), "a digest");
    id = from_hex(value_->text());
    return;
  }
  std::string& text = writer_.out.text;
  text += '"';
  append_hex(text, id);
  text += '"';
}

void Form::list(std::size_t count, const std::function<void(std::size_t)>& describe) {
  if (is_reading()) {
    std::size_t position = 0;
    const Term* const outer = value_;
    read_list(*outer, position, describe);
    value_ = outer;
    return;
  }
  const bool is_long = count > max_plain_items && writer_.pieces() != nullptr;
  std::vector<TermWriter::Start> starts;
  writer_.out.text += '[';
  for (std::size_t position = 0; position < count; ++position) {
    if (position > 0) writer_.out.text += ',';
    if (is_long) starts.push_back(writer_.here());
    describe(position);
  }
  while (starts.size() > max_plain_items) gather_into_blocks(starts);
  writer_.out.text += ']';
}

void Form::read_list(const Term& list, std::size_t& position,
                     const std::function<void(std::size_t)>& describe) {
  expect(list.is_list(), "a list");
  for (const Term& item : elements(list)) {
    value_ = &item;
    is_block(item) ? read_list(item[0], position, describe) : describe(position++);
  }
}

// Replaces the items that begin at `starts` by blocks, and `starts` by theirs.
void Form::gather_into_blocks(std::vector<TermWriter::Start>& starts) {
  const TermWriter::Start origin = starts.front();
  writer_.out.text += ',';
  starts.push_back(writer_.here());
  const Passage all = writer_.cut(origin);
  const auto text_between = [&](std::size_t first, std::size_t end) {
    return std::string_view(all.text).substr(starts[first].text - origin.text,
                                             starts[end].text - starts[first].text - 1);
  };
  const auto pieces_from = [&](std::size_t item) {
    return all.pieces.begin() + static_cast<std::ptrdiff_t>(starts[item].pieces - origin.pieces);
  };
  std::vector<TermWriter::Start> blocks;
  for (std::size_t first = 0, end = 1; end < starts.size(); ++end) {
    const bool is_boundary = end - first >= min_block_items &&
                             (digest(text_between(end - 1, end)) >> 32) % usual_block_items == 0;
    if (!is_boundary && end - first < max_block_items && end + 1 < starts.size()) continue;
    if (!blocks.empty()) writer_.out.text += ',';
    blocks.push_back(writer_.here());
    writer_.write_piece(
        writer_.pieces()->add({fmt::format("$scope:block([{}])", text_between(first, end)),
                               {pieces_from(first), pieces_from(end)}}));
    first = end;
  }
  starts = std::move(blocks);
}

}  // namespace tenet::durable
