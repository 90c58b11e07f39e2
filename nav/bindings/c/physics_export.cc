// Cells, tiles and obstacles as the shapes that a physics engine takes.
#include "flownav/physics_export.h"

#include <climits>
#include <utility>

#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/tile_layers.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_FORM_OUTLINES == static_cast<int>(ExportForm::kOutlines));

flownav_export_options DefaultExportOptions() {
  const PhysicsMaterial physics;
  flownav_export_options options = {};
  options.max_vertices = ShapeExportOptions{}.max_vertices;
  options.friction = physics.friction;
  options.density = physics.density;
  options.groups = ToC(physics.groups);
  return options;
}

absl::Status AddMaterial(const flownav_material& given, MaterialResolver& materials) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("class_name", given.class_name, 1));
  const auto [entry, is_new] = materials.classes.try_emplace(given.class_name);
  if (!is_new) return GivenTwice(given.class_name);
  MaterialOverride& material = entry->second;
  FLOWNAV_ASSIGN_OR_RETURN(material.friction,
                           ReadFlagged("friction", given.has_friction, given.friction));
  FLOWNAV_ASSIGN_OR_RETURN(material.restitution,
                           ReadFlagged("restitution", given.has_restitution, given.restitution));
  FLOWNAV_ASSIGN_OR_RETURN(material.density,
                           ReadFlagged("density", given.has_density, given.density));
  FLOWNAV_RETURN_IF_ERROR(CheckFlag("sensor", given.has_sensor, given.sensor == 0));
  if (given.has_sensor != 0) material.sensor = given.sensor != 0;
  const CollisionGroups groups = FromC(given.groups);
  FLOWNAV_RETURN_IF_ERROR(CheckFlag("groups", given.has_groups, groups == CollisionGroups{0, 0}));
  if (given.has_groups != 0) material.groups = groups;
  return absl::OkStatus();
}

// C has one struct for the options of every export.
struct ExportOptions {
  CellExportOptions cells;
  ShapeExportOptions shapes;
};

absl::StatusOr<ExportOptions> ReadExportOptions(const flownav_export_options* options) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_export_options given,
                           ReadOptions("options", options, DefaultExportOptions()));
  if (given.form > FLOWNAV_FORM_OUTLINES) return UnknownConstant("form", given.form);
  MaterialResolver materials = {.defaults = {given.friction, given.restitution, given.density,
                                             given.sensor != 0, FromC(given.groups)}};
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("materials", given.materials, given.material_count));
  for (uint32_t i = 0; i < given.material_count; ++i) {
    FLOWNAV_RETURN_IF_ERROR(AtIndex("materials", i, AddMaterial(given.materials[i], materials)));
  }
  ExportOptions result = {
      {.form = static_cast<ExportForm>(given.form), .materials = materials},
      {static_cast<int>(std::min<uint32_t>(given.max_vertices, INT_MAX)), materials}};
  FLOWNAV_RETURN_IF_ERROR(CheckFlag("chunks", given.has_chunks, given.chunk_count == 0));
  if (given.has_chunks != 0) {
    FLOWNAV_ASSIGN_OR_RETURN(result.cells.chunks, ReadChunks(given.chunks, given.chunk_count));
  }
  return result;
}

flownav_physics PhysicsToC(const PhysicsMaterial& physics) {
  return {physics.friction, physics.restitution, physics.density, physics.sensor,
          ToC(physics.groups)};
}

template <class T>
std::vector<T> Joined(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

struct ExportLender {
  Loan& loan;

  const flownav_shape_part* Parts(const std::vector<ShapePart>& parts) const {
    return loan.Keep(LentShape()).Lend(Shape(Compound{parts})).parts;
  }
  flownav_exported_box operator()(const ExportedBox& box) const {
    return {box.user, loan.Text(box.material), ToC(box.cells), ToC(box.box),
            PhysicsToC(box.physics)};
  }
  flownav_exported_outline operator()(const ExportedOutline& outline) const {
    return {outline.user,
            loan.Text(outline.material),
            loan.List(outline.points, kToC),
            CountOf(outline.points),
            outline.hole,
            PhysicsToC(outline.physics)};
  }
  flownav_exported_chunk operator()(const ExportedChunk& chunk) const {
    const std::vector<ExportedBox> boxes = Joined(chunk.boxes, chunk.sensor_boxes);
    const std::vector<ExportedOutline> outlines = Joined(chunk.outlines, chunk.sensor_outlines);
    return {ToC(chunk.chunk), loan.List(boxes, *this), loan.List(outlines, *this), CountOf(boxes),
            CountOf(outlines)};
  }
  flownav_exported_obstacle operator()(const ExportedObstacle& obstacle) const {
    return {ToC(obstacle.id), obstacle.user, Parts(obstacle.parts), CountOf(obstacle.parts),
            PhysicsToC(obstacle.physics)};
  }

  flownav_exported All(const std::vector<ExportedChunk>& chunks) const {
    return {loan.List(chunks, *this), nullptr, nullptr, CountOf(chunks), 0, 0};
  }
  flownav_exported All(const std::vector<ExportedObstacle>& obstacles) const {
    return {nullptr, loan.List(obstacles, *this), nullptr, 0, CountOf(obstacles), 0};
  }
  flownav_exported All(const std::vector<ShapePart>& parts) const {
    return {nullptr, nullptr, Parts(parts), 0, 0, CountOf(parts)};
  }
};

// `make` takes the ExportOptions, and gives a StatusOr of any of the three lists.
template <class Make>
absl::Status Export(World& world, const flownav_export_options* options, flownav_exported* exported,
                    Make make) {
  FLOWNAV_REQUIRE(exported);
  FLOWNAV_ASSIGN_OR_RETURN(const ExportOptions how, ReadExportOptions(options));
  FLOWNAV_ASSIGN_OR_RETURN(const auto list, make(how));
  world.lent_export = {};
  *exported = ExportLender{world.lent_export}.All(list);
  return absl::OkStatus();
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_export_options_init(flownav_export_options* options,
                                                       uint32_t size) {
  return Initialise(__func__, options, size, DefaultExportOptions());
}

FLOWNAV_API flownav_result flownav_export_cells(flownav_world world, uint32_t profile,
                                                const flownav_tile_layout* layout,
                                                const flownav_export_options* options,
                                                flownav_exported* exported) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t index, ReadByte("profile", profile));
    FLOWNAV_ASSIGN_OR_RETURN(const TileLayout tiling, ReadTileLayout(layout));
    return Export(self, options, exported, [&](const ExportOptions& how) {
      return ExportCells(self.nav.GetProfile(index), how.cells, tiling);
    });
  });
}

FLOWNAV_API flownav_result flownav_export_tiles(flownav_tile_layer layer,
                                                const flownav_export_options* options,
                                                flownav_exported* exported) {
  return Call(__func__, layer, [&](World& world, Tiles& self) {
    return Export(world, options, exported, [&](const ExportOptions& how) {
      return ExportTiles(world.nav.grid(), self.layer->tiles, how.cells);
    });
  });
}

FLOWNAV_API flownav_result flownav_export_obstacles(flownav_world world,
                                                    const flownav_export_options* options,
                                                    flownav_exported* exported) {
  return Call(__func__, world, [&](World& self) {
    return Export(self, options, exported,
                  [&](const ExportOptions& how) { return ExportObstacles(self.nav, how.shapes); });
  });
}

FLOWNAV_API flownav_result flownav_export_obstacles_by_id(flownav_world world,
                                                          const flownav_obstacle_id* ids,
                                                          uint32_t count,
                                                          const flownav_export_options* options,
                                                          flownav_exported* exported) {
  return Call(__func__, world, [&](World& self) {
    const auto read = [](flownav_obstacle_id id) { return ObstacleId{id}; };
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<ObstacleId> which,
                             ReadArray<ObstacleId>("ids", ids, count, read));
    return Export(self, options, exported, [&](const ExportOptions& how) {
      return ExportObstaclesById(self.nav, which, how.shapes);
    });
  });
}

FLOWNAV_API flownav_result flownav_export_shape(flownav_world world, const flownav_shape* shape,
                                                flownav_vec2 position, float rotation,
                                                const flownav_export_options* options,
                                                flownav_exported* exported) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(shape);
    FLOWNAV_ASSIGN_OR_RETURN(const Shape whole, ReadShape(*shape));
    return Export(self, options, exported, [&](const ExportOptions& how) {
      return ExportShape(whole, FromC(position), rotation, how.shapes);
    });
  });
}

}  // extern "C"
}  // namespace flownav::c_api
