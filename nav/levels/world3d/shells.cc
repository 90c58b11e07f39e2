#include "nav/levels/world3d/shells.h"

#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <numeric>
#include <tuple>

namespace flownav::world3d {
namespace {

// An edge of one triangle, with its lower vertex first.
struct EdgeUse {
  uint32_t low;
  uint32_t high;
  uint32_t triangle;
  int sense;  // 1 if the triangle goes from low to high, and otherwise -1.
};

// Calls `visit` with all the uses of each edge.
void ForEachEdge(absl::Span<const Corners> triangles,
                 absl::FunctionRef<void(absl::Span<const EdgeUse>)> visit) {
  std::vector<EdgeUse> uses;
  uses.reserve(3 * triangles.size());
  for (uint32_t t = 0; t < triangles.size(); ++t) {
    for (int i = 0; i < 3; ++i) {
      const uint32_t from = triangles[t][i];
      const uint32_t to = triangles[t][(i + 1) % 3];
      uses.push_back({std::min(from, to), std::max(from, to), t, from < to ? 1 : -1});
    }
  }
  const auto key = [](const EdgeUse& use) { return uint64_t{use.low} << 32 | use.high; };
  std::stable_sort(uses.begin(), uses.end(),
                   [&](const EdgeUse& a, const EdgeUse& b) { return key(a) < key(b); });
  for (size_t begin = 0, end = 0; begin < uses.size(); begin = end) {
    while (end < uses.size() && key(uses[end]) == key(uses[begin])) ++end;
    visit(absl::MakeConstSpan(&uses[begin], end - begin));
  }
}

// For each vertex, the first at its place.
std::vector<uint32_t> Weld(const std::vector<Vec3>& vertices) {
  std::vector<uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](uint32_t i) {
    return std::tie(vertices[i].x, vertices[i].y, vertices[i].z);
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](uint32_t a, uint32_t b) { return key(a) < key(b); });
  std::vector<uint32_t> first(vertices.size());
  for (size_t i = 0; i < order.size(); ++i) {
    const bool repeat = i > 0 && key(order[i]) == key(order[i - 1]);
    first[order[i]] = repeat ? first[order[i - 1]] : order[i];
  }
  return first;
}

// The triangles, with equal ones side by side. A pair that differ only in winding enclose nothing,
// so they go to `sheet` as one.
std::vector<Corners> OneSidedTriangles(const MeshCollider& mesh, std::vector<Corners>& sheet) {
  const std::vector<uint32_t> first = Weld(mesh.vertices);
  std::vector<std::pair<Corners, int>> sorted;  // Corners in rising order, and -1 if that flips it.
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    Corners c = {first[mesh.indices[i]], first[mesh.indices[i + 1]], first[mesh.indices[i + 2]]};
    if (c[0] == c[1] || c[1] == c[2] || c[2] == c[0]) continue;
    std::rotate(c.begin(), std::min_element(c.begin(), c.end()), c.end());
    sorted.push_back({{c[0], std::min(c[1], c[2]), std::max(c[1], c[2])}, c[1] < c[2] ? 1 : -1});
  }
  std::sort(sorted.begin(), sorted.end());

  std::vector<Corners> triangles;
  for (size_t i = 0; i < sorted.size();) {
    const Corners c = sorted[i].first;
    int net = 0;
    for (; i < sorted.size() && sorted[i].first == c; ++i) net += sorted[i].second;
    if (net == 0 || mesh.hollow) {
      sheet.push_back(c);
    } else {
      triangles.insert(triangles.end(), std::abs(net), net > 0 ? c : Corners{c[0], c[2], c[1]});
    }
  }
  return triangles;
}

// Whether most of a few triangles have the inside of `solid` just beside them.
bool IsMostlyBesideItsInside(const Solid& solid, double gap) {
  const size_t count = solid.triangles.size();
  const size_t probes = std::min<size_t>(count, 16);
  size_t beside = 0;
  for (size_t i = 0; i < probes; ++i) {
    const Triangle& triangle = solid.triangles[i * count / probes];
    const Point normal = NormalOf(triangle);
    if (Dot(normal, normal) == 0) continue;
    const Point off = normal * (gap / std::sqrt(Dot(normal, normal)));
    const Point middle = Middle(OutlineOf(triangle));
    if (solid.Encloses(middle + off) || solid.Encloses(middle - off)) ++beside;
  }
  return 2 * beside > probes;
}

// A wall with a front and a back is watertight, but has nothing between them.
bool HasVolume(const std::vector<Vec3>& vertices, const std::vector<Corners>& triangles) {
  const Point origin = ToPoint(vertices[triangles[0][0]]);
  const auto triangle_of = [&](const Corners& c) {
    return Triangle{ToPoint(vertices[c[0]]), ToPoint(vertices[c[1]]), ToPoint(vertices[c[2]])};
  };
  double volume = 0;
  double area = 0;
  Solid solid = {.kind = Solid::Kind::kWound};
  for (const Corners& corners : triangles) {
    const Triangle t = triangle_of(corners);
    const Point normal = NormalOf(t);
    volume += Dot(t[0] - origin, normal);
    area += std::sqrt(Dot(normal, normal));
    solid.bounds.Add(t[0]);
  }
  const double rounding = kFewRoundings * solid.bounds.Magnitude();
  if (std::abs(volume) > area * rounding) return true;
  // Mirroring turns the winding round, so the volumes of two joined halves cancel out.
  for (const Corners& corners : triangles) solid.triangles.push_back(triangle_of(corners));
  return IsMostlyBesideItsInside(solid, 4 * rounding);
}

// Moves the watertight pieces to `shells`, and returns the rest.
std::vector<Corners> TakeShells(const MeshCollider& mesh, const std::vector<Corners>& triangles,
                                bool any_winding, std::vector<Shell>& shells) {
  constexpr uint8_t kLeaks = 1;
  constexpr uint8_t kWindsBothWays = 2;
  std::vector<uint8_t> faults(triangles.size());
  boost::disjoint_sets_with_storage<> pieces(triangles.size());
  ForEachEdge(triangles, [&](absl::Span<const EdgeUse> uses) {
    int balance = 0;
    for (const EdgeUse& use : uses) {
      balance += use.sense;
      pieces.union_set(size_t{uses[0].triangle}, size_t{use.triangle});
    }
    if (balance == 0) return;
    faults[uses[0].triangle] |= any_winding && uses.size() % 2 == 0 ? kWindsBothWays : kLeaks;
  });
  for (size_t t = 0; t < triangles.size(); ++t) faults[pieces.find_set(t)] |= faults[t];

  std::vector<Corners> rest;
  std::map<size_t, std::vector<Corners>> closed;
  for (size_t t = 0; t < triangles.size(); ++t) {
    const size_t piece = pieces.find_set(t);
    (faults[piece] & kLeaks ? rest : closed[piece]).push_back(triangles[t]);
  }
  for (auto& [piece, own] : closed) {
    if (faults[piece] != 0) {
      shells.push_back({Solid::Kind::kUnwound, std::move(own)});
    } else if (HasVolume(mesh.vertices, own)) {
      shells.push_back({Solid::Kind::kWound, std::move(own)});
    } else {
      rest.insert(rest.end(), own.begin(), own.end());
    }
  }
  return rest;
}

}  // namespace

std::vector<Shell> SplitIntoShells(const MeshCollider& mesh) {
  std::vector<Shell> shells;
  std::vector<Corners> sheet;
  // Solids that overlap may share a face, which then counts twice. Where that leaves a leak, the
  // repeat may be a slip.
  std::vector<Corners> rest =
      TakeShells(mesh, OneSidedTriangles(mesh, sheet), /*any_winding=*/false, shells);
  rest.erase(std::unique(rest.begin(), rest.end()), rest.end());
  rest = TakeShells(mesh, rest, /*any_winding=*/true, shells);
  sheet.insert(sheet.end(), rest.begin(), rest.end());
  if (!sheet.empty()) shells.push_back({Solid::Kind::kSheet, std::move(sheet)});
  return shells;
}

std::vector<Segment> RimsOf(absl::Span<const Point> vertices, absl::Span<const Corners> triangles) {
  std::vector<Corners> tops;  // Each with a positive Turn.
  for (const Corners& c : triangles) {
    const Triangle t = {vertices[c[0]], vertices[c[1]], vertices[c[2]]};
    if (GradientOf(t) == kEndless) continue;
    tops.push_back(Turn(t[0], t[1], t[2]) > 0 ? c : Corners{c[0], c[2], c[1]});
  }
  std::vector<Segment> rims;
  ForEachEdge(tops, [&](absl::Span<const EdgeUse> uses) {
    int balance = 0;
    for (const EdgeUse& use : uses) balance += use.sense;
    if (balance != 0) rims.push_back({vertices[uses[0].low], vertices[uses[0].high]});
  });
  return rims;
}

}  // namespace flownav::world3d
