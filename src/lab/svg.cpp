#include "lab/svg.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "syntax/diagnostic.hpp"

namespace tenet::lab {
namespace {

// The hues are Okabe and Ito's. The picture brings its own background, so it can be read on a page
// that does not follow the reader's colour scheme.
constexpr std::string_view style_sheet = R"(<style>
text{fill:currentColor}.strong{font-weight:600}
.paper{color:#fff}.ink{color:#1f2328}.quiet{color:#59636e}.faint{color:#e4e8ec}
.c0{color:#0072b2}.c1{color:#d55e00}.c2{color:#009e73}.c3{color:#cc79a7}
.c4{color:#e69f00}.c5{color:#56b4e9}.c6{color:#1f2328}.c7{color:#8c8c8c}
@media (prefers-color-scheme:dark){
.paper{color:#0d1117}.ink,.c6{color:#e6edf3}.quiet{color:#9ea7b3}.faint{color:#262c36}
.c0{color:#3d8fe0}.c1{color:#f0762b}.c2{color:#1fb98c}.c5{color:#9ad6f7}}
</style>)";

}  // namespace

std::size_t letters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const unsigned char byte : text) {
    if (byte >= 0xE3 || byte == 'm' || byte == 'w' || byte == 'M' || byte == 'W')
      ems += 1;
    else if (std::string_view(" .,:;'ijlftr()").find(static_cast<char>(byte)) != std::string::npos)
      ems += 0.36;
    else if ((byte & 0xC0) != 0x80)
      ems += byte >= 'A' && byte <= 'Z' ? 0.72 : 0.61;
  }
  return ems * size;
}

Svg::Svg(double width, double height, std::string_view title) {
  add(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
      R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" )"
      R"(font-family="system-ui,'Segoe UI',Helvetica,Arial,sans-serif">)",
      width, height);
  add("<title>{}</title>\n{}", escaped(title), style_sheet);
  add(R"(<rect class="paper" width="100%" height="100%" rx="8" fill="currentColor"/>)");
}

void Svg::text(double x, double y, std::string_view words, const Style& style) {
  if (words.empty()) return;
  const std::string turn =
      style.rotation == 0
          ? ""
          : fmt::format(R"x( transform="rotate({} {:.1f} {:.1f})")x", style.rotation, x, y);
  add(R"(<text class="{}" x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}"{}>{}</text>)",
      style.classes, x, y + 0.35 * style.size, style.size, style.anchor, turn, escaped(words));
}

std::string Svg::escaped(std::string_view words) {
  std::string safe;
  for (const char c : printable(words)) {
    if (std::string_view("<>&\"").find(c) == std::string_view::npos)
      safe += c;
    else
      safe += fmt::format("&#{};", static_cast<int>(c));
    // XML has no way to hold U+FFFE or U+FFFF.
    if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) safe.back() = '\xBD';
  }
  return safe;
}

}  // namespace tenet::lab
