// The document is built from the parser's events. Json::parse has no limit on nesting and cannot
// pack tiles, and with a callback it takes quadratic time over a list of objects.
#include "nav/levels/formats/json_document.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/tile_ids.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

class JsonBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  using Json = nlohmann::json;

  explicit JsonBuilder(std::string_view command) : text_(command), is_command_(true) {}
  JsonBuilder(std::string_view text, std::string_view file, MemberSink sink)
      : text_(text), file_(file), sink_(std::move(sink)) {}

  absl::StatusOr<Json> Build() && {
    if (!Json::sax_parse(text_.data(), text_.data() + text_.size(), this,
                         Json::input_format_t::json, /*strict=*/true,
                         /*ignore_comments=*/!is_command_)) {
      return error_;
    }
    return std::move(root_);
  }

  bool null() override { return Add(nullptr); }
  bool boolean(bool flag) override { return Add(flag); }
  bool number_integer(int64_t number) override { return Add(number); }
  bool number_float(double number, const std::string& /*text*/) override { return Add(number); }
  bool string(std::string& text) override { return Add(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }  // No text holds one.
  bool start_object(size_t /*size*/) override { return Open(Json::object()); }
  bool end_object() override { return HandOver() && Close(); }

  bool number_unsigned(uint64_t number) override {
    if (!packing_ || number > UINT32_MAX) return Add(number);
    for (int shift = 0; shift < 32; shift += 8) packed_.push_back(number >> shift & 0xFF);
    return true;
  }

  bool key(std::string& name) override {
    if (is_command_ && open_.back()->contains(name)) {
      return Fail(absl::InvalidArgumentError("the key " + Quote(name) + " is given twice"));
    }
    key_ = std::move(name);
    return HandOver();
  }

  bool start_array(size_t /*size*/) override {
    const bool of_tiles = !is_command_ && !open_.empty() && open_.back()->is_object() &&
                          (key_ == "data" || key_ == "intGridCsv");
    if (!Open(Json::array())) return false;
    packing_ = of_tiles;
    return true;
  }

  bool end_array() override {
    if (!packed_.empty()) *open_.back() = Json::binary(std::exchange(packed_, {}));
    packing_ = false;
    return Close();
  }

  bool parse_error(size_t end, const std::string& token, const Json::exception& error) override {
    const bool overflows = dynamic_cast<const Json::out_of_range*>(&error) != nullptr;
    const size_t column = overflows ? end + 1 - token.size() : end;
    const std::string cause =
        overflows ? "the number " + Quote(token) + " is too large" : Cause(end, error.what());
    return Fail(absl::InvalidArgumentError(
        is_command_
            ? absl::StrFormat("invalid JSON at column %d: %s", column, cause)
            : absl::StrFormat("%s:%d: invalid JSON: %s", file_, LineAt(text_, end - 1), cause)));
  }

 private:
  // `end` is the number of bytes that the parser has read.
  std::string Cause(size_t end, std::string_view message) const {
    if (end > text_.size()) return "it ends too soon";
    const char last = text_[end - 1];
    if ((last == ']' || last == '}') && Trim(text_.substr(0, end - 1)).ends_with(',')) {
      return absl::StrFormat("a trailing comma before '%c'", last);
    }
    // The message starts with a position of its own, and may go on to quote megabytes of any bytes.
    std::string shown(Trim(message.substr(message.find(':') + 1, 200)));
    std::replace_if(shown.begin(), shown.end(), std::not_fn(absl::ascii_isprint), '?');
    return shown + ", at " + Quote(text_.substr(end - 1));
  }

  // Returns false, which stops the parser.
  bool Fail(absl::Status error) {
    error_ = std::move(error);
    return false;
  }

  Json& NextSlot() {
    if (open_.empty()) return root_;
    Json& parent = *open_.back();
    // An array that was being packed holds something else after all.
    for (size_t at = 0; at < packed_.size(); at += 4)
      parent.push_back(LittleEndianAt(&packed_[at]));
    packed_.clear();
    packing_ = false;
    return parent.is_array() ? parent.emplace_back() : parent[key_];
  }

  bool Add(Json scalar) {
    NextSlot() = std::move(scalar);
    return true;
  }

  bool Open(Json container) {
    if (open_.size() < kMaxNesting) {
      open_.push_back(&(NextSlot() = std::move(container)));
      return true;
    }
    const std::string cause = absl::StrFormat(
        "the nesting is deeper than the limit of %d, after the key %s", kMaxNesting, Quote(key_));
    return Fail(is_command_ ? absl::InvalidArgumentError(cause)
                            : absl::ResourceExhaustedError(std::string(file_) + ": " + cause));
  }

  bool Close() {
    open_.pop_back();
    return true;
  }

  // Gives the sink the member of the root that has just ended, if there is one.
  bool HandOver() {
    if (!sink_ || open_.size() != 1 || root_.empty()) return true;
    absl::Status status = sink_(root_.begin().key(), root_.front());
    root_.clear();
    return status.ok() || Fail(std::move(status));
  }

  std::string_view text_;
  bool is_command_ = false;
  std::string_view file_;
  MemberSink sink_;

  Json root_;
  std::vector<Json*> open_;  // Only the innermost grows, so the others stay where they are.
  std::string key_;
  bool packing_ = false;
  std::vector<uint8_t> packed_;
  absl::Status error_;
};

}  // namespace

absl::StatusOr<nlohmann::json> ParseJsonFile(std::string_view text, std::string_view file,
                                             const MemberSink& sink) {
  const TextLines lines(text, file);
  FLOWNAV_RETURN_IF_ERROR(lines.CheckEncoding());
  if (Content(text).empty()) return lines.FileError("the file is empty");
  return JsonBuilder(text.substr(text.size() - lines.bytes_left()), file, sink).Build();
}

absl::StatusOr<nlohmann::json> ParseJsonCommand(std::string_view text) {
  // The parser takes a zero byte for the end, and would ignore whatever follows.
  if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "invalid JSON at column %d: a zero byte; the text must be UTF-8, not UTF-16", zero + 1));
  }
  return JsonBuilder(text).Build();
}

}  // namespace flownav::formats
