#include "builtins/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/format.h>
#include <pcre2.h>

#include <array>
#include <map>
#include <memory>

#include "builtins/regex_syntax.hpp"
#include "builtins/text.hpp"
#include "term/error.hpp"
#include "term/term.hpp"

namespace tenet::builtins {
namespace {

constexpr std::size_t cached_patterns_max = 64;
constexpr std::uint32_t backtracking_kilobytes_max = 128 * 1024;
constexpr std::size_t bytes_worth_machine_code = 256;
constexpr std::int64_t steps_for_any_text = 30'000'000;
constexpr std::int64_t steps_per_byte = 100;

template <auto free>
struct Free {
  void operator()(auto* pointer) const { free(pointer); }
};
using Code = std::unique_ptr<pcre2_code, Free<pcre2_code_free>>;
using CompileContext = std::unique_ptr<pcre2_compile_context, Free<pcre2_compile_context_free>>;
using MatchContext = std::unique_ptr<pcre2_match_context, Free<pcre2_match_context_free>>;
using MatchData = std::unique_ptr<pcre2_match_data, Free<pcre2_match_data_free>>;

PCRE2_SPTR bytes(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string describe(int error) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

Code compile(std::string_view pattern) {
  const std::string translated = translate_pattern(pattern);
  const CompileContext context(pcre2_compile_context_create(nullptr));
  pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
  int error = 0;
  PCRE2_SIZE offset = 0;
  Code code(pcre2_compile(bytes(translated), translated.size(),
                          PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT, &error, &offset,
                          context.get()));
  if (!code) reject_pattern(pattern, describe(error));
  return code;
}

// Valid until this thread asks for another.
pcre2_code* compiled(std::string_view pattern) {
  thread_local std::map<std::string, Code, std::less<>> cache;
  if (const auto found = cache.find(pattern); found != cache.end()) return found->second.get();
  if (cache.size() == cached_patterns_max) cache.clear();
  return cache.emplace(pattern, compile(pattern)).first->second.get();
}

bool is_plain_text(std::string_view pattern) {
  const auto is_special = [](char c) {
    constexpr std::string_view special = "\\^$.|?*+()[{";
    return std::ranges::any_of(special, [c](char each) { return each == c; });
  };
  return !pattern.empty() && std::ranges::none_of(pattern, is_special);
}

// The matches of plain text, which need no engine.
class TextSearch {
 public:
  TextSearch(std::string_view part, std::string_view text) : part_(part), text_(text) {}

  bool find(std::size_t from) { return (start_ = find_text(text_, part_, from)) != nowhere; }
  std::size_t start() const { return start_; }
  static std::size_t group_count() { return 0; }
  static std::size_t group_named(std::string_view /*name*/) { return nowhere; }
  std::string_view group(std::size_t /*number*/) const { return part_; }

 private:
  std::string_view part_;
  std::string_view text_;
  std::size_t start_ = 0;
};

class RegexSearch {
 public:
  RegexSearch(std::string_view pattern, std::string_view text, std::uint32_t options = 0)
      : pattern_(pattern),
        text_(text),
        code_(compiled(pattern)),
        data_(pcre2_match_data_create_from_pattern(code_, nullptr)),
        context_(pcre2_match_context_create(nullptr)),
        options_(options),
        steps_left_(steps_for_any_text + steps_per_byte * std::ssize(text)) {
    if (!data_ || !context_) throw std::bad_alloc();
    pcre2_set_heap_limit(context_.get(), backtracking_kilobytes_max);
    pcre2_set_callout(context_.get(), count_step, this);
    // By the text alone, so that the count of steps does not depend on what the cache holds.
    if (text.size() < bytes_worth_machine_code || pcre2_jit_compile(code_, PCRE2_JIT_COMPLETE) != 0)
      options_ |= PCRE2_NO_JIT;
  }

  bool find(std::size_t from) {
    const auto match = [&] {
      return pcre2_match(code_, bytes(text_), text_.size(), from, options_, data_.get(),
                         context_.get());
    };
    int result = match();
    if (result == PCRE2_ERROR_JIT_STACKLIMIT) {
      options_ |= PCRE2_NO_JIT;
      result = match();
    }
    options_ |= PCRE2_NO_UTF_CHECK;  // Checking the text for every match would be quadratic.
    if (result < 0 && result != PCRE2_ERROR_NOMATCH) {
      throw StepError("internal_action", fmt::format("the regular expression \"{}\" gave up: {}",
                                                     pattern_, describe(result)));
    }
    return result >= 0;
  }

  std::size_t start() const { return pcre2_get_ovector_pointer(data_.get())[0]; }
  std::size_t group_count() const { return pcre2_get_ovector_count(data_.get()) - 1; }

  std::size_t group_named(std::string_view name) const {
    const std::string terminated(name);
    const int number = pcre2_substring_number_from_name(code_, bytes(terminated));
    return number < 0 ? nowhere : number;
  }

  std::string_view group(std::size_t number) const {
    const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(data_.get()) + 2 * number;
    return bounds[0] == PCRE2_UNSET ? "" : text_.substr(bounds[0], bounds[1] - bounds[0]);
  }

 private:
  // PCRE2's own limit starts afresh at every position in the text, so it bounds nothing. This
  // counts each item of the pattern tried and each byte passed over, through the whole search.
  static int count_step(pcre2_callout_block* step, void* self) {
    RegexSearch& search = *static_cast<RegexSearch*>(self);
    const auto position = static_cast<std::int64_t>(step->current_position);
    search.steps_left_ -= 1 + std::max<std::int64_t>(position - search.position_, 0);
    search.position_ = position;
    return search.steps_left_ < 0 ? PCRE2_ERROR_MATCHLIMIT : 0;
  }

  std::string_view pattern_;
  std::string_view text_;
  pcre2_code* code_;
  MatchData data_;
  MatchContext context_;
  std::uint32_t options_;
  std::int64_t steps_left_;
  std::int64_t position_ = 0;
};

// Removes the number or `{name}` of a group from the front of `text`. It takes as many digits as
// still make the number of a group, so `$10` may be group 1 and a zero.
std::size_t take_group(std::string_view& text, const auto& search) {
  if (const std::size_t end = text.starts_with('{') ? text.find('}') : nowhere; end != nowhere)
    return search.group_named(std::exchange(text, text.substr(end + 1)).substr(1, end - 1));
  std::size_t group = nowhere;
  for (; !text.empty() && text[0] >= '0' && text[0] <= '9'; text.remove_prefix(1)) {
    const std::size_t longer = (group == nowhere ? 0 : group * 10) + (text[0] - '0');
    if (longer > search.group_count()) break;
    group = longer;
  }
  return group;
}

void check_length(const std::string& out) {
  if (out.size() > max_text_bytes) throw StepError("memory_limit", "a replacement is too long");
}

void append_replacement(std::string& out, std::string_view replacement, const auto& search) {
  const auto reject = [&](std::string_view reason) {
    throw StepError("wrong_arguments",
                    fmt::format("cannot use the replacement \"{}\": {}", replacement, reason));
  };
  for (std::string_view rest = replacement; !rest.empty();) {
    if (rest.starts_with('$')) {
      rest.remove_prefix(1);
      const std::size_t group = take_group(rest, search);
      if (group == nowhere) reject("a $ names no group; write \\$ for the sign itself");
      out += search.group(group);
    } else {
      if (rest.starts_with('\\')) rest.remove_prefix(1);
      if (rest.empty()) reject("it ends in a backslash");
      out += rest.front();
      rest.remove_prefix(1);
    }
    check_length(out);
  }
}

Term replace_matches(auto&& search, std::string_view text, std::string_view replacement) {
  const bool is_literal =
      std::ranges::none_of(replacement, [](char c) { return c == '$' || c == '\\'; });
  TextBuffer buffer;
  std::string& out = *buffer;
  std::size_t copied = 0;
  for (std::size_t from = 0; from <= text.size() && search.find(from);) {
    out += text.substr(copied, search.start() - copied);
    is_literal ? void(out += replacement) : append_replacement(out, replacement, search);
    check_length(out);
    copied = search.start() + search.group(0).size();
    from = search.group(0).empty() ? next_character(text, copied) : copied;
  }
  out += text.substr(copied);
  return Term::string(out);
}

}  // namespace

bool matches_whole(std::string_view pattern, std::string_view text) {
  if (is_plain_text(pattern)) return pattern == text;
  return RegexSearch(pattern, text, PCRE2_ANCHORED | PCRE2_ENDANCHORED).find(0);
}

Term replace_all(std::string_view pattern, std::string_view text, std::string_view replacement) {
  if (is_plain_text(pattern)) return replace_matches(TextSearch(pattern, text), text, replacement);
  return replace_matches(RegexSearch(pattern, text), text, replacement);
}

std::string fold_letters(std::string_view text, LetterCase wanted) {
  const std::string_view replacement = wanted == LetterCase::Upper ? "\\U$0" : "\\L$0";
  // A letter's other case is at most half as long again. PCRE2 adds a zero.
  std::string out(text.size() * 2 + 1, '\0');
  PCRE2_SIZE size = out.size();
  const int result = pcre2_substitute(
      compiled("(?s).*"), bytes(text), text.size(), 0, PCRE2_SUBSTITUTE_EXTENDED, nullptr, nullptr,
      bytes(replacement), replacement.size(), reinterpret_cast<PCRE2_UCHAR*>(out.data()), &size);
  if (result < 0) throw StepError("internal_action", describe(result));
  out.resize(size);
  return out;
}

}  // namespace tenet::builtins
