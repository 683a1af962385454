#include "lab/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "lab/svg.hpp"

namespace tenet::lab {
namespace {

constexpr double plot_width = 560;
constexpr double plot_height = 330;
constexpr double edge = 22;
constexpr double legend_row = 23;
constexpr double swatch = 30;
constexpr std::size_t most_markers = 30;

// Shapes tell the lines apart where colours do not.
constexpr std::string_view markers[] = {
    "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0z",
    "m-3.2-3.2h6.4v6.4h-6.4z",
    "m0-4.6l4.4 7.8h-8.8z",
    "m0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z",
    "m0 4.6l4.4-7.8h-8.8z",
    "m-1.4-4.4h2.8v3h3v2.8h-3v3h-2.8v-3h-3v-2.8h3z",
    "m4.6 0l-7.8 4.4v-8.8z",
};

// From values to a share of an axis, with round numbers along it.
class Scale {
 public:
  Scale(const Chart::Axis& axis, const std::vector<double>& values, bool ends_on_ticks)
      : is_log_(axis.is_log) {
    const auto [least, most] = std::ranges::minmax_element(values);
    least_ = axis.least.value_or(values.empty() ? 1 : *least);
    most_ = axis.most.value_or(values.empty() ? 1 : *most);
    if (most_ - least_ <= 1e-9 * std::abs(most_)) {
      const double room = least_ == 0 ? 1 : std::abs(least_) / 2;
      most_ = least_ + room;
      if (!axis.least) least_ -= room;
    }
    if (is_log_ && most_ / least_ >= 8) {
      add_log_ticks();
      return;
    }
    const bool are_whole = std::ranges::all_of(values, [](double v) { return v == std::floor(v); });
    const double step = std::max(round_step((most_ - least_) / 8), are_whole ? 1.0 : 0.0);
    if (ends_on_ticks && !is_log_) {
      // Data that barely passes a tick does not get a whole step more.
      if (!axis.least) least_ = std::min(least_, std::floor(least_ / step + 0.2) * step);
      if (!axis.most) most_ = std::max(most_, std::ceil(most_ / step - 0.2) * step);
    }
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    for (double i = std::ceil(least_ / step - 1e-9); i <= most_ / step + 1e-9; ++i)
      ticks.emplace_back(i * step, fmt::format("{:.{}f}", i * step + 0.0, decimals));
  }

  double share(double value) const {
    value = std::clamp(value, least_, most_);
    return is_log_ ? std::log(value / least_) / std::log(most_ / least_)
                   : (value - least_) / (most_ - least_);
  }

  std::vector<std::pair<double, std::string>> ticks;

 private:
  static double round_step(double at_least) {
    const double power = std::pow(10, std::floor(std::log10(at_least)));
    for (const double factor : {1, 2, 5})
      if (factor * power >= at_least) return factor * power;
    return 10 * power;
  }

  void add_log_ticks() {
    const double decades = std::log10(most_ / least_);
    const int stride = static_cast<int>(decades / 9) + 1;
    for (int power = std::floor(std::log10(least_)); power <= std::log10(most_); power += stride) {
      for (const double factor : {1, 2, 5}) {
        const double value = factor * std::pow(10, power);
        if ((factor == 1 || decades <= 3.5) && value >= least_ * 0.999 && value <= most_ * 1.001)
          ticks.emplace_back(value, fmt::format("{:g}", value));
      }
    }
  }

  bool is_log_;
  double least_;
  double most_;
};

struct Frame {
  Scale across;
  Scale up;
  double left = 0;
  double top = 0;

  // Inset, so that the first and last markers stand clear of the labels.
  double x(double value) const { return left + 10 + across.share(value) * (plot_width - 20); }
  double y(double value) const { return top + (1 - up.share(value)) * plot_height; }
  std::string at(double x_value, double y_value) const {
    return fmt::format("{:.1f},{:.1f} ", x(x_value), y(y_value));
  }
};

Frame frame_of(const Chart& chart) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Chart::Series& series : chart.series) {
    for (const auto& [x, y, margin] : series.samples) {
      xs.push_back(x);
      ys.insert(ys.end(), {chart.y.is_log ? y : y - margin, y + margin});
    }
  }
  Frame frame{Scale(chart.x, xs, false), Scale(chart.y, ys, true)};
  for (const auto& [value, label] : frame.up.ticks)
    frame.left = std::max(frame.left, edge + 34 + text_width(label, 12));
  return frame;
}

// Breaks after commas.
std::vector<std::string_view> wrapped(std::string_view text, double width, double size) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = text.size();
    while (end > 3 && text_width(text.substr(0, end), size) > width) {
      const std::size_t comma = text.rfind(", ", end - 3);
      if (comma == std::string_view::npos) break;
      end = comma + 2;
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return lines;
}

void draw_axes(Svg& svg, const Chart& chart, const Frame& frame) {
  const double bottom = frame.top + plot_height;
  std::string grid;
  std::string base = fmt::format("M{:.1f} {:.1f}h{}", frame.left, bottom, plot_width);
  for (const auto& [value, label] : frame.up.ticks) {
    grid += fmt::format("M{:.1f} {:.1f}h{}", frame.left, frame.y(value), plot_width);
    svg.text(frame.left - 8, frame.y(value), label, {12, "end", "quiet"});
  }
  for (const auto& [value, label] : frame.across.ticks) {
    base += fmt::format("M{:.1f} {:.1f}v5", frame.x(value), bottom);
    svg.text(frame.x(value), bottom + 17, label, {12, "middle", "quiet"});
  }
  svg.add(R"(<path class="faint" stroke="currentColor" d="{}"/>)", grid);
  svg.add(R"(<path class="quiet" stroke="currentColor" d="{}"/>)", base);
  svg.text(frame.left + plot_width / 2, bottom + 42, chart.x.label, {});
  svg.text(edge + 5, frame.top + plot_height / 2, chart.y.label, {.rotation = -90});
}

void draw_band(Svg& svg, const Chart::Series& series, const Frame& frame) {
  if (std::ranges::all_of(series.samples, [](const auto& each) { return each.margin == 0; }))
    return;
  std::string outline;
  for (const auto& [x, y, margin] : series.samples) outline += frame.at(x, y + margin);
  for (const auto& [x, y, margin] : std::views::reverse(series.samples))
    outline += frame.at(x, y - margin);
  svg.add(R"(<polygon class="c{}" fill="currentColor" opacity="0.18" points="{}"/>)",
          *series.look % colour_count, outline);
}

// The line, and its entry in the legend.
void draw_line(Svg& svg, const Chart::Series& series, const Frame& frame, double legend_y) {
  const double legend_x = frame.left + plot_width + edge;
  const std::string_view marker = markers[*series.look % std::size(markers)];
  std::string line = fmt::format("M{:.1f} {:.1f}h{}", legend_x, legend_y, swatch);
  if (!series.samples.empty()) line += 'M';
  for (const Chart::Sample& sample : series.samples) line += frame.at(sample.x, sample.y);

  svg.add(R"(<g class="c{}" fill="currentColor">)", *series.look % colour_count);
  svg.add(R"(<path fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round"{} )"
          R"(d="{}"/>)",
          series.is_dashed ? R"( stroke-dasharray="6 4")" : "", line);
  svg.add(R"(<path d="M{:.1f} {:.1f}{}"/>)", legend_x + swatch / 2, legend_y, marker);
  const std::size_t stride = series.samples.size() / most_markers + 1;
  for (std::size_t i = 0; i < series.samples.size(); i += stride) {
    const auto& [x, y, margin] = series.samples[i];
    svg.add(R"(<path d="M{}{}"><title>{} at {}: {:.4g} ± {:.2g}</title></path>)", frame.at(x, y),
            marker, Svg::escaped(series.name), x, y, margin);
  }
  svg.add("</g>");
  svg.text(legend_x + swatch + 8, legend_y, series.name, {.anchor = "start"});
}

}  // namespace

std::string Chart::as_svg() const {
  std::vector<Series> lines = series;
  double legend_width = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    lines[i].look = lines[i].look.value_or(i);
    std::ranges::stable_sort(lines[i].samples, {}, &Sample::x);
    legend_width = std::max(legend_width, swatch + 8 + text_width(lines[i].name, 13));
  }

  Frame frame = frame_of(*this);
  const double width =
      std::max(frame.left + plot_width + legend_width, text_width(title, 18)) + 2 * edge;
  const std::vector<std::string_view> notes = wrapped(subtitle, width - 2 * edge, 12.5);
  frame.top = 62 + 18.0 * notes.size();
  Svg svg(width, frame.top + std::max(plot_height + 66, legend_row * lines.size() + edge), title);
  svg.text(edge, 28, title, {17, "start", "ink strong"});
  for (std::size_t i = 0; i < notes.size(); ++i)
    svg.text(edge, 51 + 18.0 * i, notes[i], {12.5, "start", "quiet"});

  draw_axes(svg, *this, frame);
  for (const Series& line : lines) draw_band(svg, line, frame);
  for (std::size_t i = 0; i < lines.size(); ++i)
    draw_line(svg, lines[i], frame, frame.top + 8 + legend_row * i);
  return svg.finish();
}

}  // namespace tenet::lab
