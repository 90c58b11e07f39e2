// All that a run found. The tables, the JSON file and the report are views of this.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace flownav::bench {

struct RunInfo {
  std::string version = {};
  int simulation_version = 0;
  std::string date = {};
  std::string command = {};
  std::string processor = {};
  int cores = 0;
  double memory_gb = 0;
  std::string system = {};
  std::string compiler = {};
  std::string build = {};
  std::string instruction_set = {};
  uint32_t seed = 0;
  double seconds = 0;
  double peak_mb = 0;

  friend bool operator==(const RunInfo&, const RunInfo&) = default;
};

struct MapRecord {
  std::string name = {};  // A kind of generated map, or a file's name.
  int size = 0;           // The side of a square with as many cells.
  bool file = false;
  int columns = 0;
  int rows = 0;
  std::string hash = {};
  std::string picture = {};  // The bytes of a PNG, for the report alone.

  friend bool operator==(const MapRecord&, const MapRecord&) = default;
};

// A point of a plot. It is a cost, so lower is better.
struct Measurement {
  std::string quantity = {};  // The id of one of kQuantities.
  std::string map = {};
  int size = 0;              // The map's, or a number of agents.
  std::string subject = {};  // flownav, or a peer.
  double value = 0;
  std::string unit = {};
  int rounds = 0;
  std::string hash = {};  // Of flownav's answer, where it has one.

  friend bool operator==(const Measurement&, const Measurement&) = default;
};

// What a fixed scene measured, apart from its figures.
struct SceneRecord {
  std::string name = {};
  std::string hash = {};
  std::map<std::string, double> details = {};

  friend bool operator==(const SceneRecord&, const SceneRecord&) = default;
};

// One line of the summary.
struct Figure {
  enum Better { kHigher, kLower };
  enum Judged { kByMean, kByWorst };
  struct Value {
    std::string where = {};
    double value = 0;

    friend bool operator==(const Value&, const Value&) = default;
  };

  std::string label = {};
  Better better = kHigher;
  Judged judged = kByMean;
  std::optional<double> target = {};
  std::vector<Value> values = {};

  // These need a value. The mean is geometric.
  double Mean() const;
  const Value& Worst() const;
  // Nothing without a target.
  std::optional<bool> Met() const;

  friend bool operator==(const Figure&, const Figure&) = default;
};

// A value for each second of the match.
struct Trace {
  std::string plot = {};  // Those with the same one are drawn together.
  std::string name = {};
  std::vector<double> values = {};

  friend bool operator==(const Trace&, const Trace&) = default;
};

struct Omission {
  std::string what = {};
  std::string why = {};
  std::vector<std::string> where = {};

  friend bool operator==(const Omission&, const Omission&) = default;
};

struct Results {
  RunInfo run = {};
  std::vector<MapRecord> maps = {};
  std::vector<Measurement> measurements = {};
  std::vector<SceneRecord> scenes = {};
  std::vector<Figure> figures = {};
  std::vector<Trace> traces = {};
  std::vector<Omission> left_out = {};
  std::vector<std::string> wrong = {};  // Checks that failed.

  // Null if there is none.
  const MapRecord* FindMap(const std::string& name, int size) const;
  const Measurement* Find(const Measurement& like) const;

  friend bool operator==(const Results&, const Results&) = default;
};

}  // namespace flownav::bench
