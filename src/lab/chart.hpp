#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tenet::lab {

struct Chart {
  struct Axis {
    std::string label;
    bool is_log = false;  // Every value must then be above zero.
    // Left out, an end follows the data.
    std::optional<double> least{};
    std::optional<double> most{};
  };

  struct Sample {
    double x = 0;
    double y = 0;
    double margin = 0;  // A band is drawn this far above and below.
  };

  struct Series {
    std::string name;
    std::vector<Sample> samples;
    // The colour and marker, to keep them the same across charts. Left out, the series' position.
    std::optional<std::size_t> look{};
    bool is_dashed = false;
  };

  std::string title;
  std::string subtitle;
  Axis x;
  Axis y;
  std::vector<Series> series;

  std::string as_svg() const;
};

}  // namespace tenet::lab
