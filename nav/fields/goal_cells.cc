#include "nav/fields/goal_cells.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>
#include <variant>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "profiles/footprints/check_shape.h"
#include "profiles/footprints/shape_work.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {
namespace {

absl::Status CheckPlace(const GoalPoint& point) { return CheckFinite("the goal", point.position); }
absl::Status CheckPlace(const GoalArea& area) {
  return CheckPlacedShape("the goal", area.shape, area.position, 0);
}
absl::Status CheckPlace(const GoalRim&) { return absl::OkStatus(); }
absl::Status CheckPlace(const GoalRetreat& retreat) {
  FLOWNAV_RETURN_IF_ERROR(CheckFinite("the point to get away from", retreat.from));
  return CheckNotNegative("the distance to get away", retreat.distance);
}

// Each node of an area's outline becomes a seed.
absl::Status CheckOutline(const Goal& goal, const GridGeometry& grid) {
  int64_t cells = 0;
  const auto add = [&](const Shape& shape, Vec2 position) {
    const Crossings crossings = CountCrossings(grid, shape, Frame::At(position));
    cells += crossings.rows + crossings.columns;
  };
  for (const GoalPart& part : goal.parts()) {
    if (const auto* area = std::get_if<GoalArea>(&part.place)) add(area->shape, area->position);
    if (const auto* away = std::get_if<GoalRetreat>(&part.place))
      add(Circle{away->distance}, away->from);
  }
  if (cells <= kMaxGoalOutline) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("the edges of the goal's areas cross %d rows and columns of cells in all, "
                      "but the limit is %d",
                      cells, kMaxGoalOutline));
}

Box BoxOfNodes(CellRect nodes) {
  return {{static_cast<float>(nodes.x), static_cast<float>(nodes.y)},
          {static_cast<float>(EndX(nodes) - 1), static_cast<float>(EndY(nodes) - 1)}};
}

uint32_t DigestOf(const std::vector<Cell>& seeds) {
  uint32_t digest = 0;
  for (const Cell seed : seeds) {
    const uint32_t mixed = (KeyOf(seed) + 1) * 0x9e3779b1;
    digest += mixed ^ mixed >> 15;
  }
  return digest;
}

}  // namespace

absl::Status CheckGoalNumbers(const Goal& goal) {
  if (goal.parts().empty()) return absl::InvalidArgumentError("the goal is empty");
  for (const GoalPart& part : goal.parts()) {
    FLOWNAV_RETURN_IF_ERROR(std::visit([](const auto& p) { return CheckPlace(p); }, part.place));
    FLOWNAV_RETURN_IF_ERROR(CheckNotNegative("start_cost", part.start_cost));
    if (part.start_cost > kMaxStartCost) {
      return absl::InvalidArgumentError("start_cost is past its limit of 1e24");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckGoal(const Goal& goal, const ObstacleSet& obstacles) {
  for (const GoalPart& part : goal.parts()) {
    const auto* rim = std::get_if<GoalRim>(&part.place);
    if (rim != nullptr) FLOWNAV_RETURN_IF_ERROR(obstacles.CheckLive(rim->obstacle));
  }
  FLOWNAV_RETURN_IF_ERROR(CheckGoalNumbers(goal));
  return CheckOutline(goal, obstacles.geometry());
}

GoalCells::GoalCells(const Goal& goal, Ground& ground, const ObstacleSet& obstacles,
                     std::optional<Reach> reach)
    : goal_(goal),
      ground_(ground),
      obstacles_(obstacles),
      reach_(reach),
      parts_(goal.parts().size()),
      unplaced_(parts_.size()),
      rims_(goal, obstacles) {
  constexpr size_t kFewestIndexed = 8;
  if (parts_.size() >= kFewestIndexed) {
    by_place_ = std::make_unique<BoxIndex<Entry>>(
        GridGeometry{ground.geometry().columns, ground.geometry().rows, 1});
  }
  std::iota(unplaced_.begin(), unplaced_.end(), 0);
  for (size_t i = 0; i < parts_.size(); ++i) {
    const double cells = double{goal.parts()[i].start_cost} / ground.geometry().cell_size;
    // Adding zero turns a start of -0, whose sign would read as a wall, into 0.
    parts_[i].start = static_cast<float>(std::nearbyint(cells * kDistancePerCell)) + 0.f;
    least_start_ = std::min(least_start_, parts_[i].start);
  }
}

std::vector<Cell> GoalCells::Update(absl::Span<const CellRect> edited) {
  absl::InlinedVector<int, 8> suspects(unplaced_.begin(), unplaced_.end());
  if (arcs_.get() != ground_.arcs()) {
    arcs_ = ground_.links().arcs();
    for (int i = 0; areas_ > 0 && i < std::ssize(parts_); ++i) {
      if (!parts_[i].placement.area) continue;
      parts_[i].known = false;
      suspects.push_back(i);
    }
  }
  if (by_place_) {
    rims_.TakeChanges([&](int part) { suspects.push_back(part); });
    for (const CellRect nodes : edited) {
      by_place_->ForEachTouching(BoxOfNodes(nodes), [&](const Entry& entry) {
        suspects.push_back(static_cast<int>(entry.slot));
      });
    }
    std::sort(suspects.begin(), suspects.end());
    suspects.erase(std::unique(suspects.begin(), suspects.end()), suspects.end());
  }
  std::vector<Cell> changed;
  for (const int i : suspects) {
    if (IsCurrent(i, edited)) continue;
    const auto& place = goal_.parts()[i].place;
    const auto* rim = std::get_if<GoalRim>(&place);
    if (rim != nullptr) parts_[i].obstacle = obstacles_.FindActive(rim->obstacle);
    const PlacedObstacle* obstacle = parts_[i].obstacle.get();
    Placement placement =
        reach_ ? PlaceInReach(ground_, goal_.parts()[i], obstacle, obstacles_, *reach_)
               : PlacePart(ground_, goal_.parts()[i], obstacle);
    if (arcs_) SeedExits(*arcs_, placement);
    Replace(i, std::move(placement), changed);
    parts_[i].screens = ScreensOf(parts_[i].placement);
    parts_[i].known = true;
  }
  // If no part has a node, enclosed obstacles get stand-ins. The next update drops those again.
  const bool nowhere = occupied_ == 0;
  for (int i = 0; nowhere && i < std::ssize(parts_); ++i) {
    if (parts_[i].obstacle) Replace(i, NearestOpen(ground_, parts_[i].obstacle->middle()), changed);
  }
  std::erase_if(unplaced_, [&](int i) { return PlaceOf(parts_[i].placement).has_value(); });
  SortUnique(unplaced_);
  for (const int i : unplaced_) {
    // Its outline depends only on the ground near its shape, but an edit anywhere may be inside it.
    const std::optional<NodeArea>& area = parts_[i].placement.area;
    if (area && area->outside && !edited.empty()) ++area_revision_;
  }
  patches_.reset();
  return changed;
}

bool GoalCells::IsCurrent(int index, absl::Span<const CellRect> edited) const {
  const Part& part = parts_[index];
  if (!part.known || !part.placement.depends_on) return false;
  const auto* rim = std::get_if<GoalRim>(&goal_.parts()[index].place);
  if (rim != nullptr && obstacles_.FindActive(rim->obstacle) != part.obstacle) return false;
  return std::none_of(edited.begin(), edited.end(),
                      [&](CellRect nodes) { return Overlap(nodes, *part.placement.depends_on); }) &&
         part.screens == ScreensOf(part.placement);
}

// An obstacle may stop a line and yet change no cell.
std::vector<PlacedPtr> GoalCells::ScreensOf(const Placement& placement) const {
  std::vector<PlacedPtr> screens;
  if (!reach_ || !reach_->line || !placement.depends_on) return screens;
  obstacles_.index().ForEachTouching(BoundsOfCells(ground_.geometry(), *placement.depends_on),
                                     [&](const ObstacleSet::Entry& entry) {
                                       screens.push_back(obstacles_.state().At(entry.slot));
                                     });
  std::ranges::sort(screens);
  return screens;
}

void GoalCells::Replace(int index, Placement placement, std::vector<Cell>& changed) {
  const Start start{parts_[index].start, index};
  const std::vector<Cell>& before = parts_[index].placement.seeds;
  const std::vector<Cell>& after = placement.seeds;
  const size_t first_gone = changed.size();
  std::set_difference(before.begin(), before.end(), after.begin(), after.end(),
                      std::back_inserter(changed), InRowOrder);
  const size_t first_new = changed.size();
  std::set_difference(after.begin(), after.end(), before.begin(), before.end(),
                      std::back_inserter(changed), InRowOrder);
  for (size_t i = first_gone; i < changed.size(); ++i) {
    auto& starts = seeds_[KeyOf(changed[i])];
    const auto place = std::lower_bound(starts.begin(), starts.end(), start);
    const auto cheapest = std::ranges::count(starts, least_start_, &Start::distance);
    if (start.distance == least_start_ && cheapest == (i >= first_new ? 0 : 1)) {
      cheapest_seeds_ += i >= first_new ? 1 : -1;
    }
    if (i >= first_new) {
      starts.insert(place, start);
      bounds_ = Hull(bounds_, RectOf(changed[i]));
    } else if (starts.size() > 1) {
      starts.erase(place);
    } else {
      seeds_.erase(KeyOf(changed[i]));
    }
  }
  Placement& present = parts_[index].placement;
  if (placement.area || present.area) ++area_revision_;
  areas_ +=
      static_cast<int>(placement.area.has_value()) - static_cast<int>(present.area.has_value());
  occupied_ += static_cast<int>(present.IsEmpty()) - static_cast<int>(placement.IsEmpty());
  seed_digest_ += DigestOf(after) - DigestOf(before);

  const std::optional<Box> from = PlaceOf(present);
  const std::optional<Box> to = PlaceOf(placement);
  const auto slot = static_cast<uint32_t>(index);
  if (from != to) {
    if (from && !IsEmpty(*present.depends_on)) by_place_->Remove({{*from, slot}});
    if (to && !IsEmpty(*placement.depends_on)) by_place_->Add({*to, slot});
    if (!to) unplaced_.push_back(index);
  }
  present = std::move(placement);
}

std::optional<Box> GoalCells::PlaceOf(const Placement& placement) const {
  if (!by_place_ || !placement.depends_on || (placement.area && placement.area->outside) ||
      (reach_ && reach_->line)) {
    return std::nullopt;
  }
  return BoxOfNodes(*placement.depends_on);
}

GoalCells::Start GoalCells::FindSeed(Cell node) const {
  const auto found = seeds_.find(KeyOf(node));
  return found == seeds_.end() ? Start{} : found->second.front();
}

GoalCells::Start GoalCells::StartAt(Cell node) const {
  Start best = Contains(bounds_, node) ? FindSeed(node) : Start{};
  if (areas_ == 0) return best;
  const auto consider = [&](int index) {
    const Start start{parts_[index].start, index};
    const std::optional<NodeArea>& area = parts_[index].placement.area;
    if (area && start < best && area->Contains(node)) best = start;
  };
  for (const int index : unplaced_) consider(index);
  if (by_place_) {
    by_place_->ForEachTouching(BoxOfNodes(RectOf(node)),
                               [&](const Entry& entry) { consider(static_cast<int>(entry.slot)); });
  }
  return best;
}

// Most nodes reach one of the first parts that lie round them, and then the rest do not matter.
bool GoalCells::ReachesNearParts(Cell node) {
  constexpr size_t kMostTried = 8;
  absl::InlinedVector<Patch, kMostTried> patches;
  const auto offer = [&](size_t part) {
    if (patches.size() == kMostTried || parts_[part].placement.seeds.empty()) return;
    patches.push_back(ground_.regions().PatchOf(parts_[part].placement.seeds.front()));
  };
  for (int reach = kSide / 2; patches.empty() && reach <= 8 * kSide; reach *= 2) {
    by_place_->ForEachTouching(BoxOfNodes(Grown(RectOf(node), reach)),
                               [&](const Entry& entry) { offer(entry.slot); });
  }
  for (size_t part = 0; patches.empty() && part < parts_.size(); ++part) offer(part);
  return ground_.regions().Reaches(node, patches);
}

bool GoalCells::IsReachableFrom(Cell node, Regions::Effort effort) {
  return IsWalkableFrom(node, effort) ||
         std::ranges::any_of(ground_.links().LandingsFrom(node),
                             [&](Cell landing) { return IsWalkableFrom(landing, effort); });
}

bool GoalCells::IsWalkableFrom(Cell node, Regions::Effort effort) {
  if (by_place_ && ReachesNearParts(node)) return true;
  if (!patches_) {
    patches_.emplace();
    ForEachSeed([&](Cell seed, float) {
      const Patch patch = ground_.regions().PatchOf(seed);
      if (patches_->empty() || patches_->back() != patch) patches_->push_back(patch);
    });
    // In this order, patches that join in a parent are mostly next to each other.
    std::sort(patches_->begin(), patches_->end(), [](Patch a, Patch b) {
      return std::tuple(MortonIndex(a.tile), a.label) < std::tuple(MortonIndex(b.tile), b.label);
    });
    patches_->erase(std::unique(patches_->begin(), patches_->end()), patches_->end());
    patches_->shrink_to_fit();
  }
  return ground_.regions().Reaches(node, *patches_, effort);
}

std::vector<GoalCell> GoalCells::ListAll() const {
  std::vector<GoalCell> all;
  ForEachCell(areas_ == 0 ? bounds_ : ground_.geometry().bounds(), [&](Cell node) {
    const float distance = StartAt(node).distance;
    if (distance < kInfinity && ground_.IsOpen(node)) all.push_back({node, distance});
  });
  return all;
}

size_t GoalCells::bytes() const {
  return parts_.capacity() * (sizeof(Part) + (by_place_ ? sizeof(Entry) : 0)) + rims_.bytes() +
         seeds_.size() * sizeof(Cell) + seeds_.capacity() * (sizeof(*seeds_.begin()) + 1);
}

}  // namespace flownav::internal
