// The ids of a layer's tiles, from any of the ways in which they are written.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "absl/functional/function_ref.h"
#include "flownav/geometry.h"
#include "nav/levels/formats/description.h"
#include "nav/levels/formats/node.h"

namespace flownav::formats {

inline uint32_t LittleEndianAt(const uint8_t* bytes) {
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | uint32_t{bytes[3]} << 24;
}

struct TileEncoding {
  bool base64 = false;  // Otherwise text is numbers with commas between them.
  std::string compression = {};
};

// One tile id, which some tools write as a signed number. A bad one fails `owner`.
uint32_t ReadTileId(const Node& owner, const nlohmann::json& value);

// Reads `owner`'s member `key`, which must hold an id for each tile of `rect`. A failure is kept in
// `owner`, and `whole` is what it calls the rectangle, such as "map". Stops decompressing as soon
// as there are too many.
TileBlock ReadTileBlock(const Node& owner, std::string_view key, const TileEncoding& encoding,
                        CellRect rect, std::string_view whole,
                        absl::FunctionRef<uint32_t(uint32_t id)> kind_of);

// Fails `owner` if a grid of this size is past kMaxGridSide.
void CheckSides(const Node& owner, std::string_view what, int64_t columns, int64_t rows);

}  // namespace flownav::formats
