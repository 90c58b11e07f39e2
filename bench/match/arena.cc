#include "bench/match/arena.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>

#include "absl/strings/str_format.h"
#include "flownav/reference.h"

namespace flownav::bench {

double Arena::Time(absl::FunctionRef<absl::Status()> call) {
  absl::Status status;
  const double seconds = Seconds([&] { status = call(); }, clock_);
  Require(status);
  seconds_ += seconds;
  return seconds;
}

bool Arena::TryToBuild(int player, Cell site) {
  constexpr std::array<Cell, 7> kSizes = {
      {{2, 2}, {3, 3}, {4, 4}, {4, 4}, {6, 5}, {10, 1}, {1, 10}}};
  const Cell sides = dice.OneOf(kSizes);
  Building building{.player = player, .cells = {site.x, site.y, sides.x, sides.y}};
  if (!IsAllOpen(building.cells)) return false;
  const Rectangle shape{static_cast<float>(sides.x), static_cast<float>(sides.y)};
  const Vec2 middle = PointIn(site) + Vec2{shape.width - 1, shape.height - 1} * 0.5f;
  Time([&] {
    const absl::StatusOr<ObstacleId> id = world.AddObstacle({.position = middle, .shape = shape});
    building.id = id.value_or(ObstacleId{});
    return id.status();
  });
  building.since = world.tick();
  buildings_.push_back(building);
  return true;
}

void Arena::Raze(ObstacleId id) {
  Time([&] { return world.RemoveObstacle(id); });
  std::erase_if(buildings_, [id](const Building& building) { return building.id == id; });
}

bool Arena::IsAllOpen(CellRect cells) {
  const GridProfile& ground = world.GetProfile(0);
  for (int i = 0; i < cells.columns * cells.rows; ++i) {
    if (ground.IsBlocked({cells.x + i % cells.columns, cells.y + i / cells.columns})) return false;
  }
  return true;
}

Cell Arena::OpenCellAround(Cell center, int least, int most) {
  for (;; ++most) {
    const Cell cell = dice.Around(center, least, most);
    if (!world.GetProfile(0).IsBlocked(cell)) return cell;
  }
}

Cell Arena::MiddleOf(const std::vector<AgentId>& squad) const {
  Vec2 sum;
  for (const AgentId id : squad) sum = sum + OptionsOf(id).position;
  return CellUnder(sum * (1.f / static_cast<float>(squad.size())));
}

void Arena::CheckArrival(const std::vector<AgentId>& squad, Cell mark) {
  // A squad's blob is under 10 cells in radius, but others may have taken the spot.
  constexpr int kFarthest = 30;
  const Cell middle = MiddleOf(squad);
  if (std::max(std::abs(middle.x - mark.x), std::abs(middle.y - mark.y)) > kFarthest) {
    Fail(absl::StrFormat("a squad sent to (%d, %d) arrived at (%d, %d)", mark.x, mark.y, middle.x,
                         middle.y));
  }
}

// Those who were built over get a while to walk out.
void Arena::CheckWalls() {
  constexpr uint64_t kGrace = uint64_t{5} * kMatchTicksPerSecond;
  Require(world.agents().ReadAll(agents_));
  for (const Vec2 at : agents_.positions) {
    const Cell cell = world.grid().CellAt(at).value_or(Cell{-1, -1});
    const auto excuses = [&](const Building& building) {
      const CellRect& under = building.cells;
      return world.tick() < building.since + kGrace && cell.x >= under.x && cell.y >= under.y &&
             cell.x < under.x + under.columns && cell.y < under.y + under.rows;
    };
    if (world.GetProfile(0).IsBlocked(cell) && std::ranges::none_of(buildings_, excuses)) {
      Fail(absl::StrFormat("an agent is in a wall at (%g, %g)", at.x, at.y));
    }
  }
}

void Arena::CheckFields(const Goal& goal) {
  for (const float radius : {0.5f, 1.f, 1.5f}) {
    if (size.multiple > 1 && radius > 0.5f) break;  // The reference is slow on so large a map.
    const FieldRequest request = {.goal = goal, .radius = radius};
    FlowField field = world.GetField(request).value();
    if (field.ReadDistances() !=
        ReferenceDistances(world.GetProfile(0), field.ReadGoalCells(), request.metric, radius)
            .value()) {
      Fail(absl::StrFormat("the field for radius %g differs from the reference", radius));
    }
  }
}

void Arena::Fail(const std::string& what) {
  constexpr size_t kMostFaults = 20;
  if (faults_.size() == kMostFaults) return;
  faults_.push_back(absl::StrFormat("tick %d: %s", world.tick(), what));
}

}  // namespace flownav::bench
