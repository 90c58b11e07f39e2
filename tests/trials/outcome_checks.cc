// Whether a unit's states and events are true, and whether it gets there in time. Lengths are in
// cells.
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_format.h"
#include "tests/trials/oracle.h"

namespace flownav::trials {
namespace {

class OutcomeCheck {
 public:
  OutcomeCheck(const Survey& survey, const Record& record, size_t unit, Verdict& verdict)
      : survey_(survey),
        unit_(unit),
        track_(record.tracks[unit]),
        subject_(survey.subjects[unit]),
        body_(subject_.body),
        last_tick_(record.ticks()),
        lone_(survey.scene.lone()),
        unedited_(survey.scene.changes.empty()),
        goal_moved_(survey.scene.quarry == Scene::Quarry::kStands && unit > 0 &&
                    record.tracks[0].frames.front().position !=
                        record.tracks[0].frames.back().position),
        verdict_(verdict) {}

  void Run() {
    CheckEventsMatchStates();
    for (const Happening& event : track_.events) CheckEvent(event);
    if (lone_) CheckTurnsBack();
    if (subject_.forecast) {
      CheckEnd(*subject_.forecast);
    } else if (lone_ && track_.frames.back().state == AgentState::kStuck &&
               !NodesIn(survey_.epochs.size() - 1).Under(At(last_tick_), 0).empty() &&
               !survey_.IsInWall(*survey_.epochs.back().ground, body_, At(last_tick_))) {
      // It stands where two regions touch. Whichever it counts as its own, its trip must end.
      Fail(Check::kFalseStuck, last_tick_, "stays `stuck` where it has room to stand");
    }
  }

 private:
  void Fail(Check check, int tick, std::string what) {
    verdict_.Add({check, unit_, tick, std::move(what)});
  }
  Spot At(int tick) const { return survey_.At(track_.frames[tick]); }
  const Nodes& NodesIn(size_t epoch) const {
    return survey_.epochs[epoch].ground->NodesFor(body_.side);
  }
  Nodes::Few NodesAt(size_t epoch, Spot at) const {
    const Nodes& nodes = NodesIn(epoch);
    return nodes.Under(at, 0).empty() ? nodes.Nearest(at, 1 + survey_.grain)
                                      : nodes.Under(at, survey_.grain);
  }

  // How far from the goal its group may reach: over twice the ground that all the scene's units
  // take, and then the width of the widest. Dear ground counts for less, as units keep off it.
  double BlobRadius(size_t epoch, const Target& target) const {
    double needed = 0;
    double widest = 0;
    for (const Subject& other : survey_.subjects) {
      needed += 2 * std::pow(2 * other.body.radius, 2);
      widest = std::max(widest, 2 * other.body.radius);
    }
    const Ground& ground = *survey_.epochs[epoch].ground;
    const Nodes& nodes = NodesIn(epoch);
    double radius = 0;
    nodes.Flood(target.ends, [&](Cell node, double distance) {
      radius = distance;
      if (distance > 0) needed -= std::min(1.0, 1 / ground.CostsIn(nodes.SquareOf(node)).dearest);
      return needed > 0;
    });
    return radius + widest;
  }

  // No slot is farther from the middle than all the members in one line are long, or than they
  // stood.
  double FormationReach() const {
    const Squad& squad = *subject_.squad;
    if (!squad.formation) return 0;
    double line = 0;
    double stood = 0;
    for (const AgentOptions& unit : squad.units) {
      line += std::max(squad.formation->spacing.value_or(0), 3 * unit.radius);
      stood = std::max(stood, 2 * Length(AsSpot(unit.position - squad.units[0].position)));
    }
    return std::max(line, stood) / survey_.grid.cell_size;
  }

  // Empty if a unit at `at` may call itself arrived, and otherwise the reason.
  std::string WhyNotThere(size_t epoch, Spot at) const {
    const Target& target = subject_.targets[epoch].back();
    const double blur = 1.5 * survey_.grain;
    // That may have shifted, so CheckCombat measures to where it really is.
    if (target.order->place == Order::Place::kAgent) return "";
    if (target.order->range) {
      const double gap = target.DistanceFrom(at) - body_.radius;
      if (gap <= target.range + 0.01 + blur) return "";
      return absl::StrFormat("%.3g cells from its goal, with a range of %.3g", gap, target.range);
    }

    const Nodes& nodes = NodesIn(epoch);
    const Ground& ground = *survey_.epochs[epoch].ground;
    const bool fits = target.order->place == Order::Place::kPoint &&
                      ground.WallGap(target.point, body_.radius) >= body_.radius &&
                      !nodes.Under(target.point, 0).empty();
    const double miss = Length(at - target.point);
    if (lone_ && fits && miss > std::max(0.25, body_.radius / 2) + blur) {
      return absl::StrFormat("%.3g cells from a point that has room for it", miss);
    }
    const double allowed = 1.5 + blur + (lone_ ? 0 : BlobRadius(epoch, target) + FormationReach());
    bool there = false;
    nodes.Flood(NodesAt(epoch, at), [&](Cell node, double distance) {
      there = distance <= allowed && std::ranges::find(target.ends, node) != target.ends.end();
      return !there && distance <= allowed;
    });
    return there ? "" : absl::StrFormat("over %.3g cells' walk from its goal", allowed);
  }

  // Whether one of the orders that it had in `tick` may be out of its reach.
  bool MayBeUnreachable(size_t epoch, int tick) const {
    const std::vector<Target>& targets = subject_.targets[epoch];
    const Nodes& nodes = NodesIn(epoch);
    if (!survey_.StandsFreeIn(*survey_.epochs[epoch].ground, body_, At(tick))) return true;
    const int region = nodes.RegionOf(NodesAt(epoch, At(tick))[0]);
    for (int left = track_.frames[tick].queued; left <= track_.frames[tick - 1].queued; ++left) {
      if (!targets[targets.size() - 1 - left].IsAttainable(nodes, body_, region)) return true;
    }
    return false;
  }

  void CheckEventsMatchStates() {
    for (int tick = 1; tick <= last_tick_; ++tick) {
      const AgentState state = track_.frames[tick].state;
      if (state == track_.frames[tick - 1].state || state == AgentState::kMoving) continue;
      const AgentEventType type = state == AgentState::kArrived ? AgentEventType::kArrived
                                  : state == AgentState::kStuck ? AgentEventType::kStuck
                                                                : AgentEventType::kUnreachable;
      const auto tells = [&](Happening event) { return event.tick == tick && event.type == type; };
      // One that has arrived becomes idle if a wall moves it.
      if (state == AgentState::kIdle ? unedited_ : std::ranges::none_of(track_.events, tells)) {
        Fail(Check::kEvents, tick, absl::StrFormat("becomes `%s` with no event", NameOf(state)));
      }
    }
    if (lone_ && unedited_ && !goal_moved_ &&
        std::ranges::count(track_.events, AgentEventType::kArrived, &Happening::type) > 1) {
      Fail(Check::kEvents, track_.events.back().tick, "arrives more than once");
    }
  }

  // An event counts as true if it was so on any ground of the last seconds.
  void CheckEvent(const Happening& event) {
    const int tick = event.tick;
    const size_t now = survey_.EpochOf(tick);
    const size_t earliest =
        survey_.EpochOf(tick - static_cast<int>(kSecondsToNotice / survey_.scene.dt));
    const auto lately = [&](auto holds) {
      for (size_t epoch = earliest; epoch <= now; ++epoch) {
        if (holds(epoch)) return true;
      }
      return false;
    };
    switch (event.type) {
      case AgentEventType::kArrived:
        if (!lately([&](size_t epoch) { return WhyNotThere(epoch, At(tick)).empty(); })) {
          Fail(Check::kFalseArrival, tick, "arrives " + WhyNotThere(now, At(tick)));
        }
        break;
      case AgentEventType::kUnreachable:
        if (event.obstacle && subject_.squad->orders.back().breach) break;
        if (!lately([&](size_t epoch) { return MayBeUnreachable(epoch, tick); })) {
          Fail(Check::kFalseUnreachable, tick, "says `unreachable`, but has a route");
        }
        break;
      case AgentEventType::kStuck:
        if (lone_ && subject_.forecast && tick > subject_.forecast->tick &&
            survey_.EpochOf(tick - static_cast<int>(10 / survey_.scene.dt)) == now) {
          Fail(Check::kFalseStuck, tick, "says `stuck`, with nobody in its way");
        }
        break;
      case AgentEventType::kTargetLost:
        Fail(Check::kEvents, tick, "loses a target that is still there");
        break;
      case AgentEventType::kLinkEntered:
      case AgentEventType::kLinkLeft:
        Fail(Check::kEvents, tick, "takes a link, though there is none");
    }
  }

  void CheckWaypoints(const Forecast& forecast) {
    const std::vector<Target>& targets = subject_.targets.back();
    const Nodes& nodes = NodesIn(0);
    // A group passes as wide as a loose blob of all the scene's units.
    double squares = 0;
    for (const Subject& other : survey_.subjects) squares += std::pow(other.body.radius, 2);
    const double turns_short = subject_.squad->formation ? 6 : 0;
    const double width = 2 * body_.radius + 2 + 1.5 * survey_.grain +
                         (lone_ ? 0 : std::sqrt(2 * squares) + FormationReach() + turns_short);
    int tick = 1;
    for (size_t i = 0; i + 1 < targets.size(); ++i) {
      if (!targets[i].HasRoute(nodes, forecast.region)) continue;
      const auto passes = [&](Cell end) {
        return Length(nodes.CenterOf(end) - At(tick)) <= width + Length(At(tick) - At(tick - 1));
      };
      while (tick <= last_tick_ && std::ranges::none_of(targets[i].ends, passes)) ++tick;
      if (tick > last_tick_) {
        Fail(Check::kMissedWaypoint, last_tick_, absl::StrFormat("never passed waypoint %d", i));
        return;
      }
    }
  }

  // It may turn back once as it starts and once as it stops, for each waypoint, and twice for each
  // edit but a speck of mud.
  void CheckTurnsBack() {
    int allowed = 1 + static_cast<int>(subject_.squad->orders.size());
    for (const Change& change : survey_.scene.changes) {
      const auto* fill = std::get_if<FillRect>(&change.edit);
      const bool speck =
          fill != nullptr && fill->rect.columns * fill->rect.rows == 1 && !fill->paint.blocked;
      allowed += speck ? 0 : 2;
    }
    // Its places, a cell or more apart. It has turned back if it comes again to one of them.
    std::vector<Spot> trail = {At(0)};
    for (int tick = 1; tick <= last_tick_; ++tick) {
      if (Length(At(tick) - trail.back()) < 1) continue;
      const Ground& ground = *survey_.epochs[survey_.EpochOf(tick)].ground;
      const auto is_back_at = [&](Spot earlier) {
        return Length(At(tick) - earlier) < 1.5 && ground.IsOpen(CellsAround(earlier, At(tick), 0));
      };
      if (trail.size() >= 4 && is_back_at(trail.end()[-4])) {
        trail.clear();
        if (--allowed < 0) return Fail(Check::kToAndFro, tick, "has turned back too often");
      }
      trail.push_back(At(tick));
    }
  }

  // This holds where the goal is one open node. Others have no one nearest place.
  void CheckStopsNearest(const Forecast& forecast) {
    const Target& target = subject_.targets.back().back();
    if (target.ends.size() != 1 || track_.events.empty() || track_.events.back().obstacle) return;
    const Nodes& nodes = NodesIn(0);
    const Spot goal = nodes.CenterOf(target.ends[0]);
    if (Length(goal - target.point) > 1) return;
    const double best = Length(nodes.CenterOf(nodes.NearestIn(forecast.region, goal)) - goal);
    if (const double miss = Length(At(last_tick_) - goal); miss > best + 2 + 2 * survey_.grain) {
      Fail(Check::kFalseUnreachable, last_tick_,
           absl::StrFormat("stops %.3g cells from its goal, but could get to %.3g", miss, best));
    }
  }

  void CheckEnd(const Forecast& forecast) {
    // It was there before the last edit, and need not come back if that moved it.
    const AgentState first = track_.frames[forecast.tick].state;
    if (forecast.tick > 0 && (first == AgentState::kArrived || first == AgentState::kIdle)) return;

    const AgentState state = track_.frames.back().state;
    const bool arrived = state == AgentState::kArrived;
    const double seconds = (last_tick_ - forecast.tick) * double{survey_.scene.dt};
    const auto fail = [&](Check check, const char* why) {
      Fail(check, last_tick_,
           absl::StrFormat("is `%s` after %.1f s, though %s", NameOf(state), seconds, why));
    };
    const bool breaches = subject_.squad->orders.back().breach;
    if (state == AgentState::kUnreachable && breaches && track_.events.back().obstacle) return;
    if (state == AgentState::kUnreachable && forecast.end == Forecast::End::kArrived) {
      fail(Check::kNeverArrives, "it has a route");
    }
    // Friends may nudge one that has arrived, but only those of other squads can carry it off.
    if (arrived && survey_.scene.squads.size() == 1 && unedited_) {
      if (const std::string why = WhyNotThere(0, At(last_tick_)); !why.empty()) {
        Fail(Check::kFalseArrival, last_tick_, "ends as `arrived` " + why);
      }
    }
    if (unedited_ && arrived) CheckWaypoints(forecast);
    if (!survey_.scene.must_arrive) return;

    if (forecast.end == Forecast::End::kArrived) {
      if (!arrived) fail(Check::kNeverArrives, "it has a route");
    } else if (!arrived && state != AgentState::kUnreachable) {
      fail(Check::kNeverSaysUnreachable, "it may have no way there");
    }
    if (!lone_) return;
    if (unedited_ && state == AgentState::kUnreachable &&
        forecast.end == Forecast::End::kUnreachable) {
      CheckStopsNearest(forecast);
    }
    if (arrived && forecast.timed) TimeTrip(forecast);
  }

  void TimeTrip(const Forecast& forecast) {
    int tick = last_tick_;
    while (tick > forecast.tick && track_.frames[tick - 1].state == AgentState::kArrived) --tick;
    const Trip trip = {(tick - forecast.tick) * double{survey_.scene.dt}, forecast.plain,
                       forecast.bound, body_.limited()};
    verdict_.trip = trip;
    if (trip.seconds > 2 * trip.bound + 3) {
      Fail(Check::kFarTooLate, tick,
           absl::StrFormat("takes %.1f s, with a bound of %.1f s", trip.seconds, trip.bound));
    }
  }

  const Survey& survey_;
  const size_t unit_;
  const Track& track_;
  const Subject& subject_;
  const Body& body_;
  const int last_tick_;
  const bool lone_;
  const bool unedited_;
  const bool goal_moved_;  // Its target has shifted, as one does that is put too near to a wall.
  Verdict& verdict_;
};

}  // namespace

void CheckOutcome(const Survey& survey, const Record& record, size_t unit, Verdict& verdict) {
  OutcomeCheck(survey, record, unit, verdict).Run();
}

}  // namespace flownav::trials
