#include "tests/trials/trial.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "tests/trials/kinds.h"
#include "tests/trials/player.h"

namespace flownav::trials {
namespace {

test::Random RandomFor(uint64_t seed, size_t kind, int number, bool for_map) {
  // Each multiplier is odd and unlike the generator's own step, so no two streams run together.
  return test::Random(seed * 0xd1342543de82ef95 + number * 0xaf251af3b0f025b5 +
                      (2 * kind + for_map) * 0xf1357aea2e62a9c5);
}

bool IsUnderWay(const Track& track) {
  const AgentState state = track.frames.back().state;
  return state == AgentState::kMoving || state == AgentState::kStuck;
}

// Whether no unit has left its cell's width for ten minutes, so that waiting longer is of no use.
bool IsHopeless(const Survey& survey, const Record& record) {
  const int window = static_cast<int>(600 / survey.scene.dt);
  if (record.ticks() % window != 0 || record.ticks() < survey.epochs.back().tick + window) {
    return false;
  }
  return std::ranges::all_of(record.tracks, [&](const Track& track) {
    return std::all_of(track.frames.end() - window, track.frames.end(), [&](const Frame& frame) {
      return Length(survey.At(frame) - survey.At(track.frames.back())) < 1;
    });
  });
}

}  // namespace

Map MapOfTrial(uint64_t seed, TrialId id, const std::vector<PublicMap>& public_maps) {
  const Kind& kind = kKinds[id.kind];
  test::Random random = RandomFor(seed, id.kind, id.number / kind.scenes_per_map, true);
  return DrawMap(random, kind.maps, public_maps);
}

Record Play(Stage& stage, Survey& survey) {
  const Scene& scene = survey.scene;
  Player player(scene, stage.played);
  Record& record = player.record();
  while (record.ticks() < survey.epochs.back().tick) player.Step();
  bool foreseen = false;
  double deadline = 0;
  // A way that the last edit opened may be noticed late.
  const double rest = kSecondsOfRest + (scene.changes.empty() ? 0 : kSecondsToNotice);
  do {
    if (!foreseen) {
      foreseen = survey.Foresee(record);
      deadline = survey.Deadline();
    }
    // Those that get there at the last moment still need time to come to rest.
    const double grace = std::ranges::any_of(record.tracks, IsUnderWay) ? 0 : 20;
    if (record.ticks() * double{scene.dt} >= deadline + grace) break;
    player.Step();
  } while (player.seconds_at_rest() < rest && !IsHopeless(survey, record));
  if (scene.played_twice) PlayAgain(stage.map, scene, record);
  return std::move(record);
}

Trial RunTrial(uint64_t seed, TrialId id, Stage& stage) {
  const Kind& kind = kKinds[id.kind];
  test::Random random = RandomFor(seed, id.kind, id.number, false);
  Trial trial;
  try {
    trial.scene = kind.draw(random, stage);
    trial.scene.played_twice = random.Percent(kind.percent_played_twice);
    Survey survey(trial.scene, stage);
    trial.record = Play(stage, survey);
    trial.verdict = Judge(survey, trial.record);
  } catch (const std::exception& error) {
    trial.verdict.Add({.check = Check::kError, .what = error.what()});
  }
  return trial;
}

}  // namespace flownav::trials
