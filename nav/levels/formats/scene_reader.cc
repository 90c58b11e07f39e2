#include <set>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/formats/scene.h"
#include "nav/levels/formats/affine.h"
#include "nav/levels/formats/json_document.h"
#include "nav/levels/formats/node.h"
#include "nav/levels/formats/read_file.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/utf8_path.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

float FullSize(const Node& component, std::string_view key) {
  const double half = component.Number(key, 1);
  if (half < 0) component.Fail(absl::StrFormat("\"%s\" must be 0 or more, not %g", key, half));
  return 2 * static_cast<float>(half);  // So that it can be halved exactly.
}

Obstacle ObstacleOf(const std::string& name, const Node& mesh, const Node& component) {
  const std::vector<double> position = mesh.Numbers("position", 3);
  Obstacle obstacle = {
      .position = Point{position[0], position[2]}.ToVec2(),
      .shape = Rectangle{FullSize(component, "halfWidth"), FullSize(component, "halfDepth")},
      .blocks_sight = component.Flag("blocksSight", true),
      .blocks_bullets = component.Flag("blocksBullets", true),
      .name = name};
  if (position[1] != 0) obstacle.properties["y"] = TextOf(position[1]);
  return obstacle;
}

void ReadSceneEntity(const std::string& name, const Node& entity, EntityScene& scene) {
  if (!entity.json().is_object()) {
    scene.warnings.push_back(entity.place() + ": it is skipped, since it is not an object");
    return;
  }
  const Node components = entity.Member("components");
  if (!components.Has("MeshPrimitive")) {
    scene.warnings.push_back(entity.place() + ": it is skipped, since it has no MeshPrimitive");
  } else if (components.Has("Obstacle")) {
    scene.obstacles.push_back(
        ObstacleOf(name, components.Member("MeshPrimitive"), components.Member("Obstacle")));
  }
}

}  // namespace

absl::StatusOr<EntityScene> ParseScene(std::string_view text, std::string_view name) {
  absl::Status status;
  const nlohmann::json nothing;
  const Node root(nothing, std::string(name), status);
  EntityScene scene;
  std::set<std::string> seen;
  bool any_components = false;
  // One entity at a time, since the tree of a whole scene is many times the size of its obstacles.
  const auto read_entity = [&](const std::string& key, const nlohmann::json& value) {
    const Node entity = root.Inner(value).Called("entity " + QuoteName(key));
    if (!seen.insert(key).second) entity.Fail("two entities have this name");
    any_components |= entity.Has("components");
    ReadSceneEntity(key, entity, scene);
    CheckObstacleCount(entity, scene.obstacles.size());
    return status;
  };
  FLOWNAV_ASSIGN_OR_RETURN(const nlohmann::json emptied, ParseJsonFile(text, name, read_entity));
  if (!emptied.is_object() || (!any_components && seen.contains("layers"))) {
    root.Fail("a scene must be an object of named entities, each with its \"components\"");
  }
  if (!status.ok()) return status;
  return scene;
}

absl::StatusOr<EntityScene> ReadScene(const std::filesystem::path& path,
                                      const std::optional<std::filesystem::path>& root) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string text, ReadPlainFile(path, root));
  return ParseScene(text, NameOfPath(path));
}

}  // namespace flownav::formats
