// Viewers, and what each team sees.
#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_EXPLORED == static_cast<int>(Visibility::kExplored));
static_assert(FLOWNAV_VISIBLE == static_cast<int>(Visibility::kVisible));

absl::StatusOr<Viewer> ReadViewer(const flownav_viewer* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_viewer viewer, ReadStruct("viewer", given, {}));
  Viewer result = {.position = FromC(viewer.position),
                   .sight_range = viewer.sight_range,
                   .over_walls = viewer.over_walls != 0,
                   .user = viewer.user};
  FLOWNAV_ASSIGN_OR_RETURN(result.team, ReadByte("team", viewer.team));
  FLOWNAV_ASSIGN_OR_RETURN(result.profile, ReadByte("profile", viewer.profile));
  return result;
}

flownav_result CallTeam(const char* function, flownav_world world, uint32_t team,
                        absl::FunctionRef<absl::Status(Vision&, uint8_t)> body) {
  return Call(function, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t index, ReadByte("team", team));
    return body(self.nav.vision(), index);
  });
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_viewer_init(flownav_viewer* viewer, uint32_t size) {
  return Initialise(__func__, viewer, size, {});
}

FLOWNAV_API flownav_result flownav_viewer_add(flownav_world world, const flownav_viewer* viewer,
                                              flownav_viewer_id* id) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(id);
    FLOWNAV_ASSIGN_OR_RETURN(const Viewer wanted, ReadViewer(viewer));
    FLOWNAV_ASSIGN_OR_RETURN(const ViewerId added, self.nav.vision().AddViewer(wanted));
    *id = added.value;
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_viewer_update(flownav_world world, flownav_viewer_id id,
                                                 const flownav_viewer* viewer) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const Viewer wanted, ReadViewer(viewer));
    return self.nav.vision().UpdateViewer({id}, wanted);
  });
}

FLOWNAV_API flownav_result flownav_viewer_remove(flownav_world world, flownav_viewer_id id) {
  return Call(__func__, world, [&](World& self) { return self.nav.vision().RemoveViewer({id}); });
}

FLOWNAV_API flownav_result flownav_viewer_get(flownav_world world, flownav_viewer_id id,
                                              flownav_viewer* viewer) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("viewer", viewer));
    FLOWNAV_ASSIGN_OR_RETURN(const Viewer found, self.nav.vision().GetViewer({id}));
    WriteStruct({.struct_size = 0,
                 .position = ToC(found.position),
                 .sight_range = found.sight_range,
                 .team = found.team,
                 .profile = found.profile,
                 .user = found.user,
                 .over_walls = found.over_walls,
                 .reserved = 0},
                viewer, SizeOf(viewer));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_viewers_list(flownav_world world, flownav_viewer_id* ids,
                                                uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("ids", self.nav.vision().ListViewers(), ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_vision_at(flownav_world world, uint32_t team,
                                             const flownav_vec2* points, uint32_t count,
                                             uint8_t* states) {
  return CallTeam(__func__, world, team, [&](Vision& vision, uint8_t index) {
    FLOWNAV_REQUIRE_ARRAY(points, count);
    FLOWNAV_REQUIRE_ARRAY(states, count);
    for (uint32_t i = 0; i < count; ++i) {
      states[i] = static_cast<uint8_t>(vision.At(index, FromC(points[i])));
    }
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_vision_read(flownav_world world, uint32_t team,
                                               flownav_rect rect, uint8_t* states, uint32_t count) {
  return CallTeam(__func__, world, team, [&](Vision& vision, uint8_t index) {
    FLOWNAV_REQUIRE_ARRAY(states, count);
    return vision.Read(index, FromC(rect), {states, count});
  });
}

FLOWNAV_API flownav_result flownav_vision_set_explored(flownav_world world, uint32_t team,
                                                       flownav_rect rect, flownav_bool explored) {
  return CallTeam(__func__, world, team, [&](Vision& vision, uint8_t index) {
    return vision.SetExplored(index, FromC(rect), explored != 0);
  });
}

}  // extern "C"
}  // namespace flownav::c_api
