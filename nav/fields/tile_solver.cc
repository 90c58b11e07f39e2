#include "nav/fields/tile_solver.h"

#include <memory>

#include "nav/fields/direction.h"
#include "nav/fields/trace.h"

namespace flownav::internal {
namespace {

// With a wall all round its tile, the ordinary solver stays inside.
TerrainPtr WalledIn(const Terrain& terrain) {
  auto walled = std::make_shared<Terrain>();
  for (int y = 0; y < kSide; ++y) walled->open[y + 1] = uint64_t{terrain.OpenRow(y)} << 1;
  walled->least = terrain.least;
  walled->greatest = terrain.greatest;
  if (terrain.weights) walled->weights = std::make_unique<Terrain::Weights>(*terrain.weights);
  walled->twisty = terrain.twisty;
  return walled;
}

}  // namespace

TileSolver::TileSolver(Ground& ground, TilePool& pool, Cell tile)
    : solver_(ground, pool, Metric::kAnyAngle), tile_(solver_.FindOrAdd(tile)) {
  tile_.SetTerrain(WalledIn(*tile_.terrain));
}

void TileSolver::SolveFrom(absl::Span<const GoalCell> goal) {
  if (tile_.visited) solver_.ground().kernel().clear(tile_);
  tile_.visited = false;
  for (const GoalCell& seed : goal) solver_.Lower(seed.cell, seed.distance);
  solver_.SolveAll();
}

void TileSolver::Follow(Cell node, std::vector<Cell>& trail) const {
  for (Vec2 owed; DistanceAt(node) > 0; trail.push_back(node)) {
    const Surroundings seen = solver_.Look(tile_, WithinChunk(node));
    node = node + StepAlong(ChooseHeading(Metric::kAnyAngle, seen), owed);
  }
}

}  // namespace flownav::internal
