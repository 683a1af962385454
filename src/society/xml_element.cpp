#include "society/xml_element.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace tenet::society {
namespace {

using syntax::in_quotes;

// The readers recurse this deep.
constexpr int max_xml_depth = 200;

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

bool is_identifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return c >= 0x80 || std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
  });
}

}  // namespace

std::string_view XmlElement::name() const { return local_name(node_.name()); }

Span XmlElement::span() const {
  const auto begin = static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(node_.offset_debug(), 0));
  return {file_, begin, begin + static_cast<std::uint32_t>(std::string_view(node_.name()).size())};
}

// The parser keeps no place for an attribute, so this goes through the tag again.
Span XmlElement::span_of(std::string_view attribute) const {
  const std::string_view text = file_->text();
  for (std::size_t at = span().end; at < text.size();) {
    const std::size_t name_begin = text.find_first_not_of(" \t\r\n", at);
    const std::size_t open = text.find_first_of("\"'>", at);
    if (open == std::string_view::npos || text[open] == '>') break;
    const std::size_t close = text.find(text[open], open + 1);
    if (close == std::string_view::npos) break;
    if (text.substr(name_begin, text.find_first_of(" \t\r\n=", name_begin) - name_begin) ==
        attribute)
      return {file_, static_cast<std::uint32_t>(open + 1), static_cast<std::uint32_t>(close)};
    at = close + 1;
  }
  return span();
}

void XmlElement::error(std::string message, std::string help) const {
  reporter_.error("organisation", span(), std::move(message), std::move(help));
}

void XmlElement::allow(const Words& attributes, const Words& elements) const {
  std::set<std::string_view> seen;
  for (const pugi::xml_attribute& attribute : node_.attributes()) {
    const std::string_view key = attribute.name();
    if (!seen.insert(key).second) error(fmt::format("<{}> has {} twice", name(), in_quotes(key)));
    if (key.find(':') == std::string_view::npos && key != "xmlns" &&
        std::ranges::count(attributes, key) == 0)
      reporter_.error("organisation", span_of(key),
                      fmt::format("<{}> has no attribute {}", name(), in_quotes(key)),
                      hint_for(key, attributes));
  }
  for (const pugi::xml_node& node : node_.children()) {
    const XmlElement child(node, file_, reporter_);
    if (node.type() == pugi::node_element && std::ranges::count(elements, child.name()) == 0)
      child.error(fmt::format("<{}> cannot hold {}", name(), in_quotes(child.name())),
                  hint_for(child.name(), elements));
  }
}

std::vector<XmlElement> XmlElement::all(std::string_view wanted) const {
  std::vector<XmlElement> found;
  for (const pugi::xml_node& node : node_.children())
    if (node.type() == pugi::node_element && local_name(node.name()) == wanted)
      found.emplace_back(node, file_, reporter_, depth_ + 1);
  if (found.empty() || depth_ < max_xml_depth) return found;
  reporter_.stop(found.front().span(),
                 fmt::format("elements are nested deeper than the limit of {}", max_xml_depth));
  return {};
}

std::optional<XmlElement> XmlElement::optional(std::string_view wanted) const {
  const std::vector<XmlElement> found = all(wanted);
  if (found.size() > 1) found[1].error(fmt::format("<{}> may hold only one <{}>", name(), wanted));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<XmlElement> XmlElement::all_in(std::string_view holder, std::string_view wanted) const {
  const std::optional<XmlElement> list = optional(holder);
  if (!list) return {};
  list->allow({}, {wanted});
  return list->all(wanted);
}

std::optional<Mention> XmlElement::find(const char* attribute) const {
  const pugi::xml_attribute found = node_.attribute(attribute);
  if (found.empty()) return std::nullopt;
  return Mention{found.value(), span_of(attribute)};
}

std::string XmlElement::text(const char* attribute, std::string_view otherwise) const {
  const pugi::xml_attribute found = node_.attribute(attribute);
  return found.empty() ? std::string(otherwise) : found.value();
}

Mention XmlElement::required(const char* attribute) const {
  const std::optional<Mention> found = find(attribute);
  if (!found) error(fmt::format("<{}> needs the attribute '{}'", name(), attribute));
  return found.value_or(Mention{"", span()});
}

Mention XmlElement::identifier(const char* attribute) const {
  Mention found = required(attribute);
  if (!node_.attribute(attribute).empty() && !is_identifier(found.text))
    reporter_.error("organisation", found.span, in_quotes(found.text) + " is no name",
                    found.text.starts_with('&') ? "entities that a file defines are not expanded"
                                                : "use letters, digits and '_'");
  return found;
}

std::string XmlElement::one_of(const char* attribute, const Words& values,
                               std::string_view otherwise) const {
  if (node_.attribute(attribute).empty())
    return otherwise.empty() ? required(attribute).text : std::string(otherwise);
  const Mention found = required(attribute);
  if (std::ranges::count(values, found.text) == 0)
    reporter_.error("organisation", found.span,
                    fmt::format("{} is no value for '{}'", in_quotes(found.text), attribute),
                    hint_for(found.text, values));
  return found.text;
}

std::optional<std::uint32_t> XmlElement::count(const char* attribute) const {
  const std::optional<Mention> found = find(attribute);
  if (!found) return std::nullopt;
  const char* const last = found->text.data() + found->text.size();
  std::uint32_t value = 0;
  const auto [end, fault] = std::from_chars(found->text.data(), last, value);
  if (fault == std::errc() && end == last && value <= Organisation::Bounds::unlimited) return value;
  reporter_.error("organisation", found->span,
                  fmt::format("'{}' must be a whole number from 0 to {}, not {}", attribute,
                              Organisation::Bounds::unlimited, in_quotes(found->text)));
  return std::nullopt;
}

}  // namespace tenet::society
