#include "bench/maps/areas.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "bench/maps/dice.h"

namespace flownav::bench {
namespace {

// Open cells side by side in one row, as a member of a disjoint-set forest.
struct Stretch {
  CellRect cells;
  uint32_t parent;
  uint32_t area;  // Of its whole set, while it is the root.

  int end() const { return cells.x + cells.columns; }
};

uint32_t RootOf(std::vector<Stretch>& stretches, uint32_t at) {
  while (stretches[at].parent != at) {
    at = stretches[at].parent = stretches[stretches[at].parent].parent;
  }
  return at;
}

void Unite(std::vector<Stretch>& stretches, uint32_t a, uint32_t b) {
  const uint32_t one = RootOf(stretches, a);
  const uint32_t other = RootOf(stretches, b);
  if (one == other) return;
  const auto [root, child] = std::minmax(one, other);
  stretches[child].parent = root;
  stretches[root].area += stretches[child].area;
}

std::vector<Stretch> JoinStretches(const Map& map) {
  std::vector<Stretch> stretches;
  uint32_t above = 0;
  for (int y = 0; y < map.rows(); ++y) {
    const auto row_start = static_cast<uint32_t>(stretches.size());
    const Map::Shade* const row = &map.shades()[map.Index({0, y})];
    for (int x = 0; x < map.columns(); ++x) {
      if (row[x] == Map::kWallShade) continue;
      const int end =
          static_cast<int>(std::find(row + x, row + map.columns(), Map::kWallShade) - row);
      const auto self = static_cast<uint32_t>(stretches.size());
      stretches.push_back({{x, y, end - x, 1}, self, static_cast<uint32_t>(end - x)});
      while (above < row_start && stretches[above].end() <= x) ++above;
      for (uint32_t i = above; i < row_start && stretches[i].cells.x < end; ++i) {
        Unite(stretches, i, self);
      }
      x = end;
    }
    above = row_start;
  }
  return stretches;
}

uint32_t NextOpenIndex(const Map& map, uint32_t index, size_t limit) {
  for (; limit > 0 && map.shades()[index] == Map::kWallShade; --limit) {
    index = (index + 1) % map.size();
  }
  return index;
}

}  // namespace

void KeepLargestArea(Map& map) {
  std::vector<Stretch> stretches = JoinStretches(map);
  const auto largest = std::ranges::max_element(stretches, {}, &Stretch::area) - stretches.begin();
  for (uint32_t i = 0; i < stretches.size(); ++i) {
    if (RootOf(stretches, i) != largest) map.Fill(stretches[i].cells, Map::kWallShade);
  }
}

std::vector<Reached> Surroundings(const Map& map, Cell start, int steps) {
  const Cell corner = {std::max(0, start.x - steps), std::max(0, start.y - steps)};
  Map unseen(std::min(map.columns(), start.x + steps + 1) - corner.x,
             std::min(map.rows(), start.y + steps + 1) - corner.y);
  std::vector<Reached> reached;
  const auto visit = [&](Cell cell, int taken) {
    const Cell within = {cell.x - corner.x, cell.y - corner.y};
    if (!map.IsOpen(cell) || !unseen.IsOpen(within)) return;
    unseen.Set(within, Map::kWallShade);
    reached.push_back({cell, taken});
  };
  visit(start, 0);
  for (size_t i = 0; i < reached.size() && reached[i].steps < steps; ++i) {
    for (const Cell step : kStraightSteps) visit(reached[i].cell + step, reached[i].steps + 1);
  }
  return reached;
}

std::vector<Cell> PickCells(const Map& map, size_t count, uint32_t seed) {
  Map largest = map;
  KeepLargestArea(largest);
  std::vector<Reached> area = Surroundings(
      largest, map.CellOf(NextOpenIndex(largest, 0, map.size())), static_cast<int>(map.size()));
  if (area.empty()) throw std::runtime_error("a map has no open cell");
  Dice dice(seed);
  std::vector<Cell> cells;
  for (size_t i = 0; i < count; ++i) {
    const size_t first = i % area.size();
    std::swap(area[first], area[first + dice.Below(static_cast<int>(area.size() - first))]);
    cells.push_back(area[first].cell);
  }
  return cells;
}

std::vector<Cell> PickSpots(const Map& map, int count, uint32_t seed) {
  constexpr int kDraws = 1000;
  constexpr size_t kNudge = 16;
  Dice seeds(seed);
  std::vector<Cell> spots;
  while (std::ssize(spots) < count) {
    Dice dice(seeds.Below(INT32_MAX));
    const auto along = [&](int side) {
      return static_cast<int>(static_cast<double>(dice.Real(0, 1)) * side);
    };
    for (int draw = 1;; ++draw) {
      const Cell drawn = {along(map.columns()), along(map.rows())};
      const Cell spot =
          map.CellOf(NextOpenIndex(map, map.Index(drawn), draw < kDraws ? kNudge : map.size()));
      if (!map.IsOpen(spot)) continue;
      spots.push_back(spot);
      break;
    }
  }
  return spots;
}

}  // namespace flownav::bench
