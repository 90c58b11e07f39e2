// What flownav_bench does once its command line is read. Each command returns whether every check
// passed, and throws, before any long work, for an option or a file that it cannot use.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/measures/plan.h"
#include "nav/service/program/console.h"
#include "nav/service/program/map_flags.h"

namespace flownav::bench {

struct BenchOptions {
  Plan plan;  // Its lists are empty where they were not given.
  std::vector<std::string> files;
  service::MapFlags map;  // The rules for each of the files.
  uint8_t profile = 0;
  bool files_only = false;

  std::optional<int> match_seconds;
  std::vector<std::string> scenes;
  bool list = false;
  std::string against;  // The driver of the baseline. Empty is that of 0.1.0.

  std::string json = "flownav_bench.json";
  std::string html;  // Empty puts it beside the JSON.
  std::string command_line;
};

struct CompareOptions {
  std::string before;
  std::string after;
  double percent = 10;
};

std::vector<std::string> KindNames();
std::vector<std::string> MeasureNames();
std::vector<std::string> PeerNames();

bool MapsCommand(const BenchOptions& options, const service::Console& console);
bool TargetsCommand(const BenchOptions& options, const service::Console& console);
bool BaselineCommand(const BenchOptions& options, const service::Console& console);
bool CompareCommand(const CompareOptions& options, const service::Console& console);

}  // namespace flownav::bench
