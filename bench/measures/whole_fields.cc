// Whole fields and their memory, by turns with each peer.
#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "bench/hash.h"
#include "bench/machine.h"
#include "bench/maps/areas.h"
#include "bench/measures/trial.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr std::string_view kFirstFieldName = "flownav, first field";
constexpr std::string_view kAnyAngleName = "flownav, any-angle";

// Evicted tiles go back to the world's pool, so the new field finds its memory warm.
double TimeWholeField(NavigationManager& world, Cell goal, Metric metric) {
  world.fields().EvictAll();
  return Seconds([&] { FieldTo(world, goal, metric).SolveAll(); });
}

void MeasureMemory(Trial& trial, size_t reached, double resident) {
  const size_t field_bytes = trial.world.fields().stats().bytes;
  Check(field_bytes >= reached * sizeof(float), "a field counts fewer bytes than it has distances");
  const size_t bytes = field_bytes + trial.world.GetProfile(0).CountBytes();
  trial.Measure(kMemory, kFlownav, static_cast<double>(bytes) / 1e6, 1);
  if (resident > trial.resident_before) {
    trial.Measure(kMemory, "flownav, resident", (resident - trial.resident_before) / 1e6, 1);
  }
}

struct Rival {
  FieldPeerKind kind;
  std::unique_ptr<FieldPeer> peer;
  size_t rounds;
  std::vector<double> seconds = {};
};

std::vector<Rival> MakeRivals(Trial& trial, const FirstField& first,
                              std::optional<StepTable>& table) {
  std::vector<Rival> rivals;
  for (const FieldPeerKind& kind : kFieldPeers) {
    if (!trial.Admits(kind, kind.name, first)) continue;
    trial.recorder.Stage("setting up " + std::string(kind.name));
    if (!table) table.emplace(trial.map);
    // A solve on a large map, or near its largest usual one, is too long to need repeating.
    const size_t rounds = 2 * trial.record.size > kind.usual_side ? 1 : trial.Rounds(3, 1, 1);
    try {
      rivals.push_back({kind, kind.make(*table), rounds});
    } catch (const PeerUnavailable& reason) {
      trial.recorder.LeaveOut(kind.name, reason.what(), trial.Place());
    }
  }
  return rivals;
}

void MeasureAnyAngle(Trial& trial) {
  if (!trial.Admits(kAnyAngleName, 2048, 0)) return;
  trial.recorder.Stage("any-angle fields");
  std::vector<double> seconds;
  uint64_t hash = 0;
  for (size_t round = 0; round < trial.Rounds(3, 1, 1); ++round) {
    const Cell goal = trial.other_goals[round];
    seconds.push_back(TimeWholeField(trial.world, goal, Metric::kAnyAngle));
    const std::vector<float> field = FieldTo(trial.world, goal, Metric::kAnyAngle).ReadDistances();
    CheckField(trial.map, goal, Metric::kAnyAngle, field);
    hash = HashOfAll(field, hash);
  }
  trial.Measure(kWholeField, kAnyAngleName, 1e3 * Median(seconds), seconds.size(), hash);
}

}  // namespace

FirstField MeasureFirstField(Trial& trial) {
  trial.recorder.Stage("the first field");
  const double seconds = TimeWholeField(trial.world, trial.goal, Metric::kOctile);
  const double resident = ResidentBytes();
  const std::vector<float> field =
      FieldTo(trial.world, trial.goal, Metric::kOctile).ReadDistances();
  FirstField first = {CheckField(trial.map, trial.goal, Metric::kOctile, field), {}, {}};
  if (trial.plan.Measures("whole")) {
    trial.Measure(kWholeField, kFirstFieldName, 1e3 * seconds, 1, HashOfAll(field));
  }
  if (trial.plan.Measures("memory")) MeasureMemory(trial, first.facts.reached, resident);

  const auto answer = [&](Cell cell) { return Answer{cell, field[trial.map.Index(cell)]}; };
  const std::vector<Reached> around = Surroundings(trial.map, trial.goal, 100);
  const auto rim = std::ranges::count(around, around.back().steps, &Reached::steps);
  for (size_t i = 0; i < trial.spots.size(); ++i) {
    first.near.push_back(answer(around[around.size() - 1 - i * rim / trial.spots.size()].cell));
    first.far.push_back(answer(trial.spots[i]));
  }
  return first;
}

void MeasureWholeFields(Trial& trial, const FirstField& first) {
  std::optional<StepTable> table;
  std::vector<Rival> rivals = MakeRivals(trial, first, table);
  if (trial.plan.Measures("memory")) {
    for (const Rival& rival : rivals) {
      trial.Measure(kMemory, rival.kind.name, static_cast<double>(rival.peer->CountBytes()) / 1e6,
                    1);
    }
  }
  if (!trial.plan.Measures("whole")) return;

  std::vector<double> seconds;
  for (size_t round = 0; round < trial.Rounds(9, 3, 1); ++round) {
    trial.recorder.Stage("whole fields");
    const Cell goal = trial.other_goals[round % trial.other_goals.size()];
    seconds.push_back(TimeWholeField(trial.world, goal, Metric::kOctile));
    const std::vector<float> field = FieldTo(trial.world, goal, Metric::kOctile).ReadDistances();
    CheckField(trial.map, goal, Metric::kOctile, field);
    for (Rival& rival : rivals) {
      if (round >= rival.rounds) continue;
      trial.recorder.Stage(rival.kind.name);
      std::span<const uint32_t> theirs;
      rival.seconds.push_back(Seconds([&] { theirs = rival.peer->Solve(goal); }));
      Check(SameDistances(field, theirs), std::string(rival.kind.name) + " gives another field");
    }
  }
  trial.Measure(kWholeField, kFlownav, 1e3 * Median(seconds), seconds.size());
  for (const Rival& rival : rivals) {
    trial.Measure(kWholeField, rival.kind.name, 1e3 * Median(rival.seconds), rival.seconds.size());
    if (rival.kind.flag != kBucketPeer.flag) continue;
    RecordSpeedUpOverBucketQueue(trial.recorder, trial.Place(),
                                 Median(rival.seconds) / Median(seconds));
  }
  MeasureAnyAngle(trial);
}

void RecordScaling(Recorder& recorder, const std::string& kind) {
  const auto record = [&](std::string_view subject, const Figure& figure) {
    const auto find = [&](int size) {
      return recorder.results().Find(
          {std::string(kWholeField.id), kind, size, std::string(subject)});
    };
    if (find(1024) == nullptr || find(8192) == nullptr) return;
    recorder.Record(figure, kind, find(8192)->value / find(1024)->value / 64);
  };
  record(kFlownav, {"Time for each cell: 8192 / 1024, in warm memory", Figure::kLower,
                    Figure::kByWorst, 1.5});
  record(kFirstFieldName, {"  the same for the first field of a world", Figure::kLower});
}

void RecordSpeedUpOverBucketQueue(Recorder& recorder, const std::string& where, double speed_up) {
  recorder.Record({"Every map: speed-up over a bucket queue", Figure::kHigher, Figure::kByWorst, 1},
                  where, speed_up);
}

}  // namespace flownav::bench
