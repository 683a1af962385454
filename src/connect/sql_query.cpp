#include "connect/sql_query.hpp"

#include <fmt/core.h>

#include <charconv>

#include "connect/via.hpp"

namespace tenet::connect {
namespace {

bool is_in_sql_word(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

std::string_view word_at(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  return {rest.begin(), std::ranges::find_if_not(rest, is_in_sql_word)};
}

// The length of the word, quotation, comment or sign that `text` starts with.
std::size_t token_size(std::string_view text) {
  const auto through = [&](std::string_view closing, std::size_t from) {
    const std::size_t at = text.find(closing, from);
    return at == std::string_view::npos ? text.size() : at + closing.size();
  };
  if (text.starts_with("--")) return through("\n", 2);
  if (text.starts_with("/*")) return through("*/", 2);
  if (text.starts_with("::")) return 2;
  if (text.starts_with("E'") || text.starts_with("e'")) {
    std::size_t at = 2;
    while (at < text.size() && text[at] != '\'') at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
  }
  if (text[0] == '\'' || text[0] == '"' || text[0] == '`') return through(text.substr(0, 1), 1);
  const std::size_t after_word = 1 + word_at(text, 1).size();
  const std::string_view rest = text.substr(after_word);
  if (text[0] == '$' && rest.starts_with('$'))
    return through(text.substr(0, after_word + 1), after_word + 1);
  if (text[0] == '{' && rest.starts_with('}')) return after_word + 1;
  return text[0] == '$' || text[0] == ':' || is_in_sql_word(text[0]) ? after_word : 1;
}

class QueryCutter {
 public:
  explicit QueryCutter(const ActionDeclaration& action) : action_(action) {
    for (std::size_t i = 0; i < action.parameters.size(); ++i)
      if (!action.parameters[i].is_out && !action.via[0].identical(Term::variable(i)))
        inputs_.push_back(i);
  }

  std::vector<QueryPiece> cut(bool takes_question_marks) {
    std::vector<QueryPiece> pieces;
    std::string_view rest = action_.via[1].text();
    for (std::size_t at = 0; at < rest.size();) {
      const std::string_view token = rest.substr(at, token_size(rest.substr(at)));
      const std::optional<std::size_t> argument =
          takes_question_marks && token == "?" ? numbered(pieces.size() + 1) : argument_in(token);
      at += token.size();
      if (!argument) continue;
      pieces.push_back({rest.substr(0, at - token.size()), argument});
      rest.remove_prefix(std::exchange(at, 0));
    }
    pieces.push_back({rest});
    return pieces;
  }

  bool has_inputs() const { return !inputs_.empty(); }

 private:
  std::size_t numbered(std::size_t number) const {
    if (number == 0 || number > inputs_.size())
      throw std::invalid_argument(
          fmt::format("has no argument for parameter {} of its query", number));
    return inputs_[number - 1];
  }

  std::optional<std::size_t> argument_in(std::string_view token) const {
    const std::string_view name = word_at(token, 1);
    if (token[0] == ':') return input_named(action_, name);
    if (std::size_t number = 0;
        token[0] == '$' && !name.empty() &&
        std::from_chars(name.data(), name.data() + name.size(), number).ptr ==
            token.data() + token.size())
      return numbered(number);
    if (token[0] == '{' && token.ends_with('}')) {
      if (const std::optional<std::size_t> argument = input_named(action_, name)) return argument;
      throw std::invalid_argument(fmt::format("has nothing to fill {} with", token));
    }
    if (token[0] != '\'' && token[0] != '"') return std::nullopt;
    for (const Piece& piece : pieces_of(token))
      if (piece.is_placeholder && input_named(action_, piece.text))
        throw std::invalid_argument(
            fmt::format("has {{{0}}} inside quotes, where no value can be bound; write {{{0}}} or "
                        "'%' || {{{0}}}",
                        piece.text));
    return std::nullopt;
  }

  const ActionDeclaration& action_;
  std::vector<std::size_t> inputs_;
};

}  // namespace

std::vector<QueryPiece> cut_query(const ActionDeclaration& action) {
  if (!action.via[1].is_string())
    throw std::invalid_argument("needs its query as a string; arguments can only be bound values");
  QueryCutter cutter(action);
  std::vector<QueryPiece> pieces = cutter.cut(false);
  // In PostgreSQL a question mark is an operator.
  return pieces.size() == 1 && cutter.has_inputs() ? cutter.cut(true) : pieces;
}

}  // namespace tenet::connect
