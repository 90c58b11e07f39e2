#include "nav/routes/breach_ground.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "flownav/limits.h"

namespace flownav::internal {
namespace {

// Some of the nodes of a tile, and of the rings round it that bear on their prices.
class NodeMask {
 public:
  static constexpr int kRings = 10;

  NodeMask(Cell tile, UnitSize size) : nodes_(Grown(CellsOf(tile), kRings)), size_(size) {}

  CellRect cells() const { return size_.CellsUnder(nodes_); }
  bool Has(Cell node) const { return (rows_[node.y - nodes_.y] >> (node.x - nodes_.x) & 1) != 0; }

  // The nodes of row `y` from `x` on, as bits.
  uint64_t RowFrom(int x, int y) const { return rows_[y - nodes_.y] >> (x - nodes_.x); }

  // Adds the nodes whose squares overlap a span of cells.
  void AddOver(RowSpan span) {
    const CellRect over =
        Intersection(size_.NodesOver(Between(span.begin, span.y, span.end, span.y + 1)), nodes_);
    for (int y = over.y; y < EndY(over) && !IsEmpty(over); ++y)
      rows_[y - nodes_.y] |= BitRange(over.x - nodes_.x, EndX(over) - nodes_.x);
  }

  // Visits those of the tile and its halo.
  template <class Visit>
  void ForEachInner(Visit visit) const {
    for (int y = kRings - 1; y <= kRings + kSide; ++y) {
      ForEachBit(rows_[y] & BitRange(kRings - 1, kRings + kSide + 1), [&](int x) {
        visit(Cell{nodes_.x + x, nodes_.y + y});
      });
    }
  }

 private:
  CellRect nodes_;
  UnitSize size_;
  std::array<uint64_t, kSide + 2 * kRings> rows_{};
};

// The obstacles that can be broken round one tile, and the walls that remain.
class BreachTile {
 public:
  BreachTile(const BreachGround& rules, const Ground& plain, Cell tile,
             const std::vector<const Footprint*>& footprints)
      : room_(plain.size().NodesWithin(plain.geometry().bounds())),
        walls_(tile, plain.size()),
        covered_(walls_) {
    const NodeMask none = walls_;
    for (const Footprint* footprint : footprints) {
      Piece& piece = pieces_.emplace_back(Piece{none, *rules.CostOf(*footprint)});
      footprint->cells.ForEachSpan(none.cells(), [&](RowSpan span) {
        piece.nodes.AddOver(span);
        covered_.AddOver(span);
      });
    }
    // Great sums round, so the order in which they are added must be the same on every peer.
    std::ranges::sort(pieces_, {}, &Piece::cost);
    ForEachCell(ChunksOf(Intersection(none.cells(), plain.geometry().bounds())), [&](Cell at) {
      const ChunkPtr left =
          plain.grid().Combine(at, [&](const Footprint& one) { return !rules.CostOf(one); });
      const CellRect whole = CellsOf(at);
      for (int y = 0; y < kSide && left; ++y) {
        ForEachRun(left->blocked[y], [&](int begin, int end) {
          walls_.AddOver({whole.y + y, whole.x + begin, whole.x + end});
        });
      }
    });
  }

  // Those of a row of the tile and its halo, which starts at `first`, as bits.
  uint64_t OpenNodesFrom(Cell first) const {
    const CellRect within = Intersection({first.x, first.y, kSide + 2, 1}, room_);
    if (IsEmpty(within)) return 0;
    uint64_t open =
        BitRange(within.x - first.x, EndX(within) - first.x) & ~walls_.RowFrom(first.x, first.y);
    const auto covered = [&](int x, int y) { return covered_.RowFrom(first.x + x, first.y + y); };
    // Only the outer corner of an obstacle can be at a seam.
    const uint64_t corners =
        covered(0, 0) & ~(covered(-1, 0) & covered(1, 0)) & ~(covered(0, -1) & covered(0, 1));
    ForEachBit(open & corners, [&](int x) {
      if (ShutsSeam(first + Cell{x, 0})) open ^= uint64_t{1} << x;
    });
    return open;
  }

  // Calls `visit(node, price)` for each obstacle that has a face at a node.
  template <class Visit>
  void ForEachPrice(Visit visit) const {
    for (const Piece& piece : pieces_) {
      piece.nodes.ForEachInner([&](Cell node) {
        if (const float price = PriceAt(piece, node); price > 0) visit(node, price);
      });
    }
  }

 private:
  struct Piece {
    NodeMask nodes;
    float cost;
  };

  bool IsWall(Cell node) const { return !Contains(room_, node) || walls_.Has(node); }
  bool IsFree(Cell node) const { return !IsWall(node) && !covered_.Has(node); }

  // Whether the obstacle gives way to open ground soon after `node`, along `step`.
  bool OpensAlong(const Piece& piece, Cell node, Cell step) const {
    for (int steps = 1; steps < NodeMask::kRings && piece.nodes.Has(node); ++steps)
      node = node + step;
    return IsFree(node);
  }

  // How many faces of the obstacle a straight step crosses at this node. On a line from open
  // ground, its faces toward the next obstacle in the same wall do not count.
  int FacesAt(const Piece& piece, Cell node) const {
    std::optional<int> exposed;
    int most = 0;
    for (const Cell ahead : {Cell{1, 0}, Cell{0, 1}}) {
      const Cell back = {-ahead.x, -ahead.y};
      const auto face = [&](Cell next) { return piece.nodes.Has(next) || IsWall(next) ? 0 : 1; };
      const int faces = face(node + ahead) + face(node + back);
      if (OpensAlong(piece, node, ahead) || OpensAlong(piece, node, back))
        exposed = exposed.value_or(0) + faces;
      most = std::max(most, faces);
    }
    return exposed.value_or(most);
  }

  // How many it has that only a diagonal step crosses, as in the inner corners of a slanted wall.
  int NotchesAt(const Piece& piece, Cell node) const {
    return static_cast<int>(std::ranges::count_if(kBlockSteps, [&](Cell step) {
      const Cell out = node + step;
      if (step.x == 0 || step.y == 0 || piece.nodes.Has(out) || IsWall(out)) return false;
      const NodeMask& sides = covered_.Has(out) ? piece.nodes : covered_;
      const auto flanks = [&](Cell side) { return sides.Has(side) && !IsWall(side); };
      return flanks({out.x, node.y}) && flanks({node.x, out.y});
    }));
  }

  // A route crosses at most two faces at a node. A diagonal step pays the price times its length.
  float PriceAt(const Piece& piece, Cell node) const {
    const int faces = FacesAt(piece, node);
    const int notches = NotchesAt(piece, node);
    if (faces == 0 && notches > 1) return RoundWhole(piece.cost / kRoot2);
    return piece.cost / 2 * static_cast<float>(std::min(faces + notches, 2));
  }

  float CostAt(Cell node) const {
    float cost = 0;
    for (const Piece& piece : pieces_) cost += piece.nodes.Has(node) ? piece.cost : 0;
    return cost;
  }

  // A diagonal step would pass for nothing between two obstacles that touch at their corners. So
  // the dearer of the two stays blocked there, and a route goes through the other.
  bool ShutsSeam(Cell node) const {
    return std::ranges::any_of(kBlockSteps, [&](Cell step) {
      const Cell other = node + step;
      return step.x != 0 && step.y != 0 && IsFree({other.x, node.y}) && IsFree({node.x, other.y}) &&
             covered_.Has(other) && !IsWall(other) &&
             std::pair(CostAt(node), node.x & 1) > std::pair(CostAt(other), other.x & 1);
    });
  }

  CellRect room_;
  NodeMask walls_;
  NodeMask covered_;
  std::vector<Piece> pieces_;
};

}  // namespace

std::optional<float> BreachGround::CostOf(const Footprint& footprint) const {
  if (!footprint.solid()) return std::nullopt;
  if (!footprint.breach_cost && breakable_ == Breakable::kWithACost) return std::nullopt;
  const float cells = footprint.breach_cost ? *footprint.breach_cost / plain_.geometry().cell_size
                                            : kUsualBreachCost;
  return RoundWhole(std::min(cells, kMaxCost) * kDistancePerCell / 2) * 2;
}

TerrainPtr BreachGround::TerrainFor(Cell tile) {
  const Grid& grid = plain_.grid();
  const CellRect cells =
      Intersection(NodeMask(tile, plain_.size()).cells(), grid.geometry().bounds());
  std::vector<const Footprint*> footprints;
  ForEachCell(ChunksOf(cells), [&](Cell chunk) {
    grid.ForEachFootprint(chunk, [&](const Footprint& footprint) {
      if (Overlap(footprint.cells.bounds(), cells) && CostOf(footprint))
        footprints.push_back(&footprint);
    });
  });
  if (footprints.empty()) return plain_.ShareTerrain(tile);
  SortUnique(footprints);

  const BreachTile breach(*this, plain_, tile, footprints);
  const CellRect own = CellsOf(tile);
  const Layout& layout = plain_.kernel().layout;
  auto terrain = std::make_shared<Terrain>();
  for (int y = -1; y <= kSide; ++y)
    terrain->open[y + 1] = breach.OpenNodesFrom({own.x - 1, own.y + y});
  FinishTerrain(grid, plain_.size(), layout, tile, *terrain);
  breach.ForEachPrice([&](Cell node, float price) {
    terrain->SpellOutWeights();
    float& weight = Terrain::Locate(*terrain->weights, layout, {node.x - own.x, node.y - own.y});
    weight += price;
    terrain->greatest = std::max(terrain->greatest, weight);
    terrain->plain = false;
  });
  return terrain;
}

}  // namespace flownav::internal
