// A world beside a naive model of it: dense manual layers and a plain list of obstacles.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "flownav/flownav.h"
#include "tests/support/random.h"
#include "tests/support/terrain.h"

namespace flownav::test {

// A shape in whole eighths of a cell, so that the model knows without rounding what it covers,
// while the world gets the nearest floats.
struct ExactShape {
  static ExactShape AtRandom(Random& random, const GridGeometry& grid);

  bool Covers(Cell cell) const;
  Vec2 Position(const GridGeometry& grid) const;
  Shape ToShape(const GridGeometry& grid) const;

  Cell center = {};
  int half_width = 0;  // The radius of a circle.
  int half_height = 0;
  bool round = false;
};

struct ModelObstacle {
  bool Marks(uint8_t profile) const;

  ObstacleId id = {};
  ExactShape shape = {};
  Obstacle obstacle = {};
  bool removed = false;
};

struct ModelCell {
  bool blocked = false;
  float cost = 1;

  friend bool operator==(const ModelCell&, const ModelCell&) = default;
};

class ModelledWorld {
 public:
  static constexpr std::array<uint8_t, 2> kProfiles = {0, 255};

  // Both profiles start as `terrain`.
  ModelledWorld(const Terrain& terrain, const WorldOptions& options);

  NavigationManager& world() { return world_; }
  const GridGeometry& grid() const { return world_.grid(); }
  // Removed ones stay in the list.
  const std::vector<ModelObstacle>& obstacles() const { return obstacles_; }

  // Makes one editing call on both, and returns its name.
  std::string EditAtRandom(Random& random);
  ObstacleId AddAtRandom(Random& random);
  ModelObstacle RandomObstacle(Random& random) const;
  // One to three parts of any kind, some with start costs.
  Goal RandomGoal(Random& random) const;
  // Anywhere on the grid, or now and then a little off it.
  Vec2 RandomPoint(Random& random) const;

  // What the profile's rules give for each cell, row by row.
  std::vector<ModelCell> Combine(uint8_t profile) const;

  // The present state built anew, with none of the history, and the field for `request` in it.
  struct Twin {
    NavigationManager world;
    FlowField field;
  };
  Twin Rebuild(FieldRequest request) const;

 private:
  std::string EditCells(Random& random);
  std::string EditObstacles(Random& random);

  NavigationManager world_;
  std::array<std::vector<ModelCell>, 2> manual_;
  std::vector<ModelObstacle> obstacles_;
};

// Cell sizes and origins, some of which floats cannot hold exactly.
WorldOptions RandomScale(Random& random);
// A radius for a unit from 1 to 5 cells wide, most often 1.
float RandomRadius(Random& random, const GridGeometry& grid);

}  // namespace flownav::test
