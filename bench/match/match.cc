#include "bench/match/match.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "absl/strings/str_format.h"
#include "bench/match/battlefield.h"
#include "bench/match/players.h"
#include "bench/timing.h"
#include "flownav/reference.h"

namespace flownav::bench {
namespace {

constexpr int kOrdersPerSecond = 10;
constexpr int kBuildingChangesPerSecond = 5;

class Match {
 public:
  explicit Match(const MatchOptions& options)
      : options_(options),
        dice_(options.seed),
        world_(MakeBattlefield(dice_)),
        players_(world_, dice_, timer_) {
    timer_.Take();
    if (options.sight_range > 0) GiveSight();
  }

  MatchResult Play() && {
    for (int second = 0; second < kSquads / kOrdersPerSecond; ++second) PlaySecond();
    result_.opening_worst = std::ranges::max(result_.ticks);
    result_.ticks.clear();
    running_ = traffic_ = vision_ = 0;
    // So that the results take no more memory as the match goes on.
    result_.ticks.reserve(static_cast<size_t>(options_.seconds) * kMatchTicksPerSecond);
    result_.memory.reserve(options_.seconds);
    for (int second = 1; second <= options_.seconds; ++second) {
      PlaySecond();
      NoteMemory();
      if (options_.progress) options_.progress(second);
    }
    SumUp();
    CheckFields();
    return std::move(result_);
  }

 private:
  void GiveSight() {
    texels_.resize(size_t{kBattlefieldSide} * kBattlefieldSide);
    for (const Squad& squad : players_.squads()) {
      for (const AgentId id : squad.agents) {
        AgentOptions agent = world_.agents().Get(id).value().options;
        agent.sight_range = options_.sight_range;
        Require(world_.agents().Update(id, agent));
      }
    }
  }

  absl::Status ReadFog() {
    for (size_t player = 0; player < kBases.size(); ++player) {
      const AgentOptions scout = world_.agents().Get(players_.squads()[player].agents[0])->options;
      if (world_.vision().At(scout.team, scout.position) == Visibility::kVisible) continue;
      Fail("a player does not see its own unit");
    }
    return world_.vision().Read(0, world_.grid().bounds(), absl::MakeSpan(texels_));
  }

  // How many of `count` things fall in each tick of a second.
  std::array<int, kMatchTicksPerSecond> Scatter(int count) {
    std::array<int, kMatchTicksPerSecond> ticks{};
    for (int i = 0; i < count; ++i) ++ticks[dice_.Below(kMatchTicksPerSecond)];
    return ticks;
  }

  void PlaySecond() {
    const auto orders = Scatter(kOrdersPerSecond);
    const auto changes = Scatter(kBuildingChangesPerSecond);
    for (int tick = 0; tick < kMatchTicksPerSecond; ++tick) {
      for (int i = 0; i < changes[tick]; ++i) players_.ChangeBuilding();
      for (int i = 0; i < orders[tick]; ++i) players_.GiveOrder();
      timer_.Time([&] { return world_.Step(1.f / kMatchTicksPerSecond); });
      const double played = timer_.Take();
      if (!texels_.empty()) timer_.Time([&] { return ReadFog(); });
      const double read = timer_.Take();
      result_.ticks.push_back(played + read);
      vision_ += world_.tick_times().vision + read;
      traffic_ += world_.tick_times().traffic;
      for (const Squad* squad : players_.ReadEvents()) CheckArrival(*squad);
      running_ += players_.tally().running;
    }
    CheckWalls();
  }

  void NoteMemory() {
    size_t mapped = 0;
    size_t resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    resident *= static_cast<size_t>(sysconf(_SC_PAGESIZE));
    result_.memory.push_back({resident, world_.fields().stats().bytes});
    result_.peak_bytes = std::max(result_.peak_bytes, resident);
  }

  void SumUp() {
    std::vector<double> sorted = result_.ticks;
    std::ranges::sort(sorted);
    // By nearest rank.
    const auto percentile = [&](size_t p) { return sorted[(sorted.size() * p + 99) / 100 - 1]; };
    result_.median = percentile(50);
    result_.p99 = percentile(99);
    result_.worst = sorted.back();
    result_.orders = players_.tally();
    const double total = std::accumulate(sorted.begin(), sorted.end(), 0.0);
    result_.traffic_share = traffic_ / total;
    result_.vision_share = vision_ / total;
    result_.mean_running = running_ / static_cast<double>(sorted.size());
    result_.hash = world_.StateHash();
  }

  void CheckArrival(const Squad& squad) {
    // A squad's blob is under 10 cells in radius, but others may have taken the spot.
    constexpr int kFarthest = 30;
    const Cell middle = players_.MiddleOf(squad);
    if (std::max(std::abs(middle.x - squad.mark.x), std::abs(middle.y - squad.mark.y)) >
        kFarthest) {
      Fail(absl::StrFormat("a squad sent to (%d, %d) arrived at (%d, %d)", squad.mark.x,
                           squad.mark.y, middle.x, middle.y));
    }
  }

  // Those who were built over get a while to walk out.
  void CheckWalls() {
    constexpr uint64_t kGrace = uint64_t{5} * kMatchTicksPerSecond;
    if (!world_.agents().ReadAll(agents_).ok()) return Fail("the agents cannot be read");
    for (const Vec2 at : agents_.positions) {
      const Cell cell = world_.grid().CellAt(at).value_or(Cell{-1, -1});
      const auto excuses = [&](const Building& building) {
        const CellRect& under = building.cells;
        return world_.tick() < building.since + kGrace && cell.x >= under.x && cell.y >= under.y &&
               cell.x < under.x + under.columns && cell.y < under.y + under.rows;
      };
      if (world_.GetProfile(0).IsBlocked(cell) &&
          std::ranges::none_of(players_.buildings(), excuses)) {
        Fail(absl::StrFormat("an agent is in a wall at (%g, %g)", at.x, at.y));
      }
    }
  }

  // The armies' oldest fields have been through the most repairs.
  void CheckFields() {
    const Squad& army = *std::ranges::min_element(players_.squads(), {}, [](const Squad& squad) {
      return std::pair(!squad.running, squad.since);
    });
    for (const float radius : {0.5f, 1.f, 1.5f}) {
      const FieldRequest request = {.goal = army.goal, .radius = radius};
      FlowField field = world_.GetField(request).value();
      if (field.ReadDistances() !=
          ReferenceDistances(world_.GetProfile(0), field.ReadGoalCells(), request.metric, radius)
              .value()) {
        Fail(absl::StrFormat("the field for radius %g differs from the reference", radius));
      }
    }
  }

  void Fail(const std::string& what) {
    constexpr size_t kMostFaults = 20;
    if (result_.faults.size() == kMostFaults) return;
    result_.faults.push_back(absl::StrFormat("tick %d: %s", world_.tick(), what));
  }

  const MatchOptions& options_;
  Dice dice_;
  TickTimer timer_;
  NavigationManager world_;
  Players players_;
  AgentArrays agents_;
  std::vector<uint8_t> texels_;
  double running_ = 0;  // These three are summed over the ticks.
  double traffic_ = 0;
  double vision_ = 0;
  MatchResult result_;
};

}  // namespace

MatchResult PlayMatch(const MatchOptions& options) {
  if (options.seconds <= 0) throw std::invalid_argument("a match lasts at least one second");
  return Match(options).Play();
}

}  // namespace flownav::bench
