// What each subcommand takes. The help in program.cc describes the options.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "flownav/flow_field.h"
#include "nav/service/http/serve.h"
#include "nav/service/program/console.h"
#include "nav/service/program/field_report.h"
#include "nav/service/program/map_flags.h"

namespace flownav::service {

struct InfoOptions {
  MapFlags map;
  bool all_objects = false;
  uint8_t profile = 0;  // Of the picture.
  ReportOptions report;
};
absl::Status InfoSubcommand(const InfoOptions& options, const Console& console);

// Goals, points and shapes are as typed. See place_syntax.h.
struct FieldOptions {
  MapFlags map;
  std::vector<std::string> goals;
  std::vector<std::string> starts;
  std::vector<std::string> obstacles;
  std::optional<std::string> preview;
  Metric metric = FieldRequest{}.metric;
  uint8_t profile = 0;
  float radius = 0;
  ReportOptions report;
};
absl::Status FieldSubcommand(const FieldOptions& options, const Console& console);

struct VerifyOptions {
  MapFlags map;
  std::string scenario;
  std::optional<int> rows;  // All when unset.
  int fields = 3;
  int threads = 0;
};
absl::Status VerifySubcommand(const VerifyOptions& options, const Console& console);

struct RunOptions {
  std::string scenario;
  int threads = 0;
};
absl::Status RunSubcommand(const RunOptions& options, const Console& console);

struct ServeOptions {
  MapFlags map;  // With no path, it starts with no world.
  int port = kDefaultPort;
  std::optional<std::string> root;  // The working folder when unset.
  int threads = 0;
};
absl::Status ServeSubcommand(const ServeOptions& options, const Console& console);

struct DemoOptions {
  std::optional<std::string> save_map;
  ReportOptions report;
};
absl::Status DemoSubcommand(const DemoOptions& options, const Console& console);

}  // namespace flownav::service
