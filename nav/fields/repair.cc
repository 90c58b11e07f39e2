// Lifelong Planning A* (Koenig, Likhachev and Furcy), with tiles for nodes.
//
// A tile is in doubt when some node of it may hold another distance than its neighbours and the
// goal give it. It waits in the solver's queue like a tile with seeds, under a key that is at most
// both of those. So the solver's rule for what is final still holds, and a doubt that no sample
// could depend on is never looked into.
//
// To mend a tile is to solve it afresh from the nodes round it. What fell spreads as seeds do. What
// rose puts the tiles that relied on it in doubt, and where distances come back the same, it ends.
#include "nav/fields/repair.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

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
  tile.visited = tile.doubted = false;
}

// For a tile that is about to be visited, and so need not be queued.
void Plant(const Layout& layout, Tile& tile, Cell local, float distance) {
  float& held = tile.cells[layout.IndexOf(local)];
  if (!(distance < held)) return;
  held = distance;
  tile.Sow(local);
  tile.ceiling = std::max(tile.ceiling, distance);
}

}  // namespace

// One side of a tile that is being mended.
struct Repair::Border {
  int side;
  BorderLine inner;  // As it was.
  BorderLine outer;
  BorderLine sources;  // The nodes of `outer` that it is solved from.
};

Repair::Repair(Solver& solver, const GoalCells& goal, Totals& totals)
    : solver_(solver), goal_(goal), totals_(totals) {
  solver.set_mender(this);
}

Repair::Harm Repair::Note(absl::Span<const CellRect> edited, absl::Span<const Cell> goal_changes) {
  Harm harm = Harm::kNone;
  // Noting an edit can cost a good part of what solving its tile does.
  size_t left = 16 + solver_.tiles();
  for (const CellRect nodes : edited) {
    if (!TakeTerrain(nodes)) continue;
    if (--left == 0) return Harm::kTooMuch;
    harm = std::max(harm, DoubtNear(nodes) ? Harm::kDistances : Harm::kTerrain);
  }
  if (!goal_changes.empty()) {
    const std::optional<size_t> cleared = ClearAfterGoal(solver_, goal_, goal_changes);
    if (!cleared) return Harm::kTooMuch;
    totals_.repaired += *cleared;
    harm = Harm::kDistances;
  }
  // To mend a tile costs over twice what solving it does, with the visits that follow. So a repair
  // that gives up has wasted about a third of a fresh solve.
  if (harm == Harm::kDistances) allowance_ = 16 + solver_.tiles() / 12;
  return harm;
}

bool Repair::TakeTerrain(CellRect edited) {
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
      tile->Unsow(local);
    });
  });
  return any;
}

// An edit bears on the update of the nodes beside it too, and those read the nodes beside them.
bool Repair::DoubtNear(CellRect edited) {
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
              [&](Cell at) { Doubt(&solver_.Touch(at), kAnywhere, least); });
  return true;
}

void Repair::Doubt(Tile* tile, int where, float distance) {
  if (distance == kInfinity) return;
  solver_.Requeue(*tile, distance, where);
  if (std::exchange(tile->doubted, true)) return;
  ++doubted_;
  ++totals_.repaired;
  if (solver_.log().on) solver_.log().repaired.push_back(KeyOf(tile->at));
}

void Repair::Mend(Tile& tile) {
  if (allowance_ == 0) return StartOver();
  --allowance_;
  --doubted_;
  // Even a distance that was final may be too high for a while.
  solver_.Unsettle();
  std::array<Border, 4> borders;
  for (int side = 0; side < 4; ++side) ChooseSources(tile, side, borders[side]);
  Wipe(solver_, tile);
  goal_.ForEachSeedIn(CellsOf(tile.at), [&](Cell node, float start) {
    Plant(solver_.layout(), tile, WithinChunk(node), start);
  });
  for (const Border& border : borders) TakeInflow(tile, border);
  // With no key there is no horizon, so this leaves no seeds, even in a twisty tile.
  solver_.Visit(tile);
  tile.deaf = {};
  for (const Border& border : borders) TellNeighbours(tile, border);
}

// Distances round the tile may be stale, or come from the tile itself. If it took those in place of
// its own sources, which have risen, two tiles would raise each other a little at a time. So it
// takes only what it relied on before, and any side from which there is news; and nothing from a
// tile in doubt, which makes its offers once it is mended.
void Repair::ChooseSources(Tile& tile, int side, Border& border) const {
  border.side = side;
  border.inner = ReadInner(solver_.layout(), tile, side);
  border.outer = ReadOuter(solver_, tile, side);
  border.sources = Supports(border.outer, border.inner, tile.terrain->least);
  const Tile* next = tile.around[BlockIndex(kSideSteps[side])];
  if (next != nullptr && next->doubted) {
    border.sources.fill(kInfinity);
  } else if (tile.keys[side] < kInfinity) {
    for (int i = 1; i <= kSide; ++i) border.sources[i] = Lesser(border.outer[i], kInfinity);
    return;
  }
  for (int along = 0; along < kSide; ++along) {
    tile.deaf[side] |= static_cast<uint32_t>(border.sources[along + 1] == kInfinity) << along;
  }
}

void Repair::TakeInflow(Tile& tile, const Border& border) const {
  if (LeastOf(border.sources) == kInfinity) return;
  const BorderLine offers =
      OffersAcross(solver_, tile, border.side, border.sources, border.outer, border.inner);
  float greatest = 0;
  float count = 0;
  for (int along = 0; along < kSide; ++along) {
    const float offer = offers[along + 1];
    if (offer == kInfinity) continue;
    Plant(solver_.layout(), tile, OnSide(border.side, along), offer);
    greatest = std::max(greatest, offer);
    ++count;
  }
  if (count == 0) return;
  const float spread = greatest - LeastOf(offers);
  tile.pressure[border.side / 2] += std::max(count, count * tile.terrain->least - spread);
}

void Repair::TellNeighbours(Tile& tile, const Border& border) {
  const BorderLine mended = ReadInner(solver_.layout(), tile, border.side);
  BorderLine risen;  // What they held before.
  BorderLine unheard;
  for (int i = 0; i < kSide + 2; ++i) {
    const float before = border.inner[i];
    const float outer = border.outer[i];
    risen[i] = mended[i] > before ? before : kInfinity;
    unheard[i] = border.sources[i] == kInfinity ? outer : kInfinity;
  }
  const auto holder = [&](int along) {
    return tile.around[BlockIndex(ChunkOf(Outside(border.side, along)))];
  };

  BorderLine doubts = Dependants(risen, border.outer, tile.terrain->least);
  for (const int end : {-1, kSide}) {
    Doubt(holder(end), kAnywhere, std::exchange(doubts[end + 1], kInfinity));
  }
  Doubt(holder(0), border.side ^ 1, LeastOf(doubts));

  // A node that was left out, and now matters, becomes a seed again. If its tile is in doubt, that
  // is mended first, so that nothing stale comes back.
  const BorderLine wanted = Supports(unheard, mended, tile.terrain->least);
  if (LeastOf(wanted) == kInfinity) return;
  for (int along = -1; along <= kSide; ++along) {
    if (wanted[along + 1] == kInfinity) continue;
    const Cell local = WithinChunk(Outside(border.side, along));
    solver_.Sow(*holder(along), local, solver_.Read(*holder(along), local));
  }
}

// The solver is at work, so its tiles must stay where they are.
void Repair::StartOver() {
  solver_.ForEachTile([&](Tile& tile) { Wipe(solver_, tile); });
  doubted_ = 0;
  goal_.ForEachSeed([&](Cell seed) { solver_.Lower(seed, goal_.SeedAt(seed)); });
  solver_.Unsettle();
  ++totals_.restarts;
}

}  // namespace flownav::internal
