// Finds the obstacle that is in the way to a goal.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "nav/fields/field_cache.h"
#include "nav/routes/breach_ground.h"

namespace flownav::internal {

// The first obstacle on a route.
struct Breach {
  ObstacleId obstacle;
  Cell node;  // The last open one before it.
};

// Its searches share their work, so it lasts only until the world changes. Units that are asked
// about later are sent to the same nodes as earlier ones, so the order of the questions counts.
class Breaches {
 public:
  Breaches(const ObstacleSet& obstacles, TilePool& pool) : obstacles_(obstacles), pool_(pool) {}

  // On the cheapest route from the open `node` to the goal of the synced field `plain`, through
  // those that are `breakable`. Nothing if there is no such route, or if it breaks none.
  std::optional<Breach> Find(const FieldPtr& plain, Cell node, Breakable breakable);

  // Whether the obstacle still keeps units of `ground` from going on from that node.
  bool Stands(Ground& ground, Breach breach) const;

 private:
  struct Search {
    FieldPtr plain;
    Field field;
    HashMap<uint32_t, std::optional<Breach>> by_node = {};  // Of the routes that it has followed.
    std::vector<Breach> found = {};
  };

  std::optional<Breach> Follow(Search& search, const BreachGround& rules, Cell node) const;
  ObstacleId CheapestAt(Ground& ground, const BreachGround& rules, Cell node) const;

  const ObstacleSet& obstacles_;
  TilePool& pool_;
  std::map<std::pair<const Ground*, Breakable>, BreachGround> grounds_;
  std::map<std::pair<const CachedField*, Breakable>, std::unique_ptr<Search>> searches_;
};

}  // namespace flownav::internal
