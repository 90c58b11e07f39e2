// What is asked of a unit that has a range, hunts another, or stops at an obstacle. Lengths are in
// cells.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "tests/trials/oracle.h"

namespace flownav::trials {
namespace {

// All must get in range if their squares take at most this share of the nodes there.
constexpr double kMostTaken = 0.4;

class CombatCheck {
 public:
  CombatCheck(const Survey& survey, const Record& record, size_t unit, Verdict& verdict)
      : survey_(survey),
        record_(record),
        unit_(unit),
        frames_(record.tracks[unit].frames),
        subject_(survey.subjects[unit]),
        body_(subject_.body),
        target_(subject_.targets.back().back()),
        order_(*target_.order),
        ground_(*survey.epochs.back().ground),
        verdict_(verdict) {}

  void Run() {
    for (const Happening& event : record_.tracks[unit_].events) {
      if (event.type == AgentEventType::kUnreachable && survey_.scene.lone()) CheckObstacle(event);
    }
    if (!order_.range || !survey_.scene.changes.empty()) return;
    if (order_.place == Order::Place::kAgent || order_.needs_line) CheckStates();
    if (survey_.scene.quarry == Scene::Quarry::kRuns && record_.tracks.size() == 2) CheckPace();
    if (survey_.scene.must_fill) CheckRoom();
  }

 private:
  void Fail(Check check, int tick, std::string what) {
    verdict_.Add({check, unit_, tick, std::move(what)});
  }
  Spot At(int tick) const { return survey_.At(frames_[tick]); }
  Spot MarkAt(int tick) const {
    return order_.place == Order::Place::kAgent ? survey_.At(record_.tracks[0].frames[tick])
                                                : target_.point;
  }
  // By how much it is out of range.
  double ShortBy(int tick) const {
    return Length(MarkAt(tick) - At(tick)) - body_.radius - target_.range;
  }

  void CheckObstacle(const Happening& event) {
    const int tick = event.tick;
    if (event.obstacle) {
      double gap = kNever;
      for (const CellRect run : survey_.CellsOfObstacle(*event.obstacle))
        gap = std::min(gap, DistanceTo(run, At(tick)));
      // From a waypoint it goes on in the same tick.
      const double onward = frames_[tick - 1].queued > 0 ? body_.speed * survey_.scene.dt : 0;
      if (gap <= body_.side + 2 + onward + 2 * survey_.grain) return;
      return Fail(Check::kWrongObstacle, tick,
                  absl::StrFormat("names an obstacle that is %.3g cells away", gap));
    }
    const int settled =
        survey_.epochs.back().tick + static_cast<int>(kSecondsToNotice / survey_.scene.dt);
    const auto region = survey_.StandsFreeIn(ground_, body_, At(tick));
    if ((tick < settled && !survey_.scene.changes.empty()) || frames_[tick - 1].queued > 0 ||
        !region || target_.HasRoute(ground_.NodesFor(body_.side), *region) || order_.range ||
        order_.place != Order::Place::kPoint) {
      return;
    }
    const Nodes& bare = survey_.Bare().NodesFor(body_.side);
    const auto home = survey_.StandsFreeIn(survey_.Bare(), body_, At(tick));
    const auto reaches = [&](Cell node) { return bare.RegionOf(node) == home; };
    const Nodes::Few goal = bare.Under(target_.point, survey_.grain);
    if (home && !goal.empty() && std::ranges::all_of(goal, reaches))
      Fail(Check::kWrongObstacle, tick, "names no obstacle, though only obstacles are in its way");
  }

  // It is `arrived` only in range, and says so again only after it has been out of it.
  void CheckStates() {
    const double blur = 0.01 + 3 * survey_.grain;
    const auto sees = [&](int tick) {
      const auto from = [&](Spot off) {
        return survey_.HasLine(order_, At(tick) + off * survey_.grain, MarkAt(tick));
      };
      return from({}) || from({1, 1}) || from({1, -1}) || from({-1, 1}) || from({-1, -1});
    };
    for (int tick = 1; tick <= record_.ticks(); ++tick) {
      const AgentState state = frames_[tick].state;
      const bool was_arrived = frames_[tick - 1].state == AgentState::kArrived;
      const bool still =
          was_arrived &&
          Length(At(tick) - At(tick - 1)) + Length(MarkAt(tick) - MarkAt(tick - 1)) == 0;
      if (state == AgentState::kArrived && !still && (ShortBy(tick) > blur || !sees(tick)))
        Fail(Check::kFalseArrival, tick, "is `arrived` out of range, or with no line");
      // A long tick has substeps that are not seen.
      if (state != AgentState::kArrived && was_arrived && !order_.needs_line &&
          ShortBy(tick) < -blur && survey_.scene.dt <= kLongestSubstep) {
        Fail(Check::kEvents, tick, "sets off again, though it is in range");
      }
    }
  }

  // While its target holds its course over open ground, a faster hunter closes and stays in range.
  void CheckPace() {
    const std::vector<Frame>& quarry = record_.tracks[0].frames;
    const double dt = survey_.scene.dt;
    double due = kNever;
    for (int tick = 1; tick <= record_.ticks(); ++tick) {
      const Spot velocity = AsSpot(quarry[tick].velocity) * (1 / survey_.grid.cell_size);
      const Spot before = AsSpot(quarry[tick - 1].velocity) * (1 / survey_.grid.cell_size);
      const CellRect round = CellsAround(At(tick), MarkAt(tick), body_.side + 1);
      const double cost = ground_.CostsIn(round).dearest;
      const double gain = body_.speed / cost - Length(velocity);
      const bool steady = Length(velocity - before) < 0.01 * Length(velocity) &&
                          ground_.IsOpen(round) && ground_.CostsIn(round).cheapest == cost &&
                          gain > 0.2 * Length(velocity) &&
                          survey_.HasLine(order_, At(tick), MarkAt(tick));
      const double needed =
          1 + 1.2 * (std::max(0.0, ShortBy(tick)) + 2 * body_.radius) / gain +
          (1 + body_.speed / gain) *
              (2 * body_.speed / cost / body_.acceleration + std::numbers::pi / body_.turn_rate);
      due = !steady ? kNever : due == kNever ? tick * dt + needed : due;
      if (tick * dt > due && frames_[tick].state != AgentState::kArrived)
        return Fail(Check::kLosesTarget, tick,
                    absl::StrFormat("is %.3g cells short of a slower target", ShortBy(tick)));
    }
  }

  // The room for it is the stretch of posts that it is nearest to, as far as the widest can walk in
  // it.
  void CheckRoom() {
    const int last = record_.ticks();
    if (frames_[last].state == AgentState::kArrived || Length(MarkAt(last) - target_.point) > 0.05)
      return;
    const Subject* widest = &subject_;
    double needed = 0;
    for (const Subject& other : survey_.subjects) {
      needed += std::pow(std::max(2 * other.body.radius, 0.5), 2);
      if (other.squad == subject_.squad && other.body.radius > widest->body.radius) widest = &other;
    }
    const Nodes& nodes = ground_.NodesFor(widest->body.side);
    absl::flat_hash_set<std::pair<int, int>> posts;
    // Nobody makes way onto ground that is much dearer than its own.
    const double too_dear = 4 * ground_.CostsIn(CellsAround(At(last), At(last), 2)).cheapest;
    for (const Cell post : widest->targets.back().back().posts) {
      if (ground_.CostsIn(nodes.SquareOf(post)).dearest < too_dear) posts.emplace(post.x, post.y);
    }
    std::vector<Cell> room;
    nodes.Flood(nodes.Under(At(last), 0), [&](Cell node, double /*distance*/) {
      if (posts.erase(std::pair(node.x, node.y)) > 0) room.push_back(node);
      return room.empty();
    });
    for (size_t next = 0; next < room.size(); ++next) {
      for (const Cell step : {Cell{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
        const Cell node = room[next] + step;
        if (posts.erase(std::pair(node.x, node.y)) > 0) room.push_back(node);
      }
    }
    if (needed > kMostTaken * static_cast<double>(room.size())) return;
    Fail(Check::kRoomUnused, last,
         absl::StrFormat("is `%s`, with %d nodes in range for units that take %.3g",
                         NameOf(frames_[last].state), room.size(), needed));
  }

  const Survey& survey_;
  const Record& record_;
  const size_t unit_;
  const std::vector<Frame>& frames_;
  const Subject& subject_;
  const Body& body_;
  const Target& target_;
  const Order& order_;
  Ground& ground_;
  Verdict& verdict_;
};

}  // namespace

void CheckCombat(const Survey& survey, const Record& record, size_t unit, Verdict& verdict) {
  CombatCheck(survey, record, unit, verdict).Run();
}

}  // namespace flownav::trials
