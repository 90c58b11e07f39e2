// A small world with its 3D view, and the colliders that the tests build it from.
#pragma once

#include <cmath>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "flownav/world3d/world3d.h"
#include "tests/support/expect.h"
#include "tests/support/random.h"

namespace flownav {

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
  return out << "(" << v.x << ", " << v.y << ", " << v.z << ")";
}
inline std::ostream& operator<<(std::ostream& out, const KinematicBody& body) {
  return out << body.position << " going " << body.velocity << (body.grounded ? ", grounded" : "");
}

namespace test {

using Cells = std::vector<Cell>;

inline Cells CellsIn(CellRect rect) {
  Cells cells;
  for (int y = 0; y < rect.rows; ++y) {
    for (int x = 0; x < rect.columns; ++x) cells.push_back({rect.x + x, rect.y + y});
  }
  return cells;
}

inline Collider Block(Vec3 low, Vec3 high) {
  return {.position = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2},
          .shape = BoxCollider{{(high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2}}};
}

inline Collider AsGround(Collider collider) {
  collider.ground = true;
  return collider;
}

inline void AddQuad(MeshCollider& mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto first = static_cast<uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), {a, b, c, d});
  for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
}

// Each face has its own vertices, as in a mesh made for drawing.
inline void AddCuboid(MeshCollider& mesh, Vec3 l, Vec3 h) {
  AddQuad(mesh, l, {h.x, l.y, l.z}, {h.x, l.y, h.z}, {l.x, l.y, h.z});
  AddQuad(mesh, h, {h.x, h.y, l.z}, {l.x, h.y, l.z}, {l.x, h.y, h.z});
  AddQuad(mesh, l, {l.x, h.y, l.z}, {h.x, h.y, l.z}, {h.x, l.y, l.z});
  AddQuad(mesh, h, {l.x, h.y, h.z}, {l.x, l.y, h.z}, {h.x, l.y, h.z});
  AddQuad(mesh, l, {l.x, l.y, h.z}, {l.x, h.y, h.z}, {l.x, h.y, l.z});
  AddQuad(mesh, h, {h.x, l.y, h.z}, {h.x, l.y, l.z}, {h.x, h.y, l.z});
}

inline MeshCollider Cuboid(Vec3 low, Vec3 high) {
  MeshCollider mesh;
  AddCuboid(mesh, low, high);
  return mesh;
}

// Ground from (0, 0) to (side, side), with a height at each whole x and z.
inline Collider Hills(int side, const std::function<float(float x, float z)>& height) {
  HeightfieldCollider field = {.rows = side + 1, .columns = side + 1};
  for (const Cell at : CellsIn({0, 0, side + 1, side + 1})) {
    field.heights.push_back(height(at.x, at.y));
  }
  return {.position = {side / 2.0f, 0, side / 2.0f}, .shape = field, .ground = true};
}

inline Quaternion AboutZ(float angle) { return {0, 0, std::sin(angle / 2), std::cos(angle / 2)}; }

inline Vec3 RandomVec3(Random& random, float low, float high) {
  return {random.Real(low, high), random.Real(low, high), random.Real(low, high)};
}

inline Quaternion RandomTurn(Random& random) {
  if (random.Percent(25)) return {};
  if (random.Percent(33)) return Yaw(random.Real(0, 6));
  const Vec3 axis = RandomVec3(random, -1, 1);
  return {axis.x, axis.y, axis.z, random.Real(0.1f, 1)};
}

inline ColliderShape RandomSolid(Random& random) {
  const Vec3 half = RandomVec3(random, 0.2f, 2.5f);
  switch (random.Int(0, 4)) {
    case 0:
      return BoxCollider{half};
    case 1:
      return SphereCollider{half.x};
    case 2:
      return CapsuleCollider{half.x / 2, half.y};
    case 3:
      return Cuboid({-half.x, -half.y, -half.z}, half);
    default:
      HullCollider hull;
      for (int i = 0; i < 8; ++i) hull.points.push_back(RandomVec3(random, -2.5f, 2.5f));
      return hull;
  }
}

struct Stage {
  explicit Stage(float side = 16, float cell_size = 1, Vec2 origin = {})
      : nav(NavigationManager::Create({side, side, cell_size, origin}).value()), world(nav) {}

  ColliderId Add(const Collider& collider) {
    const absl::StatusOr<ColliderId> id = world.AddCollider(collider);
    EXPECT_OK(id);
    return id.value_or(ColliderId{});
  }

  Cells Blocked(uint8_t profile = 0) {
    Cells cells = CellsIn(nav.grid().bounds());
    std::erase_if(cells, [&](Cell cell) { return !nav.GetProfile(profile).IsBlocked(cell); });
    return cells;
  }

  // Each cell's cost, or 0 where it is blocked.
  std::vector<float> Costs(uint8_t profile = 0) {
    const GridProfile& cells = nav.GetProfile(profile);
    std::vector<float> costs;
    for (const Cell cell : CellsIn(nav.grid().bounds())) {
      costs.push_back(cells.IsBlocked(cell) ? 0 : cells.GetCost(cell));
    }
    return costs;
  }

  bool Reaches(Vec2 from, Vec2 to) { return nav.queries().IsReachable(from, to).value(); }
  bool Sees(Vec2 from, Vec2 to) { return nav.queries().IsLineClear({from, to}).value(); }
  float Height(float x, float z) { return world.GroundHeight({x, z}).value(); }

  NavigationManager nav;
  World3d world;
};

}  // namespace test
}  // namespace flownav
