#include "syntax/parse.hpp"

#include "syntax/parser.hpp"

namespace tenet {
namespace {

using syntax::Kind;
using syntax::Node;
using syntax::Parser;

template <class Rule>
std::optional<Clause> parse_whole(std::string_view text, std::string_view origin,
                                  Problems& problems, Rule rule) {
  syntax::Reporter reporter(problems);
  const std::size_t mark = reporter.mark();
  auto file = open_source(std::string(origin), std::string(origin), std::string(text), reporter);
  if (!file) return std::nullopt;
  const syntax::Module module;
  const std::string_view source = file->text();
  Parser parser(std::move(file), source, 0, module, reporter);
  parser.is_fragment = true;
  try {
    Node node = rule(parser);
    parser.expect(Kind::End, "the end of the text");
    return parser.finish(std::move(node));
  } catch (const syntax::SyntaxError&) {
    reporter.drop_warnings_since(mark);
    return std::nullopt;
  }
}

}  // namespace

std::optional<Clause> parse_term(std::string_view text, std::string_view origin,
                                 Problems& problems) {
  return parse_whole(text, origin, problems, [](Parser& parser) {
    parser.records_spans = false;
    return parser.argument();
  });
}

std::optional<Clause> parse_trigger(std::string_view text, std::string_view origin,
                                    Problems& problems) {
  return parse_whole(text, origin, problems, [](Parser& parser) { return parser.trigger(); });
}

std::optional<Clause> parse_plan(std::string_view text, std::string_view origin,
                                 Problems& problems) {
  return parse_whole(text, origin, problems, [](Parser& parser) { return parser.plan(); });
}

std::optional<Clause> parse_body(std::string_view text, std::string_view origin,
                                 Problems& problems) {
  return parse_whole(text, origin, problems, [](Parser& parser) {
    Node body = parser.body();
    parser.accept(Kind::Dot);
    return body;
  });
}

}  // namespace tenet
