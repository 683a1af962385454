#include <utf8/checked.h>

#include <charconv>
#include <cmath>

#include "durable/notation.hpp"
#include "term/print.hpp"

namespace tenet::durable {

void TermWriter::write(const Term& term) {
  for (begin(term); !open_.empty();) {
    Open& open = open_.back();
    open.whole->is_cons() ? go_on_with_list(open) : go_on_with_structure(open);
  }
}

void TermWriter::begin(const Term& term) {
  std::string& text = out.text;
  const Start start = here();
  if (term.is_number()) return write_number(term.number());
  if (!term) return void(text += "$none");
  if (term.is_nil()) return void(text += "[]");
  if (term.is_variable()) {
    text += '_';
    return write_number(term.index());
  }
  if (term.is_collection())
    return pieces_ != nullptr ? write_piece(pieces_->collection(term))
                              : void(text += "$collection");
  if (term.is_symbol()) {
    write_symbol(term.symbol());
    if (term.arity() == 0 && term.symbol().role < Role::Arithmetic) return;
    text += '/';
    return write_number(term.arity());
  }
  if (write_known(term)) return;
  if (term.is_string()) {
    write_string(term.text());
    return shorten(term, start);
  }
  term.is_cons() ? void(text += '[') : write_symbol(term.symbol());
  open_.push_back({&term, &term, 0, start, segments_.size()});
}

bool TermWriter::write_known(const Term& term) {
  const std::optional<Digest> id = pieces_ != nullptr ? pieces_->find(term) : std::nullopt;
  if (id) write_piece(*id);
  return id.has_value();
}

// A long list is cut into segments, so that each of its tails shares most of its pieces.
void TermWriter::go_on_with_list(Open& open) {
  std::string& text = out.text;
  if (open.parts_written++ == 0) return begin(open.rest->head());
  const Term* next = open.rest != nullptr ? &open.rest->tail() : &empty_list;
  if (next->is_nil()) {
    text += ']';
    return close();
  }
  if (!next->is_cons() || (pieces_ != nullptr && pieces_->find(*next))) {
    open.rest = nullptr;
    text += '|';
    return begin(*next);
  }
  const Start latest = segments_.size() > open.first_segment ? segments_.back().start : open.start;
  if (text.size() - latest.text > longest_) segments_.push_back({next, here()});
  open.rest = next;
  text += ',';
  begin(next->head());
}

void TermWriter::go_on_with_structure(Open& open) {
  std::string& text = out.text;
  const Term& whole = *open.whole;
  const std::uint32_t position = open.parts_written++;
  if (position < whole.arity()) {
    text += position == 0 ? '(' : ',';
    return begin(whole[position]);
  }
  const Term& annotations = whole.annotations();
  if (position == whole.arity()) {
    if (position > 0) text += ')';
    if (annotations.is_nil()) return close();
    segments_.push_back({nullptr, here()});
    return begin(annotations);
  }
  // Annotations that are a variable or a piece need brackets of their own.
  const std::size_t first = segments_.back().start.text;
  segments_.pop_back();
  if (text[first] != '[') text.insert(first, "[|").append("]");
  close();
}

void TermWriter::close() {
  const Open open = open_.back();
  open_.pop_back();
  for (; segments_.size() > open.first_segment; segments_.pop_back()) {
    Passage tail = cut(segments_.back().start);
    tail.text.front() = '[';
    out.text += '|';
    write_piece(pieces_->add(std::move(tail), *segments_.back().cell));
    out.text += ']';
  }
  shorten(*open.whole, open.start);
}

void TermWriter::shorten(const Term& term, Start start) {
  if (out.text.size() - start.text > longest_) write_piece(pieces_->add(cut(start), term));
}

Passage TermWriter::cut(Start start) {
  Passage removed{
      out.text.substr(start.text),
      {out.pieces.begin() + static_cast<std::ptrdiff_t>(start.pieces), out.pieces.end()}};
  out.text.resize(start.text);
  out.pieces.resize(start.pieces);
  return removed;
}

void TermWriter::write_piece(Digest id) {
  out.text += '#';
  append_hex(out.text, id);
  out.pieces.push_back(id);
}

void TermWriter::write_number(double value) {
  if (std::isnan(value)) return void(out.text += "$nan");
  if (std::isinf(value)) return void(out.text += value > 0 ? "$inf" : "-$inf");
  std::array<char, 32> digits{};
  char* const end = digits.data() + digits.size();
  const bool is_whole = std::abs(value) < 0x1p63 &&
                        value == static_cast<double>(static_cast<std::int64_t>(value)) &&
                        (value != 0 || !std::signbit(value));
  out.text.append(digits.data(),
                  is_whole ? std::to_chars(digits.data(), end, static_cast<std::int64_t>(value)).ptr
                           : std::to_chars(digits.data(), end, value).ptr);
}

void TermWriter::write_symbol(const Symbol& symbol) {
  if (symbol.role != Role::Plain)
    out.text.append("$").append(role_names.at(static_cast<std::size_t>(symbol.role))).append(":");
  if (symbol.space) {
    write_name(symbol.space.name());
    out.text += "::";
  }
  if (symbol.negated) out.text += '~';
  write_name(symbol.name);
}

void TermWriter::write_name(std::string_view name) {
  const auto is_tame = [](char c) { return c >= ' ' && c <= '~'; };
  reads_as_atom(name) && std::ranges::all_of(name, is_tame) ? void(out.text += name)
                                                            : write_quoted(name, '`');
}

void TermWriter::write_quoted(std::string_view text, char quote) {
  std::string& to = out.text;
  to += quote;
  const char* invalid = utf8::find_invalid(text.begin(), text.end());
  for (const char& c : text) {
    if (c == '\n') {
      to += "\\n";
    } else if (&c == invalid || static_cast<unsigned char>(c) < ' ') {
      if (&c == invalid) invalid = utf8::find_invalid(&c + 1, text.end());
      to += "\\x";
      append_hex(to, static_cast<unsigned char>(c), 2);
    } else {
      if (c == quote || c == '\\') to += '\\';
      to += c;
    }
  }
  to += quote;
}

std::string notation_of(const Term& term) {
  TermWriter writer(nullptr);
  writer.write(term);
  return std::move(writer.out.text);
}

std::string as_utf8(std::string text) {
  std::ranges::replace(text, '\0', ' ');
  if (utf8::is_valid(text.begin(), text.end())) return text;
  std::string mended;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(mended));
  return mended;
}

}  // namespace tenet::durable
