#pragma once

#include <string>
#include <vector>

namespace tenet::lab {

struct Table {
  using Row = std::vector<std::string>;

  Row header;
  std::vector<Row> rows;

  // Text that a spreadsheet would take for a formula gets an apostrophe in front.
  std::string as_csv() const;
  // Aligned for a terminal, with the numbers to the right.
  std::string as_text() const;
};

}  // namespace tenet::lab
