#include "nav/service/http/scenario_log.h"

#include <nlohmann/json.hpp>
#include <system_error>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/service/commands/reply.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

constexpr int64_t kMostTicksOfALine = 1'000'000;

// With "op" first, as a person would write it, and with a path that holds from any folder.
std::string CommandLine(const nlohmann::json& command, const std::filesystem::path& folder) {
  std::string line = "{\"op\":" + command["op"].dump();
  for (const auto& [key, value] : command.items()) {
    if (key == "op") continue;
    line += ",\"" + key + "\":";
    if (key == "path" && value.is_string()) {
      std::error_code ignored;
      const auto path = std::filesystem::absolute(folder / value.get<std::string>(), ignored);
      line += ReplyText(path.string());
    } else {
      line += value.dump();
    }
  }
  return line + "}\n";
}

}  // namespace

absl::StatusOr<NavigationManager> CopyWorld(const GridGeometry& grid, const WorldSnapshot& snapshot,
                                            WorldOptions options) {
  // Half a cell short, so that no rounding can add a column or a row.
  options.width = (static_cast<float>(grid.columns) - 0.5f) * grid.cell_size;
  options.height = (static_cast<float>(grid.rows) - 0.5f) * grid.cell_size;
  options.cell_size = grid.cell_size;
  options.origin = grid.origin;
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager copy, NavigationManager::Create(options));
  FLOWNAV_RETURN_IF_ERROR(copy.Restore(snapshot));
  return copy;
}

void ScenarioLog::StartWith(const nlohmann::json& command) {
  Clear();
  AddLine(command);
}

void ScenarioLog::StartFrom(NavigationManager& world) {
  Clear();
  start_ = Start{world.grid(), world.Snapshot()};
}

void ScenarioLog::Add(const nlohmann::json& command, NavigationManager& world) {
  const auto& op = command["op"].get_ref<const std::string&>();
  if (op == "snapshot") snapshots_.insert(command.value("name", ""));
  if (op == "drop_snapshot" && snapshots_.erase(command.value("name", "")) == 0) return;
  if (op == "restore" && !snapshots_.contains(command.value("name", ""))) return StartFrom(world);

  if (op == "step") {
    AddStep(command);
  } else {
    AddLine(command);
  }
  if (lines_.size() > limit_) StartFrom(world);
}

absl::StatusOr<std::string> ScenarioLog::Write() const {
  std::string text;
  if (start_) {
    FLOWNAV_ASSIGN_OR_RETURN(NavigationManager first, CopyWorld(start_->grid, start_->snapshot));
    text = absl::StrFormat("{\"op\":\"load\",\"data\":\"%s\"}\n", absl::Base64Escape(first.Save()));
    if (text.size() > kMaxCommandBytes) {
      return absl::ResourceExhaustedError(absl::StrFormat(
          "the map is too large to put in a command of %d MiB; download a save instead",
          kMaxCommandBytes >> 20));
    }
  }
  return text + lines_ + steps_.Line() + "{\"op\":\"hash\"}\n";
}

std::string ScenarioLog::Steps::Line() const {
  if (ticks == 0) return "";
  return absl::StrFormat("{\"op\":\"step\",\"ticks\":%d%s%s}\n", ticks,
                         dt.empty() ? "" : ",\"dt\":", dt);
}

void ScenarioLog::Clear() {
  start_.reset();
  lines_ = std::string();
  steps_ = {};
  snapshots_.clear();
}

void ScenarioLog::AddStep(const nlohmann::json& step) {
  const auto ticks = step.value<int64_t>("ticks", 1);
  const std::string dt = step.contains("dt") ? step["dt"].dump() : "";
  if (dt != steps_.dt || steps_.ticks + ticks > kMostTicksOfALine) {
    lines_ += std::exchange(steps_, {.dt = dt}).Line();
  }
  steps_.ticks += ticks;
}

void ScenarioLog::AddLine(const nlohmann::json& command) {
  lines_ += std::exchange(steps_, {}).Line();
  lines_ += CommandLine(command, folder_);
}

}  // namespace flownav::service
