// Columns of text for a terminal.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace flownav::service {

class TextTable {
 public:
  // A heading that starts with '#' is of numbers, which go to the right. The '#' is not printed.
  explicit TextTable(std::vector<std::string> headings);

  void Add(std::vector<std::string> row);
  // A blank line and the table, without the columns that have nothing in them. With no rows it
  // prints nothing.
  void Print(std::ostream& out) const;

 private:
  std::vector<std::vector<std::string>> rows_;  // The headings come first.
  std::vector<bool> to_the_right_;
};

}  // namespace flownav::service
