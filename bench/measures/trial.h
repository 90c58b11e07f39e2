// All the measures of one map. They share a world, since the largest takes seconds to make.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/maps/map.h"
#include "bench/measures/field_check.h"
#include "bench/measures/plan.h"
#include "bench/measures/recorder.h"
#include "bench/peers/field_peer.h"

namespace flownav::bench {

// A cell, and what a checked field holds there.
struct Answer {
  Cell cell;
  float distance;
};

// The octile field to Trial::goal, as a new world first solved it.
struct FirstField {
  FieldFacts facts;
  std::vector<Answer> near;
  std::vector<Answer> far;
};

struct Trial {
  // The name of the map and its size, for people.
  std::string Place() const;
  // `small` up to 1024x1024, `large` up to 8192x8192, and `huge` beyond.
  size_t Rounds(size_t small, size_t large, size_t huge) const;

  // Whether a solver that is slow on large maps is to run here. If not, the results say why.
  bool Admits(std::string_view name, int usual_side, int bytes_per_cell) const;
  // The same for a peer, whose whole numbers must also hold the distances of `first`.
  bool Admits(const FieldPeerKind& kind, std::string_view name, const FirstField& first) const;

  void Measure(const Quantity& quantity, std::string_view subject, double value, size_t rounds,
               std::optional<uint64_t> hash = {}) const {
    recorder.Measure(quantity, record.name, record.size, subject, value, rounds, hash);
  }

  const Plan& plan;
  Recorder& recorder;
  MapRecord record;
  Map& map;
  NavigationManager world;
  double resident_before;  // Bytes, before the world was made.
  // Seeded cells of the largest area.
  Cell goal;
  std::vector<Cell> other_goals;
  std::vector<Cell> spots;
};

// In the order in which they run. Repair needs the first field to be still in the world.
FirstField MeasureFirstField(Trial& trial);
void MeasureRepairs(Trial& trial);
void MeasureFirstSamples(Trial& trial, const FirstField& first);
void MeasureWholeFields(Trial& trial, const FirstField& first);
void MeasureMarch(Trial& trial);
void MeasureRasterising(Trial& trial, double write_seconds);

// One job for each of the plan's files, and for each kind of map at each size.
std::vector<Job> MapJobs(const Plan& plan);

// Compares the whole fields of one kind of map at 1024 and at 8192, if both have been measured.
void RecordScaling(Recorder& recorder, const std::string& kind);
// For every map on which both were timed.
void RecordSpeedUpOverBucketQueue(Recorder& recorder, const std::string& where, double speed_up);

}  // namespace flownav::bench
