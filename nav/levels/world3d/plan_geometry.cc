#include "nav/levels/world3d/plan_geometry.h"

// Boost 1.74 warns of deprecated headers that it includes itself.
#define BOOST_ALLOW_DEPRECATED_HEADERS
// GCC takes the R-tree's fixed arrays for uninitialised once they are inlined.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <boost/geometry/algorithms/convex_hull.hpp>
#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/multi_point.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/geometries/ring.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <utility>

namespace flownav::world3d {
namespace {

namespace bg = boost::geometry;
using PlanPoint = bg::model::d2::point_xy<double>;
using PlanBox = bg::model::box<PlanPoint>;
using Value = std::pair<PlanBox, const void*>;

PlanBox BoxOf(const Bounds& b) { return {{b.low.x, b.low.z}, {b.high.x, b.high.z}}; }
Value ValueOf(const PlanIndex::Entry& entry) { return {BoxOf(entry.bounds), entry.thing}; }

struct SameThing {
  bool operator()(const Value& a, const Value& b) const { return a.second == b.second; }
};

}  // namespace

struct PlanIndex::Tree {
  explicit Tree(const std::vector<Value>& packed) : values(packed.begin(), packed.end()) {}

  bg::index::rtree<Value, bg::index::quadratic<16>, bg::index::indexable<Value>, SameThing> values;
};

PlanIndex::PlanIndex(absl::Span<const Entry> entries) {
  std::vector<Value> values;
  values.reserve(entries.size());
  for (const Entry& entry : entries) values.push_back(ValueOf(entry));
  tree_ = std::make_unique<Tree>(values);
}

PlanIndex::~PlanIndex() = default;

void PlanIndex::Insert(const Entry& entry) { tree_->values.insert(ValueOf(entry)); }
void PlanIndex::Remove(const Entry& entry) { tree_->values.remove(ValueOf(entry)); }

void PlanIndex::ForEachTouching(const Bounds& area,
                                absl::FunctionRef<void(const void*)> visit) const {
  tree_->values.query(
      bg::index::intersects(BoxOf(area)),
      boost::make_function_output_iterator([&](const Value& value) { visit(value.second); }));
}

Outline PlanHull(absl::Span<const Point> points) {
  if (points.empty()) return {};
  bg::model::multi_point<PlanPoint> cloud;
  cloud.reserve(points.size());
  for (const Point& point : points) cloud.emplace_back(point.x, point.z);
  bg::model::ring<PlanPoint, /*ClockWise=*/false> ring;
  bg::convex_hull(cloud, ring);

  // The ring is closed, and repeats points to make up a triangle.
  Outline hull;
  for (const PlanPoint& corner : ring) {
    const Point point = {corner.x(), 0, corner.y()};
    if (hull.empty() || (point != hull.back() && point != hull.front())) hull.push_back(point);
  }
  return hull;
}

}  // namespace flownav::world3d
