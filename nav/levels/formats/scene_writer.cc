#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>

#include "absl/strings/str_format.h"
#include "flownav/collision.h"
#include "flownav/formats/scene.h"
#include "nav/levels/formats/node.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

// The fewest digits that read back as the same number.
template <class Number>
std::string Digits(Number number) {
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

// A name that is given keeps its first holder, even against one that is made up before it.
std::vector<std::string> EntityNames(absl::Span<const Obstacle> obstacles) {
  std::vector<std::string> names(obstacles.size());
  std::set<std::string> taken;
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string& name = obstacles[i].name;
    if (IsUtf8(name) && taken.insert(name).second) names[i] = name;
  }
  int number = 0;
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string& given = obstacles[i].name;
    const std::string stem = given.empty() || !IsUtf8(given) ? "Obstacle" : given;
    while (names[i].empty()) {
      const std::string name = absl::StrFormat("%s_%d", stem, ++number);
      if (taken.insert(name).second) names[i] = name;
    }
  }
  return names;
}

struct UprightBox {
  Vec2 center = {};
  Vec2 half = {};
  bool exact = false;
};

absl::StatusOr<UprightBox> UprightBoxOf(const Obstacle& obstacle) {
  const Compound placed = {{{obstacle.shape, obstacle.offset}}};
  const absl::StatusOr<Box> bounds = BoundsOf(placed, obstacle.position, obstacle.rotation);
  if (!bounds.ok()) return bounds.status();

  const auto* box = std::get_if<Rectangle>(&obstacle.shape);
  const Vec2 axis = Rotated({1, 0}, obstacle.rotation);
  if (box == nullptr || (axis.x != 0 && axis.y != 0)) {
    return UprightBox{bounds->low * 0.5f + bounds->high * 0.5f,
                      bounds->high * 0.5f - bounds->low * 0.5f};
  }
  const Vec2 half = {std::max(0.0f, box->width / 2), std::max(0.0f, box->height / 2)};
  return UprightBox{obstacle.position + Rotated(obstacle.offset, obstacle.rotation),
                    axis.y == 0 ? half : Vec2{half.y, half.x}, true};
}

std::string EntityText(const std::string& name, const Obstacle& obstacle, const UprightBox& box) {
  const auto height = obstacle.properties.find("y");
  const double y =
      height == obstacle.properties.end() ? 0 : ParseNumber(height->second).value_or(0);
  return absl::StrFormat(
      R"(  %s: {
    "components": {
      "MeshPrimitive": {"position": [%s, %s, %s]},
      "Obstacle": {"halfWidth": %s, "halfDepth": %s, "blocksSight": %s, "blocksBullets": %s}
    }
  })",
      nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
      Digits(box.center.x), Digits(y), Digits(box.center.y), Digits(box.half.x), Digits(box.half.y),
      TextOf(obstacle.blocks_sight), TextOf(obstacle.blocks_bullets));
}

}  // namespace

absl::StatusOr<SceneText> FormatScene(absl::Span<const Obstacle> obstacles) {
  const std::vector<std::string> names = EntityNames(obstacles);
  SceneText scene;
  for (size_t i = 0; i < obstacles.size(); ++i) {
    const Obstacle& obstacle = obstacles[i];
    const std::string place = "obstacle " + QuoteName(names[i]);
    const absl::StatusOr<UprightBox> box = UprightBoxOf(obstacle);
    if (!box.ok()) {
      return absl::InvalidArgumentError(absl::StrFormat("%s: %s", place, box.status().message()));
    }
    if (!obstacle.solid() || !obstacle.active) {
      scene.warnings.push_back(absl::StrFormat("%s: it is left out, since it is %s", place,
                                               obstacle.active ? "not solid" : "inactive"));
      continue;
    }
    if (!box->exact) {
      scene.warnings.push_back(place + ": it is no upright rectangle, so its bounds are written");
    }
    scene.text += scene.text.empty() ? "{\n" : ",\n";
    scene.text += EntityText(names[i], obstacle, *box);
  }
  scene.text += scene.text.empty() ? "{}\n" : "\n}\n";
  return scene;
}

}  // namespace flownav::formats
