#include "tests/trials/player.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "tests/support/random.h"
#include "tests/support/thread_executor.h"

namespace flownav::trials {
namespace {

constexpr int kTicksPerHash = 8;

// None of this may change what the units do.
void Meddle(NavigationManager& nav, const Scene& scene, test::Random& random) {
  const GridGeometry& grid = nav.grid();
  const AgentOptions& unit = random.Pick(random.Pick(scene.squads).units);
  const Vec2 from = grid.CenterOf(random.CellIn(grid.columns, grid.rows));
  const Vec2 to = random.Pick(random.Pick(scene.squads).orders).position;
  switch (random.Int(0, 5)) {
    case 0:
      return Must(nav.queries().FindPath(from, to, {.radius = unit.radius}).status());
    case 1:
      nav.GetField({.goal = Goal::At(to), .radius = unit.radius})->Sample(from);
      return;
    case 2:
      return Must(nav.queries().PrepareRoutes({.radius = unit.radius}));
    case 3:
      return nav.fields().EvictAll();
    case 4:
      return nav.fields().SetBudget(random.Pick<size_t>({0, 50'000, 1 << 25}));
    default:
      const WorldSnapshot before = nav.Snapshot();
      Must(nav.GetProfile(0).BlockRect({random.Int(0, grid.columns - 1), 0, 1, grid.rows}));
      for (int ticks = random.Int(0, 3); ticks > 0; --ticks) Must(nav.Step(scene.dt));
      return Must(nav.Restore(before));
  }
}

}  // namespace

Player::Player(const Scene& scene, World& world) : scene_(scene), world_(world) {
  world.Reset();
  Agents& agents = world.nav().agents();
  for (const Squad& squad : scene.squads) {
    const std::vector<AgentId> ids = agents.AddAll(squad.units).value();
    for (const AgentId id : ids) record_.tracks.push_back({.id = id});
    for (const Order& order : squad.orders) {
      const bool queue = &order != &squad.orders.front();
      const OrderOptions how = {.range = order.range,
                                .queue = queue,
                                .match_speed = squad.match_speed,
                                .formation = squad.formation,
                                .needs_line = order.needs_line,
                                .breach = order.breach};
      Must(order.place == Order::Place::kAgent ? agents.Follow(ids, record_.tracks[0].id, how)
                                               : agents.Move(ids, world.GoalOf(order), how));
    }
  }
  Read();
}

void Player::Step() {
  const std::vector<Change>& changes = scene_.changes;
  while (changes_made_ < changes.size() && changes[changes_made_].tick <= record_.ticks()) {
    world_.Make(changes[changes_made_++]);
    last_busy_ = record_.ticks();
  }
  Must(world_.nav().Step(scene_.dt));
  Read();
  if (scene_.played_twice && record_.ticks() % kTicksPerHash == 0) {
    record_.hashes.push_back({record_.ticks(), world_.nav().StateHash()});
  }
}

void Player::Read() {
  const Agents& agents = world_.nav().agents();
  Must(agents.ReadAll(all_));
  for (size_t i = 0; i < record_.tracks.size(); ++i) {
    Track& track = record_.tracks[i];
    const int tick = static_cast<int>(track.frames.size());
    // A queue only gets shorter.
    const int queued =
        tick > 0 && track.frames.back().queued == 0 ? 0 : agents.Get(track.id)->queued;
    const Frame frame = {all_.positions[i], all_.velocities[i], all_.headings[i], all_.states[i],
                         queued};
    if (frame.state == AgentState::kMoving || frame.state == AgentState::kStuck ||
        frame.velocity != Vec2{} || (tick > 0 && frame.position != track.frames.back().position)) {
      last_busy_ = tick;
    }
    track.frames.push_back(frame);
    for (const AgentEvent& event : agents.events()) {
      if (event.agent != track.id) continue;
      track.events.push_back({tick, event.type});
      if (event.obstacle == ObstacleId{}) continue;
      const std::vector<ObstacleId>& obstacles = world_.obstacles();
      track.events.back().obstacle =
          std::ranges::find(obstacles, event.obstacle) - obstacles.begin();
    }
  }
}

void PlayAgain(const Map& map, const Scene& scene, Record& record) {
  test::ThreadExecutor executor(3);
  World world(map, &executor);
  Player player(scene, world);
  record.reload_tick = record.ticks() / 3;
  test::Random random(record.ticks());
  while (player.record().ticks() < record.ticks()) {
    if (random.Int(0, 20 + record.ticks() / 30) == 0) Meddle(world.nav(), scene, random);
    if (player.record().ticks() == record.reload_tick) world.Reload();
    player.Step();
  }
  record.second_hashes = std::move(player.record().hashes);
}

}  // namespace flownav::trials
