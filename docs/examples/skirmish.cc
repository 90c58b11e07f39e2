// A small battle with no screen. Blue mines gold, trains an army at a rally point, and storms a
// base that Red has walled in and patrols. docs/recipes.md explains each part.
#include <flownav/flownav.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <variant>
#include <vector>

namespace {

using flownav::AgentEvent, flownav::AgentEventType, flownav::AgentId, flownav::AgentInfo;
using flownav::Goal, flownav::LinePurpose, flownav::NavigationManager, flownav::ObstacleId;
using flownav::OrderOptions, flownav::Rectangle, flownav::Vec2;

constexpr uint8_t kBlue = 0;
constexpr uint8_t kRed = 1;
constexpr float kTick = 0.05f;
constexpr int kPrice = 3;  // Loads of gold for a soldier.
constexpr int kArmy = 24;
constexpr OrderOptions kSword = {.range = 0.2f};
constexpr OrderOptions kBow = {.range = 6, .needs_line = LinePurpose::kBullets};

void Check(const absl::Status& status) {
  if (status.ok()) return;
  std::fprintf(stderr, "%s\n", status.ToString().c_str());
  std::exit(1);
}

struct Soldier {
  uint8_t team = kBlue;
  OrderOptions weapon = kSword;
  int health = 30;
  ObstacleId wall = {};  // The one that was last in its way.
};

class Skirmish {
 public:
  Skirmish() {
    // Red's base lies behind a cliff, with one ramp.
    Check(nav_.GetProfile(0).BlockRect({66, 0, 4, 29}));
    Check(nav_.GetProfile(0).BlockRect({66, 35, 4, 29}));
    for (const float y : {30, 32, 34}) Build({68, y}, 2, 60);
    keep_ = Build({86, 32}, 6, 200);
    hall_ = Build({12, 32}, 4, 200);
    mine_ = Build({4, 22}, 2, 200);
    for (const Vec2 spot : Spots({12, 28}, 8)) SendToWork(spot);
    for (const Vec2 spot : Spots({56, 20}, 6)) Enlist(spot, {kRed});
    for (const Vec2 spot : Spots({74, 32}, 4)) Enlist(spot, {kRed, kBow});
  }

  // Returns whether the keep has fallen.
  bool Play(int seconds) {
    while (nav_.HasObstacle(keep_) &&
           static_cast<float>(nav_.tick()) * kTick < static_cast<float>(seconds)) {
      if (nav_.tick() % 4 == 0) GiveOrders();
      if (nav_.tick() % 10 == 0) Strike();
      Check(nav_.Step(kTick));
      for (const AgentEvent& event : agents().events()) Hear(event);
      if (gold_ >= kPrice && trained_ < kArmy) Train();
    }
    return !nav_.HasObstacle(keep_);
  }

 private:
  flownav::Agents& agents() { return nav_.agents(); }
  void Say(const char* what) {
    std::printf("%3d s: %s\n", static_cast<int>(nav_.tick() / 20), what);
  }

  std::vector<Vec2> Spots(Vec2 near, int count) {
    return agents().FreeSpots(near, 0.4f, count).value();
  }

  ObstacleId Build(Vec2 position, float side, int health) {
    // What an army could walk in the time that it takes to pull this down.
    const float cost = static_cast<float>(health) / 4;
    const ObstacleId id =
        nav_.AddObstacle(
                {.position = position, .shape = Rectangle{side, side}, .breach_cost = cost})
            .value();
    buildings_[id] = health;
    return id;
  }

  void SendToWork(Vec2 spot) {
    // [begin workers]
    const AgentId worker = agents().Add({.position = spot, .speed = 4}).value();
    const OrderOptions shuttle = {.range = 0.2f, .queue = true, .loop = true};
    Check(agents().Move({worker}, Goal::RimOf(mine_), shuttle));
    Check(agents().Move({worker}, Goal::RimOf(hall_), shuttle));
    // [end workers]
  }

  void Enlist(Vec2 spot, const Soldier& soldier) {
    soldiers_[agents().Add({.position = spot, .team = soldier.team}).value()] = soldier;
  }

  void Train() {
    const std::vector<Vec2> spots = Spots({15, 34}, 1);
    if (spots.empty()) return;
    gold_ -= kPrice;
    Enlist(spots[0], {kBlue, trained_ % 2 == 0 ? kSword : kBow});
    if (++trained_ == kArmy) Say("Blue attacks");
  }

  void Hear(const AgentEvent& event) {
    const auto soldier = soldiers_.find(event.agent);
    if (soldier != soldiers_.end()) {
      if (event.type == AgentEventType::kUnreachable) soldier->second.wall = event.obstacle;
    } else if (event.type == AgentEventType::kArrived) {
      // A worker that is now bound for the mine has just been at the hall.
      if (agents().Get(event.agent)->order->goal == Goal::RimOf(mine_)) ++gold_;
    }
  }

  void GiveOrders() {
    std::vector<AgentId> ids;
    ids.reserve(soldiers_.size());
    for (const auto& [id, soldier] : soldiers_) ids.push_back(id);
    // [begin attack-move]
    const std::vector<AgentId> enemies =
        agents().Nearest(ids, 8, {.needs_line = LinePurpose::kSight}).value();
    for (size_t i = 0; i < ids.size(); ++i) {
      const Soldier& soldier = soldiers_[ids[i]];
      if (enemies[i] != AgentId{}) {
        Check(agents().Follow({ids[i]}, enemies[i], soldier.weapon));
      } else if (nav_.HasObstacle(soldier.wall)) {
        Check(agents().Move({ids[i]}, Goal::RimOf(soldier.wall), soldier.weapon));
      } else {
        CarryOn(ids[i], soldier);
      }
    }
    // [end attack-move]
  }

  void CarryOn(AgentId id, const Soldier& soldier) {
    if (soldier.team == kRed) return Patrol(id, soldier);
    if (trained_ < kArmy)
      return Check(agents().Move({id}, Goal::At({30, 32})));  // The rally point.
    OrderOptions storm = soldier.weapon;
    storm.breach = true;
    Check(agents().Move({id}, Goal::RimOf(keep_), storm));
  }

  // Swords walk before the cliff, and bows behind it.
  void Patrol(AgentId id, const Soldier& soldier) {
    const std::optional<flownav::AgentOrder> order = agents().Get(id)->order;
    if (order && order->how.loop) return;
    const float x = soldier.weapon == kSword ? 58 : 75;
    Check(agents().Move({id}, Goal::At({x, 22}), {.loop = true}));
    Check(agents().Move({id}, Goal::At({x, 42}), {.queue = true, .loop = true}));
  }

  // One that has arrived under an order with a range is in range now, with any line that it needs.
  void Strike() {
    for (const auto& [id, soldier] : soldiers_) {
      const AgentInfo info = agents().Get(id).value();
      if (info.state != flownav::AgentState::kArrived || !info.order || !info.order->how.range)
        continue;
      if (info.order->target == AgentId{}) {
        --buildings_[std::get<flownav::GoalRim>(info.order->goal.parts()[0].place).obstacle];
      } else if (const auto enemy = soldiers_.find(info.order->target); enemy != soldiers_.end()) {
        --enemy->second.health;
      }
    }
    std::erase_if(soldiers_, [&](const auto& entry) {
      if (entry.second.health <= 0) Check(agents().Remove(entry.first));
      return entry.second.health <= 0;
    });
    std::erase_if(buildings_, [&](const auto& entry) {
      if (entry.second > 0) return false;
      Say(entry.first == keep_ ? "the keep falls" : "a wall falls");
      Check(nav_.RemoveObstacle(entry.first));
      return true;
    });
  }

  NavigationManager nav_ = NavigationManager::Create({.width = 96, .height = 64}).value();
  std::map<AgentId, Soldier> soldiers_;
  std::map<ObstacleId, int> buildings_;  // Their health.
  ObstacleId keep_, hall_, mine_;
  int gold_ = 0;
  int trained_ = 0;
};

}  // namespace

int main() { return Skirmish().Play(180) ? 0 : 1; }  // NOLINT(bugprone-exception-escape)
