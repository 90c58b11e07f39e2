// The wait between an order and its first direction, beside A*.
#include <cmath>
#include <optional>
#include <span>

#include "bench/measures/trial.h"
#include "bench/peers/a_star.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr std::string_view kAStarName = "A* on the heap";

void TimeFirstSamples(Trial& trial, const Quantity& quantity, std::span<const Answer> answers,
                      std::optional<AStar>& a_star) {
  std::vector<double> ours;
  std::vector<double> theirs;
  for (const Answer& answer : answers) {
    trial.world.fields().EvictAll();
    FlowSample sample;
    ours.push_back(Seconds([&] {
      sample = FieldTo(trial.world, trial.goal, Metric::kOctile).Sample(Center(answer.cell));
    }));
    // The cost is the distance in world units, which is rounded once more.
    Check(std::abs(sample.cost * kDistancePerCell - answer.distance) <= 3e-7f * answer.distance,
          "a first sample differs from the whole field");
    if (!a_star) continue;
    uint32_t distance = 0;
    theirs.push_back(Seconds([&] { distance = a_star->Distance(answer.cell, trial.goal); }));
    a_star->Reset();
    Check(SameDistance(answer.distance, distance), "A* finds a route of another cost");
  }
  trial.Measure(quantity, kFlownav, 1e3 * Median(ours), ours.size());
  if (a_star) trial.Measure(quantity, kAStarName, 1e3 * Median(theirs), theirs.size());
}

}  // namespace

void MeasureFirstSamples(Trial& trial, const FirstField& first) {
  trial.recorder.Stage("first samples");
  std::optional<StepTable> table;
  std::optional<AStar> a_star;
  if (trial.Admits(kHeapPeer, kAStarName, first)) a_star.emplace(table.emplace(trial.map));
  TimeFirstSamples(trial, kNearSample, first.near, a_star);
  // The same few places at every size, so that the sizes can be compared.
  TimeFirstSamples(trial, kFarSample, std::span(first.far).first(5), a_star);
}

}  // namespace flownav::bench
