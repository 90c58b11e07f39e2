#include "nav/service/program/text_table.h"

#include <algorithm>
#include <ostream>
#include <utility>
#include "absl/strings/str_format.h"

namespace flownav::service {
namespace {

// Names come from a file, and a control character in one could command the terminal.
std::string WithoutControls(std::string_view text) {
  std::string shown;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
    if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {
      shown += absl::StrFormat("\\x%02x", next);
      ++i;
    } else if (byte < 0x20 || byte == 0x7F) {
      shown += absl::StrFormat("\\x%02x", byte);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

size_t CountLetters(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

TextTable::TextTable(std::vector<std::string> headings) {
  for (std::string& heading : headings) {
    to_the_right_.push_back(heading.starts_with('#'));
    if (to_the_right_.back()) heading.erase(0, 1);
  }
  rows_.push_back(std::move(headings));
}

void TextTable::Add(std::vector<std::string> row) {
  row.resize(to_the_right_.size());
  for (std::string& text : row) text = WithoutControls(text);
  rows_.push_back(std::move(row));
}

void TextTable::Print(std::ostream& out) const {
  if (rows_.size() == 1) return;
  constexpr size_t kWidestColumn = 48;  // One long name must not push all the rows apart.
  std::vector<size_t> widths(to_the_right_.size());
  for (size_t row = 1; row < rows_.size(); ++row) {
    for (size_t i = 0; i < widths.size(); ++i) {
      if (rows_[row][i].empty() && i > 0) continue;
      widths[i] = std::max(
          {widths[i], rows_[0][i].size(), std::min(CountLetters(rows_[row][i]), kWidestColumn)});
    }
  }
  out << '\n';
  for (const std::vector<std::string>& row : rows_) {
    std::string line;
    for (size_t i = 0; i < widths.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - std::min(CountLetters(row[i]), widths[i]), ' ');
      line.append(to_the_right_[i] ? padding : row[i])
          .append(to_the_right_[i] ? row[i] : padding)
          .append("  ");
    }
    out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
  }
}

}  // namespace flownav::service
