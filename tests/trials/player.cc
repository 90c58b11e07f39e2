#include "tests/trials/player.h"

#include <utility>
#include <vector>

#include "tests/support/thread_executor.h"

namespace flownav::trials {
namespace {

constexpr int kTicksPerHash = 8;

}  // namespace

Player::Player(const Scene& scene, World& world) : scene_(scene), world_(world) {
  world.Reset();
  Agents& agents = world.nav().agents();
  for (const Squad& squad : scene.squads) {
    const std::vector<AgentId> ids = agents.AddAll(squad.units).value();
    for (const AgentId id : ids) record_.tracks.push_back({.id = id});
    for (const Order& order : squad.orders) {
      const bool queue = &order != &squad.orders.front();
      Must(agents.Move(ids, world.GoalOf(order), {.range = order.range, .queue = queue}));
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
  for (Track& track : record_.tracks) {
    const AgentInfo info = agents.Get(track.id).value();
    const int tick = static_cast<int>(track.frames.size());
    if (info.state == AgentState::kMoving || info.state == AgentState::kStuck ||
        info.velocity != Vec2{} ||
        (tick > 0 && info.options.position != track.frames.back().position)) {
      last_busy_ = tick;
    }
    track.frames.push_back(
        {info.options.position, info.velocity, info.options.heading, info.state, info.queued});
    for (const AgentEvent& event : agents.events()) {
      if (event.agent == track.id) track.events.push_back({tick, event.type});
    }
  }
}

void PlayAgain(const Map& map, const Scene& scene, Record& record) {
  test::ThreadExecutor executor(3);
  World world(map, &executor);
  Player player(scene, world);
  record.reload_tick = record.ticks() / 3;
  while (player.record().ticks() < record.ticks()) {
    if (player.record().ticks() == record.reload_tick) world.Reload();
    player.Step();
  }
  record.second_hashes = std::move(player.record().hashes);
}

}  // namespace flownav::trials
