#include "bench/measures/trial.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bench/machine.h"
#include "bench/maps/areas.h"
#include "bench/maps/generators.h"
#include "bench/maps/thumbnail.h"

namespace flownav::bench {
namespace {

// The map, the world, a field, and the copy of that which is checked, on weighted terrain.
constexpr int kTrialBytesPerCell = 19;

size_t Square(int side) { return static_cast<size_t>(side) * side; }

bool FitsInMemory(Recorder& recorder, std::string_view what, double bytes,
                  const std::string& where) {
  const double room = 0.8 * InstalledBytes();
  if (room == 0 || bytes <= room) return true;
  recorder.LeaveOut(what, absl::StrFormat("it could take more than %.1f GB", room / 1e9), where);
  return false;
}

void RunTrial(const Plan& plan, Recorder& recorder, const std::string& name, bool file, Map map) {
  constexpr int kGoals = 4;
  constexpr int kSpots = 21;
  MapRecord record = {.name = name,
                      .size = static_cast<int>(std::lround(std::sqrt(map.size()))),
                      .file = file,
                      .columns = map.columns(),
                      .rows = map.rows(),
                      .hash = FormatHash(map.Hash())};
  std::vector<MapRecord>& maps = recorder.results().maps;
  if (std::ranges::count(maps, name, &MapRecord::name) == 0) record.picture = Thumbnail(map);
  maps.push_back(record);

  std::vector<Cell> cells;
  if (file) {
    Map largest = map;
    KeepLargestArea(largest);
    cells = PickSpots(largest, kGoals + kSpots, plan.seed);
  } else {
    cells = PickSpots(map, kGoals + kSpots, plan.seed);
  }

  recorder.Stage("making the world");
  ReleaseFreeMemory();
  const double resident = ResidentBytes();
  double write_seconds = 0;
  Trial trial = {.plan = plan,
                 .recorder = recorder,
                 .record = record,
                 .map = map,
                 .world = MakeWorld(map, {}, &write_seconds),
                 .resident_before = resident,
                 .goal = cells[0],
                 .other_goals = {cells.begin() + 1, cells.begin() + kGoals},
                 .spots = {cells.begin() + kGoals, cells.end()}};

  const bool whole = plan.Measures("whole") || plan.Measures("memory");
  if (whole || plan.Measures("repair") || plan.Measures("sample")) {
    const FirstField first = MeasureFirstField(trial);
    if (plan.Measures("repair")) MeasureRepairs(trial);
    if (plan.Measures("sample")) MeasureFirstSamples(trial, first);
    if (whole) MeasureWholeFields(trial, first);
  }
  if (plan.Measures("crowd")) MeasureMarch(trial);
  if (plan.Measures("raster")) MeasureRasterising(trial, write_seconds);
}

void RunGenerated(const Plan& plan, Recorder& recorder, const MapKind& kind, int side) {
  const std::string name(kind.name);
  const std::string where = absl::StrCat(name, " ", side);
  if (side > kind.usual_side && !plan.every_size) {
    return recorder.LeaveOut("Every measure",
                             "to save time; --sizes, --kinds or --full includes it", where);
  }
  const double bytes = static_cast<double>(Square(side)) * kTrialBytesPerCell;
  if (!FitsInMemory(recorder, "Every measure", bytes, where)) return;
  recorder.Stage("generating");
  RunTrial(plan, recorder, name, false, kind.generate(side, plan.seed));
  if (side == 8192) RecordScaling(recorder, name);
}

}  // namespace

std::string Trial::Place() const {
  return record.file ? record.name : absl::StrCat(record.name, " ", record.size);
}

size_t Trial::Rounds(size_t small, size_t large, size_t huge) const {
  return map.size() <= Square(1024) ? small : map.size() <= Square(8192) ? large : huge;
}

bool Trial::Admits(std::string_view name, int usual_side, int bytes_per_cell) const {
  if (map.size() > Square(usual_side) && !plan.full) {
    recorder.LeaveOut(name,
                      absl::StrFormat("to save time on maps larger than %dx%d; --full includes it",
                                      usual_side, usual_side),
                      record.file ? record.name : "generated maps");
    return false;
  }
  const double bytes = static_cast<double>(map.size()) * (kTrialBytesPerCell + bytes_per_cell);
  return FitsInMemory(recorder, name, bytes, Place());
}

bool Trial::Admits(const FieldPeerKind& kind, std::string_view name,
                   const FirstField& first) const {
  if (!plan.HasPeer(kind.flag) || !Admits(name, kind.usual_side, kind.bytes_per_cell)) return false;
  // Another goal in the same area can be twice as far from a cell.
  if (first.facts.farthest < 0x1p30f) return true;
  recorder.LeaveOut(name, "the distances could overflow its 32 bits", Place());
  return false;
}

std::vector<Job> MapJobs(const Plan& plan) {
  std::vector<Job> jobs;
  for (const MapFile& file : plan.files) {
    jobs.push_back({file.name, [plan, file](Recorder& recorder) {
                      RunTrial(plan, recorder, file.name, true, file.read());
                    }});
  }
  for (const MapKind& kind : kMapKinds) {
    if (std::ranges::count(plan.kinds, kind.name) == 0) continue;
    for (const int side : plan.sizes) {
      jobs.push_back(
          {absl::StrCat(std::string(kind.name), " ", side),
           [plan, kind, side](Recorder& recorder) { RunGenerated(plan, recorder, kind, side); }});
    }
  }
  return jobs;
}

}  // namespace flownav::bench
