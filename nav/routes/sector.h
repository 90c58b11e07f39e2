// A square of the map, as a search sees it: its portals, and the costs between them.
//
// A sector of level 0 is a tile. One of a higher level is four by four of the level below, and
// keeps only some of their outer portals.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "nav/routes/portals.h"
#include "nav/routes/vec.h"

namespace flownav::internal {

inline constexpr int kSectorLevels = 3;
inline constexpr int kSectorsAcross = 4;

struct SectorPlace {
  int level = 0;
  Cell at;  // Counted in sectors of its level.

  static SectorPlace Over(Cell node, int level) {
    return {level, {node.x >> (kSideBits + 2 * level), node.y >> (kSideBits + 2 * level)}};
  }
  int side() const { return kSide << 2 * level; }
  CellRect nodes() const { return {at.x * side(), at.y * side(), side(), side()}; }
  // The sector's own node at a place along one Side.
  Cell NodeOn(int which, int along) const {
    const int edge = (which & 1) * (side() - 1);
    return Cell{at.x * side(), at.y * side()} +
           (which < kLeft ? Cell{along, edge} : Cell{edge, along});
  }
};

// It does not say where it lies, so equal sectors can be shared.
struct Sector {
  struct Portal {
    Crossing crossing;
    Vec2 point;  // On the border, from the first corner of the sector.
    uint8_t side = 0;
    uint32_t edges_end = 0;
  };
  struct Edge {
    uint32_t to;
    float cost;  // From border to border, either way.
  };

  std::vector<Portal> portals;  // Side by side, and in order along each.
  std::array<uint32_t, 5> first_on{};
  std::array<float, 4> last_walks{};
  std::vector<Edge> edges;
  // Ways across it that paths have taken. Each is the keys of its first and last nodes,
  // the number of its corners after the first, and their keys.
  mutable std::vector<uint32_t> trails;
  float plain_weight = 0;  // Above 0 if it, and the ring round it, are all open at this weight.

  absl::Span<const Edge> EdgesOf(uint32_t portal) const {
    const uint32_t begin = portal == 0 ? 0 : portals[portal - 1].edges_end;
    return {edges.data() + begin, portals[portal].edges_end - begin};
  }
  // The index of the portal at that place, or -1.
  int Find(int side, int along) const {
    for (uint32_t i = first_on[side]; i < first_on[side + 1]; ++i) {
      if (portals[i].crossing.along == along) return static_cast<int>(i);
    }
    return -1;
  }
  size_t bytes() const {
    return sizeof(*this) + portals.capacity() * sizeof(Portal) + edges.capacity() * sizeof(Edge) +
           trails.capacity() * sizeof(uint32_t);
  }
};

class PortalGraph;

// `place` is on the grid.
Sector BuildSector(PortalGraph& graph, SectorPlace place);

}  // namespace flownav::internal
