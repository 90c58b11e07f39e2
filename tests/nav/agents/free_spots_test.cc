// Free spots, against a brute force that knows only the cells and the agents.
#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>

#include "tests/nav/agents/support/scene.h"

namespace flownav::test {
namespace {

// The places where a unit's square of cells is open, and the walk to each in eight directions.
// All is in cells.
class Rooms {
 public:
  Rooms(const Terrain& terrain, float radius)
      : width_(static_cast<int>(std::ceil(2 * radius))), open_(terrain.columns, terrain.rows) {
    for (const Cell first : CellsOf({0, 0, terrain.columns, terrain.rows})) {
      const auto is_open = [&](Cell cell) { return terrain.IsOpen(cell); };
      if (!std::ranges::all_of(CellsOf({first.x, first.y, width_, width_}), is_open)) {
        open_.Fill({first.x, first.y, 1, 1}, kWall);
      }
    }
  }

  // A room is named by the first cell of its square.
  Cell RoomAt(Vec2 point) const {
    return {static_cast<int>(std::floor(point.x - (width_ - 1) / 2.0)),
            static_cast<int>(std::floor(point.y - (width_ - 1) / 2.0))};
  }
  Vec2 MiddleOf(Cell room) const { return {room.x + width_ / 2.f, room.y + width_ / 2.f}; }
  bool IsOpen(Cell room) const { return open_.IsOpen(room); }
  float WalkTo(Cell room) const { return IsOpen(room) ? walks_[open_.Index(room)] : kInfinity; }

  void WalkFrom(Cell start) {
    walks_.assign(open_.costs.size(), kInfinity);
    using Entry = std::tuple<float, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (queue.emplace(0, start.x, start.y); !queue.empty();) {
      const auto [walk, x, y] = queue.top();
      queue.pop();
      if (WalkTo({x, y}) <= walk) continue;
      walks_[open_.Index({x, y})] = walk;
      for (const Cell to : CellsOf({x - 1, y - 1, 3, 3})) {
        if (!IsOpen(to) || !IsOpen({to.x, y}) || !IsOpen({x, to.y})) continue;
        queue.emplace(walk + std::hypot(1.f * (to.x - x), 1.f * (to.y - y)), to.x, to.y);
      }
    }
  }

 private:
  int width_;
  Terrain open_;
  std::vector<float> walks_;
};

struct Occupant {
  Vec2 center;
  float radius;
};

// From the edge of a disc to that of the nearest of `others`.
float Clearance(Occupant disc, const std::vector<Occupant>& others) {
  float least = kInfinity;
  for (const Occupant& other : others) {
    least = std::min(least, Norm(other.center - disc.center) - other.radius - disc.radius);
  }
  return least;
}

void ExpectNewAgentsToRest(NavigationManager& world, const std::vector<Vec2>& spots, float radius) {
  Ids ids;
  for (const Vec2 spot : spots) {
    ids.push_back(world.agents().Add({.position = spot, .radius = radius}).value());
  }
  for (int tick = 0; tick < 3; ++tick) ASSERT_OK(world.Step(kTick));
  for (size_t i = 0; i < ids.size(); ++i) {
    // An agent that is exactly on the border of costly ground is taken just off it.
    const float moved = Norm(world.agents().Get(ids[i])->options.position - spots[i]);
    ASSERT_LT(moved, 2e-4f * world.grid().cell_size) << spots[i];
  }
}

TEST(FreeSpots, AgreeWithBruteForceOnRandomMaps) {
  int found = 0;
  int ran_out = 0;
  ForEachSeed(70, [&](Random& random) {
    const float radius = random.Pick({0.1f, 0.25f, 0.4f, 0.5f, 0.55f, 0.9f, 1.f, 1.4f, 2.2f, 4.f});
    Terrain terrain = radius < 1 ? RandomTerrain(random, 40) : Terrain(70, 50);
    for (int i = 0; i < 4; ++i) {
      const Cell at = random.CellIn(terrain.columns, terrain.rows);
      terrain.Fill(i % 2 == 0 ? CellRect{at.x, at.y, 1, 30} : CellRect{at.x, at.y, 30, 1}, kWall);
    }
    const float cell_size = random.Pick({1.f, 0.3f, 16.f});
    NavigationManager world =
        MakeWorld(terrain, {.cell_size = cell_size, .origin = {random.Real(-9, 9), 5}});
    const auto any_point = [&] {
      return Vec2{random.Real(0.01f, terrain.columns), random.Real(0.01f, terrain.rows)};
    };
    const auto in_world = [&](Vec2 point) { return PointAt(world.grid(), point.x, point.y); };
    std::vector<Occupant> discs;
    Ids others;
    for (int i = random.Int(0, 12); i > 0; --i) {
      const Occupant disc{any_point(), random.Real(0.1f, 3)};
      const bool active = random.Percent(80);
      const AgentOptions options{
          .position = in_world(disc.center), .radius = disc.radius * cell_size, .active = active};
      others.push_back(world.agents().Add(options).value());
      if (active) discs.push_back(disc);
    }
    Rooms rooms(terrain, radius);
    Vec2 from = any_point();
    for (int i = 0; i < 20 && !rooms.IsOpen(rooms.RoomAt(from)); ++i) from = any_point();
    const size_t count = random.Pick({1, 10, 150});

    const uint64_t hash = world.StateHash();
    const std::vector<Vec2> spots =
        world.agents().FreeSpots(in_world(from), radius * cell_size, count).value();
    ASSERT_EQ(world.StateHash(), hash);
    ASSERT_LE(spots.size(), count);
    // A world with cold caches gives the same, and fewer are the first of more.
    const std::vector<Vec2> more = NavigationManager::Load(world.Save())
                                       ->agents()
                                       .FreeSpots(in_world(from), radius * cell_size, count + 5)
                                       .value();
    ASSERT_EQ(std::vector(more.begin(), more.begin() + std::min(count, more.size())), spots);

    const auto in_cells = [&](Vec2 spot) { return (spot - world.grid().origin) * (1 / cell_size); };
    const bool has_room = rooms.IsOpen(rooms.RoomAt(from));
    if (!has_room && spots.empty()) return;
    rooms.WalkFrom(rooms.RoomAt(has_room ? from : in_cells(spots[0])));
    // Walks in eight directions are up to 8% long, and go between the middles of rooms.
    const auto surely_nearer = [&](float walk, float than) {
      return has_room && 1.09f * walk + 3 * std::max(1.f, radius) < than;
    };
    float farthest = 0;
    for (const Vec2 spot : spots) {
      const float walk = rooms.WalkTo(rooms.RoomAt(in_cells(spot)));
      ASSERT_LT(walk, kInfinity) << spot;
      ASSERT_FALSE(surely_nearer(walk, farthest)) << spot;
      farthest = std::max(farthest, walk);
      ASSERT_GT(Clearance({in_cells(spot), radius}, discs), 0) << spot;
      ASSERT_LT(DepthInWall(world, {.position = spot, .radius = radius * cell_size}), 0.04) << spot;
      discs.push_back({in_cells(spot), radius});
    }
    // No room was passed over, unless it is so tight that it lay between the places on offer.
    for (const Cell room : CellsOf({0, 0, terrain.columns, terrain.rows})) {
      const float walk = rooms.WalkTo(room);
      if (walk == kInfinity || (spots.size() == count && !surely_nearer(walk, farthest))) continue;
      ASSERT_LT(Clearance({rooms.MiddleOf(room), radius}, discs), 0.4f * radius + 0.01f) << room;
    }
    found += static_cast<int>(spots.size());
    ran_out += spots.size() < count;
    // Some of these are in walls or each other, and would shove their way out.
    for (const AgentId id : others) ASSERT_OK(world.agents().Remove(id));
    ExpectNewAgentsToRest(world, spots, radius * cell_size);
  });
  EXPECT_GT(found, 1000);
  EXPECT_GT(ran_out, 10);
}

TEST(FreeSpots, StartOnThePointAndPackRoundIt) {
  Scene scene(200, 200);
  for (const float radius : {0.1f, 0.4f, 0.5f, 1.f, 3.f}) {
    const Vec2 from{100.3f, 99.1f};
    const std::vector<Vec2> spots = scene.agents().FreeSpots(from, radius, 200).value();
    ASSERT_EQ(spots.size(), 200);
    EXPECT_EQ(spots.front(), from);
    for (size_t i = 1; i < spots.size(); ++i) {
      EXPECT_GT(Norm(spots[i] - from), Norm(spots[i - 1] - from) - 1e-3f);
    }
    const float share = radius / Norm(spots.back() - from);
    EXPECT_GT(200 * share * share, 0.6f) << "of the ground is covered, at radius " << radius;
  }
}

TEST(FreeSpots, RingATransport) {
  Scene scene(40, 40);
  scene.Add({.position = {20, 20}, .radius = 3});
  const std::vector<Vec2> spots = scene.agents().FreeSpots({20, 20}, 0.4f, 12).value();
  ASSERT_EQ(spots.size(), 12);
  for (const Vec2 spot : spots) EXPECT_NEAR(Norm(spot - Vec2{20, 20}), 3.5, 0.1);
}

TEST(FreeSpots, LeaveABuildingOnItsOwnSideOfAWall) {
  Scene scene(40, 20);
  scene.Block({20, 0, 1, 20});
  scene.Build({12, 4, 8, 12});
  for (const float radius : {0.4f, 0.9f, 1.4f}) {
    const std::vector<Vec2> spots = scene.agents().FreeSpots({19, 9}, radius, 1000).value();
    ASSERT_GT(spots.size(), 10);
    EXPECT_LT(Norm(spots[0] - Vec2{19, 9}), 5.5f + radius);
    for (const Vec2 spot : spots) ASSERT_LT(spot.x, 20);
  }
}

TEST(FreeSpots, AreNotSoughtBeyondTheWallsOfATightPlace) {
  Terrain terrain = Draw({"##########",  //
                          "#.#...#...",  //
                          "###.#.#...",  //
                          "###.#.....",  //
                          "##########"});
  NavigationManager world = MakeWorld(terrain);
  EXPECT_EQ(world.agents().FreeSpots({1.5f, 1.5f}, 0.5f, 9)->size(), 1);
  EXPECT_EQ(world.agents().FreeSpots({1.5f, 1.5f}, 0.9f, 9)->size(), 0);
  EXPECT_EQ(world.agents().FreeSpots({3.5f, 3.5f}, 0.9f, 9)->size(), 1);
  EXPECT_EQ(world.agents().FreeSpots({3.5f, 3.5f}, 20, 9)->size(), 0);
  EXPECT_GT(world.agents().FreeSpots({1.5f, 1.5f}, 0.9f, 9, 1)->size(), 4);
}

TEST(FreeSpots, ServeTheSmallestAndWidestUnitsOnTheLargestMap) {
  NavigationManager world = NavigationManager::Create({kMaxGridSide, kMaxGridSide}).value();
  ASSERT_OK(world.agents().Add({.position = {16000, 16000}, .radius = 100}));
  for (const float radius : {1e-30f, 0.02f, 128.f}) {
    const std::vector<Vec2> spots = world.agents().FreeSpots({16000, 16000}, radius, 50).value();
    ASSERT_EQ(spots.size(), 50);
    ExpectNewAgentsToRest(world, spots, radius);
  }
}

TEST(FreeSpots, HaveRoomWherePositionsAreCoarse) {
  Scene scene(20, 20, {.origin = {1e6f, -1e6f}});
  scene.Block({8, 8, 3, 3});
  const std::vector<Vec2> spots = scene.agents().FreeSpots(scene.Point({9, 9}), 0.4f, 900).value();
  EXPECT_GT(spots.size(), 300);
  ExpectNewAgentsToRest(scene.world(), spots, 0.4f);
}

TEST(FreeSpots, NameABadArgument) {
  Scene scene(10, 10);
  Agents& agents = scene.agents();
  EXPECT_TRUE(IsInvalid(agents.FreeSpots({kNan, 5}, 1, 1), "position"));
  EXPECT_TRUE(Fails(agents.FreeSpots({-1, 5}, 1, 1), absl::StatusCode::kOutOfRange, "(-1, 5)"));
  for (const float radius : {0.f, -1.f, kNan, kInfinity, 129.f}) {
    EXPECT_TRUE(IsInvalid(agents.FreeSpots({5, 5}, radius, 1), "radius"));
  }
  EXPECT_TRUE(IsInvalid(agents.FreeSpots({5, 5}, 1, -1), "count is -1"));
  EXPECT_TRUE(IsInvalid(agents.FreeSpots({5, 5}, 1, kMaxAgents + 1), "0 to 1000000"));
  EXPECT_EQ(agents.FreeSpots({5, 5}, 1, 0)->size(), 0);
}

}  // namespace
}  // namespace flownav::test
