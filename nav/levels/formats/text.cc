#include "nav/levels/formats/text.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace flownav::formats {
namespace {

bool IsSpace(char letter) { return absl::ascii_isspace(static_cast<unsigned char>(letter)); }
bool IsLineEnd(char letter) { return letter == '\n' || letter == '\r'; }

std::string_view TakeUntil(std::string_view& text, bool (*is_end)(char)) {
  const std::string_view taken =
      text.substr(0, std::find_if(text.begin(), text.end(), is_end) - text.begin());
  text.remove_prefix(taken.size());
  return taken;
}

}  // namespace

std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view Content(std::string_view text) {
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return Trim(text);
}

bool IsUtf8(std::string_view text) {
  try {
    return !nlohmann::json(text).dump().empty();
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

int LineAt(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const char line_end = before.find('\n') == std::string_view::npos ? '\r' : '\n';
  return 1 + static_cast<int>(std::count(before.begin(), before.end(), line_end));
}

std::optional<double> ParseNumber(std::string_view text) {
  double number = 0;
  if (!absl::SimpleAtod({text.data(), text.size()}, &number) || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

std::string_view TakeWord(std::string_view& text) {
  text = Trim(text);
  return TakeUntil(text, IsSpace);
}

std::string Quote(std::string_view text) {
  constexpr size_t kLongest = 40;
  return absl::StrFormat("\"%s%s\"", absl::CHexEscape(std::string(text.substr(0, kLongest))),
                         text.size() > kLongest ? "..." : "");
}

std::string QuoteName(std::string_view name) {
  constexpr size_t kLongest = 200;
  if (name.size() > kLongest || !IsUtf8(name)) return Quote(name);
  std::string shown(name);
  std::replace_if(shown.begin(), shown.end(), absl::ascii_iscntrl, ' ');
  return '"' + shown + '"';
}

std::string JoinSome(const std::vector<std::string>& items) {
  constexpr size_t kMost = 100;
  if (items.size() <= kMost) return absl::StrJoin(items, ", ");
  return absl::StrFormat("%s and %d more",
                         absl::StrJoin(items.begin(), items.begin() + kMost, ", "),
                         items.size() - kMost);
}

TextLines::TextLines(std::string_view text, std::string_view name) : rest_(text), name_(name) {
  while (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
}

absl::Status TextLines::CheckEncoding() const {
  if (rest_.find('\0') == std::string_view::npos) return absl::OkStatus();
  return FileError("it holds a zero byte; the text must be UTF-8, not UTF-16");
}

std::optional<std::string_view> TextLines::Next() {
  while (!rest_.empty()) {
    const std::string_view line = Trim(TakeUntil(rest_, IsLineEnd));
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<size_t>(1, rest_.size()));
    ++lines_passed_;
    if (!line.empty()) {
      number_ = lines_passed_;
      return line;
    }
  }
  return std::nullopt;
}

absl::Status TextLines::LineError(std::string_view cause) const {
  return absl::InvalidArgumentError(absl::StrFormat("%s:%d: %s", name_, number_, cause));
}

absl::Status TextLines::FileError(std::string_view cause) const {
  return absl::InvalidArgumentError(absl::StrFormat("%s: %s", name_, cause));
}

}  // namespace flownav::formats
