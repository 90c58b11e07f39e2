// Footprints against a model that shares nothing with them: a signed distance for each shape, and a
// search of the space over each cell that halves it until the answer is certain.
#include <array>
#include <optional>
#include <queue>

#include "tests/nav/levels/world3d/stage.h"

namespace flownav::test {
namespace {

using Triple = std::array<double, 3>;

Triple Minus(Triple a, Triple b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double Inner(Triple a, Triple b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Triple TripleOf(Vec3 v) { return {v.x, v.y, v.z}; }

// Below 0 inside, and never changes faster than the point moves.
class DistanceModel {
 public:
  explicit DistanceModel(const Collider& collider) : collider_(collider) {
    const auto [x, y, z, w] = collider.rotation;
    const double s = 2.0 / (x * x + y * y + z * z + w * w);
    axes_ = {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
              {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
              {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
    const ColliderShape& shape = collider.shape;
    if (const auto* box = std::get_if<BoxCollider>(&shape)) half_ = TripleOf(box->half_extents);
    if (const auto* mesh = std::get_if<MeshCollider>(&shape)) half_ = TripleOf(mesh->vertices[4]);
    if (const auto* sphere = std::get_if<SphereCollider>(&shape)) capsule_ = {sphere->radius, 0};
    if (const auto* capsule = std::get_if<CapsuleCollider>(&shape)) capsule_ = *capsule;
    if (const auto* hull = std::get_if<HullCollider>(&shape)) FindFaces(hull->points);
  }

  double operator()(Triple point) const {
    const Triple off = Minus(point, TripleOf(collider_.position));
    Triple p = Minus({Inner(off, axes_[0]), Inner(off, axes_[1]), Inner(off, axes_[2])},
                     TripleOf(collider_.offset));
    if (capsule_.radius > 0) {
      p[1] = std::max(0.0, std::abs(p[1]) - capsule_.half_height);
      return std::sqrt(Inner(p, p)) - capsule_.radius;
    }
    double most = -1e9;
    for (const auto& [normal, level] : faces_) most = std::max(most, Inner(normal, p) - level);
    for (int i = 0; i < 3 && faces_.empty(); ++i) most = std::max(most, std::abs(p[i]) - half_[i]);
    return most;
  }

 private:
  // Every plane through three points that has all the others behind it.
  void FindFaces(const std::vector<Vec3>& points) {
    for (const Vec3 a : points) {
      for (const Vec3 b : points) {
        for (const Vec3 c : points) {
          const Triple u = Minus(TripleOf(b), TripleOf(a));
          const Triple v = Minus(TripleOf(c), TripleOf(a));
          Triple n = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                      u[0] * v[1] - u[1] * v[0]};
          const double length = std::sqrt(Inner(n, n));
          if (length == 0 || a.x > b.x || a.x > c.x) continue;
          for (double& part : n) part /= length;
          const double level = Inner(n, TripleOf(a));
          const auto behind = [&](Vec3 p) { return Inner(n, TripleOf(p)) <= level + 1e-9; };
          if (std::all_of(points.begin(), points.end(), behind)) faces_.emplace_back(n, level);
        }
      }
    }
  }

  const Collider& collider_;
  std::array<Triple, 3> axes_;
  Triple half_ = {};
  CapsuleCollider capsule_;
  std::vector<std::pair<Triple, double>> faces_;
};

// Whether `distance` is below 0 anywhere in a box, or nothing if that is too close to call.
std::optional<bool> GoesNegative(const std::function<double(Triple)>& distance, double steepness,
                                 Triple center, Triple half) {
  constexpr double kMargin = 1e-4;
  std::priority_queue<std::tuple<double, Triple, Triple>> boxes;
  boxes.emplace(-distance(center), center, half);
  for (int tries = 0; !boxes.empty(); ++tries) {
    auto [depth, middle, size] = boxes.top();
    boxes.pop();
    if (depth > kMargin) return true;
    if (tries > 400) return std::nullopt;
    if (depth + steepness * std::sqrt(Inner(size, size)) < -kMargin) continue;
    const auto axis = std::max_element(size.begin(), size.end()) - size.begin();
    size[axis] /= 2;
    for (const double side : {-1, 1}) {
      Triple next = middle;
      next[axis] += side * size[axis];
      boxes.emplace(-distance(next), next, size);
    }
  }
  return false;
}

void CheckAgainstModel(Random& random, bool uneven) {
  constexpr int kSide = 10;
  std::array<std::array<float, kSide + 1>, kSide + 1> heights = {};
  Stage stage(kSide, random.Pick({0.625f, 1.0f, 1.25f}));
  const Walker walker = {random.Real(0, 0.8f), random.Real(1, 2.5f), 1.5708f};
  ASSERT_OK(stage.world.SetWalker(0, walker));
  const Collider collider = {{random.Real(3, 7), random.Real(-0.5f, 3), random.Real(3, 7)},
                             RandomSolid(random),
                             RandomVec3(random, -0.5f, 0.5f),
                             RandomTurn(random)};
  stage.Add(collider);
  if (uneven) {
    stage.Add(Hills(kSide, [&](float x, float z) {
      return heights[x][z] = 0.3f * (x - 5) + random.Real(0, 0.3f);
    }));
  }
  const auto ground = [&](double x, double z) {
    const int i = static_cast<int>(x);
    const int j = static_cast<int>(z);
    const double u = x - i;
    const double v = z - j;
    return heights[i][j] * (1 - std::max(u, v)) + heights[i + 1][j + 1] * std::min(u, v) +
           (u > v ? heights[i + 1][j] : heights[i][j + 1]) * std::abs(u - v);
  };
  const DistanceModel model(collider);
  const auto distance = [&](Triple p) { return model({p[0], p[1] + ground(p[0], p[2]), p[2]}); };
  const GridGeometry& grid = stage.nav.grid();
  int undecided = 0;
  for (const Cell cell : CellsIn(grid.bounds())) {
    const Vec2 center = grid.CenterOf(cell);
    const std::optional<bool> blocked = GoesNegative(
        distance, uneven ? 1.4 : 1,
        {center.x, (walker.head_height + walker.step_height) / 2, center.y},
        {grid.cell_size / 2, (walker.head_height - walker.step_height) / 2, grid.cell_size / 2});
    undecided += !blocked;
    if (!blocked) continue;
    ASSERT_EQ(stage.nav.GetProfile(0).IsBlocked(cell), *blocked)
        << cell << " of shape " << collider.shape.index();
  }
  EXPECT_LT(undecided, grid.columns * grid.rows / 5);
}

TEST(BruteForceTest, FootprintsOnLevelGroundAreExact) {
  ForEachSeed(40, [](Random& random) { CheckAgainstModel(random, /*uneven=*/false); });
}

TEST(BruteForceTest, FootprintsOnUnevenGroundAreExact) {
  ForEachSeed(40, [](Random& random) { CheckAgainstModel(random, /*uneven=*/true); });
}

TEST(BruteForceTest, AMeshOfOverlappingBoxesBlocksAsTheBoxesDo) {
  ForEachSeed(30, [](Random& random) {
    // Whole numbers make them share corners, edges and faces.
    MeshCollider mesh;
    CompoundCollider boxes;
    for (int i = 0; i < 5; ++i) {
      const auto pick = [&](int low, int high) {
        return static_cast<float>(random.Int(low, high));
      };
      const Vec3 low = {pick(-3, 1), -3, pick(-3, 1)};
      const Vec3 high = {low.x + pick(1, 3), 4, low.z + pick(1, 3)};
      const Collider box = Block(low, high);
      AddCuboid(mesh, low, high);
      boxes.parts.push_back({box.shape, box.position});
    }
    const Quaternion turn = RandomTurn(random);
    const bool uneven = random.Percent(50);
    const auto blocked = [&](const ColliderShape& shape) {
      Stage stage(14, 0.7f);
      if (uneven) stage.Add(Hills(14, [](float x, float z) { return (x - z) / 7; }));
      stage.Add({{7.03f, 1, 7.03f}, shape, {}, turn});
      return stage.Blocked();
    };
    EXPECT_EQ(blocked(mesh), blocked(boxes));
  });
}

TEST(BruteForceTest, TheHullOfALatticeIsItsBox) {
  HullCollider lattice;
  for (int i = 0; i < 125; ++i) {
    const int at = i * 38 % 125;
    const int layer = at / 25;
    lattice.points.push_back({at % 5 - 2.0f, at / 5 % 5 - 2.0f, layer - 2.0f});
  }
  ForEachSeed(10, [&](Random& random) {
    const Quaternion turn = RandomTurn(random);
    Stage hull;
    Stage box;
    hull.Add({{8, 2.5f, 8}, lattice, {}, turn});
    box.Add({{8, 2.5f, 8}, BoxCollider{{2, 2, 2}}, {}, turn});
    EXPECT_EQ(hull.Blocked(), box.Blocked());
  });
}

}  // namespace
}  // namespace flownav::test
