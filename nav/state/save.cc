// Which sections a save has, and how a world is made from them.
#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "flownav/navigation_manager.h"
#include "nav/state/envelope.h"
#include "nav/state/sections.h"
#include "nav/world.h"
#include "profiles/grid/checks.h"
#include "profiles/grid/geometry.h"

namespace flownav {
namespace internal {
namespace {

constexpr std::string_view kGridTag = "GRID";
constexpr std::string_view kCellsTag = "CELL";
constexpr std::string_view kObstaclesTag = "OBST";
constexpr std::string_view kCrowdTag = "CRWD";
constexpr std::string_view kSensorsTag = "SENS";
constexpr std::string_view kAttachmentsTag = "ATCH";
constexpr std::string_view kPaddingTag = "PADS";

// Hands out the sections of a save, which come in a fixed order. Those that a world may not need
// are left out, as they are from the saves of releases before them.
class SectionReader {
 public:
  explicit SectionReader(const Envelope& envelope)
      : rest_(envelope.sections), older_(envelope.version < kSaveVersion) {}

  absl::Status Read(std::string_view tag, absl::FunctionRef<void(Decoder&)> read) {
    if (!IsNext(tag)) {
      return absl::DataLossError(
          absl::StrFormat("the save is damaged: section %s is missing or out of place", tag));
    }
    Decoder in(rest_.front().bytes, older_);
    rest_.remove_prefix(1);
    read(in);
    const absl::Status status = in.Finish();
    if (status.ok()) return status;
    return absl::DataLossError(
        absl::StrFormat("the save is damaged: section %s: %s", tag, status.message()));
  }

  absl::Status ReadIfPresent(std::string_view tag, absl::FunctionRef<void(Decoder&)> read) {
    return IsNext(tag) ? Read(tag, read) : absl::OkStatus();
  }

  absl::Status Finish() {
    if (IsNext(kPaddingTag)) rest_.remove_prefix(1);
    if (rest_.empty()) return absl::OkStatus();
    return absl::DataLossError(absl::StrFormat("the save is damaged: it has an extra section, %s",
                                               absl::CHexEscape(std::string(rest_.front().tag))));
  }

 private:
  bool IsNext(std::string_view tag) const { return !rest_.empty() && rest_.front().tag == tag; }

  absl::Span<const SaveSection> rest_;
  bool older_;
};

std::string SaveWorld(World& world) {
  GroundBill bill(world.profiles.geometry());
  Writer grid;
  Writer cells;
  Writer obstacles;
  Writer crowd;
  Writer sensors;
  Writer attachments;
  grid.Put(world.profiles.geometry());
  PutCellLayers(world.profiles, bill, cells);
  PutObstacles(world.obstacles.state(), bill, obstacles);
  crowd.Put(world.crowd.state());
  PutSensors(world.crowd.sensors().state(), bill, sensors);
  attachments.Count(world.attached.contents().entries.size());
  for (const auto& [key, entry] : world.attached.contents().entries) {
    attachments.Put(key);
    attachments.Put(*entry.bytes);
  }

  Envelope envelope = {.sections = {{kGridTag, grid.bytes()},
                                    {kCellsTag, cells.bytes()},
                                    {kObstaclesTag, obstacles.bytes()},
                                    {kCrowdTag, crowd.bytes()}}};
  if (world.crowd.sensors().state().sensors.used > 0)
    envelope.sections.push_back({kSensorsTag, sensors.bytes()});
  if (!world.attached.contents().entries.empty())
    envelope.sections.push_back({kAttachmentsTag, attachments.bytes()});
  uint64_t missing = bill.SafeSaveBytes();
  for (const SaveSection& section : envelope.sections) {
    missing -= std::min<uint64_t>(missing, section.bytes.size());
  }
  const std::string padding(missing, '\0');
  if (!padding.empty()) envelope.sections.push_back({kPaddingTag, padding});
  return Seal(envelope);
}

absl::StatusOr<std::unique_ptr<World>> LoadWorld(std::string_view save,
                                                 const WorldOptions& options) {
  const absl::StatusOr<Envelope> envelope = Unseal(save);
  if (!envelope.ok()) return envelope.status();
  SectionReader sections(*envelope);

  GridGeometry grid;
  FLOWNAV_RETURN_IF_ERROR(sections.Read(kGridTag, [&](Decoder& in) {
    in.Get(grid);
    in.Check(CheckGrid(grid));
  }));
  SaveReading reading = {grid, save.size(), GroundBill(grid)};
  SavedCellLayers cells;
  FLOWNAV_RETURN_IF_ERROR(
      sections.Read(kCellsTag, [&](Decoder& in) { cells = TakeCellLayers(reading, in); }));
  ObstacleSet::State obstacles;
  FLOWNAV_RETURN_IF_ERROR(
      sections.Read(kObstaclesTag, [&](Decoder& in) { obstacles = TakeObstacles(reading, in); }));
  CrowdState crowd;
  FLOWNAV_RETURN_IF_ERROR(sections.Read(kCrowdTag, [&](Decoder& in) {
    in.Get(crowd);
    if (in.ok()) in.Check(CheckCrowdState(crowd, grid));
  }));
  SensorState sensors;
  FLOWNAV_RETURN_IF_ERROR(sections.ReadIfPresent(
      kSensorsTag, [&](Decoder& in) { sensors = TakeSensors(reading, crowd, in); }));
  std::map<std::string, std::string> attachments;
  FLOWNAV_RETURN_IF_ERROR(
      sections.ReadIfPresent(kAttachmentsTag, [&](Decoder& in) { in.Get(attachments); }));
  FLOWNAV_RETURN_IF_ERROR(sections.Finish());

  auto world = std::make_unique<World>(grid, options);
  world->profiles.Restore({.grids = {}, .views = cells.views});
  for (auto& [which, layer] : cells.layers) {
    world->profiles.grid(which.first).ReplaceLayer(which.second, std::move(layer));
  }
  for (const auto& [which, layer] : cells.layers) world->profiles.grid(which.first).Commit();
  world->obstacles.Adopt(obstacles);
  world->crowd.Restore(std::move(crowd), std::move(sensors));
  for (auto& [key, bytes] : attachments) world->attached.Set(key, std::move(bytes));
  world->log.Info("loaded a world of %dx%d cells from a save of format version %d", grid.columns,
                  grid.rows, envelope->version);
  return world;
}

}  // namespace
}  // namespace internal

std::string NavigationManager::Save() { return internal::SaveWorld(*world_); }

absl::StatusOr<NavigationManager> NavigationManager::Load(std::string_view bytes,
                                                          const WorldOptions& options) {
  absl::StatusOr<std::unique_ptr<internal::World>> world = internal::LoadWorld(bytes, options);
  if (!world.ok()) return world.status();
  return NavigationManager(*std::move(world));
}

}  // namespace flownav
