// Plays one scene on whichever version of flownav it was built against, a turn for each line that
// it reads, so that two versions can take turns. It answers each with a line of NAME=VALUE. Times
// are seconds of processor time.
//
//   fields any-angle|octile CACHE_BYTES   Reads "COLUMNS ROWS", a newline and the costs as raw
//                                         floats. Each turn is then a goal, as "X Y".
//   armies walkers|vehicles               Each turn is 20 ticks.
//   match SECONDS SEED                    Each turn is 10 seconds. The last answer has the figures.
//
// To profile a scene: yes | flownav_driver match 60 1
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "bench/baseline/digest.h"
#include "bench/match/match.h"
#include "bench/match/players.h"
#include "bench/scenes/armies.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

void Answer(const std::string& line) { std::cout << line << std::endl; }

void AwaitTurn() {
  std::string line;
  if (!std::getline(std::cin, line)) throw std::runtime_error("the input ended before the scene");
}

void SolveFields(Metric metric, size_t cache_bytes) {
  CellRect cells;
  std::cin >> cells.columns >> cells.rows;
  std::cin.ignore();
  NavigationManager world = NavigationManager::Create({.width = static_cast<float>(cells.columns),
                                                       .height = static_cast<float>(cells.rows),
                                                       .field_cache_bytes = cache_bytes})
                                .value();
  // No array is freed, or the next field would find its pages already paid for.
  std::vector<std::vector<float>> arrays;
  std::vector<float> costs(static_cast<size_t>(cells.columns) * cells.rows);
  std::cin.read(reinterpret_cast<char*>(costs.data()),
                static_cast<std::streamsize>(costs.size() * sizeof(float)));
  Require(world.GetProfile(0).WriteCells(cells, costs));
  for (Cell goal; std::cin >> goal.x >> goal.y;) {
    const FieldRequest request = {.goal = Goal::At(PointIn(goal)), .metric = metric};
    const double seconds = Seconds([&] { world.GetField(request)->SolveAll(); }, ProcessorClock);
    arrays.push_back(world.GetField(request)->ReadDistances());
    Answer(absl::StrFormat("seconds=%g digest=%s", seconds, DigestOf(arrays.back())));
  }
}

void MarchArmies(bool vehicles) {
  const Armies armies(kCrowdAgents);
  Battle battle(armies);
  if (vehicles) battle.MakeVehicles(armies);
  for (int round = 0; round < kCrowdRounds; ++round) {
    AwaitTurn();
    const double seconds = Seconds([&] { battle.Run(kRoundTicks); }, ProcessorClock);
    const std::vector<Vec2> positions = battle.Positions();
    Answer(absl::StrFormat("seconds=%g advance=%g met=%d", seconds, armies.Advance(positions),
                           armies.Met(positions)));
  }
}

void PlayByTurns(int seconds, uint32_t seed) {
  // The first tick of a turn finds the processor's caches cold, so turns are long.
  constexpr int kTurnSeconds = 10;
  const auto give_way = [&](int second) {
    if (second % kTurnSeconds != 0 || second == seconds) return;
    Answer(absl::StrFormat("second=%d", second));
    AwaitTurn();
  };
  AwaitTurn();
  const MatchResult match = PlayMatch<Players>(
      {.seconds = seconds, .seed = seed, .clock = ProcessorClock, .progress = give_way});
  if (!match.faults.empty()) throw std::runtime_error(match.faults.front());
  Answer(absl::StrFormat("second=%d median=%g p99=%g worst=%g bytes=%d completed=%g", seconds,
                         match.median, match.p99, match.worst, match.peak_bytes,
                         match.completed_share()));
}

void Drive(const std::vector<std::string>& words) {
  if (words.size() == 3 && words[0] == "fields") {
    SolveFields(words[1] == "octile" ? Metric::kOctile : Metric::kAnyAngle, std::stoull(words[2]));
  } else if (words.size() == 2 && words[0] == "armies") {
    MarchArmies(words[1] == "vehicles");
  } else if (words.size() == 3 && words[0] == "match") {
    PlayByTurns(std::stoi(words[1]), std::stoul(words[2]));
  } else {
    throw std::invalid_argument("there is no such scene; `flownav_bench baseline` runs this");
  }
}

}  // namespace
}  // namespace flownav::bench

int main(int argc, char** argv) {
  try {
    flownav::bench::Drive({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cout << "error: " << error.what() << std::endl;
    return 1;
  }
}
