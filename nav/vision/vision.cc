// The public face of vision. Each call checks everything before it changes anything.
#include "flownav/vision.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/vision/fog.h"
#include "profiles/grid/checks.h"

namespace flownav {
namespace internal {
namespace {

// For each 8 bits, a byte of 0 or 1 for each.
constexpr auto kBytesOfBits = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (size_t bits = 0; bits < table.size(); ++bits) {
    for (size_t bit = 0; bit < 8; ++bit) table[bits][bit] = bits >> bit & 1;
  }
  return table;
}();

// The Visibility of each cell of a chunk's row.
std::array<uint8_t, kSide> TexelsOf(uint32_t visible, uint32_t explored) {
  const auto spread = [](uint32_t bits) {
    return std::bit_cast<uint64_t>(kBytesOfBits[bits & 0xff]);
  };
  if ((visible | explored) == 0) return {};
  std::array<uint64_t, kSide / 8> eights{};
  for (size_t i = 0; i < eights.size(); ++i) {
    eights[i] = spread(visible >> 8 * i) + spread((visible | explored) >> 8 * i);
  }
  return std::bit_cast<std::array<uint8_t, kSide>>(eights);
}

// `band` lies within one row of chunks. Its texels are written in order, since a chunk at a time
// would touch 32 lines that all compete for one place in the cache.
void ReadBand(const TeamSight& sight, const CellBits& explored, CellRect band, uint8_t* texels) {
  const CellRect chunks = ChunksOf(band);
  std::array<std::pair<const Chunk::Bits*, const Chunk::Bits*>, kMaxGridSide / kSide> bits;
  ForEachCell(chunks, [&](Cell chunk) {
    bits[chunk.x] = {&sight.BitsOf(chunk), &explored[MortonIndex(chunk)]};
  });
  for (int y = band.y % kSide; y < band.y % kSide + band.rows; ++y) {
    for (int x = band.x; x < EndX(band);) {
      const auto [now, ever] = bits[x / kSide];
      const std::array<uint8_t, kSide> row = TexelsOf((*now)[y], (*ever)[y]);
      const int count = std::min(kSide - x % kSide, EndX(band) - x);
      // A copy of a known size is two stores, and not a call.
      count == kSide ? std::memcpy(texels, row.data(), kSide)
                     : std::memcpy(texels, &row[x % kSide], count);
      texels += count;
      x += count;
    }
  }
}

absl::Status CheckViewerId(const Fog& fog, ViewerId id) {
  return fog.state().viewers.Find(id.value) ? absl::OkStatus() : StaleIdError("viewer", id.value);
}

}  // namespace

absl::Status CheckViewer(const GridGeometry& grid, const Viewer& viewer) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("the viewer's position", viewer.position));
  if (!grid.CellAt(viewer.position)) {
    return absl::OutOfRangeError(absl::StrFormat("the viewer's position (%g, %g) is off the grid",
                                                 viewer.position.x, viewer.position.y));
  }
  return CheckSightRange(grid, viewer.sight_range);
}

}  // namespace internal

absl::StatusOr<ViewerId> Vision::AddViewer(const Viewer& viewer) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckViewer(fog_.grid(), viewer));
  if (fog_.state().viewers.count >= kMaxViewers) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("that would pass the limit of %d viewers", kMaxViewers));
  }
  internal::SlotTable<Viewer>& viewers = fog_.EditViewers();
  return ViewerId{viewers.IdOf(viewers.Add(std::make_shared<const Viewer>(viewer)))};
}

absl::Status Vision::UpdateViewer(ViewerId id, const Viewer& viewer) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckViewerId(fog_, id));
  FLOWNAV_RETURN_IF_ERROR(internal::CheckViewer(fog_.grid(), viewer));
  fog_.EditViewers().Replace(internal::SlotOf(id.value), std::make_shared<const Viewer>(viewer));
  return absl::OkStatus();
}

absl::Status Vision::RemoveViewer(ViewerId id) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckViewerId(fog_, id));
  fog_.EditViewers().Free(internal::SlotOf(id.value));
  return absl::OkStatus();
}

absl::StatusOr<Viewer> Vision::GetViewer(ViewerId id) const {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckViewerId(fog_, id));
  return *fog_.state().viewers.Find(id.value);
}

std::vector<ViewerId> Vision::ListViewers() const {
  std::vector<ViewerId> ids;
  ListViewers(ids);
  return ids;
}

void Vision::ListViewers(std::vector<ViewerId>& ids) const {
  const internal::SlotTable<Viewer>& viewers = fog_.state().viewers;
  ids.clear();
  viewers.ForEach([&](uint32_t slot) { ids.push_back({viewers.IdOf(slot)}); });
}

Visibility Vision::At(uint8_t team, Vec2 point) {
  const std::optional<Cell> cell = fog_.grid().CellAt(point);
  if (!cell) return Visibility::kUnseen;
  if (fog_.SightOf(team).Sees(*cell)) return Visibility::kVisible;
  const bool explored = internal::HasBit(
      fog_.ExploredBy(team)[internal::MortonIndex(internal::ChunkOf(*cell))], *cell);
  return explored ? Visibility::kExplored : Visibility::kUnseen;
}

absl::Status Vision::Read(uint8_t team, CellRect rect, absl::Span<uint8_t> texels) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckValuesFor(fog_.grid(), rect, texels.size(), "texels"));
  const internal::TeamSight& sight = fog_.SightOf(team);
  const internal::CellBits& explored = fog_.ExploredBy(team);
  const CellRect chunks = internal::ChunksOf(rect);
  for (int y = chunks.y; y < internal::EndY(chunks); ++y) {
    const CellRect band =
        internal::Intersection(rect, {0, y * kChunkSide, kMaxGridSide, kChunkSide});
    internal::ReadBand(sight, explored, band, &texels[internal::IndexIn(rect, {band.x, band.y})]);
  }
  return absl::OkStatus();
}

absl::Status Vision::SetExplored(uint8_t team, CellRect rect, bool explored) {
  FLOWNAV_RETURN_IF_ERROR(internal::CheckRect(fog_.grid(), rect));
  fog_.SetExplored(team, rect, explored);
  return absl::OkStatus();
}

}  // namespace flownav
