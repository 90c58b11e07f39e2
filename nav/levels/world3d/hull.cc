// Quickhull. Boost.Geometry has no hull in three dimensions.
//
// Which side of a face a point is on is decided on a lattice of 2^19 steps across the points, in
// whole numbers. So the answers never contradict each other, however many points share a plane.
#include "nav/levels/world3d/hull.h"

#include <cstdint>
#include <cstdlib>
#include <utility>

#include "profiles/hash_tables.h"

namespace flownav::world3d {
namespace {

class HullBuilder {
 public:
  explicit HullBuilder(absl::Span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3 point : points) bounds.Add(ToPoint(point));
    for (const Vec3 point : points) {
      Point& node = nodes_.emplace_back();
      for (const int axis : {kX, kY, kZ}) {
        const double size = bounds.high[axis] - bounds.low[axis];
        const double along = ToPoint(point)[axis] - bounds.low[axis];
        node[axis] = size > 0 ? std::floor(along / size * 0x1p19 + 0.5) : 0;
      }
    }
  }

  std::vector<Corners> Build() {
    if (nodes_.empty() || !Start()) return {};
    // Faces are added at the end, so this reaches them all.
    for (size_t face = 0; face < faces_.size(); ++face) {
      if (!faces_[face].outside.empty()) GrowOver(face);
    }
    std::vector<Corners> triangles;
    for (const Face& face : faces_) {
      if (face.live) triangles.push_back(face.corners);
    }
    return triangles;
  }

 private:
  struct Face {
    Corners corners;
    std::vector<uint32_t> outside = {};
    bool live = true;
  };

  Point Normal(const Corners& c) const {
    return NormalOf({nodes_[c[0]], nodes_[c[1]], nodes_[c[2]]});
  }

  // The normal is exact in doubles, but its product with a point needs 60 bits.
  int64_t Height(const Corners& corners, uint32_t node) const {
    const Point normal = Normal(corners);
    const Point off = nodes_[node] - nodes_[corners[0]];
    int64_t height = 0;
    for (const int axis : {kX, kY, kZ}) {
      height += static_cast<int64_t>(normal[axis]) * static_cast<int64_t>(off[axis]);
    }
    return height;
  }

  template <class Score>
  static uint32_t Best(const std::vector<uint32_t>& nodes, Score score) {
    return *std::max_element(nodes.begin(), nodes.end(),
                             [&](uint32_t a, uint32_t b) { return score(a) < score(b); });
  }

  bool Start() {
    std::vector<uint32_t> all(nodes_.size());
    for (uint32_t i = 0; i < all.size(); ++i) all[i] = i;
    const auto square = [](const Point& v) { return Dot(v, v); };
    const uint32_t a = Best(all, [&](uint32_t i) { return nodes_[i]; });
    uint32_t b = Best(all, [&](uint32_t i) { return square(nodes_[i] - nodes_[a]); });
    uint32_t c = Best(all, [&](uint32_t i) { return square(Normal({a, b, i})); });
    const uint32_t d = Best(all, [&](uint32_t i) { return std::abs(Height({a, b, c}, i)); });
    if (Height({a, b, c}, d) == 0) return false;
    if (Height({a, b, c}, d) > 0) std::swap(b, c);
    AddFaces({{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}, all);
    return true;
  }

  void AddFaces(const std::vector<Corners>& added, const std::vector<uint32_t>& loose) {
    const size_t first = faces_.size();
    for (const Corners& corners : added) {
      for (int i = 0; i < 3; ++i) face_of_edge_[{corners[i], corners[(i + 1) % 3]}] = faces_.size();
      faces_.push_back({corners});
    }
    for (const uint32_t node : loose) {
      for (size_t face = first; face < faces_.size(); ++face) {
        if (Height(faces_[face].corners, node) <= 0) continue;
        faces_[face].outside.push_back(node);
        break;
      }
    }
  }

  // Replaces the faces that the farthest point of `start` sees with a cone to that point.
  void GrowOver(size_t start) {
    const uint32_t apex =
        Best(faces_[start].outside, [&](uint32_t i) { return Height(faces_[start].corners, i); });
    std::vector<Corners> cone;
    std::vector<uint32_t> loose;
    std::vector<size_t> seen = {start};
    faces_[start].live = false;
    while (!seen.empty()) {
      Face& face = faces_[seen.back()];
      seen.pop_back();
      for (const uint32_t node : std::exchange(face.outside, {})) loose.push_back(node);
      for (int i = 0; i < 3; ++i) {
        const uint32_t from = face.corners[i];
        const uint32_t to = face.corners[(i + 1) % 3];
        const size_t next = face_of_edge_[{to, from}];
        if (!faces_[next].live) continue;
        if (Height(faces_[next].corners, apex) > 0) {
          faces_[next].live = false;
          seen.push_back(next);
        } else {
          cone.push_back({from, to, apex});
        }
      }
    }
    AddFaces(cone, loose);
  }

  std::vector<Point> nodes_;
  std::vector<Face> faces_;
  internal::HashMap<std::pair<uint32_t, uint32_t>, size_t> face_of_edge_;
};

}  // namespace

std::vector<Corners> HullTriangles(absl::Span<const Vec3> points) {
  return HullBuilder(points).Build();
}

}  // namespace flownav::world3d
