// Text files as people save them: any line ending, byte order marks, blank lines, stray spaces.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace flownav::formats {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// True for text that starts as UTF-16 does, with or without a byte order mark.
bool LooksLikeUtf16(std::string_view text);

std::string_view Trim(std::string_view text);

// Takes the first word off `text`. Returns an empty one at the end.
std::string_view TakeWord(std::string_view& text);

// `text` in quotes for an error: cut short, and with unprintable bytes escaped.
std::string Quote(std::string_view text);

// Walks the lines that are not blank, and makes errors that say where it is.
class TextLines {
 public:
  // Both views must outlive this.
  TextLines(std::string_view text, std::string_view name);

  // Returns InvalidArgument for an encoding that would only give confusing errors later.
  absl::Status CheckEncoding() const;

  // The next line without the white space round it, or nothing at the end.
  std::optional<std::string_view> Next();

  // The number of the line that Next last gave, from 1.
  int number() const { return number_; }
  size_t bytes_left() const { return rest_.size(); }

  absl::Status LineError(std::string_view cause) const;  // "name:line: cause"
  absl::Status FileError(std::string_view cause) const;  // "name: cause"

 private:
  std::string_view rest_;
  std::string_view name_;
  int lines_passed_ = 0;
  int number_ = 0;
};

}  // namespace flownav::formats
