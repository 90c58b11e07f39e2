#include "profiles/formats/json_document.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/formats/text.h"
#include "profiles/formats/tile_ids.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

// Takes the parser's events. Each container is finished on a stack before it joins its parent.
class PackingBuilder {
 public:
  using Json = nlohmann::json;

  PackingBuilder(std::string_view text, std::string_view file) : text_(text), file_(file) {}

  absl::StatusOr<JsonDocument> Build() && {
    if (!Json::sax_parse(text_.data(), text_.data() + text_.size(), this,
                         Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true)) {
      return error_;
    }
    return std::move(document_);
  }

  bool null() { return Add(nullptr); }
  bool boolean(bool flag) { return Add(flag); }
  bool number_integer(int64_t number) { return Add(number); }
  bool number_float(double number, const std::string& /*text*/) { return Add(number); }
  bool string(std::string& text) { return Add(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) { return false; }  // No text holds one.
  bool number_unsigned(uint64_t number) {
    if (!packing_ || number > UINT32_MAX) return Add(number);
    for (int shift = 0; shift < 32; shift += 8) packed_.push_back(number >> shift & 0xFF);
    return true;
  }

  bool key(std::string& name) {
    if (stack_.size() == 1) document_.keys.push_back(name);
    stack_.back().key = std::move(name);
    return true;
  }
  bool start_object(size_t /*size*/) { return Push(Json::object()); }
  bool end_object() { return Pop(); }
  bool start_array(size_t /*size*/) {
    const bool of_tiles =
        !stack_.empty() && (stack_.back().key == "data" || stack_.back().key == "intGridCsv");
    if (!Push(Json::array())) return false;
    packing_ = of_tiles;
    return true;
  }
  bool end_array() {
    if (!packed_.empty()) stack_.back().value = Json::binary(std::exchange(packed_, {}));
    packing_ = false;
    return Pop();
  }

  bool parse_error(size_t end, const std::string& /*token*/, const Json::exception& error) {
    error_ = absl::InvalidArgumentError(absl::StrFormat("%s:%d: invalid JSON: %s", file_,
                                                        LineAt(text_, end - 1), Cause(end, error)));
    return false;
  }

 private:
  struct Frame {
    Json value;
    std::string key;  // Of the member that is being read.
  };

  std::string Cause(size_t end, const Json::exception& error) const {
    if (end > text_.size()) return "the file ends too soon";
    const char last = text_[end - 1];
    if ((last == ']' || last == '}') && Trim(text_.substr(0, end - 1)).ends_with(',')) {
      return absl::StrFormat("a trailing comma before '%c'", last);
    }
    // The parser's message has its own position first, and may quote megabytes last.
    std::string_view cause = error.what();
    if (cause.find("UTF-8") < cause.find("; last read")) return "not UTF-8; save it as UTF-8";
    if (cause.find("invalid literal") < cause.find("; last read")) {
      const size_t start = text_.find_last_of(" \t\r\n,:[{", end - 1) + 1;
      std::string_view rest = text_.substr(start);
      if (start < end) return Quote(TakeWord(rest)) + " is no JSON value";
    }
    const size_t dash = cause.find(" - ");
    if (dash == std::string_view::npos) return "a number is too large";
    cause.remove_prefix(dash + 3);
    return std::string(cause.substr(0, cause.find("; last read")));
  }

  // The array holds something else after all.
  void StopPacking() {
    for (size_t at = 0; at < packed_.size(); at += 4) {
      stack_.back().value.push_back(LittleEndianAt(&packed_[at]));
    }
    packed_.clear();
    packing_ = false;
  }

  bool Add(Json value) {
    StopPacking();
    if (stack_.empty()) {
      document_.root = std::move(value);
    } else if (Frame& parent = stack_.back(); parent.value.is_array()) {
      parent.value.push_back(std::move(value));
    } else {
      parent.value[parent.key] = std::move(value);
    }
    return true;
  }

  bool Push(Json container) {
    StopPacking();
    if (stack_.size() == kMaxNesting) {
      error_ = absl::ResourceExhaustedError(
          absl::StrFormat("%s: the nesting is deeper than the limit of %d", file_, kMaxNesting));
      return false;
    }
    stack_.push_back({std::move(container), {}});
    return true;
  }

  bool Pop() {
    Json finished = std::move(stack_.back().value);
    stack_.pop_back();
    return Add(std::move(finished));
  }

  std::string_view text_;
  std::string_view file_;
  JsonDocument document_;
  std::vector<Frame> stack_;
  bool packing_ = false;
  std::vector<uint8_t> packed_;
  absl::Status error_;
};

}  // namespace

absl::StatusOr<JsonDocument> ParseJsonFile(std::string_view text, std::string_view file) {
  const TextLines lines(text, file);
  FLOWNAV_RETURN_IF_ERROR(lines.CheckEncoding());
  if (Content(text).empty()) return lines.FileError("the file is empty");
  // The parser would take it for the end, and ignore whatever follows.
  if (text.find('\0') != std::string_view::npos) return lines.FileError("it holds a zero byte");
  return PackingBuilder(text.substr(text.size() - lines.bytes_left()), file).Build();
}

}  // namespace flownav::formats
