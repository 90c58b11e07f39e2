// Turns the cells of a profile into the nodes that a unit of one size stands on.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

#include "absl/status/statusor.h"
#include "nav/fields/tile.h"
#include "nav/fields/tile_pool.h"
#include "profiles/grid/grid.h"

namespace flownav::internal {

// The side of the square of cells that a unit needs. Node (x, y) is the square that starts at cell
// (x - cells / 2, y - cells / 2).
struct UnitSize {
  int cells = 1;

  static absl::StatusOr<UnitSize> ForRadius(float radius, float cell_size);

  // Even squares are centred on the corners of cells.
  bool on_corners() const { return cells % 2 == 0; }
  // From a node's coordinates to its centre, in cells.
  double center() const { return on_corners() ? 0 : 0.5; }

  CellRect CellsUnder(CellRect nodes) const {
    return {nodes.x - cells / 2, nodes.y - cells / 2, nodes.columns + cells - 1,
            nodes.rows + cells - 1};
  }
  CellRect NodesOver(CellRect rect) const {
    const int before = (cells - 1) / 2;
    return {rect.x - before, rect.y - before, rect.columns + cells - 1, rect.rows + cells - 1};
  }
  // The nodes that lie wholly on the grid.
  CellRect NodesWithin(CellRect grid) const {
    return Between(cells / 2, cells / 2, grid.columns - (cells - 1) / 2,
                   grid.rows - (cells - 1) / 2);
  }
};

// The memory of a ground's terrain. Fields share that terrain and may keep it past an edit, so each
// one counts itself here while it lives.
struct TerrainStore {
  std::atomic<size_t> bytes = 0;
  Pool<Terrain::Weights> weights;
};
using TerrainStorePtr = std::shared_ptr<TerrainStore>;

// `tile` is on the grid.
Terrain BuildTerrain(const Grid& grid, UnitSize size, const Layout& layout, Cell tile,
                     const TerrainStorePtr& store);
// Works out all else of a terrain that has only its `open` nodes. With no store, its weights come
// from the heap.
void FinishTerrain(const Grid& grid, UnitSize size, const Layout& layout, Cell tile,
                   Terrain& terrain, const TerrainStorePtr& store = nullptr);

// Gives a solver or a ground other terrain than that of its cells, with no weight that is lower.
class TerrainSource {
 public:
  virtual TerrainPtr TerrainFor(Cell tile) = 0;

 protected:
  ~TerrainSource() = default;
};

}  // namespace flownav::internal
