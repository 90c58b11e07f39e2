// Which sections a save has, and in what order.
#include "nav/state/save.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "nav/state/check_agents.h"
#include "nav/state/envelope.h"
#include "nav/state/sections.h"
#include "nav/state/version1.h"
#include "profiles/grid/checks.h"
#include "profiles/grid/geometry.h"

namespace flownav::internal {
namespace {

constexpr std::string_view kGridTag = "GRID";
constexpr std::string_view kCellsTag = "CELL";
constexpr std::string_view kObstaclesTag = "OBST";
constexpr std::string_view kCrowdTag = "CRWD";
constexpr std::string_view kSensorsTag = "SENS";
constexpr std::string_view kAttachmentsTag = "ATCH";
constexpr std::string_view kVisionTag = "VISN";
constexpr std::string_view kLinksTag = "LINK";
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

}  // namespace

std::string WriteSave(const StateView& state) {
  GroundBill bill(state.profiles.geometry());
  Writer grid;
  Writer cells;
  Writer obstacles;
  Writer crowd;
  Writer sensors;
  Writer links;
  Writer attachments;
  grid.Put(state.profiles.geometry());
  PutCellLayers(state.profiles, bill, cells);
  PutObstacles(state.obstacles, bill, obstacles);
  crowd.Put(state.crowd);
  crowd.Put(state.orders);
  PutSensors(state.sensors, bill, sensors);
  PutLinks(state.links, state.rides, links);
  attachments.Count(state.attachments.entries.size());
  for (const auto& [key, entry] : state.attachments.entries) {
    attachments.Put(key);
    attachments.Put(*entry.bytes);
  }

  Envelope envelope = {.sections = {{kGridTag, grid.bytes()},
                                    {kCellsTag, cells.bytes()},
                                    {kObstaclesTag, obstacles.bytes()},
                                    {kCrowdTag, crowd.bytes()}}};
  if (state.sensors.sensors.used > 0) envelope.sections.push_back({kSensorsTag, sensors.bytes()});
  if (!state.attachments.entries.empty())
    envelope.sections.push_back({kAttachmentsTag, attachments.bytes()});
  Writer vision;
  if (PutVision(state.vision, state.profiles.geometry(), bill, vision)) {
    envelope.sections.push_back({kVisionTag, vision.bytes()});
  }
  if (state.links.used > 0) envelope.sections.push_back({kLinksTag, links.bytes()});
  uint64_t missing = bill.SafeSaveBytes();
  for (const SaveSection& section : envelope.sections) {
    missing -= std::min<uint64_t>(missing, section.bytes.size());
  }
  const std::string padding(missing, '\0');
  if (!padding.empty()) envelope.sections.push_back({kPaddingTag, padding});
  return Seal(envelope);
}

absl::StatusOr<SavedState> ReadSave(std::string_view save) {
  const absl::StatusOr<Envelope> envelope = Unseal(save);
  if (!envelope.ok()) return envelope.status();
  SectionReader sections(*envelope);

  SavedState state;
  state.version = envelope->version;
  FLOWNAV_RETURN_IF_ERROR(sections.Read(kGridTag, [&](Decoder& in) {
    in.Get(state.grid);
    in.Check(CheckGrid(state.grid));
  }));
  SaveReading reading = {state.grid, save.size(), GroundBill(state.grid)};
  FLOWNAV_RETURN_IF_ERROR(
      sections.Read(kCellsTag, [&](Decoder& in) { state.cells = TakeCellLayers(reading, in); }));
  FLOWNAV_RETURN_IF_ERROR(sections.Read(
      kObstaclesTag, [&](Decoder& in) { state.obstacles = TakeObstacles(reading, in); }));
  FLOWNAV_RETURN_IF_ERROR(sections.Read(kCrowdTag, [&](Decoder& in) {
    if (state.version == 1) {
      TakeVersion1Agents(in, state.grid, state.crowd, state.orders);
    } else {
      in.Get(state.crowd);
      in.Get(state.orders);
    }
    if (in.ok()) in.Check(CheckAgents(state.crowd, state.orders, state.grid));
  }));
  FLOWNAV_RETURN_IF_ERROR(sections.ReadIfPresent(
      kSensorsTag, [&](Decoder& in) { state.sensors = TakeSensors(reading, state.crowd, in); }));
  FLOWNAV_RETURN_IF_ERROR(
      sections.ReadIfPresent(kAttachmentsTag, [&](Decoder& in) { in.Get(state.attachments); }));
  FLOWNAV_RETURN_IF_ERROR(sections.ReadIfPresent(
      kVisionTag, [&](Decoder& in) { state.vision = TakeVision(reading, in); }));
  FLOWNAV_RETURN_IF_ERROR(sections.ReadIfPresent(
      kLinksTag, [&](Decoder& in) { state.links = TakeLinks(state.grid, state.crowd, in); }));
  FLOWNAV_RETURN_IF_ERROR(sections.Finish());
  return state;
}

}  // namespace flownav::internal
