#include "bench/skirmish/camps.h"

#include <algorithm>
#include <cmath>

#include "bench/skirmish/units.h"

namespace flownav::bench {
namespace {

constexpr int kCampsOfAPlayer = 21;
constexpr int kNearestMine = 10;
constexpr int kFarthestMine = 20;

Cell CornerOf(const Building& building) { return {building.cells.x, building.cells.y}; }

float GapTo(const Building& building, const AgentOptions& worker) {
  const auto outside = [](float at, int first, int count) {
    return std::max({0.f, static_cast<float>(first) - at, at - static_cast<float>(first + count)});
  };
  const CellRect& cells = building.cells;
  return std::hypot(outside(worker.position.x, cells.x, cells.columns),
                    outside(worker.position.y, cells.y, cells.rows)) -
         worker.radius;
}

}  // namespace

Camps::Camps(Arena& arena) : arena_(arena), camps_(size_t{kCampsOfAPlayer} * kPlayers) {
  for (int i = 0; i < std::ssize(camps_); ++i) {
    const int player = i % kPlayers;
    camps_[i].depot = Build(player, arena.bases[player], 0, arena.base_radius - kFarthestMine - 4);
    camps_[i].mine = Build(player, CornerOf(camps_[i].depot), kNearestMine, kFarthestMine);
  }
  for (Camp& camp : camps_) {
    camp.crew = Train(arena, kWorkerKind, kUnitKinds[kWorkerKind].count, camp.depot.player,
                      CornerOf(camp.depot));
    PutToWork(camp, camp.crew);
  }
}

Building Camps::Build(int player, Cell center, int least, int most) {
  while (!arena_.TryToBuild(player, arena_.dice.Around(center, least, most))) {
  }
  return arena_.buildings().back();
}

void Camps::PutToWork(const Camp& camp, const std::vector<AgentId>& workers) {
  Agents& agents = arena_.world.agents();
  OrderOptions how = kUnitKinds[kWorkerKind].weapon;
  how.loop = true;
  arena_.Time([&] { return agents.Move(workers, Goal::RimOf(camp.mine.id), how); });
  how.queue = true;
  arena_.Time([&] { return agents.Move(workers, Goal::RimOf(camp.depot.id), how); });
}

void Camps::ExhaustAMine() {
  Camp& camp = camps_[arena_.dice.Below(static_cast<int>(camps_.size()))];
  arena_.Raze(camp.mine.id);
  camp.mine = Build(camp.depot.player, CornerOf(camp.depot), kNearestMine, kFarthestMine);
  PutToWork(camp, camp.crew);
}

Camps::Camp& Camps::CampOf(AgentId worker) {
  return *std::ranges::find_if(
      camps_, [&](const Camp& camp) { return std::ranges::count(camp.crew, worker) > 0; });
}

void Camps::ReadEvents() {
  const uint64_t now = arena_.world.tick();
  for (const AgentEvent& event : arena_.world.agents().events()) {
    if (event.user != kWorkerKind || event.type != AgentEventType::kArrived) continue;
    Camp& camp = CampOf(event.agent);
    const AgentOptions worker = arena_.OptionsOf(event.agent);
    // Its neighbours may have pushed it since.
    const float reach = kUnitKinds[kWorkerKind].weapon.range.value_or(0) + 0.5f;
    if (std::min(GapTo(camp.mine, worker), GapTo(camp.depot, worker)) > reach) {
      arena_.Fail("a worker arrived out of reach of its mine and its depot");
    }
    camp.last_trip = now;
    ++trips_;
  }
  for (const Camp& camp : camps_) {
    if (now - camp.last_trip == uint64_t{60} * kMatchTicksPerSecond) {
      arena_.Fail("a camp has carried nothing for a minute");
    }
  }
}

void Camps::Replace(AgentId dead) {
  Camp& camp = CampOf(dead);
  const std::vector<AgentId> hired =
      Train(arena_, kWorkerKind, 1, camp.depot.player, CornerOf(camp.depot));
  std::ranges::replace(camp.crew, dead, hired.at(0));
  PutToWork(camp, hired);
  camp.last_trip = arena_.world.tick();  // A raid excuses it.
}

std::vector<AgentId> Camps::Scouts() const {
  std::vector<AgentId> scouts(kPlayers);
  for (int player = 0; player < kPlayers; ++player) scouts[player] = camps_[player].crew[0];
  return scouts;
}

}  // namespace flownav::bench
