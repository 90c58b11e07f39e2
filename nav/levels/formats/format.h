// absl::StrFormat, for code that must survive running out of memory. That one writes its result in
// a destructor, where a failure ends the process.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "absl/strings/str_format.h"

namespace flownav::formats {

template <class... Values>
std::string Format(const absl::FormatSpec<Values...>& format, const Values&... values) {
  std::array<char, 256> start;
  const int size = absl::SNPrintF(start.data(), start.size(), format, values...);
  if (size < 0) return "";
  if (static_cast<size_t>(size) < start.size()) return {start.data(), static_cast<size_t>(size)};
  std::string text(size, '\0');
  absl::SNPrintF(text.data(), text.size() + 1, format, values...);
  return text;
}

}  // namespace flownav::formats
