#include <fcntl.h>
#include <fmt/format.h>
#include <histedit.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <clocale>
#include <cwchar>
#include <filesystem>
#include <utility>

#include "repl/console.hpp"

namespace tenet::repl {
namespace {

namespace fs = std::filesystem;

constexpr int history_lines = 1000;

// Empty if there is nowhere to keep it. What is typed may be secret, so only its owner can read it.
fs::path prepare_history_file() {
  const char* const state = std::getenv("XDG_STATE_HOME");
  const char* const home = std::getenv("HOME");
  const bool has_state = state != nullptr && state[0] == '/';
  if (!has_state && (home == nullptr || home[0] != '/')) return {};
  const fs::path folder = has_state ? fs::path(state) : fs::path(home) / ".local/state";
  std::error_code error;
  fs::create_directories(folder, error);
  mkdir((folder / "tenet").c_str(), S_IRWXU);
  fs::path file = folder / "tenet/history";
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  if (descriptor < 0) return {};
  close(descriptor);
  return file;
}

class Terminal final : public Console {
 public:
  explicit Terminal(AwaitInput await_input) : await_input_(std::move(await_input)) {
    std::setlocale(LC_CTYPE, "");
    // Source text is UTF-8, and in the plain C locale libedit would drop every accent.
    if (MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");
    HistEvent event;
    history(history_.get(), &event, H_SETSIZE, history_lines);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    if (!history_file_.empty()) history(history_.get(), &event, H_LOAD, history_file_.c_str());

    editor_.reset(el_init("tenet", stdin, stdout, stderr));
    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_PROMPT, +[](EditLine* editor) { return of(editor).prompt_.data(); });
    el_set(
        editor_.get(), EL_GETCFN,
        +[](EditLine* editor, wchar_t* key) { return of(editor).read_key(*key); });
    el_set(editor_.get(), EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor_.get(), EL_BIND, "^I", "ed-insert", nullptr);
    el_source(editor_.get(), nullptr);
  }

  Reading read(const std::string& prompt, std::string& line) override {
    flush();
    prompt_ = prompt;
    reading_ = Reading::Line;
    el_resize(editor_.get());
    // libedit would show the prompt first, and a Ctrl-D that followed at once would be lost.
    el_set(editor_.get(), EL_PREP_TERM, 1);
    int length = 0;
    shows_prompt_ = is_reading_ = true;
    const char* const text = el_gets(editor_.get(), &length);
    shows_prompt_ = is_reading_ = false;
    if (text == nullptr || reading_ != Reading::Line) {
      const LineInfo& typed = *el_line(editor_.get());
      line.assign(typed.buffer, typed.lastchar);
      std::fputs("\n", stdout);
      return reading_ == Reading::Interrupted ? reading_ : Reading::Ended;
    }
    line = text;
    if (line.ends_with('\n')) line.pop_back();
    remember(line);
    return Reading::Line;
  }

  void write(std::FILE* stream, std::string_view text) override {
    if (text.empty()) return;
    if (std::exchange(shows_prompt_, false)) erase_prompt();
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stream);
    is_mid_line_ = !text.ends_with('\n');
  }

  void flush() override {
    if (std::exchange(is_mid_line_, false)) std::fputs("\n", stdout);
    if (is_reading_ && !std::exchange(shows_prompt_, true)) el_set(editor_.get(), EL_REFRESH);
    std::fflush(stdout);
  }

 private:
  static Terminal& of(EditLine* editor) {
    void* terminal = nullptr;
    el_get(editor, EL_CLIENTDATA, &terminal);
    return *static_cast<Terminal*>(terminal);
  }

  // libedit calls this for each key, which is what lets the agents run while it waits.
  int read_key(wchar_t& key) {
    std::mbstate_t state{};
    while ((reading_ = await_input_()) == Reading::Line) {
      char byte = 0;
      if (::read(STDIN_FILENO, &byte, 1) != 1) break;
      const std::size_t size = std::mbrtowc(&key, &byte, 1, &state);
      // A zero byte is what remains of a Ctrl-D typed with no prompt. It would quote the next key.
      if (size == 1) return 1;
      if (size == static_cast<std::size_t>(-1)) state = {};
    }
    if (reading_ == Reading::Line) reading_ = Reading::Ended;
    return 0;
  }

  // A long line takes several rows.
  void erase_prompt() {
    const LineInfoW& line = *el_wline(editor_.get());
    const int typed = wcswidth(line.buffer, static_cast<std::size_t>(line.cursor - line.buffer));
    winsize window{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    const std::size_t width = prompt_.size() + static_cast<std::size_t>(std::max(typed, 0));
    if (window.ws_col > 0 && width >= window.ws_col) fmt::print("\x1b[{}A", width / window.ws_col);
    std::fputs("\r\x1b[J", stdout);
  }

  void remember(const std::string& line) {
    if (line.find_first_not_of(" \t") == std::string::npos) return;
    HistEvent event;
    history(history_.get(), &event, H_ENTER, line.c_str());
    if (!history_file_.empty()) history(history_.get(), &event, H_SAVE, history_file_.c_str());
  }

  AwaitInput await_input_;
  fs::path history_file_ = prepare_history_file();
  std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{nullptr, el_end};
  std::string prompt_;
  Reading reading_ = Reading::Line;
  bool is_reading_ = false;
  bool shows_prompt_ = false;
  bool is_mid_line_ = false;
};

}  // namespace

std::unique_ptr<Console> open_terminal(Console::AwaitInput await_input) {
  return std::make_unique<Terminal>(std::move(await_input));
}

}  // namespace tenet::repl
