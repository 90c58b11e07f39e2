#include "nav/fields/goal_cells.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <variant>

#include "flownav/limits.h"
#include "profiles/footprints/check_shape.h"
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
  return CheckGoalNumbers(goal);
}

GoalCells::GoalCells(const Goal& goal, Ground& ground, const ObstacleSet& obstacles)
    : goal_(goal), ground_(ground), obstacles_(obstacles), parts_(goal.parts().size()) {
  for (size_t i = 0; i < parts_.size(); ++i) {
    const double cells = double{goal.parts()[i].start_cost} / ground.geometry().cell_size;
    // Adding zero turns a start of -0, whose sign would read as a wall, into 0.
    parts_[i].start = static_cast<float>(std::nearbyint(cells * kDistancePerCell)) + 0.f;
    least_start_ = std::min(least_start_, parts_[i].start);
  }
}

std::vector<Cell> GoalCells::Update(absl::Span<const CellRect> edited) {
  std::vector<Cell> changed;
  for (int i = 0; i < std::ssize(parts_); ++i) {
    if (IsCurrent(i, edited)) continue;
    const auto& place = goal_.parts()[i].place;
    const auto* rim = std::get_if<GoalRim>(&place);
    if (rim != nullptr) parts_[i].obstacle = obstacles_.FindActive(rim->obstacle);
    Replace(i, PlacePart(ground_, goal_.parts()[i], parts_[i].obstacle.get()), changed);
    parts_[i].known = true;
  }
  // If no part has a node, enclosed obstacles get stand-ins. The next update drops those again.
  const bool nowhere = std::all_of(parts_.begin(), parts_.end(),
                                   [](const Part& part) { return part.placement.IsEmpty(); });
  areas_.clear();
  for (int i = 0; i < std::ssize(parts_); ++i) {
    if (nowhere && parts_[i].obstacle) {
      Replace(i, NearestOpen(ground_, parts_[i].obstacle->middle()), changed);
    }
    const std::optional<NodeArea>& area = parts_[i].placement.area;
    if (!area) continue;
    areas_.push_back(i);
    // Its outline depends only on the ground near its shape, but an edit anywhere may be inside it.
    if (area->outside && !edited.empty()) ++area_revision_;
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
                      [&](CellRect nodes) { return Overlap(nodes, *part.placement.depends_on); });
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
    if (i >= first_new) {
      starts.insert(place, start);
      bounds_ = Hull(bounds_, RectOf(changed[i]));
    } else if (starts.size() > 1) {
      starts.erase(place);
    } else {
      seeds_.erase(KeyOf(changed[i]));
    }
  }
  if (placement.area || parts_[index].placement.area) ++area_revision_;
  parts_[index].placement = std::move(placement);
}

GoalCells::Start GoalCells::FindSeed(Cell node) const {
  const auto found = seeds_.find(KeyOf(node));
  return found == seeds_.end() ? Start{} : found->second.front();
}

GoalCells::Start GoalCells::StartAt(Cell node) const {
  Start best = Contains(bounds_, node) ? FindSeed(node) : Start{};
  for (const int index : areas_) {
    const Start start{parts_[index].start, index};
    if (start < best && parts_[index].placement.area->Contains(node)) best = start;
  }
  return best;
}

bool GoalCells::IsReachableFrom(Cell node) {
  if (!patches_) {
    patches_.emplace();
    ForEachSeed([&](Cell seed) { patches_->push_back(ground_.regions().PatchOf(seed)); });
    // In this order, patches that join in a parent are mostly next to each other.
    std::sort(patches_->begin(), patches_->end(), [](Patch a, Patch b) {
      return std::tuple(MortonIndex(a.tile), a.label) < std::tuple(MortonIndex(b.tile), b.label);
    });
    patches_->erase(std::unique(patches_->begin(), patches_->end()), patches_->end());
    patches_->shrink_to_fit();
  }
  return ground_.regions().Reaches(node, *patches_);
}

std::vector<GoalCell> GoalCells::ListAll() const {
  std::vector<GoalCell> all;
  ForEachCell(areas_.empty() ? bounds_ : ground_.geometry().bounds(), [&](Cell node) {
    const float distance = StartAt(node).distance;
    if (distance < kInfinity && ground_.IsOpen(node)) all.push_back({node, distance});
  });
  return all;
}

size_t GoalCells::bytes() const {
  return parts_.capacity() * sizeof(Part) + seeds_.size() * sizeof(Cell) +
         seeds_.capacity() * (sizeof(*seeds_.begin()) + 1);
}

}  // namespace flownav::internal
