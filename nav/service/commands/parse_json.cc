// The document is built from the parser's events, so that deep nesting stops it at once and a
// repeated key is an error instead of the last one silently winning.
#include "nav/service/commands/parse_json.h"

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/formats/text.h"

namespace flownav::service {
namespace {

using Json = nlohmann::json;

// The parser's messages read "[id] parse error at line 1, column 9: syntax error while parsing
// value - cause; last read: 'token'". Its line is not the file's, and the token can be megabytes.
std::string_view CauseInParserMessage(std::string_view message) {
  message = message.substr(0, message.find("; last read"));
  const size_t dash = message.find(" - ");
  return dash == std::string_view::npos ? message : message.substr(dash + 3);
}

class DocumentBuilder final : public nlohmann::json_sax<Json> {
 public:
  explicit DocumentBuilder(Json& root) : root_(root) {}

  const std::string& error() const { return error_; }

  bool null() override { return Scalar(nullptr); }
  bool boolean(bool value) override { return Scalar(value); }
  bool number_integer(int64_t value) override { return Scalar(value); }
  bool number_unsigned(uint64_t value) override { return Scalar(value); }
  bool number_float(double value, const std::string& /*text*/) override { return Scalar(value); }
  bool string(std::string& value) override { return Scalar(std::move(value)); }
  bool binary(Json::binary_t& value) override { return Scalar(std::move(value)); }

  bool start_object(size_t /*size*/) override { return Open(Json::object()); }
  bool start_array(size_t /*size*/) override { return Open(Json::array()); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(std::string& name) override {
    if (open_.back()->contains(name)) {
      error_ = absl::StrFormat("the key %s is given twice", formats::Quote(name));
      return false;
    }
    key_ = std::move(name);
    return true;
  }

  bool parse_error(size_t column, const std::string& token, const Json::exception& cause) override {
    constexpr int kNumberOverflow = 406;
    error_ = cause.id == kNumberOverflow
                 ? absl::StrFormat("the number %s at column %d is too large", formats::Quote(token),
                                   column + 1 - token.size())
                 : absl::StrFormat("invalid JSON at column %d: %s", column,
                                   CauseInParserMessage(cause.what()));
    return false;
  }

 private:
  Json& Place(Json value) {
    if (open_.empty()) return root_ = std::move(value);
    Json& parent = *open_.back();
    return parent.is_array() ? parent.emplace_back(std::move(value))
                             : (parent[key_] = std::move(value));
  }

  bool Scalar(Json value) {
    Place(std::move(value));
    return true;
  }

  bool Open(Json container) {
    if (open_.size() == kMaxNesting) {
      error_ = absl::StrFormat("the nesting is deeper than the limit of %d, after the key %s",
                               kMaxNesting, formats::Quote(key_));
      return false;
    }
    open_.push_back(&Place(std::move(container)));
    return true;
  }

  bool Close() {
    open_.pop_back();
    return true;
  }

  Json& root_;
  std::vector<Json*> open_;  // Only the innermost grows, so the others stay where they are.
  std::string key_;
  std::string error_;
};

}  // namespace

absl::StatusOr<Json> ParseJson(std::string_view text) {
  // The parser takes a zero byte for the end, and would ignore whatever follows.
  if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "invalid JSON at column %d: a zero byte; the text must be UTF-8, not UTF-16", zero + 1));
  }
  Json document;
  DocumentBuilder builder(document);
  if (!Json::sax_parse(text, &builder)) return absl::InvalidArgumentError(builder.error());
  return document;
}

}  // namespace flownav::service
