#include "nav/service/commands/parse_json.h"

#include <string>

#include "absl/strings/str_format.h"
#include "nav/levels/formats/text.h"

namespace flownav::service {
namespace {

// The parser's messages read "[id] parse error at line 1, column 9: syntax error while parsing
// value - cause; last read: 'token'". Its line is not the file's, and the token can be megabytes.
std::string_view CauseInParserMessage(std::string_view message) {
  message = message.substr(0, message.find("; last read"));
  const size_t dash = message.find(" - ");
  return dash == std::string_view::npos ? message : message.substr(dash + 3);
}

class CommandBuilder final : public formats::JsonBuilder {
 public:
  // Left alone, the last of them would silently win.
  bool key(std::string& name) override {
    if (!innermost().contains(name)) return JsonBuilder::key(name);
    return Fail(absl::InvalidArgumentError(
        absl::StrFormat("the key %s is given twice", formats::Quote(name))));
  }

  bool parse_error(size_t column, const std::string& token, const Json::exception& cause) override {
    constexpr int kNumberOverflow = 406;
    return Fail(absl::InvalidArgumentError(
        cause.id == kNumberOverflow
            ? absl::StrFormat("the number %s at column %d is too large", formats::Quote(token),
                              column + 1 - token.size())
            : absl::StrFormat("invalid JSON at column %d: %s", column,
                              CauseInParserMessage(cause.what()))));
  }

 private:
  absl::Status NestingError(const std::string& cause) const override {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s, after the key %s", cause, formats::Quote(last_key())));
  }
};

}  // namespace

absl::StatusOr<formats::JsonTree> ParseJson(std::string_view text) {
  // The parser takes a zero byte for the end, and would ignore whatever follows.
  if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "invalid JSON at column %d: a zero byte; the text must be UTF-8, not UTF-16", zero + 1));
  }
  return CommandBuilder().Build(text, /*allow_comments=*/false);
}

}  // namespace flownav::service
