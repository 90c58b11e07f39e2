#include "nav/routes/priced_field.h"

#include <algorithm>
#include <limits>

#include "nav/fields/update.h"

namespace flownav::internal {
namespace {

std::unique_ptr<Terrain> NewWeightedTerrain() {
  auto terrain = std::make_unique<Terrain>();
  terrain->weights = std::make_unique_for_overwrite<Terrain::Weights>();
  return terrain;
}

}  // namespace

void PricedField::SetPrices(const Prices& prices) {
  if (prices == prices_) return;
  prices_ = prices;
  basis_.reset();
  solver_.Restart();
}

void PricedField::Reserve(size_t patches, size_t tiles) {
  prices_.reserve(patches);
  while (terrains_.size() < patches / 8) terrains_.push_back(NewWeightedTerrain());
  solver_.Reserve(tiles);
}

std::optional<NodeAnswer> PricedField::Peek(Field& plain, Cell node) const {
  const Tile* tile = basis_ == BasisOf(plain) ? solver_.Find(ChunkOf(node)) : nullptr;
  if (tile == nullptr) return std::nullopt;
  const GoalCells::Start start = plain.cells().StartAt(node);
  if (!solver_.IsFinal(tile, std::min(solver_.Read(*tile, WithinChunk(node)), start.distance)))
    return std::nullopt;
  return ReadNode(solver_, tile, node, start);
}

NodeAnswer PricedField::Ask(Field& plain, Cell node, float most) {
  if (const std::optional<NodeAnswer> known = Peek(plain, node)) return *known;
  CatchUp(plain);
  int64_t unlimited = std::numeric_limits<int64_t>::max();
  solver_.SolveFor(node, std::min(plain.cells().StartAt(node).distance, most), unlimited);
  return ReadNode(solver_, solver_.Find(ChunkOf(node)), node, plain.cells().StartAt(node));
}

PricedField::Basis PricedField::BasisOf(Field& plain) {
  const Grid& grid = plain.ground().grid();
  return {grid.revision(), plain.cells().seed_digest(), plain.cells().least_start(),
          grid.LeastCost(), plain.ground().arcs()};
}

bool PricedField::IsEditedSince(uint64_t revision) const {
  const auto edits = ground().grid().journal().Since(revision);
  return !edits || std::ranges::any_of(*edits, [&](const EditJournal::Entry& edit) {
    const CellRect nodes = Grown(ground().size().NodesOver(edit.cells), 1);
    bool solved = false;
    ForEachCell(ChunksOf(Intersection(nodes, ground().geometry().bounds())),
                [&](Cell tile) { solved |= solver_.Find(tile) != nullptr; });
    return solved;
  });
}

void PricedField::NoticeEdits() {
  if (!basis_) return;
  if (IsEditedSince(std::exchange(basis_->revision, ground().grid().revision()))) basis_.reset();
}

void PricedField::CatchUp(Field& plain) {
  const Basis now = BasisOf(plain);
  if (std::exchange(basis_, now) == now) return;
  ++solves_;
  solver_.Restart();
  solver_.SetArcs(plain.ground().links().arcs());
  terrains_used_ = 0;
  GoalCells& goal = plain.cells();
  // A range is only as good as the room in it.
  const bool may_be_taken = goal.has_reach() && HasPlugs(prices_);
  const float toll = RoundWhole(TollOfPlug(ground()) * kDistancePerCell);
  goal.ForEachSeed([&](Cell seed, float start) {
    solver_.Lower(seed, start + (may_be_taken && FactorAt(prices_, seed) == kPlugPrice ? toll : 0));
  });
  solver_.ForgetFinal();
}

Terrain& PricedField::CopyOf(const Terrain& plain) {
  if (terrains_used_ == terrains_.size()) terrains_.push_back(NewWeightedTerrain());
  Terrain& copy = *terrains_[terrains_used_++];
  copy.open = plain.open;
  copy.open_halo = plain.open_halo;
  copy.least = plain.least;
  copy.greatest = plain.greatest;
  copy.twisty = plain.twisty;
  if (plain.weights) {
    *copy.weights = *plain.weights;
  } else {
    copy.weights->Fill(plain.least);
  }
  return copy;
}

TerrainPtr PricedField::TerrainFor(Cell tile) {
  TerrainPtr plain = solver_.ground().ShareTerrain(tile);
  const CellRect own = CellsOf(tile);
  const CellRect nodes = Intersection(Grown(own, 1), ground().geometry().bounds());
  const Cell first = PatchOf({nodes.x, nodes.y});
  const Cell last = PatchOf({EndX(nodes) - 1, EndY(nodes) - 1});
  const float plug = TollOfPlug(ground()) * kDistancePerCell;
  Terrain* priced = nullptr;
  const auto raise = [&](Cell node, float factor) {
    if (factor == 1) return;
    if (priced == nullptr) priced = &CopyOf(*plain);
    float& weight =
        Terrain::Locate(*priced->weights, solver_.layout(), {node.x - own.x, node.y - own.y});
    weight = RoundWhole(factor == kPlugPrice ? weight + plug : weight * factor);
    priced->greatest = std::max(priced->greatest, weight);
  };
  for (int y = first.y; y <= last.y; ++y) {
    auto patch = std::ranges::lower_bound(prices_, KeyOf({first.x, y}), {}, &PricedPatch::key);
    for (; patch != prices_.end() && patch->key <= KeyOf({last.x, y}); ++patch) {
      ForEachCell(Intersection(NodesOfPatch(CellOf(patch->key)), nodes),
                  [&](Cell node) { raise(node, patch->FactorAt(IndexInPatch(node))); });
    }
  }
  // The copy belongs to this field, which outlives its tiles.
  return priced != nullptr ? TerrainPtr(TerrainPtr(), priced) : plain;
}

}  // namespace flownav::internal
