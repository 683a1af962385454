#include "cluster/tape.hpp"

#include <fmt/format.h>

#include "durable/damage.hpp"

namespace tenet::cluster {
namespace {

constexpr std::size_t max_remembered_answers = 1 << 16;

// Each is a letter for its type and a number. That of a text is its length.
void spell(const durable::Values& values, std::string& out) {
  for (const durable::Value& value : values) {
    if (const auto* text = std::get_if<std::string>(&value)) {
      fmt::format_to(std::back_inserter(out), "t{} {}", text->size(), *text);
    } else if (const auto* number = std::get_if<std::int64_t>(&value)) {
      fmt::format_to(std::back_inserter(out), "i{} ", *number);
    } else {
      out += "n0 ";
    }
  }
}

std::string question_for(const durable::Table& table, const durable::Values& prefix) {
  std::string key;
  spell(prefix, key);
  return fmt::format("{} {}", table.name, durable::notation_of(Term::string(key)));
}

std::string question_for(std::string_view question, const Term& subject) {
  return fmt::format("{} {}", question, durable::notation_of(subject));
}

}  // namespace

void Tape::note(Entry kind, std::string_view text) const {
  if (record_) record_(static_cast<char>(kind) + std::string(text));
}

void Tape::note(Entry kind, const Item& item) const {
  if (!record_) return;
  Items one{item};
  note(kind, pack(one));
}

Tape::Rows Tape::noted(const durable::Table& table, const durable::Values& prefix,
                       Rows rows) const {
  if (!record_) return rows;
  std::string text = question_for(table, prefix) + "\n";
  for (const durable::Values& row : rows) {
    spell(row, text);
    text += "e0 ";
  }
  note(Entry::Answer, text);
  return rows;
}

Term Tape::noted(std::string_view question, const Term& subject, Term answer) {
  if (!record_) return answer;
  if (answers_.size() >= max_remembered_answers) answers_.clear();
  const std::string asked = question_for(question, subject);
  const std::string text = durable::notation_of(answer);
  if (std::exchange(answers_[asked], text) != text) note(Entry::Answer, asked + "\n" + text);
  return answer;
}

void Tape::take_answer(std::string_view text) {
  const std::string question(take_field(text, '\n'));
  answers_[question] = text;
}

std::string_view Tape::answer_to(const std::string& question) const {
  const auto found = answers_.find(question);
  if (found == answers_.end()) throw durable::Damage("it lacks an answer of the cluster");
  return found->second;
}

Tape::Rows Tape::rows(const durable::Table& table, const durable::Values& prefix) const {
  Rows all;
  durable::Values row;
  for (std::string_view text = answer_to(question_for(table, prefix)); !text.empty();) {
    const char type = text.front();
    text.remove_prefix(1);
    const std::int64_t number = take_integer(text);
    if (type == 'e') {
      if (row.size() != table.columns.size()) throw durable::Damage("a row fits no table");
      all.push_back(std::exchange(row, {}));
    } else if (type == 't') {
      const std::string_view value = text.substr(0, static_cast<std::size_t>(number));
      row.emplace_back(std::string(value));
      text.remove_prefix(value.size());
    } else {
      row.push_back(type == 'i' ? durable::Value(number) : durable::Value());
    }
  }
  return all;
}

Term Tape::answer(std::string_view question, const Term& subject) const {
  return durable::read_term(answer_to(question_for(question, subject)));
}

}  // namespace tenet::cluster
