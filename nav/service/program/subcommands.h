// What each subcommand takes. The help in program.cc describes the options.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "flownav/flow_field.h"
#include "nav/service/program/console.h"
#include "nav/service/program/field_report.h"

namespace flownav::service {

// Goals, points and shapes are as typed. See place_syntax.h.
struct FieldOptions {
  std::string map;
  std::vector<std::string> goals;
  std::vector<std::string> starts;
  std::vector<std::string> obstacles;
  std::optional<std::string> preview;
  Metric metric = FieldRequest{}.metric;
  float radius = 0;
  ReportOptions report;
};
absl::Status FieldSubcommand(const FieldOptions& options, const Console& console);

struct VerifyOptions {
  std::string map;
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

struct DemoOptions {
  std::optional<std::string> save_map;
  ReportOptions report;
};
absl::Status DemoSubcommand(const DemoOptions& options, const Console& console);

}  // namespace flownav::service
