// The reader of each format. `file` names the input in messages.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "flownav/formats/load_map.h"
#include "flownav/formats/moving_ai.h"
#include "nav/levels/formats/description.h"
#include "nav/levels/formats/source_files.h"

namespace flownav::formats {

absl::StatusOr<MapDescription> DescribeTiled(const nlohmann::json& document,
                                             const std::string& file, SourceFiles& files,
                                             const MapOptions& options);
absl::StatusOr<MapDescription> DescribeLdtk(const nlohmann::json& document, const std::string& file,
                                            SourceFiles& files, const MapOptions& options);

bool LooksLikeCsv(std::string_view text);  // Whether its first row starts with a number.
absl::StatusOr<MapDescription> DescribeCsv(std::string_view text, const std::string& file);
absl::StatusOr<MapDescription> DescribePng(std::string_view bytes, const std::string& file);
MapDescription DescribeMovingAi(const MovingAiMap& source, const std::string& file);

}  // namespace flownav::formats
