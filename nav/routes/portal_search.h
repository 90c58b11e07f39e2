// A* over the portals of sectors: tiles near the two ends, and coarser sectors farther from both.
//
// Each portal has a mark on either side of its border. Taking a mark from the queue crosses to its
// twin, and offers that twin's cost to the other portals of its sector. So a sector is built only
// when a route enters it. The result follows from the ground alone, whatever was built before.
//
// The entry of an arc has a mark too, and the search sets out from its exit as it does from the
// start. Sectors know nothing of links, so the ground round an end is always taken tile by tile.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "flownav/flow_field.h"
#include "nav/fields/shortcut_bound.h"
#include "nav/routes/bound_queue.h"
#include "nav/routes/portal_graph.h"

namespace flownav::internal {

// A route as the borders that it crosses and the links that it takes. Costs are distances, as a
// field's are.
struct Itinerary {
  struct Stop {
    Cell node;                 // The last before the border,
    int side;                  // which is on this Side of its sector.
    int level;                 // Of that sector.
    float cost;                // From the start.
    const Arc* arc = nullptr;  // If the route leaves `node` by this, and crosses no border.
  };

  std::vector<Stop> stops;
  float cost = 0;
};

class PortalSearch {
 public:
  struct Scope {
    // Nodes. Only sectors that reach into it are entered.
    CellRect within = {0, 0, kMaxGridSide, kMaxGridSide};
    int finest = 0;
    int coarsest = kSectorLevels - 1;
    // A sector of each level is used only this many cells from both ends. Its portals lie well off
    // the best route, which matters the less the longer the way to them.
    std::array<int, kSectorLevels> coarse_beyond = {0, 512, 1024};
    bool takes_links = true;
  };

  PortalSearch(PortalGraph& graph, Scope scope);

  // The cheapest route from an open node to any of the open nodes `goal`, if there is one. Call it
  // once, in a scope whose finest level is 0.
  std::optional<Itinerary> Find(Cell start, std::vector<GoalCell> goal);

  // For a scope of one level: the mark of the portal at `node`, and the costs from such a mark.
  uint32_t MarkAt(Cell node, int side);
  void FloodFrom(uint32_t mark);
  float CostOf(uint32_t mark) const { return marks_[mark].cost; }

 private:
  static constexpr uint32_t kNone = 0xffffffff;

  struct Flight {
    double slope = 0;

    double operator()(int x, int y) const { return slope * std::sqrt(1.0 * x * x + 1.0 * y * y); }
  };
  // A sector that the search has entered.
  struct Visit {
    const Sector* sector;
    SectorPlace place;
    uint32_t first_mark;
    uint32_t first_finish = kNone;  // If it has some of the goal.
    uint32_t first_entry = 0;       // Its part of `entries_`.
    uint32_t entries_end = 0;
  };
  // An arc whose entry is in a tile that the search has entered.
  struct Entry {
    const Arc* arc;
    uint32_t mark;
    uint32_t first_finish;
  };
  struct Mark {
    float cost = kInfinity;
    float ahead = 0;  // A lower bound on the rest of the way.
    uint32_t from = kNone;
    uint32_t visit = 0;
    uint32_t twin = kNone;  // Once it is known.
  };

  int LevelAt(Cell node) const;
  uint32_t VisitAt(Cell node);
  // Appends the costs from the portals of a tile to `ends` to `finishes_`, and returns where.
  uint32_t MeasureTo(const Visit& visit, absl::Span<const GoalCell> ends);
  void AddArcs(uint32_t number);
  // The arc that a mark is the entry of, or null for the mark of a portal.
  const Arc* ArcOf(uint32_t mark) const;
  // Offers all in its tile the ways from `node`, which the mark `from` reaches at `cost`.
  void SetOut(Cell node, float cost, uint32_t from);
  // The same for the entries and the goal that lie a short walk away, in other tiles.
  void SetOutNearby(Cell node, float cost, uint32_t from);
  // The mark on the other side of the border, or kNone if the sector there has no such portal.
  uint32_t FindTwin(uint32_t mark);
  void Lower(uint32_t mark, float cost, uint32_t from);
  void Enter(uint32_t mark, float cost, uint32_t from);
  void Run();
  Itinerary Retrace() const;

  PortalGraph& graph_;
  Scope scope_;
  const Arcs* arcs_;  // Null if it takes none.
  Cell start_;
  std::vector<GoalCell> goal_;  // In the order of their tiles.
  CellRect goal_bounds_;
  float slope_ = 0;  // The least that a cell of the way costs.
  ShortcutBound<Flight> shortcuts_;

  std::vector<Visit> visits_;
  TileTable<uint32_t> visit_at_;  // One more than its index, by the sector's first tile.
  std::vector<Mark> marks_;
  std::vector<Entry> entries_;
  // For the portals of tiles that have some of the goal, or an entry: costs to it.
  std::vector<float> finishes_;
  std::vector<Sector::Edge> gains_;  // Room for the edges of any portal.
  BoundQueue queue_;
  float best_ = kInfinity;
  uint32_t last_ = kNone;  // The portal or the arc by which the best route enters its last tile.
};

}  // namespace flownav::internal
