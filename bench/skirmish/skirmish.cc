#include "bench/skirmish/skirmish.h"

namespace flownav::bench {

Skirmish::Skirmish(Arena& arena) : arena_(arena), camps_(arena), troops_(arena) {
  constexpr int kHouses = 15 * kPlayers;
  for (int i = 0; i < kHouses; ++i) BuildHouse();
}

void Skirmish::BuildHouse() {
  const int player = arena_.dice.Below(kPlayers);
  const Cell base = arena_.bases[player];
  while (!arena_.TryToBuild(player, arena_.dice.Around(base, 0, 2 * arena_.base_radius))) {
  }
  houses_.push_back(arena_.buildings().back().id);
}

void Skirmish::BeforeStep() {
  const int chance = arena_.dice.Below(kMatchTicksPerSecond);
  if (chance == 0) camps_.ExhaustAMine();
  if (chance == 1 || chance == 2) {
    arena_.Raze(houses_.front());
    houses_.erase(houses_.begin());
    BuildHouse();
  }
  troops_.GiveOrders();
}

void Skirmish::AfterStep() {
  camps_.ReadEvents();
  for (const AgentId worker : troops_.Fight()) camps_.Replace(worker);
  fog_.Read(arena_, camps_.Scouts());
  arena_.Time([&] { return arena_.world.agents().ReadAll(drawn_); });
  agents_ += static_cast<double>(drawn_.ids.size());
}

std::map<std::string, double> Skirmish::counts() const {
  const auto ticks = static_cast<double>(arena_.world.tick());
  return {{"mean_agents", agents_ / ticks},
          {"mean_fighting", troops_.fighting() / ticks},
          {"deaths", troops_.deaths()},
          {"reinforcements", troops_.reinforcements()},
          {"worker_trips", camps_.trips()}};
}

}  // namespace flownav::bench
