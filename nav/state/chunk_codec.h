// One layer of one chunk, as it is saved and hashed. Only cells on the grid are described,
// so a wall that runs to the edge of the map reads the same in its last, narrow chunk.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "flownav/geometry.h"
#include "nav/state/decoder.h"
#include "nav/state/hasher.h"
#include "nav/state/writer.h"
#include "profiles/grid/chunk.h"

namespace flownav::internal {

// `cells` is the part of the chunk that is on the grid. Only its size matters.
void PutChunk(const Chunk& chunk, CellRect cells, Writer& out);
void PutChunk(const Chunk& chunk, CellRect cells, Hasher& out);
absl::StatusOr<ChunkPtr> DecodeChunk(std::string_view bytes, CellRect cells);

// Just a bit for each cell.
void PutCellMask(const Chunk::Bits& mask, CellRect cells, Writer& out);
Chunk::Bits TakeMask(CellRect cells, Decoder& in);

}  // namespace flownav::internal
