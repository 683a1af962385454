#include "inspect/page.hpp"

#include <algorithm>

namespace tenet::inspect {
namespace {

using namespace std::string_view_literals;
using Pair = std::pair<std::string_view, std::string_view>;

constexpr Pair page_files[] = {
#include "page_files.inc"
};

// Only the page's own files load, nothing may frame it, and no string can become markup.
constexpr std::string_view content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

std::string_view type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/plain; charset=utf-8";
}

}  // namespace

serve::Response page_file(const serve::Request& request) {
  // The page names its files relative to a folder.
  if (request.path.size() == 1) return {.status = 308, .headers = {{"Location", "inspector/"}}};
  std::string name = request.path[1];
  if (request.path.size() > 2) name += "/" + request.path[2];
  if (name.empty()) name = "index.html";
  const Pair* file = std::ranges::find(page_files, name, &Pair::first);
  if (file == std::end(page_files))
    throw serve::Refusal(404, "unknown_route", "the inspector has no such file");
  return {.body = std::string(file->second),
          .content_type = type_of(name),
          .headers = {{"Content-Security-Policy", std::string(content_policy)},
                      {"Referrer-Policy", "no-referrer"}}};
}

}  // namespace tenet::inspect
