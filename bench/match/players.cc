#include "bench/match/players.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace flownav::bench {
namespace {

constexpr int kSquadSize = 100;
// These are multiplied in a larger match.
constexpr int kSquads = 100;
constexpr int kArmies = 40;
constexpr int kGuardSquads = 28;
constexpr int kUsualBuildings = 30 * kPlayers;
constexpr int kOrdersPerSecond = kSquads / kOpeningSeconds;
constexpr int kBuildingChangesPerSecond = 5;

// Foot soldiers, riders and siege engines, which need gaps of 1, 2 and 3 cells.
AgentOptions UnitOf(Squad::Role role, int member) {
  if (role == Squad::kWorkers || member < 70) return {.radius = 0.4f, .speed = 4};
  if (member < 94) return {.radius = 0.75f, .speed = 5};
  return {.radius = 1.25f, .speed = 3.5f};
}

}  // namespace

Players::Players(Arena& arena)
    : arena_(arena), world_(arena.world), dice_(arena.dice), multiple_(arena.size.multiple) {
  while (std::ssize(arena_.buildings()) < int64_t{kUsualBuildings} * multiple_) {
    const int player = static_cast<int>(arena_.buildings().size()) % kPlayers;
    arena_.TryToBuild(player, dice_.Around(arena_.bases[player], 0, arena_.base_radius));
  }
  for (int index = 0; index < kSquads * multiple_; ++index) Muster(index);
}

void Players::BeforeStep() {
  const size_t tick = world_.tick() % kMatchTicksPerSecond;
  if (tick == 0) {
    orders_ = Scatter(kOrdersPerSecond * multiple_);
    changes_ = Scatter(kBuildingChangesPerSecond * multiple_);
  }
  for (int i = 0; i < changes_[tick]; ++i) ChangeBuilding();
  for (int i = 0; i < orders_[tick]; ++i) GiveOrder();
}

Players::Schedule Players::Scatter(int count) {
  Schedule ticks{};
  for (int i = 0; i < count; ++i) ++ticks[dice_.Below(kMatchTicksPerSecond)];
  return ticks;
}

Goal Players::OldestGoal() const {
  const auto age = [](const Squad& squad) { return std::pair(!squad.running, squad.since); };
  return std::ranges::min_element(squads_, {}, age)->goal;
}

void Players::Muster(int index) {
  Squad squad{.role = index < kArmies * multiple_                    ? Squad::kArmy
                      : index < (kArmies + kGuardSquads) * multiple_ ? Squad::kGuards
                                                                     : Squad::kWorkers,
              .player = index % kPlayers};
  const Cell camp = dice_.Around(arena_.bases[squad.player], 0, arena_.base_radius - 24);
  for (int member = 0; member < kSquadSize; ++member) {
    AgentOptions unit = UnitOf(squad.role, member);
    unit.team = static_cast<uint8_t>(squad.player);
    unit.user = index * kSquadSize + member;
    for (int tries = 0;; ++tries) {
      const Cell cell = dice_.Around(camp, 0, 10 + tries / 8);
      unit.position = PointIn(cell);
      if (arena_.IsAllOpen({cell.x - 1, cell.y - 1, 3, 3}) &&
          world_.agents().InCircle(unit.position, unit.radius).value().empty()) {
        break;
      }
    }
    squad.agents.push_back(world_.agents().Add(unit).value());
  }
  squads_.push_back(std::move(squad));
}

void Players::ChangeBuilding() {
  const int count = static_cast<int>(arena_.buildings().size());
  if (dice_.Below(2 * kUsualBuildings * multiple_) < count) {
    arena_.Raze(arena_.buildings()[dice_.Below(count)].id);
    return;
  }
  const bool at_home = dice_.Percent(70);
  for (bool built = false; !built;) {
    const Squad& squad = dice_.OneOf(squads_);
    if (at_home) {
      built = arena_.TryToBuild(
          squad.player, dice_.Around(arena_.bases[squad.player], 0, arena_.base_radius + 40));
    } else if (squad.role == Squad::kArmy) {
      built = arena_.TryToBuild(dice_.Below(kPlayers), SiteInTheWay(squad));
    }
  }
}

Cell Players::SiteInTheWay(const Squad& army) {
  const AgentOptions scout = world_.agents().Get(dice_.OneOf(army.agents)).value().options;
  const auto ahead = static_cast<float>(dice_.Between(10, 60));
  return dice_.Around(CellUnder(scout.position + scout.heading * ahead), 0, 4);
}

// Of the armies or of the rest: one with nothing to do, or else any.
Squad& Players::ChooseSquad() {
  // The opening takes each in turn, by a stride that mixes the roles.
  const int squads = kSquads * multiple_;
  if (tally_.given < squads) return squads_[tally_.given * 37 % squads];
  const int armies = kArmies * multiple_;
  const absl::Span<Squad> all = absl::MakeSpan(squads_);
  const absl::Span<Squad> some = dice_.Percent(20) ? all.first(armies) : all.subspan(armies);
  const auto idle = std::ranges::find(some, false, &Squad::running);
  return idle != some.end() ? *idle : some[dice_.Below(static_cast<int>(some.size()))];
}

void Players::GiveOrder() {
  Squad& squad = ChooseSquad();
  OrderOptions how;
  if (squad.role == Squad::kArmy) {
    how = ChooseMarch(squad);
  } else if (squad.role == Squad::kGuards ||
             !AimAtBuilding(squad, squad.player, arena_.MiddleOf(squad.agents), 40)) {
    AimAt(squad, arena_.MiddleOf(squad.agents), 8, 40);
  }
  arena_.Time([&] { return world_.agents().Move(squad.agents, squad.goal, how); });
  if (squad.running) End(squad, tally_.replaced);
  ++tally_.given;
  ++tally_.running;
  squad.running = true;
  squad.cut_off = false;
  squad.since = world_.tick();
  squad.stopped.assign(kSquadSize, false);
}

OrderOptions Players::ChooseMarch(Squad& army) {
  const Vec2 left = PointIn(army.mark) - PointIn(arena_.MiddleOf(army.agents));
  const bool there = std::max(std::abs(left.x), std::abs(left.y)) < 30;
  if (army.goal.parts().empty() || there || dice_.Percent(10)) {
    army.enemy = dice_.Percent(70) ? (army.player + dice_.Between(1, kPlayers - 1)) % kPlayers : -1;
    if (army.enemy < 0) {
      const int half = arena_.size.side / 2;
      AimAt(army, {half, half}, 0, half);
    } else {
      AimAt(army, arena_.bases[army.enemy], 0, arena_.base_radius);
    }
  } else if (army.enemy >= 0 && dice_.Percent(40) &&
             AimAtBuilding(army, army.enemy, army.mark, 60)) {
    return {.range = 20};  // Those in range form one ring, and a tighter one would not hold them.
  } else {
    AimAt(army, army.mark, 4, 30);
  }
  return {};
}

void Players::AimAt(Squad& squad, Cell center, int least, int most) {
  squad.mark = arena_.OpenCellAround(center, least, most);
  squad.goal = Goal::At(PointIn(squad.mark));
}

bool Players::AimAtBuilding(Squad& squad, int owner, Cell center, int within) {
  std::vector<const Building*> near;
  for (const Building& building : arena_.buildings()) {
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

void Players::AfterStep() {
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
    if (!squad.cut_off) arena_.CheckArrival(squad.agents, squad.mark);
  }
}

void Players::End(Squad& squad, int& count) {
  squad.running = false;
  --tally_.running;
  ++count;
}

}  // namespace flownav::bench
