#include "tests/nav/agents/support/player.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "tests/nav/agents/support/invariants.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

class Player {
 public:
  Player(NavigationManager& world, Random& random)
      : world_(world), agents_(world.agents()), grid_(world.grid()), random_(random) {}

  Vec2 Spot() {
    const Vec2 cells = {random_.Real(0.1f, grid_.columns - 0.1f),
                        random_.Real(0.1f, grid_.rows - 0.1f)};
    return PointAt(grid_, cells.x, cells.y);
  }

  void AddSquad(int count) {
    const Vec2 center = Spot();
    std::vector<AgentOptions> squad(count, Kind());
    for (AgentOptions& agent : squad) {
      if (random_.Percent(10)) agent = Kind();
      agent.position = OnGrid(center + Vec2{Length(-4, 4), Length(-4, 4)}, center);
    }
    const std::vector<AgentId> ids = agents_.AddAll(squad).value();
    if (random_.Percent(80)) Move(ids);
  }

  void Act() {
    EXPECT_OK(agents_.ReadAll(all_));
    const int choice = random_.Int(0, 99);
    if (choice < 8 || all_.ids.size() < 2) return AddSquad(random_.Int(1, 8));
    if (choice < 30) return Move(Selection());
    if (choice < 42) return Follow(Selection());
    if (choice < 46) return Check(agents_.Stop(Selection()));
    if (choice < 52) return Check(agents_.Hold(Selection()));
    if (choice < 62) return EditCells();
    if (choice < 76) return EditObstacles();
    const AgentId id = random_.Pick(all_.ids);
    if (choice < 88) return Check(agents_.Remove(id));
    if (choice < 94) return Check(agents_.Teleport(id, Spot()));
    AgentOptions options = Kind();
    options.position = agents_.Get(id)->options.position;
    Check(agents_.Update(id, options));
  }

  void MoveExternalAgents() {
    EXPECT_OK(agents_.ReadAll(all_));
    for (size_t i = 0; i < all_.ids.size(); ++i) {
      if (!agents_.Get(all_.ids[i])->options.external) continue;
      const Vec2 next = OnGrid(all_.positions[i] + all_.velocities[i] * kTick, all_.positions[i]);
      Check(agents_.SetPositions({all_.ids[i]}, {next}));
    }
  }

 private:
  static void Check(const absl::Status& status) { EXPECT_OK(status); }
  float Length(float low, float high) { return random_.Real(low, high) * grid_.cell_size; }
  Vec2 OnGrid(Vec2 point, Vec2 otherwise) const { return grid_.CellAt(point) ? point : otherwise; }
  uint8_t OneIfPercent(int chance) { return random_.Percent(chance) ? 1 : 0; }

  AgentOptions Kind() {
    AgentOptions kind = {.radius = random_.Percent(80) ? Length(0.2f, 0.5f) : Length(0.1f, 1.6f),
                         .speed = random_.Percent(90) ? Length(2, 8) : Length(0.5f, 70),
                         .heading = {random_.Real(0.1f, 1), random_.Real(-2, 2)},
                         .profile = OneIfPercent(15),
                         .priority = OneIfPercent(20),
                         .team = OneIfPercent(30),
                         .external = random_.Percent(5),
                         .user = static_cast<uint64_t>(random_.Int(0, 1000))};
    if (random_.Percent(20)) kind.acceleration = Length(1, 20);
    if (random_.Percent(20)) kind.turn_rate = random_.Real(0.5f, 8);
    return kind;
  }

  // Neighbours in the roster were mostly added together, and so stand together.
  std::vector<AgentId> Selection() {
    const int size = static_cast<int>(all_.ids.size());
    const int first = random_.Int(0, size - 1);
    const int end = std::min(size, first + random_.Pick({1, 4, 20}));
    return {all_.ids.begin() + first, all_.ids.begin() + end};
  }

  Goal Place() {
    const std::vector<ObstacleId> obstacles = world_.ListObstacles();
    const int choice = random_.Int(0, 9);
    const Vec2 spot = Spot();
    if (choice < 3 && !obstacles.empty()) return Goal::RimOf(random_.Pick(obstacles));
    if (choice == 3) return Goal::Within(spot, Circle{Length(0, 6)});
    if (choice == 4) return Goal::AwayFrom(spot, Length(0, 30));
    if (choice == 5) return Goal::At(spot + Vec2{Length(-60, 60), 0});
    return Goal::At(spot);
  }

  OrderOptions How() {
    OrderOptions how = {.queue = random_.Percent(25)};
    if (random_.Percent(25)) how.range = Length(0, 4);
    how.match_speed = random_.Percent(15);
    if (how.range && random_.Percent(40))
      how.needs_line = random_.Pick({LinePurpose::kSight, LinePurpose::kBullets});
    how.breach = random_.Percent(20);
    how.loop = random_.Percent(15);
    return how;
  }

  void Move(const std::vector<AgentId>& ids) {
    OrderOptions how = How();
    how.keep_shape = !how.range && random_.Percent(20);
    if (!how.keep_shape && random_.Percent(25)) {
      how.formation = Formation{static_cast<FormationShape>(random_.Int(0, 4))};
      if (random_.Percent(50)) how.formation->spacing = Length(0.1f, 4);
      if (random_.Percent(50)) how.formation->facing = Vec2{random_.Real(-1, 1), 0.5f};
    }
    Goal goal = how.keep_shape ? Goal::At(Spot()) : Place();
    if (!how.keep_shape && random_.Percent(20)) {
      goal = goal.WithStartCost(Length(0, 20));
      goal = Goal::AnyOf({goal, Place()});
    }
    Check(agents_.Move(ids, goal, how));
  }

  void Follow(std::vector<AgentId> ids) {
    const AgentId target = random_.Pick(all_.ids);
    std::erase(ids, target);
    Check(agents_.Follow(ids, target, How()));
  }

  void EditCells() {
    GridProfile& ground = world_.GetProfile(OneIfPercent(20));
    const Cell cell = random_.CellIn(grid_.columns, grid_.rows);
    const CellRect rect = {cell.x, cell.y, std::min(grid_.columns - cell.x, random_.Pick({1, 12})),
                           std::min(grid_.rows - cell.y, random_.Pick({1, 2, 12}))};
    const int choice = random_.Int(0, 2);
    if (choice == 0) Check(ground.BlockRect(rect));
    if (choice == 1) Check(ground.UnblockRect(rect));
    if (choice == 2) Check(ground.SetCostRect(rect, random_.Pick({0.5f, 1.f, 3.f})));
  }

  void EditObstacles() {
    Obstacle obstacle = {Spot(), Rectangle{Length(0.5f, 5), Length(0.5f, 5)}};
    if (random_.Percent(25)) obstacle.terrain_cost = random_.Pick({0.5f, 4.f});
    if (random_.Percent(50)) obstacle.breach_cost = Length(0, 4);
    const std::vector<ObstacleId> obstacles = world_.ListObstacles();
    const int choice = obstacles.empty() ? 0 : random_.Int(0, 3);
    if (choice < 2) Check(world_.AddObstacle(obstacle).status());
    if (choice == 2) Check(world_.UpdateObstacle(random_.Pick(obstacles), obstacle));
    if (choice == 3) Check(world_.RemoveObstacle(random_.Pick(obstacles)));
  }

  NavigationManager& world_;
  Agents& agents_;
  const GridGeometry grid_;
  Random& random_;
  AgentArrays all_;
};

}  // namespace

float PlayAtRandom(NavigationManager& world, uint64_t seed) {
  Random random(seed << 24 ^ world.tick());
  Player player(world, random);
  player.MoveExternalAgents();
  while (random.Percent(30)) player.Act();
  return random.Percent(90) ? kTick : random.Pick({0.f, 1 / 60.f, 0.3f});
}

void Populate(NavigationManager& world, Random& random, int count) {
  Player player(world, random);
  while (count > 0) {
    const int squad = std::min(count, random.Int(1, 40));
    player.AddSquad(squad);
    count -= squad;
  }
}

void LookAround(NavigationManager& world, Random& random) {
  Player player(world, random);
  const Vec2 spot = player.Spot();
  const float cell = world.grid().cell_size;
  FlowField field =
      world.GetField({.goal = Goal::At(spot), .radius = random.Pick({0.f, cell})}).value();
  field.Sample(player.Spot());
  if (random.Percent(5)) field.SolveAll();
  if (random.Percent(20)) world.fields().EvictAll();
  EXPECT_OK(world.queries().IsReachable(spot, player.Spot()));
  EXPECT_OK(world.agents().InCircle(spot, 9 * cell));
  if (random.Percent(10)) {
    EXPECT_OK(world.queries().PreviewObstacle({player.Spot(), Circle{3 * cell}},
                                              {.goal = Goal::At(spot)}, {spot}));
  }
}

}  // namespace flownav::test
