// The public handles: each call checks that the world is still there, and goes through its cache.
#include "flownav/flow_field.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "flownav/fields.h"
#include "nav/fields/field_cache.h"
#include "nav/fields/trace.h"
#include "profiles/hash_tables.h"

namespace flownav {
namespace internal {

struct PinnedNodes {
  GridGeometry geometry;
  UnitSize size;
  HashMap<uint32_t, FlowSample> nodes;
  HashMap<uint32_t, std::optional<Vec2>> cells;  // With the way out, if one is needed.
};

}  // namespace internal

namespace {

using internal::Field;

// Returns `use(Field&)`, or an empty result once the world is gone.
template <class Use>
auto WithField(const internal::FieldPtr& cached, Use use) -> decltype(use(*cached->field)) {
  if (!cached || cached->cache == nullptr) return decltype(use(*cached->field))();
  return cached->cache->With(*cached, use);
}

}  // namespace

FieldView::FieldView(std::shared_ptr<const internal::PinnedNodes> nodes)
    : nodes_(std::move(nodes)) {}

FlowSample FieldView::Sample(Vec2 point) const {
  if (!nodes_) return {};
  const std::optional<Cell> cell = nodes_->geometry.CellAt(point);
  if (!cell) return {.state = SampleState::kOutside};
  const auto pinned = nodes_->cells.find(internal::KeyOf(*cell));
  if (pinned == nodes_->cells.end()) return {};
  for (const Cell node : internal::NodesNear(nodes_->geometry, nodes_->size, point)) {
    const auto open = nodes_->nodes.find(internal::KeyOf(node));
    if (open != nodes_->nodes.end()) return open->second;
  }
  return internal::BlockedSample(point, pinned->second);
}

FlowField::FlowField(std::shared_ptr<internal::CachedField> field, float radius)
    : field_(std::move(field)), radius_(radius) {}

const internal::FieldPtr& FlowField::Current() {
  if (!field_ || field_->cache == nullptr) return field_;
  const internal::Gauge gauge = field_->cache->links().GaugeOf(radius_);
  if (gauge == field_->key.gauge) return field_;
  internal::FieldKey key = field_->key;
  key.gauge = gauge;
  return field_ = field_->cache->Get(key);
}

bool FlowField::operator==(const FlowField& other) const {
  return FlowField(*this).Current() == FlowField(other).Current();
}

FlowSample FlowField::Sample(Vec2 point) {
  return WithField(Current(), [&](Field& field) { return field.Sample(point); });
}

absl::Status FlowField::Sample(absl::Span<const Vec2> points, absl::Span<FlowSample> samples) {
  if (points.size() != samples.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("there are ", points.size(), " points, but room for ", samples.size()));
  }
  std::fill(samples.begin(), samples.end(), FlowSample{});
  WithField(Current(), [&](Field& field) {
    for (size_t i = 0; i < points.size(); ++i) samples[i] = field.Sample(points[i]);
  });
  return absl::OkStatus();
}

FieldView FlowField::Pin(absl::Span<const Vec2> points) {
  return WithField(Current(), [&](Field& field) {
    const GridGeometry& geometry = field.ground().geometry();
    auto pinned = std::make_shared<internal::PinnedNodes>();
    pinned->geometry = geometry;
    pinned->size = field.ground().size();
    for (const Vec2 point : points) {
      const std::optional<Cell> cell = geometry.CellAt(point);
      if (!cell) continue;
      const auto [way_out, added] = pinned->cells.try_emplace(internal::KeyOf(*cell));
      if (!added) continue;
      bool room = false;
      for (const Cell node : internal::NodesNear(geometry, pinned->size, point)) {
        const internal::NodeAnswer answer = field.Ask(node);
        if (answer.state == SampleState::kBlocked) continue;
        pinned->nodes[internal::KeyOf(node)] = internal::ToSample(answer, geometry.cell_size);
        room = true;
      }
      if (!room) way_out->second = internal::WayOutOf(field.ground(), *cell);
    }
    return FieldView(std::move(pinned));
  });
}

bool FlowField::Prefetch(absl::Span<const Vec2> points, int budget) {
  // With the world gone there is nothing left to solve, and a loop that waits for true must end.
  return !WithField(Current(), [&](Field& field) {
    int64_t left = budget;
    const auto unsolved = [&](Vec2 point) {
      const std::optional<Cell> node = field.ground().NodeAt(point);
      return node && !field.Ask(*node, left, internal::kInfinity);
    };
    // Rebuilding a tile for a later point can make the earlier ones need solving again.
    for (uint64_t seen = ~uint64_t{0};
         std::exchange(seen, field.work().visits) != field.work().visits;) {
      if (std::ranges::any_of(points, unsolved)) return true;
    }
    return false;
  });
}

void FlowField::SolveAll() {
  WithField(Current(), [](Field& field) { field.SolveAll(); });
}

std::vector<Vec2> FlowField::TracePath(Vec2 from) {
  return WithField(Current(), [&](Field& field) {
    const std::optional<internal::Trail> trail = internal::FollowField(field, from);
    return trail ? internal::ToPolyline(field, *trail, from) : std::vector<Vec2>();
  });
}

std::optional<int> FlowField::GoalReachedFrom(Vec2 from) {
  return WithField(Current(), [&](Field& field) {
    const std::optional<internal::Trail> trail = internal::FollowField(field, from);
    return trail ? std::optional(trail->part) : std::nullopt;
  });
}

std::vector<float> FlowField::ReadDistances() {
  return WithField(Current(), [](Field& field) { return field.ReadDistances(); });
}

std::vector<GoalCell> FlowField::ReadGoalCells() {
  return WithField(Current(), [](Field& field) { return field.cells().ListAll(); });
}

std::vector<LinkStep> FlowField::ReadLinkSteps() {
  return WithField(Current(), [](Field& field) {
    std::vector<LinkStep> steps;
    if (const internal::Arcs* arcs = field.ground().arcs()) {
      steps.reserve(arcs->entries().all().size());
      for (const internal::Arc& arc : arcs->entries().all())
        steps.push_back({arc.entry, arc.exit, arc.cost});
    }
    return steps;
  });
}

absl::Status Fields::SolveAll(absl::Span<const FlowField> fields) {
  std::vector<FlowField> handles(fields.begin(), fields.end());
  std::vector<internal::CachedField*> distinct;
  for (size_t i = 0; i < fields.size(); ++i) {
    internal::CachedField* cached = handles[i].Current().get();
    if (cached == nullptr || cached->cache != &cache_) {
      return absl::InvalidArgumentError(absl::StrCat("field ", i, " is not of this world"));
    }
    if (std::count(distinct.begin(), distinct.end(), cached) == 0) distinct.push_back(cached);
  }
  cache_.WithEach(distinct, [&](size_t i) { distinct[i]->field->SolveAll(); });
  return absl::OkStatus();
}

void Fields::SetBudget(size_t bytes) { cache_.SetBudget(bytes); }
void Fields::EvictAll() { cache_.EvictAll(); }

FieldStats Fields::stats() const { return cache_.stats(); }
std::string_view Fields::instruction_set() const { return cache_.kernel().name; }

}  // namespace flownav
