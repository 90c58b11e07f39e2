#include "nav/service/http/overlay.h"

#include <limits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "nav/inspection.h"
#include "nav/service/commands/field_values.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/http/lattice.h"
#include "nav/service/http/packet.h"

namespace flownav::service {
namespace {

constexpr int kMostOverlaySamples = 512;
constexpr size_t kTwinCacheBytes = size_t{32} << 20;
// For one request, so that a huge map does not hold up the ticks.
constexpr int kOverlayVisits = 4096;

struct Survey {
  std::vector<uint32_t> regions = {};  // For each sample.
  std::vector<Vec2> roomy = {};        // The samples that have a region, in order.
};

absl::StatusOr<Survey> SurveyRegions(NavigationManager& world, const Lattice& lattice,
                                     Mover mover) {
  Survey survey;
  absl::flat_hash_map<uint64_t, uint32_t> numbers = {{0, 0}};
  for (int y = 0; y < lattice.rows; ++y) {
    for (int x = 0; x < lattice.columns; ++x) {
      const Vec2 point = world.grid().CenterOf(lattice.CellOf(x, y, world.grid()));
      FLOWNAV_ASSIGN_OR_RETURN(const uint64_t region, internal::RegionAt(world, point, mover));
      const auto next = static_cast<uint32_t>(numbers.size());
      survey.regions.push_back(numbers.try_emplace(region, next).first->second);
      if (region != 0) survey.roomy.push_back(point);
    }
  }
  return survey;
}

// Places with no room are left out, since a sample there searches for the way out.
void AddFlow(FlowField& field, const Survey& survey, Packet& packet) {
  std::vector<float> costs;
  std::vector<int8_t> directions;
  auto point = survey.roomy.begin();
  for (const uint32_t region : survey.regions) {
    const FlowSample sample = region != 0 ? field.Sample(*point++) : FlowSample{};
    costs.push_back(sample.cost);
    directions.push_back(static_cast<int8_t>(sample.direction.x * 127));
    directions.push_back(static_cast<int8_t>(sample.direction.y * 127));
  }
  packet.Add("costs", costs);
  packet.Add("directions", directions);
}

}  // namespace

absl::StatusOr<std::string> Overlays::Write(Session& session, const Argument& request) {
  FLOWNAV_RETURN_IF_ERROR(request.AllowKeys(WithMoverKeys({"lattice", "goal"})));
  FLOWNAV_ASSIGN_OR_RETURN(const Lattice lattice,
                           ReadLattice(request["lattice"], kMostOverlaySamples));
  FLOWNAV_ASSIGN_OR_RETURN(const Mover mover, ReadMover(request));
  FLOWNAV_RETURN_IF_ERROR(CatchUp(session));

  Packet packet;
  FLOWNAV_ASSIGN_OR_RETURN(const Survey survey, SurveyRegions(*twin_, lattice, mover));
  packet.Add("regions", survey.regions);
  bool ready = true;
  if (request["goal"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(const Vec2 goal, ReadPoint(request["goal"]));
    FLOWNAV_ASSIGN_OR_RETURN(FlowField field, twin_->GetField({.goal = Goal::At(goal),
                                                               .profile = mover.profile,
                                                               .radius = mover.radius}));
    ready = field.Prefetch(survey.roomy, kOverlayVisits);
    if (ready) AddFlow(field, survey, packet);
  }
  packet.header()["ready"] = ready;
  return std::move(packet).Take();
}

absl::Status Overlays::CatchUp(Session& session) {
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager* const world, session.RequireWorld());
  if (twin_ && world_id_ == session.world_id()) return twin_->Restore(world->Snapshot());
  FLOWNAV_ASSIGN_OR_RETURN(
      twin_, CopyWorld(world->grid(), world->Snapshot(), {.field_cache_bytes = kTwinCacheBytes}));
  world_id_ = session.world_id();
  return absl::OkStatus();
}

}  // namespace flownav::service
