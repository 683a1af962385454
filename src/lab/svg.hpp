// What the lab's pictures share: a background and colours that follow the page, and safe text.
#pragma once

#include <fmt/core.h>

#include <iterator>
#include <string>

namespace tenet::lab {

// Class `cN` sets `color` to one of these many, which the colour-blind can tell apart. `ink`,
// `quiet`, `faint` and `paper` set it to greys. Shapes use them through `currentColor`.
inline constexpr std::size_t colour_count = 8;

std::size_t letters_in(std::string_view text);
// At least the width of the text in any common sans-serif font.
double text_width(std::string_view text, double size);

class Svg {
 public:
  struct Style {
    double size = 13;
    std::string_view anchor = "middle";
    std::string_view classes = "ink";  // Also `strong`.
    double rotation = 0;
  };

  Svg(double width, double height, std::string_view title);

  // Markup, as one line. Words that a user chose go through `text` or `escaped`.
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(markup_), format, std::forward<Arguments>(arguments)...);
    markup_ += '\n';
  }
  // `y` is the middle of the line.
  void text(double x, double y, std::string_view words, const Style& style);
  static std::string escaped(std::string_view words);

  std::string finish() { return std::move(markup_ += "</svg>\n"); }

 private:
  std::string markup_;
};

}  // namespace tenet::lab
