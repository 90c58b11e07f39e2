#include "nav/levels/formats/json_document.h"

#include <utility>
#include <vector>

#include "nav/levels/formats/format.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/tile_ids.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

class FileBuilder final : public JsonBuilder {
 public:
  FileBuilder(std::string_view text, std::string_view file, const MemberSink& sink)
      : text_(text), file_(file), sink_(sink) {}

  bool number_unsigned(uint64_t number) override {
    if (!packing_ || number > UINT32_MAX) return JsonBuilder::number_unsigned(number);
    for (int shift = 0; shift < 32; shift += 8) packed_.push_back(number >> shift & 0xFF);
    return true;
  }

  bool key(std::string& name) override { return HandOver() && JsonBuilder::key(name); }
  bool end_object() override { return HandOver() && JsonBuilder::end_object(); }

  bool start_array(size_t size) override {
    const bool of_tiles = depth() > 0 && innermost().is_object() &&
                          (last_key() == "data" || last_key() == "intGridCsv");
    if (!JsonBuilder::start_array(size)) return false;
    packing_ = of_tiles;
    return true;
  }

  bool end_array() override {
    // Json::binary would leave a broken value behind if memory ran out.
    if (!packed_.empty()) Graft(innermost(), Json::value_t::binary).get_binary().swap(packed_);
    packing_ = false;
    return JsonBuilder::end_array();
  }

  bool parse_error(size_t end, const std::string& /*token*/,
                   const Json::exception& error) override {
    return Fail(absl::InvalidArgumentError(
        Format("%s:%d: invalid JSON: %s", file_, LineAt(text_, end - 1), Cause(end, error))));
  }

 private:
  absl::Status NestingError(const std::string& cause) const override {
    return absl::ResourceExhaustedError(Format("%s: %s", file_, cause));
  }

  std::string Cause(size_t end, const Json::exception& error) const {
    if (end > text_.size()) return "the file ends too soon";
    const char last = text_[end - 1];
    if ((last == ']' || last == '}') && Trim(text_.substr(0, end - 1)).ends_with(',')) {
      return Format("a trailing comma before '%c'", last);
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

  Json& Add(Json leaf) override {
    // An array that was being packed holds something else after all.
    for (size_t at = 0; at < packed_.size(); at += 4)
      JsonBuilder::Add(LittleEndianAt(&packed_[at]));
    packed_.clear();
    packing_ = false;
    return JsonBuilder::Add(std::move(leaf));
  }

  // Gives the sink the member of the root that has just ended, if there is one.
  bool HandOver() {
    if (!sink_ || depth() != 1 || innermost().empty()) return true;
    absl::Status status = sink_(innermost().begin().key(), innermost().front());
    Prune(innermost());
    return status.ok() || Fail(std::move(status));
  }

  std::string_view text_;
  std::string_view file_;
  const MemberSink& sink_;
  bool packing_ = false;
  std::vector<uint8_t> packed_;
};

}  // namespace

absl::StatusOr<JsonTree> ParseJsonFile(std::string_view text, std::string_view file,
                                       const MemberSink& sink) {
  const TextLines lines(text, file);
  FLOWNAV_RETURN_IF_ERROR(lines.CheckEncoding());
  if (Content(text).empty()) return lines.FileError("the file is empty");
  // The parser would take it for the end, and ignore whatever follows.
  if (text.find('\0') != std::string_view::npos) return lines.FileError("it holds a zero byte");
  text.remove_prefix(text.size() - lines.bytes_left());
  return FileBuilder(text, file, sink).Build(text, /*allow_comments=*/true);
}

}  // namespace flownav::formats
