#include <set>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/formats/scene.h"
#include "flownav/limits.h"
#include "profiles/formats/affine.h"
#include "profiles/formats/json_document.h"
#include "profiles/formats/node.h"
#include "profiles/formats/read_file.h"
#include "profiles/formats/text.h"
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
  FLOWNAV_ASSIGN_OR_RETURN(const JsonDocument document, ParseJsonFile(text, name));
  absl::Status status;
  const Node root(document.root, std::string(name), status);
  EntityScene scene;
  std::set<std::string_view> seen;
  bool any_components = false;
  for (const std::string& key : document.keys) {
    const Node entity = root.Inner(document.root.at(key)).Called("entity " + QuoteName(key));
    if (!seen.insert(key).second) entity.Fail("two entities have this name");
    any_components |= entity.Has("components");
    ReadSceneEntity(key, entity, scene);
  }
  if (!document.root.is_object() || (!any_components && root.Has("layers"))) {
    root.Fail("a scene must be an object of named entities, each with its \"components\"");
  }
  if (scene.obstacles.size() > kMaxObstacles) {
    root.Fail(absl::StrFormat("there are more obstacles than the limit of %d", kMaxObstacles),
              absl::StatusCode::kResourceExhausted);
  }
  if (!status.ok()) return status;
  return scene;
}

absl::StatusOr<EntityScene> ReadScene(const std::filesystem::path& path,
                                      const std::optional<std::filesystem::path>& root) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string text, ReadPlainFile(path, root));
  return ParseScene(text, path.string());
}

}  // namespace flownav::formats
