#include "builtins/java_format.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "builtins/scanner.hpp"
#include "builtins/text.hpp"
#include "term/code.hpp"
#include "term/print.hpp"

namespace tenet::builtins {
namespace {

constexpr int width_max = 100'000;
constexpr std::string_view decimal_digits = "0123456789";

// A magnitude as the shortest digits that identify it. Java rounds these, halves up, rather than
// the exact binary value: 1.005 to two places is 1.01.
class Decimal {
 public:
  explicit Decimal(double magnitude) {
    std::array<char, 32> buffer{};
    char* const end =
        std::to_chars(buffer.begin(), buffer.end(), magnitude, std::chars_format::scientific).ptr;
    char* const marker = std::find(buffer.begin(), end, 'e');
    std::remove_copy(buffer.begin(), marker, std::back_inserter(digits_), '.');
    std::from_chars(marker + (marker[1] == '+' ? 2 : 1), end, exponent_);
  }

  // The power of ten of the first digit.
  int exponent() const { return exponent_; }
  int digit_count() const { return static_cast<int>(digits_.size()); }

  void round_to(int count) {
    if (count >= digit_count()) return;
    const bool up = count >= 0 && digits_[count] >= '5';
    digits_.resize(std::max(count, 0));
    if (!up) return;
    digits_.erase(digits_.find_last_not_of('9') + 1);
    if (digits_.empty()) {
      digits_ = "0";
      ++exponent_;
    }
    ++digits_.back();
  }

  std::string fixed(int places) {
    round_to(exponent_ + 1 + places);
    return spell(std::max(exponent_, 0), 0, places);
  }

  std::string scientific(int places) {
    round_to(1 + places);
    return spell(exponent_, exponent_, places);
  }

 private:
  // From the digit worth 10^`highest`, with the point after the one worth 10^`units`.
  std::string spell(int highest, int units, int places) const {
    std::string text;
    for (int power = highest; power >= units - places; --power) {
      if (power == units - 1) text += '.';
      const int position = exponent_ - power;
      text += position >= 0 && position < digit_count() ? digits_[position] : '0';
    }
    return text;
  }

  std::string digits_;
  int exponent_ = 0;
};

// As Java prints a Double, which unlike a term keeps the `.0` of a whole number.
std::string double_text(double value) {
  if (!std::isfinite(value) || value != std::trunc(value)) return to_text(Term::number(value));
  Decimal decimal(std::abs(value));
  const std::string sign = std::signbit(value) ? "-" : "";
  if (decimal.exponent() < 7) return sign + decimal.fixed(1);
  const std::string mantissa = decimal.scientific(std::max(decimal.digit_count() - 1, 1));
  return fmt::format("{}{}E{}", sign, mantissa, decimal.exponent());
}

// As Java prints a List: with spaces after the commas, and strings bare.
std::string object_text(const Call& call, const Term& value) {
  if (value.is_number()) return double_text(value.number());
  std::string text;
  Stack<const Term*> unfinished;
  for (const Term* item = &value;;) {
    for (; item->is_cons(); item = &item->head()) {
      text += '[';
      unfinished.push(&item->tail());
    }
    call.append_text(text, *item);
    for (; !unfinished.empty() && !unfinished.back()->is_cons(); unfinished.drop()) text += ']';
    if (unfinished.empty()) return text;
    if (text.size() > max_text_bytes) call.error("a list is too long to print");
    text += ", ";
    item = &std::exchange(unfinished.back(), &unfinished.back()->tail())->head();
  }
}

std::string with_thousands(std::string digits) {
  for (std::size_t at = std::min(digits.find_first_not_of(decimal_digits), digits.size()); at > 3;)
    digits.insert(at -= 3, ",");
  return digits;
}

struct Specifier {
  bool has(char flag) const { return flags.find(flag) != nowhere; }

  std::optional<int> index;
  std::string_view flags;
  std::size_t width = 0;
  std::optional<int> precision;
  char conversion = 0;  // In lower case.
  bool capitals = false;
};

class Formatter : Scanner {
 public:
  Formatter(const Call& call, std::string_view format, std::span<const Term> values)
      : Scanner{format}, call_(call), format_(format), values_(values) {}

  std::string run() {
    std::string out;
    while (true) {
      out += take(rest.find('%'));
      if (!accept("%")) return out;
      spec_ = read_specifier();
      const std::string text =
          spec_.capitals ? std::string(to_upper_case(convert()).text()) : convert();
      const std::string padding(spec_.width - std::min(spec_.width, count_characters(text)), ' ');
      out += spec_.has('-') ? text + padding : padding + text;
      if (out.size() > max_text_bytes) reject("the result is too long");
    }
  }

 private:
  [[noreturn]] void reject(std::string_view reason) const {
    call_.error(fmt::format("in the format \"{}\", {}", format_, reason));
  }

  int take_number() {
    int number = 0;
    for (const char digit : take_any_of(decimal_digits)) {
      number = number * 10 + (digit - '0');
      if (number > width_max) reject("a number is too large");
    }
    return number;
  }

  Specifier read_specifier() {
    Specifier spec;
    if (const std::size_t end = rest.find_first_not_of(decimal_digits);
        end != nowhere && rest[end] == '$') {
      spec.index = take_number();
      accept("$");
    }
    spec.flags = take_any_of("-#+ 0,(<");
    spec.width = take_number();
    if (accept(".")) spec.precision = take_number();
    if (rest.empty()) reject("a % has no conversion; write %% for the sign itself");
    spec.capitals = std::string_view("BCEGSX").find(rest.front()) != nowhere;
    spec.conversion = spec.capitals ? to_lower_case(take(1)).text().front() : take(1).front();
    return spec;
  }

  const Term& next_value() {
    if (!spec_.has('<')) current_ = spec_.index ? *spec_.index - 1 : next_++;
    if (current_ >= values_.size()) reject("a % has no argument");
    return values_[current_];
  }

  double number(const Term& value, bool whole) const {
    if (value.is_number() && (!whole || std::fmod(value.number(), 1) == 0)) return value.number();
    reject(fmt::format("%{} needs a {}number, not {}", spec_.conversion, whole ? "whole " : "",
                       call_.text(value)));
  }

  std::string convert() {
    switch (spec_.conversion) {
      case '%':
        return "%";
      case 'n':
        return "\n";
      case 's':
        return truncated(object_text(call_, next_value()));
      case 'b':
        return truncated(next_value().identical(words.false_atom) ? "false" : "true");
      case 'c':
        return character(next_value());
      case 'o':
      case 'x':
        return bits(number(next_value(), true));
      case 'd':
      case 'e':
      case 'f':
      case 'g':
        return decimal(number(next_value(), spec_.conversion == 'd'));
      default:
        reject("a conversion is not one of b, c, d, e, f, g, n, o, s, x and %");
    }
  }

  std::string truncated(const std::string& text) const {
    return text.substr(0, spec_.precision ? offset_of(text, *spec_.precision) : nowhere);
  }

  std::string character(const Term& value) const {
    if (value.is_string() && count_characters(value.text()) == 1) return std::string(value.text());
    const double code = number(value, true);
    if (code < 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
      reject("%c needs the code of a character");
    std::string text;
    utf8::append(static_cast<std::uint32_t>(code), std::back_inserter(text));
    return text;
  }

  std::string bits(double value) const {
    if (std::abs(value) >= 0x1p63) reject("a number does not fit in 64 bits");
    const auto pattern = static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
    if (spec_.conversion == 'o')
      return zero_padded(spec_.has('#') ? "0" : "", fmt::format("{:o}", pattern));
    return zero_padded(spec_.has('#') ? "0x" : "", fmt::format("{:x}", pattern));
  }

  std::string decimal(double value) const {
    if (std::isnan(value)) return "NaN";
    const bool negative = spec_.conversion == 'd' ? value < 0 : std::signbit(value);
    const std::string after = negative && spec_.has('(') ? ")" : "";
    const std::string before = negative         ? (spec_.has('(') ? "(" : "-")
                               : spec_.has('+') ? "+"
                               : spec_.has(' ') ? " "
                                                : "";
    if (std::isinf(value)) return before + "Infinity" + after;
    const std::string digits = magnitude(Decimal(std::abs(value)));
    return zero_padded(before, (spec_.has(',') ? with_thousands(digits) : digits) + after);
  }

  std::string magnitude(Decimal value) const {
    int places = spec_.conversion == 'd' ? 0 : spec_.precision.value_or(6);
    bool with_exponent = spec_.conversion == 'e';
    if (spec_.conversion == 'g') {
      const int significant = std::max(places, 1);
      value.round_to(significant);
      with_exponent = value.exponent() < -4 || value.exponent() >= significant;
      places = significant - 1 - (with_exponent ? 0 : value.exponent());
    }
    std::string text = with_exponent ? value.scientific(places) : value.fixed(places);
    if (places == 0 && spec_.has('#')) text += '.';
    return with_exponent ? fmt::format("{}e{:+03}", text, value.exponent()) : text;
  }

  std::string zero_padded(const std::string& prefix, const std::string& digits) const {
    const std::size_t size = prefix.size() + digits.size();
    const std::size_t zeros = spec_.has('0') && spec_.width > size ? spec_.width - size : 0;
    return prefix + std::string(zeros, '0') + digits;
  }

  const Call& call_;
  std::string_view format_;
  std::span<const Term> values_;
  Specifier spec_;
  std::size_t next_ = 0;
  std::size_t current_ = nowhere;
};

}  // namespace

std::string java_format(const Call& call, std::string_view format, std::span<const Term> values) {
  return Formatter(call, format, values).run();
}

}  // namespace tenet::builtins
