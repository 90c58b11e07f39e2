// What every kind of match has: a battlefield with buildings, a timer, and checks.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "bench/maps/dice.h"
#include "bench/match/battlefield.h"
#include "bench/timing.h"
#include "flownav/flownav.h"

namespace flownav::bench {

inline constexpr int kMatchTicksPerSecond = 20;
// A match starts with nothing cached, and with every squad waiting for an order.
inline constexpr int kOpeningSeconds = 10;

struct Building {
  ObstacleId id = {};
  int player = 0;
  CellRect cells = {};
  uint64_t since = 0;
};

inline Vec2 PointIn(Cell cell) {
  return {static_cast<float>(cell.x) + 0.5f, static_cast<float>(cell.y) + 0.5f};
}
inline Cell CellUnder(Vec2 point) { return {static_cast<int>(point.x), static_cast<int>(point.y)}; }

class Arena : public Battlefield {
 public:
  Arena(MatchSize match_size, Dice& match_dice, Executor* executor, Clock clock)
      : Battlefield(match_size, match_dice, executor), dice(match_dice), clock_(clock) {}

  // For the calls that count toward a tick. Returns the seconds, and throws if `call` fails.
  double Time(absl::FunctionRef<absl::Status()> call);
  double TakeTime() { return std::exchange(seconds_, 0); }
  bool IsPastOpening() const {
    return world.tick() > uint64_t{kOpeningSeconds} * kMatchTicksPerSecond;
  }

  // A building of a random size, which is then the last of buildings(). Like most games, it builds
  // on open ground only, and whoever stands there has to walk out.
  bool TryToBuild(int player, Cell site);
  void Raze(ObstacleId id);
  const std::vector<Building>& buildings() const { return buildings_; }

  bool IsAllOpen(CellRect cells);
  // Any open cell will do, so now and then it is one that cannot be reached.
  Cell OpenCellAround(Cell center, int least, int most);
  AgentOptions OptionsOf(AgentId id) const { return world.agents().Get(id).value().options; }
  Cell MiddleOf(const std::vector<AgentId>& squad) const;

  void CheckArrival(const std::vector<AgentId>& squad, Cell mark);
  void CheckWalls();
  void CheckFields(const Goal& goal);
  void Fail(const std::string& what);
  const std::vector<std::string>& faults() const { return faults_; }

  Dice& dice;

 private:
  Clock clock_;
  double seconds_ = 0;
  std::vector<Building> buildings_;
  AgentArrays agents_;
  std::vector<std::string> faults_;
};

}  // namespace flownav::bench
