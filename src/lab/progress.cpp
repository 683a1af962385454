#include "lab/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace tenet::lab {
namespace {

// Zero if standard error cannot redraw a line.
int terminal_width() {
  const char* const kind = std::getenv("TERM");
  winsize size{};
  if ((kind != nullptr && std::string_view(kind) == "dumb") ||
      ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
    return 0;
  return size.ws_col == 0 ? 80 : size.ws_col;
}

}  // namespace

ProgressBar::ProgressBar(std::uint64_t total) : total_(std::max<std::uint64_t>(total, 1)) {}

ProgressBar::~ProgressBar() {
  if (is_shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(std::uint64_t done) {
  const int width = terminal_width();
  if (width == 0) return;
  const double share = static_cast<double>(done) / total_;
  std::string words = fmt::format(" {:3}%  {} of {} runs", done * 100 / total_, done, total_);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  if (done > 0 && spent.count() >= 1) {
    const auto left = static_cast<std::uint64_t>(spent.count() * (1 - share) / share + 1);
    words += fmt::format(", {}:{:02} left", left / 60, left % 60);
  }
  const int cells = std::clamp(width - 48, 0, 32);
  std::string bar;
  for (int cell = 0; cell < cells; ++cell) bar += cell + 1 <= share * cells ? "█" : "░";
  // A line that wraps cannot be redrawn.
  std::fputs(fmt::format("\r{}{:.{}}\x1b[K", bar, words, width - cells - 1).c_str(), stderr);
  is_shown_ = true;
}

}  // namespace tenet::lab
