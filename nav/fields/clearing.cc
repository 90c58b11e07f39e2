// A distance is supported while the goal, an arc or some neighbours still give it. Its sources are
// strictly lower, so support cannot form a cycle. Each node that has lost its support is cleared,
// and its higher neighbours are checked in turn. The edge of the cleared gap is then seeded from
// the nodes that remain.
#include "nav/fields/clearing.h"

#include <algorithm>
#include <vector>

namespace flownav::internal {
namespace {

class Clearer {
 public:
  // It gives up past `allowance` nodes.
  Clearer(Solver& solver, const GoalCells& goal, size_t allowance)
      : solver_(solver), goal_(goal), allowance_(allowance) {}

  void NoteGoalChange(Cell cell) {
    affected_.push_back({&solver_.FindOrAdd(ChunkOf(cell)), WithinChunk(cell)});
  }

  bool ClearUnsupported() {
    // Breadth first, so that a node's supports are mostly cleared before it is rechecked.
    std::vector<Node> to_check = affected_;
    for (size_t next = 0; next < to_check.size(); ++next) {
      const Node node = to_check[next];
      const float distance = DistanceOf(node);
      if (!(distance < kInfinity)) continue;
      const Surroundings seen = solver_.Look(*node.tile, node.local);
      if (BestOffer(node, seen, distance) <= distance) continue;
      Clear(node);
      affected_.push_back(node);
      if (affected_.size() > allowance_) return false;
      ForEachBit(seen.moves, [&](int i) {
        if (seen.distance[i] <= distance || seen.distance[i] == kInfinity) return;
        const Cell to = node.local + kBlockSteps[i];
        to_check.push_back({node.tile->around[BlockIndex(ChunkOf(to))], WithinChunk(to)});
      });
      if (!node.tile->has_exits) continue;
      for (const Arc& arc : solver_.arcs()->exits().At(node.cell())) {
        Tile* tile = solver_.Find(ChunkOf(arc.entry));
        if (tile != nullptr) to_check.push_back({tile, WithinChunk(arc.entry)});
      }
    }
    return true;
  }

  // All offers are worked out before any is stored. Otherwise each node would take an offer from
  // the one before, and the whole gap would become seeds, not just its edge.
  void SeedGap() {
    std::vector<std::pair<Node, float>> gains;
    for (const Node node : affected_) {
      const float distance = DistanceOf(node);
      if (IsWall(distance)) continue;
      const float offer = BestOffer(node, solver_.Look(*node.tile, node.local), distance);
      if (offer < distance) gains.emplace_back(node, offer);
    }
    for (const auto& [node, offer] : gains) {
      solver_.AddSeed(*node.tile, node.local, offer);
      NoteChanged(node.tile);
    }
  }

  size_t ReportChanged() {
    SortUnique(changed_);
    WorkLog& log = solver_.log();
    if (log.on) log.repaired.insert(log.repaired.end(), changed_.begin(), changed_.end());
    return changed_.size();
  }

 private:
  struct Node {
    Tile* tile;
    Cell local;

    Cell cell() const { return Cell{tile->at.x * kSide, tile->at.y * kSide} + local; }
  };

  float& DistanceOf(Node node) const {
    return node.tile->cells[solver_.layout().IndexOf(node.local)];
  }

  void Clear(Node node) {
    DistanceOf(node) = kInfinity;
    node.tile->RemoveSeed(node.local);
    NoteChanged(node.tile);
  }

  void NoteChanged(const Tile* tile) {
    if (changed_.empty() || changed_.back() != KeyOf(tile->at)) changed_.push_back(KeyOf(tile->at));
  }

  // The least distance that the goal, arcs and neighbours offer. It is exact if it is at most
  // `distance`.
  float BestOffer(Node node, const Surroundings& seen, float distance) const {
    float best = goal_.SeedAt(node.cell());
    if (node.tile->has_entries) {
      for (const Arc& arc : solver_.arcs()->entries().At(node.cell()))
        best = std::min(best, solver_.OfferOf(arc));
    }
    for (const Cell step : kSideSteps) {
      const float a = seen.at(step);
      const float b =
          std::min(seen.at(step + Cell{step.y, step.x}), seen.at(step + Cell{-step.y, -step.x}));
      if (std::min(a, b) >= distance) continue;
      best = std::min(best, Candidate(solver_.metric(), a, b, seen.weight));
    }
    return best;
  }

  Solver& solver_;
  const GoalCells& goal_;
  size_t allowance_;
  std::vector<Node> affected_;
  std::vector<uint32_t> changed_;
};

}  // namespace

std::optional<size_t> ClearAfterGoal(Solver& solver, const GoalCells& goal,
                                     absl::Span<const Cell> changes) {
  // Clearing a node costs about a thirtieth of solving a tile, so giving up wastes at most a
  // quarter of a fresh solve. When one part of many goes, like one tree of a forest, all the nodes
  // that led to it are cleared but the others stay right. That may clear up to a sixteenth of the
  // field.
  Clearer clearer(solver, goal,
                  goal.parts() > 1 ? 2048 + 64 * solver.tiles() : 512 + 7 * solver.tiles());
  for (const Cell cell : changes) clearer.NoteGoalChange(cell);
  if (!clearer.ClearUnsupported()) return std::nullopt;
  clearer.SeedGap();
  return clearer.ReportChanged();
}

}  // namespace flownav::internal
