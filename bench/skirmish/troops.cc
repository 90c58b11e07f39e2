#include "bench/skirmish/troops.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/strings/str_format.h"
#include "bench/skirmish/units.h"

namespace flownav::bench {
namespace {

constexpr int kTroopsOfAPlayer = 26;
constexpr int kAttackersOfAPlayer = 18;
// Each tick, the troops take their turns by this stride.
constexpr size_t kTicksBetweenBlows = kMatchTicksPerSecond / 4;
constexpr float kAlertRange = 8;

Cell PlaceOn(const Battlefield::Lane& lane, int along) {
  const int leg = std::min(2, 3 * along / 100);
  const int part = 3 * along - 100 * leg;
  const Cell from = lane[leg];
  const Cell to = lane[leg + 1];
  return from + Cell{(to.x - from.x) * part / 100, (to.y - from.y) * part / 100};
}

}  // namespace

Troops::Troops(Arena& arena) : arena_(arena), troops_(size_t{kTroopsOfAPlayer} * kPlayers) {
  for (int i = 0; i < std::ssize(troops_); ++i) {
    Troop& troop = troops_[i];
    const int number = i / kPlayers;
    troop.player = i % kPlayers;
    troop.guards = number >= kAttackersOfAPlayer;
    int front = 47;
    if (number % 3 == 0) {
      troop.lane = arena.to_next_base[troop.player];
    } else if (number % 3 == 1) {
      troop.lane = arena.to_next_base[(troop.player + kPlayers - 1) % kPlayers];
      std::ranges::reverse(troop.lane);
    } else {
      troop.lane = arena.to_middle[troop.player];
      front = 90;
    }
    troop.along =
        troop.guards ? arena.dice.Below(20) : front - front * number / kAttackersOfAPlayer;
    Muster(troop);
  }
}

void Troops::Muster(Troop& troop) {
  troop.mark = arena_.OpenCellAround(PlaceOn(troop.lane, troop.along), 0, 5);
  for (int kind = 0; kind < kWorkerKind; ++kind) {
    const std::vector<AgentId> ids =
        Train(arena_, kind, kUnitKinds[kind].count, troop.player, troop.mark);
    troop.soldiers.insert(troop.soldiers.end(), ids.begin(), ids.end());
  }
  troop.next_order = arena_.world.tick() + arena_.dice.Below(5 * kMatchTicksPerSecond);
}

void Troops::GiveOrders() {
  for (Troop& troop : troops_) {
    if (arena_.world.tick() < troop.next_order) continue;
    if (!troop.soldiers.empty()) {
      Order(troop);
      continue;
    }
    troop.along = arena_.dice.Below(10);
    Muster(troop);
    reinforcements_ += static_cast<int>(troop.soldiers.size());
  }
}

void Troops::Order(Troop& troop) {
  Dice& dice = arena_.dice;
  if (troop.guards) {
    troop.along = dice.Below(25);
  } else if (!troop.running) {
    troop.along = std::min(100, troop.along + dice.Between(8, 16));
  }
  if (troop.running) End(troop, tally_.replaced);
  troop.mark = arena_.OpenCellAround(PlaceOn(troop.lane, troop.along), 0, 20);
  arena_.Time(
      [&] { return arena_.world.agents().Move(troop.soldiers, Goal::At(PointIn(troop.mark))); });
  ++tally_.given;
  ++tally_.running;
  troop.running = true;
  troop.since = arena_.world.tick();
  // A player now and then thinks better of an order, and loses patience with any in the end.
  const int seconds = dice.Percent(10) ? dice.Between(2, 10) : 60;
  troop.next_order = troop.since + static_cast<uint64_t>(seconds) * kMatchTicksPerSecond;
}

void Troops::End(Troop& troop, int& count) {
  troop.running = false;
  --tally_.running;
  ++count;
  troop.next_order =
      arena_.world.tick() + arena_.dice.Between(kMatchTicksPerSecond, 4 * kMatchTicksPerSecond);
}

std::vector<AgentId> Troops::Fight() {
  const size_t first = arena_.world.tick() % kTicksBetweenBlows;
  seekers_.clear();
  for (size_t i = first; i < troops_.size(); i += kTicksBetweenBlows) {
    seekers_.insert(seekers_.end(), troops_[i].soldiers.begin(), troops_[i].soldiers.end());
  }
  arena_.Time([&] {
    return arena_.world.agents().Nearest(seekers_, kAlertRange, found_,
                                         {.needs_line = LinePurpose::kSight, .only_visible = true});
  });
  absl::Span<const AgentId> enemies = found_;
  for (size_t i = first; i < troops_.size(); i += kTicksBetweenBlows) {
    Engage(troops_[i], enemies);
    enemies.remove_prefix(troops_[i].soldiers.size());
  }
  return Bury();
}

void Troops::Engage(Troop& troop, absl::Span<const AgentId> enemies) {
  Agents& agents = arena_.world.agents();
  std::vector<AgentId> returning;
  size_t arrived = 0;
  size_t cut_off = 0;
  for (size_t i = 0; i < troop.soldiers.size(); ++i) {
    const AgentId id = troop.soldiers[i];
    const AgentInfo soldier = agents.Get(id).value();
    const AgentId target = soldier.order ? soldier.order->target : AgentId{};
    if (target != AgentId{} && soldier.state == AgentState::kArrived) {
      Strike(soldier.options, target);
      fighting_ += kTicksBetweenBlows;
    } else if (enemies[i] != AgentId{}) {
      const AgentOptions enemy = arena_.OptionsOf(enemies[i]);
      if (enemy.team == troop.player || GapBetween(soldier.options, enemy) > kAlertRange + 0.01f) {
        arena_.Fail("a soldier's nearest enemy is a friend, or too far away");
      }
      const OrderOptions& weapon = kUnitKinds[soldier.options.user].weapon;
      arena_.Time([&] { return agents.Follow({id}, enemies[i], weapon); });
      fighting_ += kTicksBetweenBlows;
    } else if (target != AgentId{} || !soldier.order) {
      returning.push_back(id);
    } else {
      arrived += soldier.state == AgentState::kArrived ? 1 : 0;
      cut_off += soldier.state == AgentState::kUnreachable ? 1 : 0;
    }
  }
  if (!returning.empty()) {
    arena_.Time([&] { return agents.Move(returning, Goal::At(PointIn(troop.mark))); });
  }
  if (!troop.running || arrived + cut_off < troop.soldiers.size()) return;
  End(troop, cut_off > 0 ? tally_.cut_off : tally_.completed);
  if (cut_off == 0) arena_.CheckArrival(troop.soldiers, troop.mark);
}

void Troops::Strike(const AgentOptions& soldier, AgentId target) {
  const UnitKind& kind = kUnitKinds[soldier.user];
  const AgentOptions victim = arena_.OptionsOf(target);
  // Both may have moved since it last looked.
  const float excess = GapBetween(soldier, victim) - kind.weapon.range.value_or(0);
  if (excess > 1.5f) arena_.Fail(absl::StrFormat("a soldier strikes from %g too far", excess));
  const int health = kUnitKinds[victim.user].health;
  int& wounds = wounds_[target];
  if (wounds < health && wounds + kind.damage >= health) dying_.push_back(target);
  wounds += kind.damage;
}

std::vector<AgentId> Troops::Bury() {
  std::vector<AgentId> workers;
  for (const AgentId id : std::exchange(dying_, {})) {
    if (arena_.OptionsOf(id).user == kWorkerKind) workers.push_back(id);
    arena_.Time([&] { return arena_.world.agents().Remove(id); });
    wounds_.erase(id);
    ++deaths_;
    for (Troop& troop : troops_) {
      if (std::erase(troop.soldiers, id) > 0 && troop.soldiers.empty() && troop.running) {
        End(troop, tally_.lost);
      }
    }
  }
  return workers;
}

Goal Troops::OldestGoal() const {
  const auto age = [](const Troop& troop) { return std::pair(!troop.running, troop.since); };
  return Goal::At(PointIn(std::ranges::min_element(troops_, {}, age)->mark));
}

}  // namespace flownav::bench
