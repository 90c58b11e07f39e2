#include "nav/orders/goal_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <variant>

#include "profiles/footprints/pieces.h"

namespace flownav::internal {
namespace {

// Several times what rounding a position or a length to a float can lose.
constexpr double kRoundingShare = 0x1p-20;

Extent ExtentOfPart(const GoalPart& part, const ObstacleSet& obstacles) {
  if (const auto* point = std::get_if<GoalPoint>(&part.place)) {
    return {Widen(point->position), Widen(point->position)};
  }
  if (const auto* area = std::get_if<GoalArea>(&part.place)) {
    return ExtentOf(area->shape, Frame::At(area->position));
  }
  // One can be any distance past the edge of a retreat, so it is never ruled out.
  const auto* rim = std::get_if<GoalRim>(&part.place);
  if (rim == nullptr) return {{-1e100, -1e100}, {1e100, 1e100}};
  const PlacedPtr& placed = obstacles.FindActive(rim->obstacle);
  if (!placed) return {};
  const CellRect cells = placed->footprint.cells.bounds();
  const Box box = IsEmpty(cells) ? placed->bounds : BoundsOfCells(obstacles.geometry(), cells);
  return {Widen(box.low), Widen(box.high)};
}

uint8_t SortsOf(const GoalPart& part, const ObstacleSet& obstacles) {
  using enum GoalIndex::Sort;
  if (const auto* rim = std::get_if<GoalRim>(&part.place)) {
    return obstacles.FindActive(rim->obstacle) ? kLive : 0;
  }
  if (std::holds_alternative<GoalPoint>(part.place)) return kLive | kMiddle;
  return std::holds_alternative<GoalArea>(part.place) ? kLive | kMiddle | kGround : kLive | kGround;
}

// It is infinite for an empty extent.
double SquareOfDistance(Vec2d from, const Extent& to) {
  const Vec2d off{std::max({to.low.x - from.x, from.x - to.high.x, 0.0}),
                  std::max({to.low.y - from.y, from.y - to.high.y, 0.0})};
  return off.Dot(off);
}

}  // namespace

GoalIndex::GoalIndex(const Goal& goal, const ObstacleSet& obstacles)
    : obstacles_(obstacles), rims_(goal, obstacles) {
  Build(goal);
}

GoalIndex::Node GoalIndex::LeafFor(const Goal& goal, int part) const {
  Node leaf{ExtentOfPart(goal.parts()[part], obstacles_), SortsOf(goal.parts()[part], obstacles_),
            part};
  if (leaf.extent.empty()) return leaf;
  // The least part keeps the squares of tiny lengths, which vanish in floats, from deciding.
  const double slack =
      (leaf.extent.low.Length() + leaf.extent.high.Length()) * kRoundingShare + 1e-18;
  leaf.extent = {leaf.extent.low - Vec2d{slack, slack}, leaf.extent.high + Vec2d{slack, slack}};
  return leaf;
}

void GoalIndex::Build(const Goal& goal) {
  const size_t parts = goal.parts().size();
  const size_t first_leaf = std::bit_ceil(parts);
  nodes_.assign(2 * first_leaf, {});
  Node* const leaves = &nodes_[first_leaf];
  for (size_t i = 0; i < parts; ++i) leaves[i] = LeafFor(goal, static_cast<int>(i));

  for (size_t width = first_leaf; width > 2; width /= 2) {
    for (size_t begin = 0; begin + width / 2 < parts; begin += width) {
      const size_t end = std::min(begin + width, parts);
      Extent corners;
      for (size_t i = begin; i < end; ++i) {
        if (leaves[i].sorts != 0) corners.Add(leaves[i].extent.low);
      }
      const Vec2d size = corners.high - corners.low;
      const auto axis = size.x > size.y ? &Vec2d::x : &Vec2d::y;
      std::nth_element(
          leaves + begin, leaves + begin + width / 2, leaves + end,
          [&](const Node& a, const Node& b) { return a.extent.low.*axis < b.extent.low.*axis; });
    }
  }
  leaves_.resize(parts);
  for (size_t i = 0; i < parts; ++i)
    leaves_[leaves[i].part] = static_cast<uint32_t>(first_leaf + i);
  for (size_t node = first_leaf - 1; node > 0; --node) Refit(node);
  moves_ = 0;
}

void GoalIndex::Refit(size_t node) {
  Node parent;
  for (const size_t child : {2 * node, 2 * node + 1}) {
    if (nodes_[child].sorts == 0) continue;
    parent.sorts |= nodes_[child].sorts;
    parent.extent.Add(nodes_[child].extent.low);
    parent.extent.Add(nodes_[child].extent.high);
  }
  nodes_[node] = parent;
}

void GoalIndex::CatchUp(const Goal& goal) {
  if (IsCurrent()) return;
  rims_.TakeChanges([&](int part) {
    const Node leaf = LeafFor(goal, part);
    const Extent before = std::exchange(nodes_[leaves_[part]], leaf).extent;
    if (before.low == leaf.extent.low && before.high == leaf.extent.high) return;
    moves_ += leaf.sorts != 0 ? 1 : 0;
    for (size_t node = leaves_[part] / 2; node > 0; node /= 2) Refit(node);
  });
  // Those that have moved stretch the boxes of their old neighbours.
  if (moves_ > leaves_.size() / 16) Build(goal);
}

void GoalIndex::Search(Sort sort, Vec2d from, absl::FunctionRef<double(int)> visit) const {
  struct Branch {
    size_t node;
    double square;
  };
  std::array<Branch, 64> stack;
  stack[0] = {1, 0};
  double within = kEndless;  // Squared.
  for (size_t depth = 1; depth > 0;) {
    const auto [node, square] = stack[--depth];
    if (square > within || (nodes_[node].sorts & sort) == 0) continue;
    if (nodes_[node].part >= 0) {
      const double distance = std::max(0.0, visit(nodes_[node].part)) * (1 + kRoundingShare);
      within = distance * distance;
      continue;
    }
    Branch near{2 * node, SquareOfDistance(from, nodes_[2 * node].extent)};
    Branch far{2 * node + 1, SquareOfDistance(from, nodes_[2 * node + 1].extent)};
    if (far.square < near.square) std::swap(near, far);
    stack[depth++] = far;
    stack[depth++] = near;
  }
}

}  // namespace flownav::internal
