#include "nav/levels/formats/tile_ids.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/decompress.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

bool IsTileId(double number) {
  return number >= INT32_MIN && number <= UINT32_MAX && number == std::floor(number);
}

class BlockReader {
 public:
  BlockReader(const Node& owner, CellRect rect, std::string_view whole,
              absl::FunctionRef<uint32_t(uint32_t)> kind_of)
      : owner_(owner),
        whole_(whole),
        kind_of_(kind_of),
        block_{rect},
        wanted_(int64_t{rect.columns} * rect.rows) {}

  void Add(uint32_t id) {
    if (++count_ > wanted_) return;
    if (id != last_id_) last_kind_ = kind_of_(last_id_ = id);
    block_.kinds.Append(last_kind_);
  }

  void AddBytes(absl::Span<const uint8_t> bytes) {
    for (size_t at = 0; at + 4 <= bytes.size(); at += 4) Add(LittleEndianAt(&bytes[at]));
    if (bytes.size() % 4 != 0) owner_.Fail("the data ends in the middle of a tile");
  }

  void AddCsv(std::string_view text) {
    const auto is_gap = [](char c) { return c == ',' || c == ';' || absl::ascii_isspace(c); };
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); (at = std::find_if_not(at, end, is_gap)) != end;) {
      int64_t id = 0;
      const auto [next, error] = std::from_chars(at, end, id);
      if (error != std::errc() || id < INT32_MIN || id > UINT32_MAX ||
          (next != end && !is_gap(*next))) {
        return owner_.Fail(absl::StrFormat("tile %d is %s, which is no tile id", count_ + 1,
                                           Quote({at, std::find_if(at, end, is_gap)})));
      }
      Add(static_cast<uint32_t>(id));
      at = next;
    }
  }

  void AddBase64(const std::string& text, const std::string& compression) {
    std::string decoded;
    if (!absl::Base64Unescape(text, &decoded)) return owner_.Fail("the data is not valid base64");
    const absl::Span<const uint8_t> bytes(reinterpret_cast<const uint8_t*>(decoded.data()),
                                          decoded.size());
    if (compression.empty()) return AddBytes(bytes);

    bool cut_short = false;
    const absl::Status status = Decompress(bytes, compression, [&](absl::Span<const uint8_t> part) {
      // A little too much is counted to the end, so that the error can say how much.
      constexpr int64_t kMostExtra = 1 << 20;
      AddBytes(part);
      cut_short = count_ > wanted_ + kMostExtra;
      return !cut_short;
    });
    if (!status.ok()) owner_.Fail(status);
    if (cut_short) WrongCount(absl::StrFormat("decompresses to more than %d", count_ - 1));
  }

  TileBlock Finish() && {
    if (count_ != wanted_) WrongCount(absl::StrFormat("has %d", count_));
    return std::move(block_);
  }

 private:
  void WrongCount(const std::string& count) const {
    owner_.FailAsSubject(absl::StrFormat("%s tiles, but the %s is %dx%d (%d)", count, whole_,
                                         block_.rect.columns, block_.rect.rows, wanted_));
  }

  const Node& owner_;
  std::string_view whole_;
  absl::FunctionRef<uint32_t(uint32_t)> kind_of_;
  TileBlock block_;
  int64_t wanted_;
  int64_t count_ = 0;
  uint32_t last_id_ = 0;
  uint32_t last_kind_ = kNoTile;
};

}  // namespace

uint32_t ReadTileId(const Node& owner, const nlohmann::json& value) {
  const std::optional<double> id =
      value.is_number() ? value.get<double>() : ParseNumber(TextOf(value));
  if (id && IsTileId(*id)) return static_cast<uint32_t>(static_cast<int64_t>(*id));
  owner.Fail(absl::StrFormat("%s is no tile id", Quote(TextOf(value))));
  return 0;
}

TileBlock ReadTileBlock(const Node& owner, std::string_view key, const TileEncoding& encoding,
                        CellRect rect, std::string_view whole,
                        absl::FunctionRef<uint32_t(uint32_t id)> kind_of) {
  BlockReader reader(owner, rect, whole, kind_of);
  const nlohmann::json* data = owner.Find(key);
  if (data == nullptr || !owner.ok()) return std::move(reader).Finish();

  if (data->is_binary()) {
    reader.AddBytes(data->get_binary());
  } else if (data->is_array()) {
    for (const nlohmann::json& id : *data) reader.Add(ReadTileId(owner, id));
  } else if (!data->is_string()) {
    owner.Fail(absl::StrFormat("\"%s\" must be a list of tile ids", key));
  } else if (encoding.base64) {
    reader.AddBase64(data->get_ref<const std::string&>(), encoding.compression);
  } else {
    reader.AddCsv(data->get_ref<const std::string&>());
  }
  return std::move(reader).Finish();
}

void CheckSides(const Node& owner, std::string_view what, int64_t columns, int64_t rows) {
  if (columns < 0 || rows < 0) {
    owner.Fail(absl::StrFormat("%s %dx%d tiles, which is no size", what, columns, rows));
  } else if (columns > kMaxGridSide || rows > kMaxGridSide) {
    owner.Fail(absl::StrFormat("%s %dx%d tiles, past the limit of %d a side", what, columns, rows,
                               kMaxGridSide),
               absl::StatusCode::kResourceExhausted);
  }
}

}  // namespace flownav::formats
