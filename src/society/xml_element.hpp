// An element of an XML file, read strictly and with the place of each fault.
#pragma once

#include <pugixml.hpp>

#include "society/organisation.hpp"

namespace tenet::society {

class XmlElement {
 public:
  using Words = std::vector<std::string_view>;

  XmlElement(pugi::xml_node node, std::shared_ptr<const SourceFile> file,
             syntax::Reporter& reporter, int depth = 0)
      : node_(node), file_(std::move(file)), reporter_(reporter), depth_(depth) {}

  // Without any prefix.
  std::string_view name() const;
  Span span() const;
  void error(std::string message, std::string help = {}) const;

  // Reports any attribute or element inside that is not among these.
  void allow(const Words& attributes, const Words& elements) const;
  std::vector<XmlElement> all(std::string_view wanted) const;
  // Reports a second.
  std::optional<XmlElement> optional(std::string_view wanted) const;
  // All the `wanted` in the optional `holder`, which has nothing else.
  std::vector<XmlElement> all_in(std::string_view holder, std::string_view wanted) const;

  std::optional<Mention> find(const char* attribute) const;
  std::string text(const char* attribute, std::string_view otherwise = {}) const;
  // These report an attribute that is missing, or has some other form.
  Mention required(const char* attribute) const;
  Mention identifier(const char* attribute) const;
  // With an empty `otherwise`, it is required.
  std::string one_of(const char* attribute, const Words& values, std::string_view otherwise) const;
  std::optional<std::uint32_t> count(const char* attribute) const;

 private:
  Span span_of(std::string_view attribute) const;

  pugi::xml_node node_;
  std::shared_ptr<const SourceFile> file_;
  syntax::Reporter& reporter_;
  int depth_;
};

}  // namespace tenet::society
