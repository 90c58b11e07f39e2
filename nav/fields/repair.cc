// Lifelong Planning A* (Koenig, Likhachev and Furcy), with tiles for nodes.
//
// A tile is dirty when one of its nodes may hold a different distance from the one that its
// neighbours and the goal give it. It waits in the solver's queue like a tile with seeds, under a
// key that is at most both of those distances. So the solver's rule for which distances are final
// still holds, and a dirty tile that no sample depends on is never rebuilt.
//
// Rebuilding a tile solves it afresh from the nodes round it. Distances that fell then spread as
// seeds. Those that rose make the tiles that relied on them dirty. Where distances come out the
// same as before, the repair stops.
#include "nav/fields/repair.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "nav/fields/border.h"
#include "nav/fields/clearing.h"

namespace flownav::internal {
namespace {

// Unlike std::min, this skips walls.
float Lesser(float a, float b) {
  return std::bit_cast<float>(std::min(std::bit_cast<uint32_t>(a), std::bit_cast<uint32_t>(b)));
}

float LeastOf(const BorderLine& line) {
  // Distances order as their bits do, and a minimum of integers can be taken in any order.
  auto least = std::bit_cast<int32_t>(kInfinity);
  for (const float distance : line) least = std::min(least, std::bit_cast<int32_t>(distance));
  return std::bit_cast<float>(least);
}

void Wipe(const Solver& solver, Tile& tile) {
  solver.ground().kernel().clear(tile);
  tile.seeds = {};
  tile.seed_rows = 0;
  tile.keys.fill(kInfinity);
  tile.priority = kInfinity;
  tile.pressure = {};
  tile.visited = tile.dirty = false;
}

// Adds a seed without queuing the tile, which is about to be visited anyway.
void SeedUnqueued(const Layout& layout, Tile& tile, Cell local, float distance) {
  float& held = tile.cells[layout.IndexOf(local)];
  if (!(distance < held)) return;
  held = distance;
  tile.AddSeed(local);
  tile.ceiling = std::max(tile.ceiling, distance);
}

}  // namespace

// One side of a tile that is being rebuilt.
struct Repair::Border {
  int side;
  BorderLine inner;  // The tile's own line, before it was wiped.
  BorderLine outer;
  BorderLine sources;  // The nodes of `outer` that it is solved from.
};

// The arcs between a tile that is being rebuilt and other tiles. They are like one more side.
struct Repair::ArcEnds {
  std::vector<std::pair<Cell, float>> sources;       // The offers that it is solved from.
  std::vector<const Arc*> ignored;                   // The other arcs that have their entry in it.
  std::vector<std::pair<const Arc*, float>> offers;  // What it offered, before it was wiped.
};

Repair::Repair(Solver& solver, const GoalCells& goal, Totals& totals)
    : solver_(solver), goal_(goal), totals_(totals) {
  solver.set_rebuilder(this);
}

Repair::Effect Repair::Note(absl::Span<const CellRect> edited,
                            absl::Span<const Cell> goal_changes) {
  Effect effect = Effect::kNone;
  // Noting an edit can cost a good part of what solving its tile does.
  size_t left = 16 + solver_.tiles();
  for (const CellRect nodes : edited) {
    if (!RefreshTerrain(nodes)) continue;
    if (--left == 0) return Effect::kTooMuch;
    effect = std::max(effect, MarkDirtyNear(nodes) ? Effect::kDistances : Effect::kTerrain);
  }
  if (!goal_changes.empty()) {
    const std::optional<size_t> cleared = ClearAfterGoal(solver_, goal_, goal_changes);
    if (!cleared) return Effect::kTooMuch;
    totals_.repaired += *cleared;
    effect = Effect::kDistances;
  }
  // Rebuilding a tile, with the visits that follow, costs over twice as much as solving it. So a
  // repair that gives up has wasted about a third of a fresh solve.
  if (effect == Effect::kDistances) allowance_ = 16 + solver_.tiles() / 12;
  return effect;
}

bool Repair::RefreshTerrain(CellRect edited) {
  bool any = false;
  const CellRect near = Intersection(Grown(edited, 1), solver_.ground().geometry().bounds());
  ForEachCell(ChunksOf(near), [&](Cell at) {
    Tile* tile = solver_.Find(at);
    if (tile == nullptr) return;
    any = true;
    tile->SetTerrain(solver_.ground().ShareTerrain(at));
    ForEachCell(Intersection(edited, CellsOf(at)), [&](Cell node) {
      const Cell local = WithinChunk(node);
      float& distance = tile->cells[solver_.layout().IndexOf(local)];
      const bool open = tile->terrain->IsOpen(local);
      if (open != IsWall(distance)) return;
      distance = open ? kInfinity : kWall;
      tile->RemoveSeed(local);
    });
  });
  return any;
}

// An edit also changes the update of the nodes beside it, and those read the nodes beside them. So
// the key is the least distance within two nodes of the edit.
bool Repair::MarkDirtyNear(CellRect edited) {
  const CellRect grid = solver_.ground().geometry().bounds();
  const CellRect read = Intersection(Grown(edited, 2), grid);
  float least = kInfinity;
  ForEachCell(ChunksOf(read), [&](Cell at) {
    const Tile* tile = solver_.Find(at);
    if (tile == nullptr) return;
    ForEachCell(Intersection(read, CellsOf(at)), [&](Cell node) {
      least = Lesser(least, tile->cells[solver_.layout().IndexOf(WithinChunk(node))]);
    });
  });
  if (least == kInfinity) return false;
  ForEachCell(ChunksOf(Intersection(Grown(edited, 1), grid)),
              [&](Cell at) { MarkDirty(&solver_.FindOrAdd(at), kAnywhere, least); });
  return true;
}

void Repair::MarkDirty(Tile* tile, int where, float distance) {
  if (distance == kInfinity) return;
  solver_.Requeue(*tile, distance, where);
  if (std::exchange(tile->dirty, true)) return;
  ++dirty_tiles_;
  ++totals_.repaired;
  if (solver_.log().on) solver_.log().repaired.push_back(KeyOf(tile->at));
}

void Repair::Rebuild(Tile& tile) {
  if (allowance_ == 0) return StartOver();
  --allowance_;
  --dirty_tiles_;
  // Even a distance that was final may be too high for a while.
  solver_.ForgetFinal();
  std::array<Border, 4> borders;
  for (int side = 0; side < 4; ++side) ChooseSources(tile, side, borders[side]);
  const ArcEnds arcs = ChooseArcs(tile);
  Wipe(solver_, tile);
  for (const auto& [entry, offer] : arcs.sources)
    SeedUnqueued(solver_.layout(), tile, WithinChunk(entry), offer);
  goal_.ForEachSeedIn(CellsOf(tile.at), [&](Cell node, float start) {
    SeedUnqueued(solver_.layout(), tile, WithinChunk(node), start);
  });
  for (const Border& border : borders) SeedFromBorder(tile, border);
  // The wiped tile has an infinite key, so this spreads every seed, even in a twisty tile.
  solver_.Visit(tile);
  tile.ignored_halo = {};
  for (const Border& border : borders) UpdateNeighbours(tile, border);
  UpdateArcs(arcs);
}

// The distances round the tile may be stale, or may have come from the tile itself. If it used
// those after its true sources had risen, two tiles would keep raising each other by small steps.
// So it uses only the nodes that it relied on before, and any side with a queued change. It uses
// nothing from a dirty neighbour, which will make its offers once it is rebuilt.
void Repair::ChooseSources(Tile& tile, int side, Border& border) const {
  border.side = side;
  border.inner = ReadInner(solver_.layout(), tile, side);
  border.outer = ReadOuter(solver_, tile, side);
  border.sources = Supports(border.outer, border.inner, tile.terrain->least);
  const Tile* next = tile.around[BlockIndex(kSideSteps[side])];
  if (next != nullptr && next->dirty) {
    border.sources.fill(kInfinity);
  } else if (tile.keys[side] < kInfinity) {
    for (int i = 1; i <= kSide; ++i) border.sources[i] = Lesser(border.outer[i], kInfinity);
    return;
  }
  for (int along = 0; along < kSide; ++along) {
    tile.ignored_halo[side] |= static_cast<uint32_t>(border.sources[along + 1] == kInfinity)
                               << along;
  }
}

void Repair::SeedFromBorder(Tile& tile, const Border& border) const {
  if (LeastOf(border.sources) == kInfinity) return;
  const BorderLine offers =
      OffersAcross(solver_, tile, border.side, border.sources, border.outer, border.inner);
  float greatest = 0;
  float count = 0;
  for (int along = 0; along < kSide; ++along) {
    const float offer = offers[along + 1];
    if (offer == kInfinity) continue;
    SeedUnqueued(solver_.layout(), tile, OnSide(border.side, along), offer);
    greatest = std::max(greatest, offer);
    ++count;
  }
  if (count == 0) return;
  const float spread = greatest - LeastOf(offers);
  tile.pressure[border.side / 2] += std::max(count, count * tile.terrain->least - spread);
}

void Repair::UpdateNeighbours(Tile& tile, const Border& border) {
  const BorderLine rebuilt = ReadInner(solver_.layout(), tile, border.side);
  BorderLine risen;  // The old distances of the nodes that rose.
  BorderLine ignored;
  for (int i = 0; i < kSide + 2; ++i) {
    const float before = border.inner[i];
    const float outer = border.outer[i];
    risen[i] = rebuilt[i] > before ? before : kInfinity;
    ignored[i] = border.sources[i] == kInfinity ? outer : kInfinity;
  }
  const auto holder = [&](int along) {
    return tile.around[BlockIndex(ChunkOf(Outside(border.side, along)))];
  };

  BorderLine dependants = Dependants(risen, border.outer, tile.terrain->least);
  for (const int end : {-1, kSide}) {
    MarkDirty(holder(end), kAnywhere, std::exchange(dependants[end + 1], kInfinity));
  }
  MarkDirty(holder(0), border.side ^ 1, LeastOf(dependants));

  // A neighbour's node that was ignored, but could now lower this tile, becomes a seed again. If
  // its tile is dirty, that is rebuilt first, so no stale distance comes back.
  const BorderLine wanted = Supports(ignored, rebuilt, tile.terrain->least);
  if (LeastOf(wanted) == kInfinity) return;
  for (int along = -1; along <= kSide; ++along) {
    if (wanted[along + 1] == kInfinity) continue;
    const Cell local = WithinChunk(Outside(border.side, along));
    solver_.AddSeed(*holder(along), local, solver_.Read(*holder(along), local));
  }
}

Repair::ArcEnds Repair::ChooseArcs(const Tile& tile) const {
  ArcEnds ends;
  if (!tile.has_entries && !tile.has_exits) return ends;
  solver_.arcs()->entries().ForEachIn(CellsOf(tile.at), [&](const Arc& arc) {
    const float offer = solver_.OfferOf(arc);
    if (offer == kInfinity || ChunkOf(arc.exit) == tile.at) return;
    if (offer <= solver_.DistanceAt(arc.entry) && !solver_.Find(ChunkOf(arc.exit))->dirty) {
      ends.sources.emplace_back(arc.entry, offer);
    } else {
      ends.ignored.push_back(&arc);
    }
  });
  solver_.arcs()->exits().ForEachIn(CellsOf(tile.at), [&](const Arc& arc) {
    if (ChunkOf(arc.entry) != tile.at) ends.offers.emplace_back(&arc, solver_.OfferOf(arc));
  });
  return ends;
}

void Repair::UpdateArcs(const ArcEnds& ends) {
  for (const auto& [arc, before] : ends.offers) {
    const float held = solver_.DistanceAt(arc->entry);
    if (held >= before && held < solver_.OfferOf(*arc))
      MarkDirty(solver_.Find(ChunkOf(arc->entry)), kAnywhere, held);
  }
  for (const Arc* arc : ends.ignored) {
    if (solver_.OfferOf(*arc) >= solver_.DistanceAt(arc->entry)) continue;
    solver_.AddSeed(*solver_.Find(ChunkOf(arc->exit)), WithinChunk(arc->exit),
                    solver_.DistanceAt(arc->exit));
  }
}

// This runs inside a visit, so the tiles are wiped in place and not freed.
void Repair::StartOver() {
  solver_.ForEachTile([&](Tile& tile) { Wipe(solver_, tile); });
  dirty_tiles_ = 0;
  goal_.ForEachSeed([&](Cell seed, float start) { solver_.Lower(seed, start); });
  solver_.ForgetFinal();
  ++totals_.restarts;
}

}  // namespace flownav::internal
