#include "nav/bindings/c/map_info.h"

#include <utility>

#include "nav/bindings/c/features.h"
#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"
#include "profiles/grid/checks.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_FORMAT_PNG == static_cast<int>(formats::MapFormat::kPng));
static_assert(FLOWNAV_ORIENTATION_OBLIQUE == static_cast<int>(formats::MapOrientation::kOblique));
static_assert(FLOWNAV_LAYER_IMAGE == static_cast<int>(formats::MapLayerKind::kImage));
static_assert(FLOWNAV_NAME_SHAPES == static_cast<int>(formats::MapNameKind::kShapes));

struct MapItemLender {
  Loan& loan;

  flownav_map_layer operator()(const formats::MapLayer& layer) const {
    return {.tiles = layer.tiles,
            .objects = layer.objects,
            .name = loan.Text(layer.name),
            .group = loan.Text(layer.group),
            .class_name = loan.Text(layer.class_name),
            .kind = static_cast<uint32_t>(layer.kind)};
  }
  flownav_map_class operator()(const formats::MapClass& found) const {
    return {.tiles = found.tiles, .objects = found.objects, .name = loan.Text(found.name)};
  }
  flownav_map_value operator()(const formats::MapValue& value) const {
    return {.value = value.value,
            .tiles = value.tiles,
            .layer = loan.Text(value.layer),
            .name = loan.Text(value.name),
            .group = loan.Text(value.group)};
  }
  flownav_map_level operator()(const formats::MapLevel& level) const {
    return {.name = loan.Text(level.name),
            .world = loan.Text(level.world),
            .bounds = ToC(level.bounds),
            .depth = level.depth,
            .loaded = level.loaded};
  }
  flownav_map_match operator()(const formats::MapMatch& match) const {
    return {.tiles = match.tiles,
            .objects = match.objects,
            .name = loan.Text(match.name),
            .profile = match.profile,
            .convention = match.convention,
            .has_cost = match.cost.has_value(),
            .cost = match.cost.value_or(0)};
  }
  flownav_map_outcome operator()(const formats::MapOutcome& outcome) const {
    return {.count = outcome.count,
            .blocked = outcome.blocked,
            .costly = outcome.costly,
            .see_through = outcome.see_through,
            .name = loan.Text(outcome.name),
            .profile = outcome.profile,
            .kind = static_cast<uint32_t>(outcome.kind),
            .has_cost = outcome.cost.has_value(),
            .cost = outcome.cost.value_or(0)};
  }
};

template <class Map>
flownav_result Project(const char* function, flownav_projection given, const flownav_vec2* points,
                       uint32_t count, flownav_vec2* results, Map map) {
  return CallWith<FLOWNAV_FEATURE_FORMATS>(function, [&](auto...) {
    FLOWNAV_REQUIRE_ARRAY(points, count);
    FLOWNAV_REQUIRE_ARRAY(results, count);
    FLOWNAV_RETURN_IF_ERROR(internal::CheckPositive("tile_width", given.tile_width));
    FLOWNAV_RETURN_IF_ERROR(internal::CheckPositive("tile_height", given.tile_height));
    FLOWNAV_RETURN_IF_ERROR(internal::CheckFinite("origin", FromC(given.origin)));
    const formats::IsometricProjection projection = {given.tile_width, given.tile_height,
                                                     FromC(given.origin)};
    for (uint32_t i = 0; i < count; ++i) results[i] = ToC(map(projection, FromC(points[i])));
    return absl::OkStatus();
  });
}

}  // namespace

flownav_map_info LendMapInfo(const formats::MapInfo& info, Loan& loan) {
  const MapItemLender lend = {loan};
  const auto view = info.isometric.value_or(formats::IsometricProjection{0, 0});
  return {.struct_size = 0,
          .format = static_cast<uint32_t>(info.format),
          .orientation = static_cast<uint32_t>(info.orientation),
          .infinite = info.infinite,
          .tiles = ToC(info.tiles),
          .tile_size = ToC(info.tile_size),
          .has_projection = info.isometric.has_value(),
          .projection = {view.tile_width, view.tile_height, ToC(view.origin)},
          .layer_count = CountOf(info.layers),
          .class_count = CountOf(info.classes),
          .value_count = CountOf(info.values),
          .level_count = CountOf(info.levels),
          .match_count = CountOf(info.matches),
          .see_through_count = CountOf(info.see_through),
          .outcome_count = CountOf(info.outcomes),
          .layers = loan.List(info.layers, lend),
          .classes = loan.List(info.classes, lend),
          .values = loan.List(info.values, lend),
          .levels = loan.List(info.levels, lend),
          .matches = loan.List(info.matches, lend),
          .see_through = loan.List(info.see_through, lend),
          .outcomes = loan.List(info.outcomes, lend)};
}

flownav_tile_classes LendTileClasses(formats::TileClasses classes, Loan& loan) {
  classes.names.insert(classes.names.begin(), "");
  const formats::TileClasses& kept = loan.Keep(std::move(classes));
  return {.names = loan.List(kept.names, [](const std::string& name) { return name.c_str(); }),
          .cells = kept.cells.data(),
          .name_count = CountOf(kept.names),
          .cell_count = CountOf(kept.cells)};
}

extern "C" {

FLOWNAV_API flownav_result flownav_map_info_init(flownav_map_info* info, uint32_t size) {
  return Initialise(__func__, info, size, {});
}

FLOWNAV_API flownav_result flownav_world_map_info(flownav_world world, flownav_map_info* info) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("info", info));
    if (!self.map.info) return absl::FailedPreconditionError("the world was not made from a map");
    WriteStruct(*self.map.info, info, SizeOf(info));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_world_tile_classes(flownav_world world,
                                                      flownav_tile_classes* classes) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(classes);
    if (!self.map.tile_classes) {
      return absl::FailedPreconditionError(
          "the world was not made from a map with the option tile_classes");
    }
    *classes = *self.map.tile_classes;
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_projection_to_screen(flownav_projection projection,
                                                        const flownav_vec2* points, uint32_t count,
                                                        flownav_vec2* results) {
  return Project(__func__, projection, points, count, results,
                 [](const auto& view, Vec2 point) { return view.ToScreen(point); });
}

FLOWNAV_API flownav_result flownav_projection_to_logical(flownav_projection projection,
                                                         const flownav_vec2* points, uint32_t count,
                                                         flownav_vec2* results) {
  return Project(__func__, projection, points, count, results,
                 [](const auto& view, Vec2 point) { return view.ToLogical(point); });
}

}  // extern "C"
}  // namespace flownav::c_api
