// The distances of one field: Dijkstra over tiles, which can stop and resume at any point.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "nav/fields/ground.h"
#include "nav/fields/tile.h"
#include "nav/fields/tile_pool.h"
#include "nav/fields/tile_queue.h"
#include "nav/fields/tile_table.h"
#include "profiles/prefetch.h"

namespace flownav::internal {

// What a node sees: its own distance and weight, and its neighbours' distances by BlockIndex, which
// are infinite where no step is allowed.
struct Surroundings {
  std::array<float, 9> distance;
  uint32_t moves;
  float weight;

  float at(Cell step) const { return distance[BlockIndex(step)]; }
};

// Where work was done, as the keys of tiles.
struct WorkLog {
  bool on = false;
  std::vector<uint32_t> solved;
  std::vector<uint32_t> repaired;
};

// Solves a dirty tile afresh, when its turn in the queue comes.
class TileRebuilder {
 public:
  virtual void Rebuild(Tile& tile) = 0;

 protected:
  ~TileRebuilder() = default;
};

class Solver {
 public:
  Solver(Ground& ground, TilePool& pool, Metric metric)
      : ground_(ground), pool_(pool), metric_(metric), layout_(ground.kernel().layout) {}
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() { Clear(); }

  Ground& ground() const { return ground_; }
  Metric metric() const { return metric_; }
  const Layout& layout() const { return layout_; }

  // Forgets every distance.
  void Clear();
  // The same, but it keeps its memory for the next solve.
  void Restart();
  // Takes the memory for so many tiles now.
  void Reserve(size_t tiles);
  // Forgets which distances were final. Call it when the ground or the goal has changed.
  void ForgetFinal();

  // Routes may take these from now on. Distances that other arcs gave are for the caller to mend,
  // and it must call ForgetFinal.
  void SetArcs(ArcsPtr arcs);
  const Arcs* arcs() const { return arcs_.get(); }
  float OfferOf(const Arc& arc) const { return arc.Offer(DistanceAt(arc.exit)); }
  // The first arc that gives a node its `distance`, or null.
  const Arc* ArcFrom(const Tile& tile, Cell node, float distance) const {
    return tile.has_entries ? FindArcFrom(node, distance) : nullptr;
  }

  // Gives an open node `distance` if that is less than it has.
  void Lower(Cell node, float distance);

  void SolveAll();
  // Solves until the node's distance is final or sure to be above `cap`, and returns true; or until
  // `budget`, which counts visits down, runs out.
  bool SolveFor(Cell node, float cap, int64_t& budget);
  // True if `distance` is already known to be final. False only means that SolveFor must check.
  bool IsFinal(const Tile* tile, float distance) const {
    return complete_ || (tile != nullptr && tile->epoch == epoch_ && distance < tile->final_below);
  }

  // Find gives null for a tile that no route has reached. The other two make it if need be.
  Tile* Find(Cell at) const { return table_.Find(at); }
  Tile& FindOrAdd(Cell at);
  Tile& FindOrAddBeside(Tile& tile, Cell step) {
    Tile* next = tile.around[BlockIndex(step)];
    return next != nullptr ? *next : FindOrAdd(tile.at + step);
  }
  float DistanceAt(Cell node) const {
    const Tile* tile = Find(ChunkOf(node));
    return tile != nullptr ? Read(*tile, WithinChunk(node)) : kInfinity;
  }
  // `local` may be in the halo.
  float Read(const Tile& tile, Cell local) const {
    const Tile* holder = ChunkOf(local) == Cell{} ? &tile : tile.around[BlockIndex(ChunkOf(local))];
    return holder != nullptr ? holder->cells[layout_.IndexOf(WithinChunk(local))] : kInfinity;
  }
  // These find a node's tile, and prefetch what IsFinal and then Read or Look will need of it.
  HWY_INLINE const Tile* PrefetchRead(Cell node) const {
    const Tile* tile = Find(ChunkOf(node));
    if (tile == nullptr) return nullptr;
    hwy::Prefetch(&tile->epoch);
    hwy::Prefetch(&tile->weight);
    hwy::Prefetch(&tile->cells[layout_.IndexOf(WithinChunk(node))]);
    return tile;
  }
  HWY_INLINE const Tile* PrefetchLook(Cell node) const {
    const Tile* tile = PrefetchRead(node);
    const int first_row = std::clamp(WithinChunk(node).y - 1, 0, kSide - 3);
    if (tile != nullptr) PrefetchRecord(&tile->cells[first_row * kSide], size_t{3} * kSide);
    return tile;
  }
  // `local` is open.
  Surroundings Look(const Tile& tile, Cell local) const;

  // Sets a node of a tile that is not being visited, and queues that tile.
  void AddSeed(Tile& tile, Cell local, float distance) {
    tile.cells[layout_.IndexOf(local)] = distance;
    tile.AddSeed(local);
    tile.ceiling = std::max(tile.ceiling, distance);
    queue_.Offer(tile, kAnywhere, distance);
  }

  void Requeue(Tile& tile, float key, int where = kAnywhere) { queue_.Offer(tile, where, key); }
  // Spreads the seeds of a tile that is not queued.
  void Visit(Tile& tile);

  void set_rebuilder(TileRebuilder* rebuilder) { rebuilder_ = rebuilder; }
  void set_terrain_source(TerrainSource* source) { terrain_source_ = source; }
  template <class Use>
  void ForEachTile(Use use) {
    for (Tile* tile : tiles_) use(*tile);
  }

  size_t tiles() const { return tiles_.size(); }
  size_t bytes() const;
  uint64_t visits() const { return visits_; }
  WorkLog& log() { return log_; }

 private:
  void NoteArcsIn(Tile& tile) const;
  const Arc* FindArcFrom(Cell node, float distance) const;
  void SpreadOverCells(Tile& tile);
  // Sweeps `tile`, and meanwhile brings in the memory for `next`, which may be null.
  void Settle(Tile& tile, const Tile* next, bool first_visit);
  void PrefetchTerrainAround(const Tile& tile);
  void Deliver(Tile& tile, int side, const Offers& offers);

  Ground& ground_;
  TilePool& pool_;
  Metric metric_;
  Layout layout_;

  std::vector<Tile*> tiles_;  // In the order in which they were taken.
  TileTable<Tile*> table_{ground_.geometry().bounds()};
  TileQueue queue_;
  TileRebuilder* rebuilder_ = nullptr;
  TerrainSource* terrain_source_ = nullptr;
  ArcsPtr arcs_;
  uint64_t epoch_ = 1;
  bool complete_ = false;  // Every distance is final.
  float least_weight_ = 0;
  uint64_t visits_ = 0;
  WorkLog log_;
};

}  // namespace flownav::internal
