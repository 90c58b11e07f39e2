// Shows a FieldStudy as text or JSON, and as a picture.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "flownav/navigation_manager.h"
#include "nav/service/program/field_study.h"

namespace flownav::service {

struct ReportOptions {
  std::optional<std::string> png = {};
  std::optional<float> scale = {};
  bool json = false;
};

// Prints nothing unless the picture, if one is asked for, has been written.
absl::Status ReportField(std::string_view map_name, NavigationManager& world,
                         const FieldStudy& study, const ReportOptions& options, std::ostream& out);

}  // namespace flownav::service
