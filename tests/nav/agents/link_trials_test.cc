// Random rooms, links and orders, judged by the reference solver's cost from each start.
#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "tests/nav/agents/support/invariants.h"
#include "tests/support/links.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

// Walls part it into rooms. Some have a door, which a link must then beat.
Terrain RoomsAndRocks(Random& random) {
  Terrain terrain{random.Percent(20) ? 500 : random.Int(60, 190), random.Int(50, 120)};
  for (int i = random.Int(0, terrain.columns / 4); i > 0; --i) {
    const Cell at = random.CellIn(terrain.columns, terrain.rows);
    terrain.Fill({at.x, at.y, random.Int(1, 7), random.Int(1, 7)},
                 random.Pick({kWall, kWall, 3.f}));
  }
  const int walls = random.Int(0, 2);
  for (int i = 1; i <= walls; ++i) {
    const int x = terrain.columns * i / (walls + 1);
    terrain.Fill({x, 0, random.Int(1, 3), terrain.rows}, kWall);
    if (random.Percent(30)) terrain.Fill({x, random.Int(0, terrain.rows - 8), 3, 8}, 1);
  }
  return terrain;
}

class LinkTrial {
 public:
  explicit LinkTrial(Random& random)
      : random_(random),
        terrain_(RoomsAndRocks(random)),
        world_(MakeWorld(terrain_, RandomScale(random))),
        cell_(world_.grid().cell_size) {
    start_ = RoomyPoint(0, terrain_.columns / 3);
    goal_ = RoomyPoint(terrain_.columns * 2 / 3, terrain_.columns);
    for (int i = random.Pick({2, 5, 9, 30}); i > 0; --i) AddLink();
  }

  NavigationManager& world() { return world_; }
  const std::vector<AgentId>& squad() const { return squad_; }
  Vec2 goal() const { return goal_; }

  void AddLink() {
    Link link{.from = RoomyPoint(0, terrain_.columns), .to = RoomyPoint(0, terrain_.columns)};
    if (random_.Percent(40)) CrossAWall(link);
    if (link.from.x > link.to.x && random_.Percent(80)) std::swap(link.from, link.to);
    if (last_exit_ && random_.Percent(20)) link.from = *last_exit_;
    last_exit_ = link.to;
    const float length = Norm(link.to - link.from);
    link.cost = random_.Pick({0.f, cell_, length / 4, length * 0.8f, length * 1.3f});
    link.two_way = random_.Percent(40);
    if (random_.Percent(20)) link.max_radius = random_.Pick({0.35f, 0.45f, 1.f}) * cell_;
    EXPECT_OK(world_.links().Add(link));
  }

  AgentOptions AnyUnit(bool may_be_wide) {
    AgentOptions unit{.radius = random_.Pick({0.3f, 0.4f, 0.4f, 0.5f}) * cell_,
                      .speed = random_.Pick({3.f, 4.f, 8.f}) * cell_};
    unit.sight_range = 3 * cell_;
    if (may_be_wide && random_.Percent(35)) unit.radius = random_.Pick({0.8f, 1.3f}) * cell_;
    if (random_.Percent(25)) unit.acceleration = random_.Pick({4.f, 12.f}) * cell_;
    if (random_.Percent(25)) unit.turn_rate = random_.Pick({2.f, 5.f});
    return unit;
  }

  void Raise(AgentOptions unit, int count) {
    const std::vector<Vec2> spots = *world_.agents().FreeSpots(start_, unit.radius * 1.2f, count);
    for (const Vec2 spot : spots) {
      unit.position = spot;
      squad_.push_back(*world_.agents().Add(unit));
    }
  }

  // Seconds along the best route from where the agent stands.
  float BestTimeOf(AgentId id) {
    const AgentOptions unit = world_.agents().Get(id)->options;
    auto known = references_.find(unit.radius);
    if (known == references_.end()) {
      const Nodes nodes(world_.GetProfile(0), unit.radius);
      const std::vector<GoalCell> goal = {{nodes.ReadAt(goal_)[0], 0}};
      known = references_
                  .emplace(unit.radius,
                           std::pair(nodes, ReferenceWithLinks(world_, {0, unit.radius}, goal)))
                  .first;
    }
    const auto& [nodes, distances] = known->second;
    return CostOf(distances[terrain_.Index(nodes.ReadAt(unit.position)[0])], world_.grid()) /
           unit.speed;
  }
  void NoteChange() { references_.clear(); }

  void Step() {
    ASSERT_TRUE(CheckedStep(world_));
    for (const AgentEvent& event : world_.agents().events()) {
      arrivals_[event.agent] += event.type == AgentEventType::kArrived ? 1 : 0;
      if (event.type == AgentEventType::kLinkEntered) NoteEntering(event);
      if (event.type != AgentEventType::kLinkLeft) continue;
      const auto due = due_.extract(event.agent);
      ASSERT_FALSE(due.empty()) << event;
      EXPECT_NEAR(static_cast<double>(world_.tick()), due.mapped(), 1.001) << event;
    }
  }

  // Returns the seconds until none is under way.
  float Run(float limit) {
    const uint64_t first = world_.tick();
    const auto seconds = [&] { return static_cast<float>(world_.tick() - first) * kTick; };
    const auto under_way = [&](AgentId id) {
      return State(id) == AgentState::kMoving || State(id) == AgentState::kStuck;
    };
    do {
      Step();
    } while (seconds() < limit && !testing::Test::HasFailure() &&
             std::ranges::any_of(squad_, under_way));
    return seconds();
  }

  // All who have a route arrive once, within `slack` seconds of the slowest one's best time. Under
  // some orders one that is jostled `may_repeat` its arrival.
  void ExpectAllGetThere(float share, float slack, bool may_repeat = false) {
    std::vector<float> times;
    float slowest = 0;
    for (const AgentId id : squad_) {
      times.push_back(BestTimeOf(id));
      if (times.back() < kInfinity) slowest = std::max(slowest, times.back());
    }
    const bool all_can = std::ranges::count(times, kInfinity) == 0;
    const float limit = all_can ? share * slowest + slack : 400;
    const float taken = Run(limit + 200);
    EXPECT_LE(taken, limit) << squad_.size() << " units; the best time is " << slowest;
    for (size_t i = 0; i < squad_.size(); ++i) {
      const AgentOptions unit = world_.agents().Get(squad_[i])->options;
      ASSERT_EQ(State(squad_[i]),
                times[i] < kInfinity ? AgentState::kArrived : AgentState::kUnreachable)
          << "agent " << squad_[i].value << " at " << unit.position << ", for " << goal_;
      if (times[i] == kInfinity) continue;
      EXPECT_EQ(std::min(arrivals_[squad_[i]], may_repeat ? 1 : 2), 1)
          << "agent " << squad_[i].value;
      const float reach = 4 * std::sqrt(static_cast<float>(squad_.size())) * cell_;
      EXPECT_LT(Norm(unit.position - goal_), reach) << "agent " << squad_[i].value;
    }
  }

  int rides() const { return rides_; }
  AgentState State(AgentId id) { return world_.agents().Get(id)->state; }

 private:
  // With room round it for the widest unit.
  Vec2 RoomyPoint(int left, int right) {
    for (;;) {
      const Cell at{random_.Int(left, right - 1), random_.Int(0, terrain_.rows - 1)};
      const auto open = [&](Cell cell) { return terrain_.IsOpen(cell); };
      if (std::ranges::all_of(CellsOf({at.x - 2, at.y - 2, 5, 5}), open))
        return PointIn(world_.grid(), at);
    }
  }

  // Makes it a gate, whose ends touch the first wall to the right of its start.
  void CrossAWall(Link& link) const {
    Cell from = *world_.grid().CellAt(link.from);
    while (terrain_.IsOpen(from + Cell{1, 0})) ++from.x;
    Cell to = from + Cell{1, 0};
    while (terrain_.Contains(to) && !terrain_.IsOpen(to)) ++to.x;
    if (terrain_.IsOpen(to)) link = {PointIn(world_.grid(), from), PointIn(world_.grid(), to)};
  }

  void NoteEntering(const AgentEvent& event) {
    const AgentInfo agent = *world_.agents().Get(event.agent);
    const Link link = *world_.links().Get(event.link);
    ASSERT_TRUE(agent.crossing) << event;
    EXPECT_LE(agent.options.radius, link.max_radius.value_or(kHuge));
    const bool back = link.two_way && agent.crossing->exit == link.from;
    EXPECT_LT(Norm(agent.options.position - (back ? link.to : link.from)), 2.5f * cell_) << event;
    const double due = static_cast<double>(world_.tick()) + link.cost / agent.options.speed / kTick;
    EXPECT_TRUE(due_.emplace(event.agent, due).second) << event;
    ++rides_;
  }

  Random& random_;
  Terrain terrain_;
  NavigationManager world_;
  float cell_;
  Vec2 start_;
  Vec2 goal_;
  std::optional<Vec2> last_exit_;
  std::vector<AgentId> squad_;
  std::map<float, std::pair<Nodes, std::vector<float>>> references_;  // By radius.
  std::map<AgentId, double> due_;  // The tick at which each rider should get off.
  std::map<AgentId, int> arrivals_;
  int rides_ = 0;
};

TEST(LinkTrials, ALoneUnitTakesAboutTheBestTime) {
  int rides = 0;
  ForEachSeed(40, [&](Random& random) {
    LinkTrial trial(random);
    const AgentOptions unit = trial.AnyUnit(true);
    trial.Raise(unit, 1);
    ASSERT_OK(trial.world().agents().Move(trial.squad(), Goal::At(trial.goal())));
    // A vehicle stops for each link, and starts again.
    trial.ExpectAllGetThere(1.1f, unit.acceleration || unit.turn_rate ? 12 : 1.5f);
    rides += trial.rides();
  });
  EXPECT_GT(rides, 0);
}

void TrySquad(Random& random, const OrderOptions& how) {
  LinkTrial trial(random);
  const int count = random.Pick({4, 12, 40});
  trial.Raise(trial.AnyUnit(false), count);
  if (random.Percent(40)) trial.Raise(trial.AnyUnit(true), 4);
  ASSERT_OK(trial.world().agents().Move(trial.squad(), Goal::At(trial.goal()), how));
  const bool together = how.formation || how.match_speed;
  trial.ExpectAllGetThere(together ? 2 : 1.3f, 25 + (together ? 2.f : 1.f) * count);
}

TEST(LinkTrials, ASquadQueuesAndGathersBeyond) {
  ForEachSeed(10, [](Random& random) { TrySquad(random, {}); });
}

TEST(LinkTrials, ASquadThatKeepsTogetherGetsThrough) {
  ForEachSeed(8, [](Random& random) {
    using enum FormationShape;
    TrySquad(random, random.Pick<OrderOptions>({{.match_speed = true},
                                                {.formation = Formation{kBox}},
                                                {.formation = Formation{kWedge}}}));
  });
}

TEST(LinkTrials, EveryKindOfOrderTakesThem) {
  ForEachSeed(20, [](Random& random) {
    LinkTrial trial(random);
    Agents& agents = trial.world().agents();
    const float cell = trial.world().grid().cell_size;
    trial.Raise(trial.AnyUnit(false), random.Pick({1, 6}));
    if (trial.BestTimeOf(trial.squad()[0]) == kInfinity) return;
    const Goal goal = Goal::At(trial.goal());
    const auto target = [&] { return *agents.Add({trial.goal(), 0.4f * cell}); };
    const int kind = random.Int(0, 5);
    absl::Status status;
    if (kind == 0) status = agents.Move(trial.squad(), goal, {.range = 2 * cell});
    if (kind == 1) status = agents.Move(trial.squad(), goal, {.keep_shape = true});
    if (kind == 2)
      status = agents.Move(trial.squad(), Goal::Within(trial.goal(), Circle{2 * cell}));
    if (kind == 3) status = agents.Follow(trial.squad(), target());
    if (kind == 4) status = agents.Follow(trial.squad(), target(), {.range = 2 * cell});
    if (kind == 5) {
      status = agents.Move(trial.squad(), Goal::At(trial.goal() + Vec2{cell, cell}));
      status.Update(agents.Move(trial.squad(), goal, {.queue = true}));
    }
    ASSERT_OK(status);
    SCOPED_TRACE(kind);
    trial.ExpectAllGetThere(1.15f, 18, /*may_repeat=*/kind == 0 || kind == 3 || kind == 4);
  });
}

TEST(LinkTrials, NoUnitIsLostWhileLinksComeAndGo) {
  ForEachSeed(10, [](Random& random) {
    LinkTrial trial(random);
    NavigationManager& world = trial.world();
    const AgentOptions unit = trial.AnyUnit(true);
    trial.Raise(unit, random.Pick({1, 10}));
    ASSERT_OK(world.agents().Move(trial.squad(), Goal::At(trial.goal())));
    for (int change = 0; change < 5; ++change) {
      trial.Run(random.Real(0, 6));
      const std::vector<LinkId> links = world.links().List();
      if (links.empty() || random.Percent(40)) {
        trial.AddLink();
      } else if (const Link link = *world.links().Get(random.Pick(links)); random.Percent(30)) {
        const Vec2 end = random.Pick({link.from, link.to});
        if (Norm(end - trial.goal()) > 6 * world.grid().cell_size) {
          ASSERT_OK(world.AddObstacle({end, Circle{world.grid().cell_size}}));
        }
      } else {
        ASSERT_OK(world.links().Remove(random.Pick(links)));
      }
    }
    // Stranded units hear of a change within the schedule's respite and its longest wait.
    for (int tick = 0; tick < 40; ++tick) trial.Step();
    EXPECT_LT(trial.Run(400), 400);
    trial.NoteChange();
    for (const AgentId id : trial.squad()) {
      if (trial.State(id) == AgentState::kArrived) continue;
      EXPECT_EQ(trial.State(id), AgentState::kUnreachable) << "agent " << id.value;
      EXPECT_EQ(trial.BestTimeOf(id), kInfinity) << "agent " << id.value;
    }
  });
}

// It depends only on `seed` and the world's state.
void MeddleWithLinks(NavigationManager& world, const std::vector<AgentId>& squad, uint64_t seed) {
  Random random(seed);
  const AgentId id = random.Pick(squad);
  const AgentInfo agent = *world.agents().Get(id);
  const std::vector<LinkId> links = world.links().List();
  const Link link = RandomLink(random, world);
  const int kind = random.Int(0, 199);
  absl::Status status;
  if (kind == 0) status = world.links().Add(link).status();
  if (kind == 1 && !links.empty()) status = world.links().Remove(random.Pick(links));
  if (kind == 2) status = world.GetProfile(0).MarkBlocked(*world.grid().CellAt(link.from));
  if (kind == 3) status = world.agents().Move({id}, Goal::At(link.to), {.range = 3});
  if (kind == 4 && id != squad[0]) status = world.agents().Follow({id}, squad[0]);
  if (kind == 5) status = world.agents().SetActive(id, !agent.options.active);
  if (kind == 6) status = world.agents().SetSpeed({id}, agent.options.speed * 1.5f);
  if (kind == 7) status = world.agents().Move(squad, Goal::At(link.from), {.queue = true});
  if (kind > 160 && agent.crossing) status = world.agents().HoldOnLink({id}, kind < 170);
  EXPECT_OK(status);
  EXPECT_OK(world.Step(random.Pick({kTick, kTick, 0.3f})));
}

TEST(LinkTrials, ALoadedOrRestoredWorldGoesOnAlike) {
  ThreadExecutor threads(3);
  ForEachSeed(8, [&](Random& random) {
    LinkTrial trial(random);
    NavigationManager& world = trial.world();
    for (int i = 0; i < 3; ++i) trial.Raise(trial.AnyUnit(true), 12);
    const OrderOptions how = random.Pick<OrderOptions>({{}, {}, {.formation = Formation{}}});
    ASSERT_OK(world.agents().Move(trial.squad(), Goal::At(trial.goal()), how));
    for (int round = 0; round < 12; ++round) {
      absl::StatusOr<NavigationManager> twin =
          NavigationManager::Load(world.Save(), {.executor = &threads});
      ASSERT_OK(twin);
      const WorldSnapshot snapshot = world.Snapshot();
      const int seed = random.Int(0, 1 << 30);
      const auto play = [&](NavigationManager& one) {
        for (int tick = 0; tick < 30; ++tick) MeddleWithLinks(one, trial.squad(), seed + tick);
        return one.StateHash();
      };
      const uint64_t hash = play(world);
      ASSERT_EQ(play(*twin), hash) << "round " << round;
      if (round % 3 != 0) continue;
      ASSERT_OK(world.Restore(snapshot));
      ASSERT_EQ(play(world), hash) << "round " << round;
    }
  });
}

}  // namespace
}  // namespace flownav::test
