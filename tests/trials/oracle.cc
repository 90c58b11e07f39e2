// The checks that concern a whole scene: rest and hashes.
#include "tests/trials/oracle.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"

namespace flownav::trials {
namespace {

// A stuck unit keeps trying, so it and those that it jostles need only stay where they are.
void CheckRest(const Survey& survey, const Record& record, Verdict& verdict) {
  const bool jostled = std::ranges::any_of(record.tracks, [](const Track& track) {
    return track.frames.back().state == AgentState::kStuck;
  });
  const double seconds = jostled ? 5 : kSecondsOfRest / 2;
  const int first = std::max(0, record.ticks() - static_cast<int>(seconds / survey.scene.dt));
  for (size_t unit = 0; unit < record.tracks.size(); ++unit) {
    const std::vector<Frame>& frames = record.tracks[unit].frames;
    const Frame& last = frames.back();
    const double leeway = std::max(0.5, survey.subjects[unit].body.radius) + 2 * survey.grain;
    const bool stirs = std::any_of(frames.begin() + first, frames.end(), [&](const Frame& frame) {
      if (jostled) return Length(survey.At(frame) - survey.At(last)) > leeway;
      return frame.position != last.position || frame.velocity != Vec2{};
    });
    if (stirs || (last.state == AgentState::kMoving && !jostled)) {
      verdict.Add({Check::kRestless, unit, record.ticks(),
                   absl::StrFormat("is `%s`, and not at rest", NameOf(last.state))});
    }
  }
}

void CheckHashes(const Record& record, Verdict& verdict) {
  const auto [first, second] = std::ranges::mismatch(record.hashes, record.second_hashes, {},
                                                     &HashMark::hash, &HashMark::hash);
  if (first == record.hashes.end()) return;
  verdict.Add(
      {Check::kHashes, 0, first->tick,
       absl::StrFormat("the hash differs in the second world, %s the reload at tick %d",
                       first->tick > record.reload_tick ? "after" : "before", record.reload_tick)});
}

bool IsSound(const GridGeometry& grid, double grain, const Frame& frame) {
  return DistanceTo(grid.bounds(), ToCells(grid, frame.position)) <= grain &&
         std::isfinite(Length(AsSpot(frame.velocity))) &&
         std::abs(Length(AsSpot(frame.heading)) - 1) < 1e-3;
}

}  // namespace

void Verdict::Add(Fault fault) {
  if (!Has(fault.check)) faults.push_back(std::move(fault));
}

bool Verdict::Has(Check check) const {
  return std::ranges::find(faults, check, &Fault::check) != faults.end();
}

Verdict Judge(const Survey& survey, const Record& record) {
  Verdict verdict;
  for (size_t unit = 0; unit < record.tracks.size(); ++unit) {
    for (int tick = 0; tick <= record.ticks(); ++tick) {
      if (IsSound(survey.grid, survey.grain, record.tracks[unit].frames[tick])) continue;
      verdict.Add({Check::kError, unit, tick,
                   "is off the grid, is not finite, or has a heading that is not of length 1"});
      return verdict;
    }
    CheckMotion(survey, record, unit, verdict);
    // Where a target runs, its hunters' goal is no one place, and they may hold it up for good.
    if (survey.scene.quarry != Scene::Quarry::kRuns) CheckOutcome(survey, record, unit, verdict);
    CheckCombat(survey, record, unit, verdict);
  }
  // One that never ends its trip has been reported for that.
  if (!verdict.Has(Check::kNeverArrives) && !verdict.Has(Check::kNeverSaysUnreachable)) {
    CheckRest(survey, record, verdict);
  }
  CheckHashes(record, verdict);
  return verdict;
}

}  // namespace flownav::trials
