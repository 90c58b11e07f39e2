// Rays, reachability and previews.
#include "nav/bindings/c/fields.h"
#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/obstacles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_RAY_MOVEMENT == static_cast<int>(LinePurpose::kMovement));

flownav_ray DefaultRay() {
  flownav_ray ray = {};
  ray.groups = ToC(CollisionGroups{});
  return ray;
}

absl::StatusOr<Mover> ReadMover(flownav_mover mover) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadByte("profile", mover.profile));
  return Mover{profile, mover.radius};
}

absl::StatusOr<Ray> ReadRay(const flownav_ray* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_ray ray, ReadStruct("the ray", given, DefaultRay()));
  if (ray.purpose > FLOWNAV_RAY_MOVEMENT) return UnknownConstant("purpose", ray.purpose);
  FLOWNAV_ASSIGN_OR_RETURN(const Mover mover, ReadMover(ray.mover));
  return Ray{.from = FromC(ray.from),
             .to = FromC(ray.to),
             .purpose = static_cast<LinePurpose>(ray.purpose),
             .mover = mover,
             .groups = FromC(ray.groups),
             .ignore = {ray.ignore}};
}

// Writes no answer until all the rays have one.
template <class Answer, class Ask>
absl::Status AnswerRays(const flownav_ray* rays, uint32_t count, Answer* answers, Ask ask) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Ray> all,
                           ReadStructArray("rays", rays, count, ReadRay));
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Answer> found,
                           ReadArray<Answer>("rays", all.data(), count, ask));
  std::copy(found.begin(), found.end(), answers);
  return absl::OkStatus();
}

absl::StatusOr<flownav_ray_hit> Cast(Queries& queries, const Ray& ray) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::optional<RayHit> hit, queries.Raycast(ray));
  if (!hit) return flownav_ray_hit{};
  return flownav_ray_hit{.hit = 1,
                         .distance = hit->distance,
                         .point = ToC(hit->point),
                         .normal = ToC(hit->normal),
                         .obstacle = hit->obstacle.value,
                         .user = hit->user};
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_ray_init(flownav_ray* ray, uint32_t size) {
  return Initialise(__func__, ray, size, DefaultRay());
}

FLOWNAV_API flownav_result flownav_query_lines_clear(flownav_world world, const flownav_ray* rays,
                                                     uint32_t count, flownav_bool* clear) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE_ARRAY(clear, count);
    return AnswerRays(rays, count, clear,
                      [&](const Ray& ray) { return self.nav.queries().IsLineClear(ray); });
  });
}

FLOWNAV_API flownav_result flownav_query_raycast(flownav_world world, const flownav_ray* rays,
                                                 uint32_t count, flownav_ray_hit* hits) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE_ARRAY(hits, count);
    return AnswerRays(rays, count, hits,
                      [&](const Ray& ray) { return Cast(self.nav.queries(), ray); });
  });
}

FLOWNAV_API flownav_result flownav_query_reachable(flownav_world world, flownav_vec2 from,
                                                   flownav_vec2 to, flownav_mover mover,
                                                   flownav_bool* reachable) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(reachable);
    FLOWNAV_ASSIGN_OR_RETURN(const Mover who, ReadMover(mover));
    FLOWNAV_ASSIGN_OR_RETURN(*reachable,
                             self.nav.queries().IsReachable(FromC(from), FromC(to), who));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_query_nearest_reachable(flownav_world world, flownav_vec2 from,
                                                           flownav_vec2 to, flownav_mover mover,
                                                           flownav_vec2* nearest) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(nearest);
    FLOWNAV_ASSIGN_OR_RETURN(const Mover who, ReadMover(mover));
    FLOWNAV_ASSIGN_OR_RETURN(const Vec2 place,
                             self.nav.queries().NearestReachable(FromC(from), FromC(to), who));
    *nearest = ToC(place);
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_query_find_path(flownav_world world, flownav_vec2 from,
                                                   flownav_vec2 to, flownav_mover mover,
                                                   flownav_vec2* points, flownav_link_id* links,
                                                   uint32_t capacity, uint32_t* count,
                                                   float* cost) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const Mover who, ReadMover(mover));
    FLOWNAV_ASSIGN_OR_RETURN(const Path path,
                             self.nav.queries().FindPath(FromC(from), FromC(to), who));
    FLOWNAV_RETURN_IF_ERROR(WriteList("points", path.points, points, capacity, count, kToC));
    if (links != nullptr && points != nullptr) {
      std::fill_n(links, path.points.size(), 0);
      for (const auto& [index, link] : path.links) links[index] = ToC(link);
    }
    if (cost != nullptr) *cost = path.cost;
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_query_prepare_routes(flownav_world world, flownav_mover mover) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const Mover who, ReadMover(mover));
    return self.nav.queries().PrepareRoutes(who);
  });
}

FLOWNAV_API flownav_result flownav_query_preview(flownav_world world,
                                                 const flownav_obstacle* obstacle,
                                                 const flownav_goal* goals, uint32_t goal_count,
                                                 const flownav_field_options* options,
                                                 const flownav_vec2* points, uint32_t count,
                                                 flownav_sample* after, flownav_bool* cuts_off) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(cuts_off);
    FLOWNAV_ASSIGN_OR_RETURN(const Obstacle planned, ReadObstacle(obstacle));
    FLOWNAV_ASSIGN_OR_RETURN(const FieldRequest request,
                             ReadFieldRequest(goals, goal_count, options));
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Vec2> from, ReadPoints("points", points, count));
    FLOWNAV_ASSIGN_OR_RETURN(const PlacementPreview preview,
                             self.nav.queries().PreviewObstacle(planned, request, from));
    if (after != nullptr) std::transform(preview.after.begin(), preview.after.end(), after, kToC);
    *cuts_off = preview.cuts_off;
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace flownav::c_api
