// Slow, plain answers to compare the library's with.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "flownav/flownav.h"
#include "tests/support/terrain.h"

namespace flownav::test {

// Where a unit of some radius has room, and which of those nodes are connected.
class Nodes {
 public:
  Nodes(const GridProfile& profile, float radius);

  int k() const { return k_; }
  bool IsOpen(Cell node) const { return Region(node) >= 0; }
  // Equal for connected nodes, and negative where there is no room.
  int Region(Cell node) const;
  std::vector<Cell> OpenNodes() const;
  // The open nodes whose centres are nearest to `point`, row by row; of one region if it is given.
  std::vector<Cell> Nearest(Vec2 point, int region = -1) const;

  Vec2 CenterOf(Cell node) const;
  // The nodes that a sample at `point` may read: its cell, or for even k the nearest open corners.
  std::vector<Cell> ReadAt(Vec2 point) const;

 private:
  std::vector<Cell> NearestOf(const std::vector<Cell>& nodes, Vec2 point) const;

  GridGeometry grid_;
  int k_;
  std::vector<int> regions_;
};

std::vector<Cell> BlockedCells(const GridProfile& profile);
std::vector<Cell> GoalCellsOf(FlowField field);

// The distance that a start cost stands for, and the cost that a sample gives for a distance.
float DistanceOf(float cost, const GridGeometry& grid);
float CostOf(float distance, const GridGeometry& grid);

testing::AssertionResult SameBits(const std::vector<float>& actual,
                                  const std::vector<float>& expected, int columns);

// The reference solver's distances to the goal cells of `field`, which was made for `request`.
std::vector<float> ReferenceFor(NavigationManager& world, const FieldRequest& request,
                                FlowField field);
testing::AssertionResult MatchesReference(NavigationManager& world, const FieldRequest& request,
                                          FlowField field);
testing::AssertionResult MatchesReference(NavigationManager& world, const FieldRequest& request);

// Moves a point along the directions of `field` in strides of `stride` cells.
struct Walk {
  testing::AssertionResult arrived;  // With unit directions, and through no wall or seam.
  Vec2 end = {};
  double length = 0;  // In cells.
};
Walk Follow(FlowField field, const GridProfile& profile, Vec2 from, float stride = 0.25f);

}  // namespace flownav::test
