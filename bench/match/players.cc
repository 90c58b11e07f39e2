#include "bench/match/players.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "bench/match/battlefield.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

constexpr int kPlayers = kBases.size();
constexpr int kSquadSize = 100;
constexpr int kArmies = 40;
constexpr int kGuardSquads = 28;
constexpr int kUsualBuildings = 30 * kPlayers;
constexpr std::array<Cell, 7> kBuildingSizes = {
    {{2, 2}, {3, 3}, {4, 4}, {4, 4}, {6, 5}, {10, 1}, {1, 10}}};

// Foot soldiers, riders and siege engines, which need gaps of 1, 2 and 3 cells.
AgentOptions UnitOf(Squad::Role role, int member) {
  if (role == Squad::kWorkers || member < 70) return {.radius = 0.4f, .speed = 4};
  if (member < 94) return {.radius = 0.75f, .speed = 5};
  return {.radius = 1.25f, .speed = 3.5f};
}

Vec2 PointIn(Cell cell) {
  return {static_cast<float>(cell.x) + 0.5f, static_cast<float>(cell.y) + 0.5f};
}

Cell CellUnder(Vec2 point) { return {static_cast<int>(point.x), static_cast<int>(point.y)}; }

bool IsAllOpen(const GridProfile& ground, CellRect cells) {
  for (int i = 0; i < cells.columns * cells.rows; ++i) {
    if (ground.IsBlocked({cells.x + i % cells.columns, cells.y + i / cells.columns})) return false;
  }
  return true;
}

}  // namespace

void TickTimer::Time(absl::FunctionRef<absl::Status()> call) {
  absl::Status status;
  seconds_ += Seconds([&] { status = call(); });
  Require(status);
}

Players::Players(NavigationManager& world, Dice& dice, TickTimer& timer)
    : world_(world), dice_(dice), timer_(timer) {
  while (buildings_.size() < kUsualBuildings) {
    const int player = static_cast<int>(buildings_.size()) % kPlayers;
    TryToBuild(player, dice_.Around(kBases[player], 0, kBaseRadius));
  }
  for (int index = 0; index < kSquads; ++index) Muster(index);
}

void Players::Muster(int index) {
  Squad squad{.role = index < kArmies                  ? Squad::kArmy
                      : index < kArmies + kGuardSquads ? Squad::kGuards
                                                       : Squad::kWorkers,
              .player = index % kPlayers};
  const Cell camp = dice_.Around(kBases[squad.player], 0, kBaseRadius - 24);
  for (int member = 0; member < kSquadSize; ++member) {
    AgentOptions unit = UnitOf(squad.role, member);
    unit.team = static_cast<uint8_t>(squad.player);
    unit.user = index * kSquadSize + member;
    for (int tries = 0;; ++tries) {
      const Cell cell = dice_.Around(camp, 0, 10 + tries / 8);
      unit.position = PointIn(cell);
      if (IsAllOpen(world_.GetProfile(0), {cell.x - 1, cell.y - 1, 3, 3}) &&
          world_.agents().InCircle(unit.position, unit.radius).value().empty()) {
        break;
      }
    }
    squad.agents.push_back(world_.agents().Add(unit).value());
  }
  squads_.push_back(std::move(squad));
}

// Like most games, it builds on open ground only, and whoever stands there has to walk out.
bool Players::TryToBuild(int player, Cell site) {
  const Cell size = dice_.OneOf(kBuildingSizes);
  Building building{.player = player, .cells = {site.x, site.y, size.x, size.y}};
  if (!IsAllOpen(world_.GetProfile(0), building.cells)) return false;
  const Rectangle shape{static_cast<float>(size.x), static_cast<float>(size.y)};
  const Vec2 middle = PointIn(site) + Vec2{shape.width - 1, shape.height - 1} * 0.5f;
  timer_.Time([&] {
    const absl::StatusOr<ObstacleId> id = world_.AddObstacle({.position = middle, .shape = shape});
    building.id = id.value_or(ObstacleId{});
    return id.status();
  });
  building.since = world_.tick();
  buildings_.push_back(building);
  return true;
}

void Players::ChangeBuilding() {
  const int count = static_cast<int>(buildings_.size());
  if (dice_.Below(2 * kUsualBuildings) < count) {
    const auto doomed = buildings_.begin() + dice_.Below(count);
    timer_.Time([&] { return world_.RemoveObstacle(doomed->id); });
    buildings_.erase(doomed);
    return;
  }
  const bool at_home = dice_.Percent(70);
  for (bool built = false; !built;) {
    const Squad& squad = dice_.OneOf(squads_);
    if (at_home) {
      built = TryToBuild(squad.player, dice_.Around(kBases[squad.player], 0, kBaseRadius + 40));
    } else if (squad.role == Squad::kArmy) {
      built = TryToBuild(dice_.Below(kPlayers), SiteInTheWay(squad));
    }
  }
}

Cell Players::SiteInTheWay(const Squad& army) {
  const AgentOptions scout = world_.agents().Get(dice_.OneOf(army.agents)).value().options;
  const auto ahead = static_cast<float>(dice_.Between(10, 60));
  return dice_.Around(CellUnder(scout.position + scout.heading * ahead), 0, 4);
}

Cell Players::MiddleOf(const Squad& squad) const {
  Vec2 sum;
  for (const AgentId id : squad.agents)
    sum = sum + world_.agents().Get(id).value().options.position;
  return CellUnder(sum * (1.f / kSquadSize));
}

// Of the armies or of the rest: one with nothing to do, or else any.
Squad& Players::ChooseSquad() {
  // The opening takes each in turn, by a stride that mixes the roles.
  if (tally_.given < kSquads) return squads_[tally_.given * 37 % kSquads];
  const absl::Span<Squad> all = absl::MakeSpan(squads_);
  const absl::Span<Squad> some = dice_.Percent(20) ? all.first(kArmies) : all.subspan(kArmies);
  const auto idle = std::ranges::find(some, false, &Squad::running);
  return idle != some.end() ? *idle : some[dice_.Below(static_cast<int>(some.size()))];
}

void Players::GiveOrder() {
  Squad& squad = ChooseSquad();
  OrderOptions how;
  if (squad.role == Squad::kArmy) {
    how = ChooseMarch(squad);
  } else if (squad.role == Squad::kGuards ||
             !AimAtBuilding(squad, squad.player, MiddleOf(squad), 40)) {
    AimAt(squad, MiddleOf(squad), 8, 40);
  }
  timer_.Time([&] { return world_.agents().Move(squad.agents, squad.goal, how); });
  if (squad.running) End(squad, tally_.replaced);
  ++tally_.given;
  ++tally_.running;
  squad.running = true;
  squad.cut_off = false;
  squad.since = world_.tick();
  squad.stopped.assign(kSquadSize, false);
}

OrderOptions Players::ChooseMarch(Squad& army) {
  const Vec2 left = PointIn(army.mark) - PointIn(MiddleOf(army));
  const bool there = std::max(std::abs(left.x), std::abs(left.y)) < 30;
  if (army.goal.parts().empty() || there || dice_.Percent(10)) {
    army.enemy = dice_.Percent(70) ? (army.player + dice_.Between(1, kPlayers - 1)) % kPlayers : -1;
    if (army.enemy < 0) {
      AimAt(army, {kBattlefieldSide / 2, kBattlefieldSide / 2}, 0, kBattlefieldSide / 2);
    } else {
      AimAt(army, kBases[army.enemy], 0, kBaseRadius);
    }
  } else if (army.enemy >= 0 && dice_.Percent(40) &&
             AimAtBuilding(army, army.enemy, army.mark, 60)) {
    return {.range = 20};  // Those in range form one ring, and a tighter one would not hold them.
  } else {
    AimAt(army, army.mark, 4, 30);
  }
  return {};
}

// Any open cell will do, so now and then it is one that cannot be reached.
void Players::AimAt(Squad& squad, Cell center, int least, int most) {
  do {
    squad.mark = dice_.Around(center, least, most++);
  } while (world_.GetProfile(0).IsBlocked(squad.mark));
  squad.goal = Goal::At(PointIn(squad.mark));
}

bool Players::AimAtBuilding(Squad& squad, int owner, Cell center, int within) {
  std::vector<const Building*> near;
  for (const Building& building : buildings_) {
    const int x = building.cells.x - center.x;
    const int y = building.cells.y - center.y;
    // An order that repeats the last would not be a new one.
    if (building.player == owner && x * x + y * y <= within * within &&
        Goal::RimOf(building.id) != squad.goal) {
      near.push_back(&building);
    }
  }
  if (near.empty()) return false;
  const Building& chosen = *dice_.OneOf(near);
  squad.mark = {chosen.cells.x + chosen.cells.columns / 2, chosen.cells.y + chosen.cells.rows / 2};
  squad.goal = Goal::RimOf(chosen.id);
  return true;
}

std::vector<const Squad*> Players::ReadEvents() {
  std::vector<const Squad*> completed;
  for (const AgentEvent& event : world_.agents().events()) {
    Squad& squad = squads_[event.user / kSquadSize];
    if (!squad.running || event.type == AgentEventType::kStuck) continue;
    if (event.type == AgentEventType::kTargetLost) {
      End(squad, tally_.lost);
      continue;
    }
    squad.stopped[event.user % kSquadSize] = true;
    squad.cut_off |= event.type == AgentEventType::kUnreachable;
    if (std::count(squad.stopped.begin(), squad.stopped.end(), false) > 0) continue;
    End(squad, squad.cut_off ? tally_.cut_off : tally_.completed);
    if (!squad.cut_off) completed.push_back(&squad);
  }
  return completed;
}

void Players::End(Squad& squad, int& count) {
  squad.running = false;
  --tally_.running;
  ++count;
}

}  // namespace flownav::bench
