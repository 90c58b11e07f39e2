// The 3D shapes of a level. Y is up, and the point (x, y, z) lies over the 2D point (x, z).
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "flownav/groups.h"
#include "flownav/ids.h"

namespace flownav {

inline constexpr int kMaxColliderPoints = 1 << 25;  // Points, heights and triangles in one.
inline constexpr float kMaxCoordinate3d = 1e18f;    // World units, either side of zero.

using ColliderId = Id<struct ColliderTag>;

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
};

// It need not be of unit length, but must not be zero.
struct Quaternion {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  friend constexpr bool operator==(Quaternion, Quaternion) = default;
};

// The turn about Y that matches an obstacle's finite `rotation`: +x goes toward +z.
Quaternion Yaw(float rotation);

// With one half extent of zero it is a sheet.
struct BoxCollider {
  Vec3 half_extents = {};

  friend bool operator==(const BoxCollider&, const BoxCollider&) = default;
};

struct SphereCollider {
  float radius = 0;

  friend bool operator==(const SphereCollider&, const SphereCollider&) = default;
};

// It stands along Y.
struct CapsuleCollider {
  float radius = 0;
  float half_height = 0;  // From its centre to the centre of an end.

  // The one that is `height` tall in all, or a sphere if its radius leaves no room for that.
  static constexpr CapsuleCollider OfHeight(float radius, float height) {
    const bool squat = height >= 0 && height < 2 * radius;
    return {radius, squat ? 0 : height / 2 - radius};
  }

  friend bool operator==(const CapsuleCollider&, const CapsuleCollider&) = default;
};

// The convex hull of the points, which needs four that are not in one plane.
struct HullCollider {
  std::vector<Vec3> points = {};

  friend bool operator==(const HullCollider&, const HullCollider&) = default;
};

// Each connected piece that is watertight is solid, and any other is a sheet with no inside.
// Vertices at the same place count as one. Either winding is accepted, and so are triangles with no
// area.
struct MeshCollider {
  std::vector<Vec3> vertices = {};
  std::vector<uint32_t> indices = {};  // Three for each triangle.
  bool hollow = false;  // Makes all of it a sheet, so that a sealed room has space inside.

  friend bool operator==(const MeshCollider&, const MeshCollider&) = default;
};

// A grid of heights, centred on its origin in x and z, and solid all the way down. Each square is
// two triangles that meet on the diagonal from its least x and z. It may turn only about Y.
struct HeightfieldCollider {
  int rows = 0;                     // Heights along z; at least 2.
  int columns = 0;                  // Heights along x; at least 2.
  std::vector<float> heights = {};  // Row by row.
  Vec3 scale = {1, 1, 1};           // x and z are the gaps between heights, and y multiplies them.

  friend bool operator==(const HeightfieldCollider&, const HeightfieldCollider&) = default;
};

struct ColliderPart;

// The union of its parts, which may be compounds too: up to kMaxNesting deep, and kMaxShapePoints
// parts in all.
struct CompoundCollider {
  std::vector<ColliderPart> parts;

  friend bool operator==(const CompoundCollider& a, const CompoundCollider& b);
};

// Later releases may add alternatives.
using ColliderShape = std::variant<BoxCollider, SphereCollider, CapsuleCollider, HullCollider,
                                   MeshCollider, HeightfieldCollider, CompoundCollider>;

// A shape that is turned about its own origin, and then moved.
struct ColliderPart {
  ColliderShape shape = {};
  Vec3 offset = {};
  Quaternion rotation = {};

  friend bool operator==(const ColliderPart&, const ColliderPart&) = default;
};

inline bool operator==(const CompoundCollider& a, const CompoundCollider& b) {
  return a.parts == b.parts;
}

struct Collider {
  Vec3 position = {};
  ColliderShape shape = {};
  Vec3 offset = {};          // From `position` to the shape's origin. It turns with the collider.
  Quaternion rotation = {};  // About `position`.
  // Units walk on top of it, and it makes no obstacle. A sphere or a capsule cannot be ground.
  bool ground = false;

  // These mean the same as in Obstacle.
  bool blocks_sight = true;
  bool blocks_bullets = true;
  bool active = true;
  CollisionGroups groups = {};
  std::string scene = {};
  uint64_t user = 0;
  std::string tag = {};  // See BodyOptions. It is the `class_name` of its obstacles.
  // It stops nothing, and makes a Sensor in place of obstacles, with `tag` as its name. That covers
  // where it stands between the ground and the head height of the lowest profile's walker. It
  // cannot also be ground.
  bool sensor = false;

  friend bool operator==(const Collider&, const Collider&) = default;
};

}  // namespace flownav
